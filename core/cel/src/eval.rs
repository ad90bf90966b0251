//! The interpreter. It counts cost as the real one does, and stops at the limit.
//!
//! Mirrors the `Eval` methods and `CostObserver` in github.com/google/cel-go/interpreter.

use std::sync::Arc;

use super::ast::{Call, Element, Expr, Initializer, Macro, MacroKind, Node, Selection};
use super::cost::{LIST_LITERAL, MAP_LITERAL, MESSAGE_LITERAL};
use super::extent::Extent;
use super::library::authorizer;
use super::types::Type;
use super::value::{Error, Opaque, Outcome, Text, Val};
use super::view::Entries;
use super::{Bindings, CALL_COST_LIMIT, Evaluation, patch_types};

/// Our own limit on all that one evaluation builds, since building can be free of charge.
const MAX_BUILT_VALUES: u64 = 200_000_000;

pub fn evaluate<'a>(expr: &Expr, bindings: &dyn Bindings<'a>) -> Evaluation<'a> {
    let mut machine = Machine { bindings, locals: Vec::new(), stack: Vec::new(), cost: 0, built: 0 };
    let result = machine.eval(expr);
    Evaluation { result: machine.charge(0).and(result), cost: machine.cost }
}

struct Machine<'m, 'a> {
    bindings: &'m dyn Bindings<'a>,
    locals: Vec<Local<'m, 'a>>,
    /// The arguments of the calls in progress.
    stack: Vec<Val<'a>>,
    cost: u64,
    built: u64,
}

struct Local<'m, 'a> {
    name: &'m str,
    value: Outcome<'a>,
    /// Charged when the variable is first read.
    debt: u64,
}

/// What a loop has gathered so far.
#[derive(Default)]
struct Gathered<'a> {
    count: i64,
    items: Vec<Val<'a>>,
    entries: Entries<'a>,
    extent: Extent,
    error: Option<Error>,
}

