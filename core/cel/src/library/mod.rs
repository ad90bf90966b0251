//! The functions of CEL and of Kubernetes' libraries, as tables: a name, signatures, a cost and code.

pub mod authorizer;
pub mod convert;
mod extras;
mod json_patch;
pub mod list_extensions;
mod lists;
pub mod named_format;
mod net;
mod operators;
pub mod printf;
mod quantity;
pub mod semver;
mod strings;
mod time;
mod url;
pub mod zones;

use std::sync::OnceLock;

use api::Release;

use super::Dialect;
use super::cost::{Building, Cost};
use super::declared::{DYN, Declared};
use super::infer::Inference;
use super::types::{Generic, Type};
use super::value::{Error, Opaque, Outcome, Val};
use super::view::List;

/// Whether a release offers a library or a function.
type Offer = fn(Release) -> bool;

const ALWAYS: Offer = |_| true;

static KUBERNETES: [(&[Function], Offer); 12] = [
    (&operators::FUNCTIONS, ALWAYS),
    (&convert::FUNCTIONS, ALWAYS),
    (&strings::FUNCTIONS, ALWAYS),
    (&lists::FUNCTIONS, ALWAYS),
    (&list_extensions::FUNCTIONS, Release::has_list_extensions),
    (&time::FUNCTIONS, ALWAYS),
    (&url::FUNCTIONS, ALWAYS),
    (&quantity::FUNCTIONS, ALWAYS),
    (&net::FUNCTIONS, Release::has_network_library),
    (&semver::FUNCTIONS, Release::has_semver_library),
    (&named_format::FUNCTIONS, Release::has_format_library),
    (&authorizer::FUNCTIONS, ALWAYS),
];

type Run = for<'a> fn(&Args<'_, 'a>) -> Outcome<'a>;

/// Overloads that share their cost and their code.
pub struct Function {
    /// The code tells several apart by `Args::name`.
    names: &'static [&'static str],
    declarations: &'static [Declaration],
    /// The types for which `T` stands in the declarations.
    alternatives: &'static [Declared],
    is_offered: Offer,
    cost: Cost,
    run: Run,
    signatures: OnceLock<Vec<Signature>>,
}

struct Declaration {
    receiver: Option<Declared>,
    parameters: &'static [Declared],
    result: Declared,
}

const fn function(
    names: &'static [&'static str],
    declarations: &'static [Declaration],
    cost: Cost,
    run: Run,
) -> Function {
    Function {
        names,
        declarations,
        alternatives: &[DYN],
        is_offered: ALWAYS,
        cost,
        run,
        signatures: OnceLock::new(),
    }
}

const fn global(parameters: &'static [Declared], result: Declared) -> Declaration {
    Declaration { receiver: None, parameters, result }
}

const fn method(receiver: Declared, parameters: &'static [Declared], result: Declared) -> Declaration {
    Declaration { receiver: Some(receiver), parameters, result }
}

pub struct Signature {
    pub is_method: bool,
    /// The parameters, a receiver first, and then the result.
    pub types: Vec<Type>,
}

impl Function {
    /// Declares the function once for each of these types, in the place of `T`.
    const fn for_each_type(mut self, alternatives: &'static [Declared]) -> Self {
        self.alternatives = alternatives;
        self
    }

    /// Leaves the function out of the releases that answer no.
    const fn only_if(mut self, is_offered: Offer) -> Self {
        self.is_offered = is_offered;
        self
    }

    pub fn signatures(&self) -> &[Signature] {
        self.signatures.get_or_init(|| {
            let mut signatures = Vec::new();
            for alternative in self.alternatives.iter().map(|declared| declared.to_type()) {
                for Declaration { receiver, parameters, result } in self.declarations {
                    let declared = receiver.iter().chain(*parameters).chain([result]);
                    let types = declared.map(|declared| declared.with_alternative(&alternative)).collect();
                    signatures.push(Signature { is_method: receiver.is_some(), types });
                }
            }
            signatures
        })
    }
}

/// A function under one of its names.
pub type Named = (&'static str, &'static Function);

/// Every function of a dialect, sorted by name, and else in the order of the tables.
fn all(dialect: Dialect) -> &'static [Named] {
    const RELEASES: usize = Release::ALL.len();
    static SORTED: [OnceLock<Vec<Named>>; 2 * RELEASES + 1] = [const { OnceLock::new() }; _];
    let place = Release::ALL.partition_point(|older| *older < dialect.release());
    let (index, extras): (usize, &[Function]) = match dialect {
        Dialect::Kubernetes(_) => (place, &[]),
        Dialect::Mutation(_) => (RELEASES + place, &json_patch::FUNCTIONS),
        Dialect::Extended => (2 * RELEASES, &extras::FUNCTIONS),
    };
    SORTED[index].get_or_init(|| {
        let mut sorted: Vec<Named> = Vec::new();
        let release = dialect.release();
        let libraries = KUBERNETES.into_iter().filter(|(_, is_offered)| is_offered(release));
        for function in libraries.flat_map(|(functions, _)| functions).chain(extras) {
            if (function.is_offered)(release) {
                sorted.extend(function.names.iter().map(|name| (*name, function)));
            }
        }
        sorted.sort_by_key(|(name, _)| *name);
        sorted
    })
}

pub(super) fn named(name: &str, dialect: Dialect) -> &'static [Named] {
    let all = all(dialect);
    let name = name.trim_start_matches('.');
    &all[all.partition_point(|other| other.0 < name)..all.partition_point(|other| other.0 <= name)]
}

