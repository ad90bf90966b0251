//! The type checker: gives each node its type and each call the overloads that may serve it.
//!
//! Mirrors `Check` in github.com/google/cel-go/checker.

use std::sync::Arc;

use super::ast::{Call, Element, Expr, Initializer, Macro, MacroKind, Node, Selection};
use super::infer::{Inference, most_general};
use super::syntax::is_reserved;
use super::types::{self, Fields, Generic, Type};
use super::value::Val;
use super::{Dialect, Environment, library, patch_types};
use api::{Issue, IssueKind};

/// The names that stand for a type, with that type.
const TYPE_NAMES: [&str; 15] = [
    "bool",
    "bytes",
    "double",
    "int",
    "uint",
    "string",
    "list",
    "map",
    "null_type",
    "type",
    "optional_type",
    "google.protobuf.Duration",
    "google.protobuf.Timestamp",
    "net.IP",
    "net.CIDR",
];

/// Checks a tree in place, and returns the names of the environment's variables that it mentions.
pub fn check(expr: &mut Expr, environment: &Environment) -> Result<Vec<Arc<str>>, Vec<Issue>> {
    let mut checker = Checker {
        environment,
        locals: Vec::new(),
        mentioned: Vec::new(),
        inference: Inference::default(),
        issues: Vec::new(),
    };
    checker.check(expr);
    checker.settle(expr);
    if checker.inference.has_overflowed.get() {
        return Err(vec![Issue::nowhere("the types of the expression are nested too deeply")]);
    }
    if checker.issues.is_empty() { Ok(checker.mentioned) } else { Err(checker.issues) }
}

struct Checker<'e> {
    environment: &'e Environment,
    locals: Vec<(Arc<str>, Type)>,
    mentioned: Vec<Arc<str>>,
    inference: Inference,
    issues: Vec<Issue>,
}