impl<'m, 'a> Machine<'m, 'a> {
    /// What is rare or large is kept out of line, so that this function's frame stays small.
    fn eval(&mut self, expr: &'m Expr) -> Outcome<'a> {
        match &expr.node {
            Node::Constant(value) => Ok(value.clone()),
            Node::Ident(_) | Node::Select(..) | Node::Index(..) | Node::Conditional(_) => {
                let value = self.resolve(expr);
                self.cost = self.cost.saturating_add_signed(chain_cost(expr));
                self.charge(0)?;
                value
            }
            Node::Call(call) => self.call(call),
            Node::Logic { decided_by, terms } => self.logic(*decided_by, terms),
            Node::List(items) => self.list(items),
            Node::Map(entries) => self.map(entries),
            Node::Message(name, fields) if matches!(expr.ty, Type::Object(_)) => self.message(name, fields),
            Node::Message(name, _) => Err(format!("unknown type: {name}").into()),
            Node::Macro(call) => self.expansion(call),
        }
    }

    /// Evaluates a link of a chain of selections. Each is charged for, but the chain only by `eval`.
    fn resolve(&mut self, expr: &'m Expr) -> Outcome<'a> {
        match &expr.node {
            Node::Ident(name) => self.variable(name).map(start_of_chain),
            Node::Select(operand, field, selection) => self.select(operand, field, *selection),
            Node::Index(operands, selection) => self.index(operands, *selection),
            Node::Conditional(operands) => {
                let [condition, then, otherwise] = &**operands;
                let chosen = if self.condition(condition)? { then } else { otherwise };
                self.resolve(chosen)
            }
            _ => self.eval(expr).map(start_of_chain),
        }
    }

    fn variable(&mut self, name: &str) -> Outcome<'a> {
        if let Some(local) = self.locals.iter_mut().rfind(|local| local.name == name) {
            self.cost += std::mem::take(&mut local.debt);
            return local.value.clone();
        }
        self.bindings.variable(name).unwrap_or_else(|| Err(format!("no such attribute(s): {name}").into()))
    }

    fn select(&mut self, operand: &'m Expr, field: &Arc<str>, selection: Selection) -> Outcome<'a> {
        let operand = self.resolve(operand)?;
        self.qualify(operand, &Val::String(Text::Borrowed(field)), selection)
    }

    fn index(&mut self, [operand, index]: &'m [Expr; 2], selection: Selection) -> Outcome<'a> {
        let operand = self.resolve(operand)?;
        if matches!(operand, Val::Optional(None)) {
            return Ok(operand);
        }
        let key = self.resolve(index).and_then(|key| check_index(&key).and(Ok(key)));
        // A link that fails is charged for, unless it is optional.
        let is_required = selection == Selection::Required && !matches!(operand, Val::Optional(_));
        let key = key.inspect_err(|_| self.cost += u64::from(is_required))?;
        self.qualify(operand, &key, selection)
    }

    fn qualify(&mut self, operand: Val<'a>, key: &Val, selection: Selection) -> Outcome<'a> {
        let (container, is_optional) = match &operand {
            Val::Optional(None) if selection == Selection::Presence => return Ok(false.into()),
            Val::Optional(None) => return Ok(operand),
            Val::Optional(Some(inner)) => (&**inner, true),
            _ => (&operand, selection == Selection::Optional),
        };
        let found = match container {
            Val::Map(map) => map.get(key),
            Val::List(list) => usize::try_from(list_index(key)?).ok().and_then(|index| list.get(index)),
            _ if matches!(container.as_opaque(), Some(Opaque::Lazy(_))) => {
                self.bindings.lazy(&key.to_string())
            }
            _ => None,
        };
        self.cost += u64::from(found.is_some() || !is_optional);
        match found.transpose()? {
            found if selection == Selection::Presence => Ok(found.is_some().into()),
            found if is_optional => Ok(Val::optional(found)),
            Some(value) => Ok(value),
            None if matches!(container, Val::List(_)) => Err(format!("index out of bounds: {key}").into()),
            None => Err(Error::NoSuchKey(key.to_string().into())),
        }
    }

    fn call(&mut self, call: &'m Call) -> Outcome<'a> {
        if let ("or" | "orValue", [first, otherwise]) = (call.name.as_str(), &call.args[..]) {
            return match self.eval(first)? {
                Val::Optional(None) => self.eval(otherwise),
                Val::Optional(Some(value)) if call.name == "orValue" => Ok((*value).clone()),
                first @ Val::Optional(_) => Ok(first),
                _ if call.overloads.release.has_cel_go_29() => Err(Error::NoOverload),
                first => Ok(first),
            };
        }
        let base = self.stack.len();
        let mut failure = None;
        for argument in &call.args {
            if let Some(error) = failure.take_if(|_| stops_at_an_error(call)) {
                self.stack.truncate(base);
                return Err(error);
            }
            let value = self.eval(argument).unwrap_or_else(|error| {
                failure.get_or_insert(error);
                Val::Null
            });
            self.stack.push(value);
        }
        self.apply(call, base, failure)
    }

    /// Calls a function on the arguments from `base` up. It is charged for even if one of them failed.
    fn apply(&mut self, call: &Call, base: usize, failure: Option<Error>) -> Outcome<'a> {
        let args = &self.stack[base..];
        let result = match failure {
            Some(error) => Err(error),
            // The price is known beforehand where it can be far beyond the limit.
            None if call.overloads.is_quadratic()
                && call.overloads.cost(args, &Ok(Val::Null)) > CALL_COST_LIMIT =>
            {
                Err(Error::CostLimit)
            }
            None if call.name == "check" => authorizer::check(args, self.bindings),
            None => call.overloads.call(args),
        };
        let cost = call.overloads.cost(args, &result);
        self.stack.truncate(base);
        self.charge(cost)?;
        match result? {
            Val::Bool(value) => Ok(value.into()),
            value => self.admit(value),
        }
    }

    fn logic(&mut self, decided_by: bool, terms: &'m [Expr]) -> Outcome<'a> {
        let mut error = None;
        for term in terms {
            if self.decides(term, decided_by, &mut error) {
                return Ok(decided_by.into());
            }
        }
        error.map_or(Ok((!decided_by).into()), Err)
    }

    /// An error counts only if no other term decides, so it is put aside.
    fn decides(&mut self, term: &'m Expr, decided_by: bool, first_error: &mut Option<Error>) -> bool {
        match self.condition(term) {
            Ok(value) => value == decided_by,
            Err(error) => {
                first_error.get_or_insert(error);
                false
            }
        }
    }

    fn condition(&mut self, expr: &'m Expr) -> Result<bool, Error> {
        match self.eval(expr)? {
            Val::Bool(value) => Ok(value),
            _ => Err(Error::NoOverload),
        }
    }

    #[inline(never)]
    fn list(&mut self, elements: &'m [Element]) -> Outcome<'a> {
        self.charge(LIST_LITERAL)?;
        let mut items = Vec::with_capacity(elements.len());
        for element in elements {
            items.extend(self.element(element, None)?);
        }
        self.admit(Val::list(items))
    }

    #[inline(never)]
    fn map(&mut self, elements: &'m [(Expr, Element)]) -> Outcome<'a> {
        self.charge(MAP_LITERAL)?;
        let mut entries = Entries::default();
        for (key, element) in elements {
            let key = self.eval(key)?;
            match self.element(element, Some(&key))? {
                Some(value) => _ = entries.insert(key, value),
                None => entries.remove(&key),
            }
        }
        self.admit(entries.finish())
    }

    #[inline(never)]
    fn message(&mut self, name: &Arc<str>, fields: &'m [Initializer]) -> Outcome<'a> {
        self.charge(MESSAGE_LITERAL)?;
        let mut entries = Entries::default();
        for Initializer { field, element, .. } in fields {
            let key = Val::from(field.clone());
            match self.element(element, Some(&key))? {
                Some(value) => {
                    patch_types::check_field(name, field, &value)?;
                    entries.insert(key, value);
                }
                None => entries.remove(&key),
            }
        }
        self.admit(entries.finish_as(Some(name.clone())))
    }

    fn element(&mut self, element: &'m Element, key: Option<&Val>) -> Result<Option<Val<'a>>, Error> {
        match self.eval(&element.value)? {
            value if !element.is_optional => Ok(Some(value)),
            Val::Optional(value) => Ok(value.as_deref().cloned()),
            value => {
                let place = key.map_or("list element".to_owned(), |key| format!("entry '{key}'"));
                Err(format!("cannot initialize optional {place} from non-optional value {value}").into())
            }
        }
    }

    #[inline(never)]
    fn expansion(&mut self, call: &'m Macro) -> Outcome<'a> {
        let before = self.cost;
        let target = self.eval(&call.target)?;
        let outer = self.locals.len();
        let result = match (call.kind, target) {
            (MacroKind::Bind, value) => self.bound(call, value, 0),
            (MacroKind::OptMap | MacroKind::OptFlatMap, target) => {
                self.optional_map(call, target, self.cost - before)
            }
            (_, range) => self.comprehension(call, &range),
        };
        self.locals.truncate(outer);
        self.admit(result?)
    }

    fn bound(&mut self, call: &'m Macro, value: Val<'a>, debt: u64) -> Outcome<'a> {
        self.locals.extend(call.variables.first().map(|name| Local { name, value: Ok(value), debt }));
        self.eval(&call.body)
    }

    fn optional_map(&mut self, call: &'m Macro, target: Val<'a>, target_cost: u64) -> Outcome<'a> {
        let builds_an_optional = call.kind == MacroKind::OptMap || matches!(target, Val::Optional(None));
        self.charge(1 + u64::from(builds_an_optional))?;
        match target {
            Val::Optional(None) => Ok(target),
            Val::Optional(Some(value)) => {
                // The real expansion evaluates the target again.
                let result = self.bound(call, (*value).clone(), target_cost + 1);
                if call.kind == MacroKind::OptMap { result.map(Val::some) } else { result }
            }
            _ => Err(format!("no such overload: hasValue({})", target.type_name()).into()),
        }
    }

    fn comprehension(&mut self, call: &'m Macro, range: &Val<'a>) -> Outcome<'a> {
        let keys = match range {
            Val::List(_) => Vec::new(),
            Val::Map(map) => map.keys(),
            // Unlike a map, it gives its values.
            _ if call.variables.len() == 1 && matches!(range.as_opaque(), Some(Opaque::Lazy(_))) => {
                self.bindings.lazy_members()?
            }
            _ if call.variables.len() == 1 => {
                return Err(format!("got '{}', expected iterable type", go_type(range)).into());
            }
            _ => return Err(format!("unsupported comprehension range type: {}", go_type(range)).into()),
        };
        let outer = self.locals.len();
        let mut gathered = Gathered::default();
        for index in 0.. {
            let (first, second) = match (range, keys.get(index), call.variables.len()) {
                (Val::List(list), _, 1) => (list.get(index), None),
                (Val::List(list), ..) => {
                    ((index < list.len()).then_some(Ok(Val::Int(index as i64))), list.get(index))
                }
                (Val::Map(map), Some(key), 2) => {
                    (Some(Ok(key.clone())), Some(map.get(key).unwrap_or(Ok(Val::Null))))
                }
                (_, key, _) => (key.cloned().map(Ok), None),
            };
            let Some(first) = first else { break };
            self.locals.truncate(outer);
            let bound = call.variables.iter().zip([first].into_iter().chain(second));
            self.locals.extend(bound.map(|(name, value)| Local { name, value, debt: 0 }));
            if !self.round(call, outer, &mut gathered)? {
                break;
            }
        }
        self.charge(if call.kind == MacroKind::ExistsOne { 2 } else { 1 })?;
        match (call.kind, gathered.error) {
            (MacroKind::All | MacroKind::Exists, _) if gathered.count > 0 => {
                Ok((call.kind == MacroKind::Exists).into())
            }
            (_, Some(error)) => Err(error),
            (MacroKind::All | MacroKind::Exists, None) => Ok((call.kind == MacroKind::All).into()),
            (MacroKind::ExistsOne, None) => Ok((gathered.count == 1).into()),
            (MacroKind::ToList, None) => Ok(Val::list(gathered.items)),
            (_, None) => Ok(gathered.entries.finish()),
        }
    }

    /// One round of a loop, with the charges for the real expansion's accumulator. Returns whether to go on.
    fn round(
        &mut self,
        call: &'m Macro,
        first_variable: usize,
        gathered: &mut Gathered<'a>,
    ) -> Result<bool, Error> {
        if let MacroKind::All | MacroKind::Exists = call.kind {
            let decided_by = call.kind == MacroKind::Exists;
            self.charge(2 + u64::from(decided_by))?;
            if gathered.count > 0 {
                return Ok(false);
            }
            self.cost += 1;
            gathered.count += i64::from(self.decides(&call.body, decided_by, &mut gathered.error));
            return Ok(true);
        }
        let filter = if call.kind == MacroKind::ExistsOne { Some(&call.body) } else { call.filter.as_ref() };
        match filter.map_or(Ok(true), |filter| self.condition(filter)) {
            Ok(true) => {
                if let Err(error) = self.gather(call, first_variable, gathered) {
                    gathered.error.get_or_insert(error);
                }
            }
            Ok(false) => {}
            Err(error) => gathered.error = Some(error),
        }
        self.charge(0)?;
        gathered.extent.check()?;
        Ok(true)
    }

    fn gather(
        &mut self,
        call: &'m Macro,
        first_variable: usize,
        gathered: &mut Gathered<'a>,
    ) -> Result<(), Error> {
        self.cost += match call.kind {
            MacroKind::ToList if call.body.constant().is_none() => LIST_LITERAL + 2,
            MacroKind::ToMap => 3,
            _ => 2,
        };
        if call.kind == MacroKind::ExistsOne {
            gathered.count += 1;
            return Ok(());
        }
        let value = self.eval(&call.body)?;
        gathered.extent = gathered.extent.holding(&value);
        let mut insert = |key: Val<'a>, value| match gathered.entries.insert(key.clone(), value) {
            true => Ok(()),
            false => Err(Error::from(format!("insert failed: key {key} already exists"))),
        };
        match (call.kind, value) {
            (MacroKind::ToList, value) => gathered.items.push(value),
            (MacroKind::ToMap, value) => insert(self.locals[first_variable].value.clone()?, value)?,
            (_, Val::Map(map)) => {
                for entry in map.entries() {
                    let (key, value) = entry?;
                    insert(key, value)?;
                }
            }
            (_, other) => {
                return Err(format!("no such overload: cel.@mapInsert(map, {})", other.type_name()).into());
            }
        }
        Ok(())
    }

    fn charge(&mut self, cost: u64) -> Result<(), Error> {
        self.cost = self.cost.saturating_add(cost).min(u64::MAX / 2);
        if self.cost > CALL_COST_LIMIT { Err(Error::CostLimit) } else { Ok(()) }
    }

    /// Lets a value that was just built into the evaluation, unless it is one too many.
    fn admit(&mut self, value: Val<'a>) -> Outcome<'a> {
        let extent = Extent::of(&value);
        self.built += extent.values;
        if self.built > MAX_BUILT_VALUES {
            self.charge(CALL_COST_LIMIT + 1)?;
        }
        extent.check()?;
        Ok(value)
    }
}

/// Other calls evaluate all their arguments, and are charged for, although one has failed.
fn stops_at_an_error(call: &Call) -> bool {
    let has_pattern = call.args.get(1).and_then(|second| second.constant()?.as_opaque()).is_some();
    call.args.len() > 2 || has_pattern
}

/// A chain of selections costs a unit beside its links, unless it starts with a choice. A test gets one back.
fn chain_cost(mut expr: &Expr) -> i64 {
    let refund = i64::from(matches!(expr.node, Node::Select(_, _, Selection::Presence)));
    loop {
        expr = match &expr.node {
            Node::Select(operand, ..) => operand,
            Node::Index(operands, _) => &operands[0],
            node => return i64::from(!matches!(node, Node::Conditional(_))) - refund,
        };
    }
}

/// The real interpreter unwraps an optional to bare JSON here, so an optional `oldSelf` has no schema.
fn start_of_chain(value: Val) -> Val {
    match &value {
        Val::Optional(Some(inner)) if matches!(**inner, Val::List(_) | Val::Map(_)) => {
            Val::some(inner.unshaped())
        }
        _ => value,
    }
}

pub fn check_index(key: &Val) -> Result<(), Error> {
    match key {
        Val::String(_) | Val::Int(_) | Val::Uint(_) | Val::Bool(_) | Val::Double(_) => Ok(()),
        _ => Err(format!("invalid qualifier type: {}", go_type(key)).into()),
    }
}

fn list_index(key: &Val) -> Result<i64, Error> {
    let index = match *key {
        Val::Int(index) => Some(index),
        Val::Uint(index) => i64::try_from(index).ok(),
        Val::Double(index) => (index.fract() == 0.0 && index.abs() < i64::MAX as f64).then_some(index as i64),
        _ => return Err(format!("unsupported index type '{}' in list", key.type_name()).into()),
    };
    index.ok_or_else(|| format!("unsupported index value {key} in list").into())
}

/// The name of the Go type that holds such a value, which some messages show.
fn go_type(value: &Val) -> String {
    let name = match value {
        Val::List(_) => return "*types.baseList".into(),
        Val::Map(_) => return "*types.baseMap".into(),
        Val::Optional(_) => return "*types.Optional".into(),
        Val::Type(_) => return "*types.Type".into(),
        Val::Null => "null",
        _ => value.type_name().rsplit('.').next().unwrap_or_default(),
    };
    let (initial, rest) = name.split_at(1);
    format!("types.{}{rest}", initial.to_ascii_uppercase())
}