pub(super) fn offered(dialect: Dialect, receiver: Option<&Type>) -> Vec<String> {
    let fits = |signature: &Signature| match (receiver, signature.is_method) {
        (Some(receiver), true) => {
            let mut inference = Inference::default();
            let types = inference.instantiate(&signature.types);
            types.first().is_some_and(|first| inference.fits(receiver, first))
        }
        (receiver, is_method) => receiver.is_none() && !is_method,
    };
    let macros: &[&str] = match receiver {
        None => &["has"],
        Some(Type::Generic(Generic::Optional, _)) => &["optMap", "optFlatMap"],
        Some(Type::Dyn | Type::Generic(Generic::List | Generic::Map, _))
            if !dialect.release().has_two_variable_comprehensions() =>
        {
            &["all", "exists", "exists_one", "filter", "map"]
        }
        Some(Type::Dyn | Type::Generic(Generic::List | Generic::Map, _)) => &[
            "all",
            "exists",
            "exists_one",
            "filter",
            "map",
            "transformList",
            "transformMap",
            "transformMapEntry",
        ],
        Some(_) => &[],
    };
    let functions = all(dialect)
        .iter()
        .filter(|(name, function)| !name.contains(['_', '@']) && function.signatures().iter().any(fits));
    let mut names: Vec<String> =
        macros.iter().copied().chain(functions.map(|named| named.0)).map(String::from).collect();
    if names.iter().any(|name| name == "distinct") {
        names.push("sortBy".into());
    }
    names.dedup();
    names
}

/// The functions that the types of a call's arguments leave possible.
#[derive(Default)]
pub struct Overloads {
    functions: Vec<Named>,
    /// The first function's formula.
    formula: Option<Cost>,
    is_ambiguous: bool,
    /// `in` on a constant list of scalars.
    pub is_free: bool,
    pub release: Release,
}

impl Overloads {
    pub fn add(&mut self, named: Named) {
        if !self.functions.iter().any(|known| std::ptr::eq(known.1, named.1)) {
            self.functions.push(named);
            self.is_ambiguous |= *self.formula.get_or_insert(named.1.cost) != named.1.cost;
        }
    }

    pub fn costs(&self) -> impl Iterator<Item = Cost> {
        self.functions.iter().map(|named| named.1.cost)
    }

    /// Whether the formula depends on the values. The real interpreter then charges a unit.
    pub fn is_ambiguous(&self) -> bool {
        self.is_ambiguous
    }

    pub fn is_quadratic(&self) -> bool {
        matches!(
            self.formula,
            Some(Cost::Pairs(_) | Cost::Matches | Cost::Find | Cost::Builds(Building::Distinct))
        )
    }

    pub fn cost(&self, args: &[Val], result: &Outcome) -> u64 {
        match self.formula {
            _ if self.is_free => 0,
            Some(cost) if !self.is_ambiguous => cost.of_call(args, result),
            _ => 1,
        }
    }

    pub fn call<'a>(&self, values: &[Val<'a>]) -> Outcome<'a> {
        let mut args = Args { name: "", values, release: self.release };
        for (name, function) in &self.functions {
            args.name = name;
            match (function.run)(&args) {
                Err(Error::WrongArguments) => {}
                outcome => return outcome,
            }
        }
        Err(args.no_overload())
    }
}

/// The arguments of a call. Asking for one as what it is not passes the call to the next overload.
struct Args<'r, 'a> {
    name: &'static str,
    values: &'r [Val<'a>],
    release: Release,
}

impl<'r, 'a> Args<'r, 'a> {
    fn value(&self, index: usize) -> Result<&'r Val<'a>, Error> {
        self.values.get(index).ok_or(Error::WrongArguments)
    }

    fn text(&self, index: usize) -> Result<&'r str, Error> {
        self.value(index)?.as_str().ok_or(Error::WrongArguments)
    }

    fn int(&self, index: usize) -> Result<i64, Error> {
        if let Val::Int(value) = self.value(index)? { Ok(*value) } else { Err(Error::WrongArguments) }
    }

    /// An argument that some of the signatures lack.
    fn optional_int(&self, index: usize) -> Result<Option<i64>, Error> {
        self.values.get(index).map(|_| self.int(index)).transpose()
    }

    fn list(&self, index: usize) -> Result<&'r List<'a>, Error> {
        if let Val::List(list) = self.value(index)? { Ok(list) } else { Err(Error::WrongArguments) }
    }

    fn opaque(&self, index: usize) -> Result<&'r Opaque, Error> {
        self.value(index)?.as_opaque().ok_or(Error::WrongArguments)
    }

    fn no_overload(&self) -> Error {
        let types: Vec<_> = self.values.iter().map(Val::type_name).collect();
        format!("no such overload: {}({})", self.name, types.join(", ")).into()
    }

    /// The error of an operator whose first operand can't do the like at all.
    fn unsupported(&self) -> Error {
        match self.values.first() {
            Some(Val::String(_) | Val::Duration(_) | Val::Timestamp(_)) => Error::NoOverload,
            _ => format!("no such overload: {}", self.name).into(),
        }
    }

    /// `compareTo`, `isLessThan` or `isGreaterThan`, by the name.
    fn comparison(&self, order: std::cmp::Ordering) -> Outcome<'a> {
        Ok(match self.name {
            "isLessThan" => order.is_lt().into(),
            "isGreaterThan" => order.is_gt().into(),
            _ => Val::Int(order as i64),
        })
    }
}

fn string_list<'a>(items: &mut dyn Iterator<Item = &str>) -> Val<'a> {
    Val::list(items.map(|item| item.to_owned().into()).collect())
}
