//! The tree of an expression. The parser builds it, the checker adds types and overloads, and
//! constant folding prepares it for evaluation.

use std::sync::Arc;

use super::library::Overloads;
use super::types::Type;
use super::value::Val;

pub struct Expr {
    pub node: Node,
    /// The byte offset at which errors point: the operator, the dot or the opening bracket.
    pub at: usize,
    pub ty: Type,
    pub height: Height,
}

/// The longest way down from a node.
#[derive(Clone, Copy, Default)]
pub struct Height {
    /// In nodes of any kind, which bounds the stack of every pass.
    pub nodes: u16,
    /// In the operators, selections and method calls that the real parser counts.
    pub operations: u16,
}

pub enum Node {
    /// A literal or, after folding, anything that is known before evaluation.
    Constant(Val<'static>),
    Ident(Arc<str>),
    Select(Box<Expr>, Arc<str>, Selection),
    Index(Box<[Expr; 2]>, Selection),
    Call(Box<Call>),
    /// Terms joined by `&&` (decided by `false`) or `||` (decided by `true`).
    Logic {
        decided_by: bool,
        terms: Vec<Expr>,
    },
    Conditional(Box<[Expr; 3]>),
    List(Vec<Element>),
    Map(Vec<(Expr, Element)>),
    /// `Name{field: value}`. Only a policy's mutation has types that can be built so.
    Message(Arc<str>, Vec<Initializer>),
    Macro(Box<Macro>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Selection {
    /// `a.b`, `a[b]`
    Required,
    /// `a.?b`, `a[?b]`
    Optional,
    /// `has(a.b)`
    Presence,
}

/// A function or operator. The receiver of a method is its first argument.
pub struct Call {
    pub name: String,
    pub is_method: bool,
    pub args: Vec<Expr>,
    pub overloads: Overloads,
}

/// An item of a list literal or a value of a map literal; `?` before it drops an empty optional.
pub struct Element {
    pub value: Expr,
    pub is_optional: bool,
}

/// `field: value` in a message.
pub struct Initializer {
    pub field: String,
    /// The byte offset of the colon.
    pub at: usize,
    pub element: Element,
}

/// `target.name(variables…, filter, body)`. Macros are not expanded into loops over an accumulator;
/// the checker, the estimator and the interpreter each know what that expansion would give.
pub struct Macro {
    pub kind: MacroKind,
    pub target: Expr,
    pub variables: Vec<Arc<str>>,
    pub filter: Option<Expr>,
    pub body: Expr,
}

#[derive(Clone, Copy, PartialEq)]
pub enum MacroKind {
    All,
    Exists,
    ExistsOne,
    /// `map`, `filter` and `transformList`.
    ToList,
    /// `transformMap`: the body gives each key's new value.
    ToMap,
    /// `transformMapEntry`: the body gives a map of entries.
    ToEntries,
    OptMap,
    OptFlatMap,
    /// `cel.bind`, which only the extended environment has, and the outer part of `sortBy`.
    Bind,
}

impl Call {
    pub fn new(name: String, is_method: bool, args: Vec<Expr>) -> Self {
        Self { name, is_method, args, overloads: Overloads::default() }
    }
}

impl Expr {
    pub fn new(at: usize, node: Node) -> Self {
        Self { node, at, ty: Type::Error, height: Height::default() }
    }

    /// With the height that follows from its children.
    pub fn above_children(at: usize, node: Node) -> Self {
        let mut expr = Self::new(at, node);
        expr.height = expr.children_mut().iter().fold(Height::default(), |highest, child| Height {
            nodes: highest.nodes.max(child.height.nodes + 1),
            operations: highest.operations.max(child.height.operations),
        });
        expr
    }

    pub fn constant(&self) -> Option<&Val<'static>> {
        match &self.node {
            Node::Constant(value) => Some(value),
            _ => None,
        }
    }

    /// `a.b.c` as text, if the expression is no more than that.
    pub fn dotted_name(&self) -> Option<String> {
        match &self.node {
            Node::Ident(name) => Some(name.to_string()),
            Node::Select(operand, field, Selection::Required) => Some(operand.dotted_name()? + "." + field),
            _ => None,
        }
    }

    pub fn children_mut(&mut self) -> Vec<&mut Expr> {
        match &mut self.node {
            Node::Constant(_) | Node::Ident(_) => Vec::new(),
            Node::Message(_, fields) => fields.iter_mut().map(|field| &mut field.element.value).collect(),
            Node::Select(operand, ..) => vec![operand],
            Node::Index(operands, _) => operands.iter_mut().collect(),
            Node::Conditional(operands) => operands.iter_mut().collect(),
            Node::Call(call) => call.args.iter_mut().collect(),
            Node::Logic { terms, .. } => terms.iter_mut().collect(),
            Node::List(items) => items.iter_mut().map(|item| &mut item.value).collect(),
            Node::Map(entries) => {
                entries.iter_mut().flat_map(|(key, entry)| [key, &mut entry.value]).collect()
            }
            Node::Macro(call) => {
                let Macro { target, filter, body, .. } = &mut **call;
                [Some(target), filter.as_mut(), Some(body)].into_iter().flatten().collect()
            }
        }
    }
}
