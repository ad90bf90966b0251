//! What the inspector asks, and the few shapes that all its answers have.

use formats::Release;
use serde::{Deserialize, Serialize};

use crate::editor::Location;
use crate::trace::Stage;

/// Each question says which [`Answer`] it gets. Where it takes one of some [`Choices`], a name that is
/// not among them stands for the first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Question {
    /// Names.
    Choices(Choices),
    /// A listing of up to [`Listing::WINDOW`] entries from `first` on. Each has every word of `search`.
    List { list: List, search: String, first: usize },
    /// Blocks; none if the cluster no longer keeps the trace.
    Request { id: u64, stage: Option<Stage> },
    /// Blocks.
    Cases,
    /// Blocks: the cases on this release and every later one.
    CasesOnReleases { oldest: Release },
    /// Text to add to a file of cases, made from the objects in `file`.
    NewCase { file: String, title: String, verdict: Verdict, write: Write },
    /// Text: a scenario that checks the cases.
    ExportCases,
    /// Blocks about an entry of [`List::Objects`].
    Object { id: String },
    /// Blocks about an entry of [`List::Fields`].
    Field { schema: String, id: String },
    /// Blocks. `new` and `old` are YAML for `self` and `oldSelf`; where empty, an object at hand supplies them.
    Evaluate { schema: String, id: String, expression: String, new: String, old: String },
    /// Blocks: what `kubectl get` would print.
    Columns { schema: String },
    /// Blocks. `user` is the acting one, unless that is the administrator.
    Access { resource: String, namespace: String, search: String, user: Option<String> },
    /// Blocks.
    Upgrade,
    /// Blocks about an entry of [`List::Audit`].
    AuditEvent { id: String },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Choices {
    /// Each version of each CRD, in a file or applied.
    Schemas,
    Resources,
    Namespaces,
    /// Those whom kubectl could act as: the users and service accounts of the added bindings.
    Users,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum List {
    Objects(Objects),
    /// `toggled` are the entries that are open where they would be closed, or the reverse.
    Fields {
        schema: String,
        toggled: Vec<String>,
    },
    /// Newest first. Reads change no object, so `last_request` is what makes this a new question.
    Audit {
        events: Events,
        last_request: u64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Objects {
    /// Without those that every cluster starts with.
    Added,
    All,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Events {
    All,
    Kubectl,
    Writes,
    Refusals,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    Pass,
    Fail,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Write {
    Create,
    Update,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    Names(Vec<String>),
    Listing(Listing),
    Blocks(Vec<Block>),
    /// The error says why there is none.
    Text(Result<String, String>),
}

/// A node of a schema, at which a rule can stand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub id: String,
    /// Such as `spec.ports[]`; empty for the whole object.
    pub field: String,
}

/// Why an expression can't be added to a CRD as a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RuleRefusal {
    /// The CRD is only in the cluster, or its file can't be read at the moment.
    NoFile,
    Invalid,
    NotBoolean,
    /// The schema is written in a form of YAML that we can't add to.
    Unwritable,
}

/// A window on a list or a tree that may be long.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub first: usize,
    pub total: usize,
    pub entries: Vec<Entry>,
}

impl Listing {
    pub const WINDOW: usize = 100;
}

/// One line of a list or a tree.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub id: String,
    pub depth: usize,
    /// Whether its children follow; `None` if it can't be opened and closed.
    pub open: Option<bool>,
    pub title: String,
    pub detail: String,
    pub badge: String,
    pub tone: Tone,
}

/// A part of an explanation. In headings, text and findings, backticks enclose code.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Block {
    Heading(String),
    Text(String),
    Finding(Finding),
    /// Texts side by side, each with its title.
    Code(Vec<(String, String)>),
    /// Hunks in the form of `diff -u`.
    Diff(String),
    Table(Table),
    /// An entry with an id leads to that object.
    Tree(Vec<Entry>),
    /// Blocks that are shown on demand, and their title.
    Fold(String, Vec<Block>),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub tone: Tone,
    pub text: String,
    pub links: Vec<Location>,
    /// The evidence, shown on demand.
    pub more: Vec<Block>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub title: String,
    pub columns: Vec<String>,
    /// The first cell of each names the row.
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub text: String,
    pub tone: Tone,
    /// Shown when the cell is chosen.
    pub why: Vec<Block>,
}

/// It only ever repeats what the words say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Tone {
    Bad,
    Warning,
    #[default]
    Plain,
    Good,
}