impl Checker<'_> {
    fn check(&mut self, expr: &mut Expr) -> Type {
        let at = expr.at;
        expr.ty = match self.name(expr) {
            Some(ty) => ty,
            None => match &mut expr.node {
                Node::Constant(value) => value.literal_type(),
                Node::Ident(name) => self.undeclared(at, name),
                Node::Select(operand, field, selection) => self.select(at, operand, field, *selection),
                Node::Index(operands, selection) => self.index(at, operands, *selection),
                Node::Call(call) => self.call(at, call),
                Node::Logic { terms, .. } => self.logic(terms),
                Node::Conditional(operands) => {
                    let types = self.check_all(&mut **operands);
                    self.operator(at, "_?_:_", &types)
                }
                Node::List(items) => self.list(items),
                Node::Map(entries) => self.map(entries),
                Node::Message(name, fields) => self.message(at, name, fields),
                Node::Macro(call) => self.expansion(at, call),
            },
        };
        expr.ty.clone()
    }

    fn check_all(&mut self, exprs: &mut [Expr]) -> Vec<Type> {
        exprs.iter_mut().map(|expr| self.check(expr)).collect()
    }

    fn settle(&self, expr: &mut Expr) {
        expr.ty = self.inference.settle(&expr.ty);
        for child in expr.children_mut() {
            self.settle(child);
        }
    }

    /// If the expression is the name, perhaps dotted, of a variable or type: makes it an identifier.
    fn name(&mut self, expr: &mut Expr) -> Option<Type> {
        // No declared name has more than two dots, but for the types of a mutation.
        let written = (expr.height.nodes <= 2 || self.has_patch_types()).then(|| expr.dotted_name())??;
        let name: Arc<str> = written.trim_start_matches('.').into();
        let ty = self.variable(&name).or_else(|| self.type_named(&name))?;
        expr.node = Node::Ident(name);
        Some(ty)
    }

    fn variable(&mut self, name: &Arc<str>) -> Option<Type> {
        if let Some((_, ty)) = self.locals.iter().rfind(|local| local.0 == *name) {
            return Some(ty.clone());
        }
        let (_, ty) = self.environment.variables.iter().find(|variable| variable.0 == *name)?;
        if !self.mentioned.contains(name) {
            self.mentioned.push(name.clone());
        }
        Some(ty.clone())
    }

    fn type_named(&self, name: &str) -> Option<Type> {
        let release = self.environment.release();
        match name {
            "net.IP" | "net.CIDR" if !release.has_network_library() => return None,
            "optional_type" if !release.has_optional_type_name() => return None,
            "duration" | "timestamp" if !release.takes_time_names_for_types() => return time_type(name),
            _ => {}
        }
        let known = TYPE_NAMES.into_iter().find(|known| *known == name).map(Type::from_runtime_name);
        Some(Type::Generic(Generic::Type, Arc::new([known.or_else(|| self.message_type(name))?])))
    }

    fn message_type(&self, name: &str) -> Option<Type> {
        time_type(name).or_else(|| patch_types::named(name).filter(|_| self.has_patch_types()))
    }

    fn has_patch_types(&self) -> bool {
        matches!(self.environment.dialect, Dialect::Mutation(_))
    }

    fn select(&mut self, at: usize, operand: &mut Expr, field: &str, selection: Selection) -> Type {
        let operand = self.check(operand);
        let operand = self.inference.resolve(&operand);
        let inside = operand.parameters_of(Generic::Optional).first();
        let ty = match inside.unwrap_or(&operand) {
            Type::Generic(Generic::Map, parameters) => parameters.last().cloned().unwrap_or(Type::Dyn),
            Type::Object(object) => {
                let needs_escaping = matches!(object.fields, Fields::Of(_))
                    && is_reserved(field)
                    && !self.environment.release().allows_keywords_as_field_names();
                let ty = object.field(field).filter(|_| !needs_escaping);
                ty.unwrap_or_else(|| self.undefined_field(at, field))
            }
            Type::Library(name) if !name.starts_with("net.") => {
                self.report(at, format!("unexpected failed resolution of '{name}'"))
            }
            open @ (Type::Dyn | Type::Error | Type::Variable(_)) => {
                self.inference.fits(&Type::Dyn, open);
                Type::Dyn
            }
            other => {
                self.report(at, format!("type '{other}' does not support field selection"));
                Type::Dyn
            }
        };
        match selection {
            Selection::Presence => Type::Bool,
            Selection::Required if inside.is_none() => ty,
            _ => Type::optional(ty),
        }
    }

    fn index(&mut self, at: usize, operands: &mut [Expr; 2], selection: Selection) -> Type {
        let types = self.check_all(operands);
        self.operator(at, if selection == Selection::Optional { "_[?_]" } else { "_[_]" }, &types)
    }

    fn call(&mut self, at: usize, call: &mut Call) -> Type {
        let dialect = self.environment.dialect;
        let namespace = call.args.first().filter(|_| call.is_method).and_then(Expr::dotted_name);
        if let Some(name) = namespace.map(|namespace| format!("{namespace}.{}", call.name))
            && !library::named(&name, dialect).is_empty()
        {
            call.args.remove(0);
            (call.name, call.is_method) = (name, false);
        }
        let types = self.check_all(&mut call.args);
        if library::named(&call.name, dialect).is_empty() {
            return self.undeclared(at, &call.name);
        }
        call.name = call.name.trim_start_matches('.').to_owned();
        self.overload(at, call, &types)
    }

    /// An operator that has a node of its own, or that a macro stands for.
    fn operator(&mut self, at: usize, name: &str, types: &[Type]) -> Type {
        self.overload(at, &mut Call::new(name.into(), false, Vec::new()), types)
    }

    fn overload(&mut self, at: usize, call: &mut Call, types: &[Type]) -> Type {
        let mut result: Option<Type> = None;
        call.overloads.release = self.environment.release();
        let functions = library::named(&call.name, self.environment.dialect).iter();
        for (function, signature) in
            functions.flat_map(|named| named.1.signatures().iter().map(|one| (*named, one)))
        {
            if signature.is_method != call.is_method || signature.types.len() != types.len() + 1 {
                continue;
            }
            let instance = self.inference.instantiate(&signature.types);
            let Some((returned, parameters)) = instance.split_last() else { continue };
            if self.inference.unify(types, parameters) {
                call.overloads.add(function);
                let returned = self.inference.resolve(returned);
                result =
                    Some(if result.is_none_or(|earlier| earlier == returned) { returned } else { Type::Dyn });
            }
        }
        result.unwrap_or_else(|| {
            let types: Vec<Type> = types.iter().map(|ty| self.inference.settle(ty)).collect();
            let shown = match types.split_first() {
                Some((receiver, args)) if call.is_method => {
                    format!("{receiver}.({})", types::listed(args, Type::to_string))
                }
                _ => format!("({})", types::listed(&types, Type::to_string)),
            };
            self.report(at, format!("found no matching overload for '{}' applied to '{shown}'", call.name))
        })
    }

    fn logic(&mut self, terms: &mut [Expr]) -> Type {
        let count = terms.len();
        let mut result = Type::Bool;
        for (index, term) in terms.iter_mut().enumerate() {
            // The real tree is balanced, and only a term next to its root spoils the root's type.
            if !self.condition(term) && (count == 2 || (count, index) == (3, 2)) {
                result = Type::Error;
            }
        }
        result
    }

    fn condition(&mut self, term: &mut Expr) -> bool {
        let ty = self.check(term);
        let fits = self.inference.fits(&ty, &Type::Bool);
        if !fits {
            self.issues.push(mismatch(term.at, &Type::Bool, &ty));
        }
        fits
    }

    fn list(&mut self, items: &mut [Element]) -> Type {
        let mut joined = None;
        for item in items {
            let ty = self.element(item);
            joined = Some(self.join(joined, ty));
        }
        Type::list(joined.unwrap_or_else(|| self.inference.fresh()))
    }

    fn map(&mut self, entries: &mut [(Expr, Element)]) -> Type {
        let mut keys = None;
        let mut values = None;
        for (key, value) in entries {
            let key = self.check(key);
            let value = self.element(value);
            keys = Some(self.join(keys, key));
            values = Some(self.join(values, value));
        }
        Type::map(
            keys.unwrap_or_else(|| self.inference.fresh()),
            values.unwrap_or_else(|| self.inference.fresh()),
        )
    }

    fn element(&mut self, element: &mut Element) -> Type {
        let ty = self.check(&mut element.value);
        match ty.parameters_of(Generic::Optional) {
            [inside] if element.is_optional => return inside.clone(),
            _ if element.is_optional && ty != Type::Dyn => {
                self.issues.push(mismatch(element.value.at, &Type::optional(ty.clone()), &ty));
            }
            _ => {}
        }
        ty
    }

    fn join(&mut self, earlier: Option<Type>, next: Type) -> Type {
        match earlier {
            None => next,
            Some(earlier) if self.inference.fits(&earlier, &next) => most_general(&earlier, &next).clone(),
            Some(_) => Type::Dyn,
        }
    }

    #[inline(never)]
    fn message(&mut self, at: usize, name: &str, fields: &mut Vec<Initializer>) -> Type {
        let ty = self.built_type(at, name);
        let Type::Object(object) = &ty else {
            fields.clear();
            return ty;
        };
        for Initializer { field, at, element } in fields {
            let given = self.element(element);
            let wanted = object.field(field);
            // To the real checker, an unknown field of a `JSONPatch` has a type without a name.
            if !wanted.as_ref().is_some_and(|wanted| self.inference.fits(&given, wanted)) {
                let wanted = wanted.as_ref().map(Type::to_string).unwrap_or_default();
                self.report(
                    *at,
                    format!("expected type of field '{field}' is '{wanted}' but provided type is '{given}'"),
                );
            }
        }
        ty
    }

    fn built_type(&mut self, at: usize, name: &str) -> Type {
        match (self.variable(&name.into()), self.type_named(name)) {
            (Some(ty), _) => self.report(at, format!("'{}' is not a type", ty.name())),
            (None, Some(_)) => self
                .message_type(name)
                .unwrap_or_else(|| self.report(at, format!("'{name}' is not a message type"))),
            (None, None) => self.undeclared(at, name),
        }
    }

    #[inline(never)]
    fn expansion(&mut self, at: usize, call: &mut Macro) -> Type {
        let reported = self.issues.len();
        let target = self.check(&mut call.target);
        let target = self.inference.resolve(&target);
        let mut has_value = Type::Bool;
        let bound = match call.kind {
            MacroKind::Bind => vec![target],
            MacroKind::OptMap | MacroKind::OptFlatMap => {
                // The real expansion holds the target twice.
                self.issues.extend_from_within(reported..self.issues.len().min(reported + 100));
                if !self.environment.release().copies_target_of_optional_macros()
                    && let Some(at) = first_inferred(&mut call.target)
                {
                    self.report(at, "incompatible type already exists for expression".into());
                }
                has_value = self.method(at, "hasValue", &target);
                vec![self.method(at, "value", &target)]
            }
            _ => self.loop_variables(call, &target),
        };
        let outer = self.locals.len();
        self.locals.extend(call.variables.iter().cloned().zip(bound.iter().cloned()));
        let mut ty = self.macro_result(at, call, bound.first().unwrap_or(&Type::Dyn));
        if call.kind == MacroKind::OptFlatMap {
            let none = Type::optional(self.inference.fresh());
            ty = self.operator(at, "_?_:_", &[has_value, ty, none]);
        }
        self.locals.truncate(outer);
        self.inference.resolve(&ty)
    }

    fn method(&mut self, at: usize, name: &str, receiver: &Type) -> Type {
        self.overload(at, &mut Call::new(name.into(), true, Vec::new()), std::slice::from_ref(receiver))
    }

    fn loop_variables(&mut self, call: &Macro, range: &Type) -> Vec<Type> {
        match range {
            Type::Generic(Generic::List, item) if call.variables.len() == 2 => {
                [&[Type::Int], &**item].concat()
            }
            Type::Generic(Generic::List | Generic::Map, parameters) => parameters.to_vec(),
            Type::Dyn | Type::Error | Type::Variable(_) => {
                self.inference.fits(&Type::Dyn, range);
                vec![Type::Dyn; 2]
            }
            _ => {
                let problem = "cannot be range of a comprehension (must be list, map, or dynamic)";
                vec![self.report(call.target.at, format!("expression of type '{range}' {problem}")); 2]
            }
        }
    }

    fn macro_result(&mut self, at: usize, call: &mut Macro, key: &Type) -> Type {
        if let MacroKind::All | MacroKind::Exists = call.kind {
            self.condition(&mut call.body);
            return Type::Bool;
        }
        let filter = call.filter.as_mut().map(|filter| self.check(filter));
        let body = self.check(&mut call.body);
        let result = match call.kind {
            MacroKind::ExistsOne => {
                self.operator(at, "_?_:_", &[body, Type::Int, Type::Int]);
                Type::Bool
            }
            MacroKind::ToList => Type::list(body),
            MacroKind::ToMap => Type::map(key.clone(), body),
            MacroKind::ToEntries => {
                let empty = Type::map(self.inference.fresh(), self.inference.fresh());
                self.operator(at, "cel.@mapInsert", &[empty.clone(), body]);
                empty
            }
            MacroKind::OptMap => Type::optional(body),
            _ => body,
        };
        if let Some(filter) = filter {
            self.operator(at, "_?_:_", &[filter, result.clone(), result.clone()]);
        }
        result
    }

    fn undeclared(&mut self, at: usize, name: &str) -> Type {
        self.report(at, format!("undeclared reference to '{name}' (in container '')"))
    }

    fn undefined_field(&mut self, at: usize, field: &str) -> Type {
        let issue = Issue::new(at, format!("undefined field '{field}'"));
        self.issues.push(Issue { kind: IssueKind::UndefinedField, ..issue });
        Type::Error
    }

    fn report(&mut self, at: usize, message: String) -> Type {
        self.issues.push(Issue::new(at, message));
        Type::Error
    }
}

/// Where the expression, with its macros expanded, first has a node that gets a new type each time it is checked.
fn first_inferred(expr: &mut Expr) -> Option<usize> {
    let is_inferred = match &expr.node {
        Node::List(items) => items.is_empty(),
        Node::Map(entries) => entries.is_empty(),
        Node::Call(call) => call.name == "optional.none",
        Node::Macro(call) => {
            matches!(call.kind, MacroKind::ToList | MacroKind::OptMap | MacroKind::OptFlatMap)
        }
        _ => false,
    };
    if is_inferred { Some(expr.at) } else { expr.children_mut().into_iter().find_map(first_inferred) }
}

pub fn mismatch(at: usize, expected: &Type, found: &Type) -> Issue {
    Issue::new(at, format!("expected type '{expected}' but found '{found}'"))
}

/// The value of a type's name.
pub fn type_value(name: &str) -> Option<Val<'static>> {
    TYPE_NAMES.into_iter().find(|known| *known == name).map(Val::Type)
}

/// Kubernetes lets the checker know two more names, which have no value at run time.
fn time_type(name: &str) -> Option<Type> {
    match name {
        "duration" => Some(Type::Duration),
        "timestamp" => Some(Type::Timestamp),
        _ => None,
    }
}
