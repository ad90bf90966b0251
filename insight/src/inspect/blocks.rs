//! Short ways to add the parts of an explanation, none of them too long to draw.

use messages::inspect::{Block, Cell, Finding, Tone};
use serde_json::Value;

use api::Meta;
use api::meta::LAST_APPLIED;
use text::{json, yaml};
use words::say;

/// A page that draws more than this at once stalls.
const MOST_LINES: usize = 1500;
pub const MOST_ITEMS: usize = 100;

pub type Blocks = Vec<Block>;

pub trait AddBlocks {
    fn heading(&mut self, text: &str);
    fn text(&mut self, text: &str);
    fn finding(&mut self, tone: Tone, text: &str) -> &mut Finding;
    fn code(&mut self, title: &str, text: &str);
    /// Code that stands beside the code before it.
    fn beside(&mut self, title: &str, text: &str);
    fn server_says(&mut self, text: &str);
    /// Gives the blocks inside.
    fn fold(&mut self, title: &str) -> &mut Blocks;
    /// Adds the first of `blocks`, and how many more there are.
    fn some_of(&mut self, blocks: Blocks);
}

impl AddBlocks for Blocks {
    fn heading(&mut self, text: &str) {
        self.push(Block::Heading(text.into()));
    }

    fn text(&mut self, text: &str) {
        self.push(Block::Text(text.into()));
    }

    fn finding(&mut self, tone: Tone, text: &str) -> &mut Finding {
        match self.push_mut(Block::Finding(Finding { tone, text: text.into(), ..Finding::default() })) {
            Block::Finding(finding) => finding,
            _ => unreachable!(),
        }
    }

    fn code(&mut self, title: &str, text: &str) {
        self.push(Block::Code(Vec::new()));
        self.beside(title, text);
    }

    fn beside(&mut self, title: &str, text: &str) {
        match self.last_mut() {
            Some(Block::Code(texts)) => texts.push((title.into(), clip(text))),
            _ => self.code(title, text),
        }
    }

    fn server_says(&mut self, text: &str) {
        self.code(&say!("blocks-server-says"), text);
    }

    fn fold(&mut self, title: &str) -> &mut Blocks {
        match self.push_mut(Block::Fold(title.into(), Vec::new())) {
            Block::Fold(_, inside) => inside,
            _ => unreachable!(),
        }
    }

    fn some_of(&mut self, mut blocks: Blocks) {
        let more = blocks.len().saturating_sub(MOST_ITEMS);
        blocks.truncate(MOST_ITEMS);
        self.append(&mut blocks);
        if more > 0 {
            self.text(&say!("blocks-more", more));
        }
    }
}

/// Adds a cell to a row.
pub fn cell<'r>(row: &'r mut Vec<Cell>, text: &str) -> &'r mut Cell {
    row.push_mut(Cell { text: text.into(), ..Cell::default() })
}

/// The first lines of a text, and how many more there are.
pub fn clip(text: &str) -> String {
    let (start, rest) = text.split_at(text.split_inclusive('\n').take(MOST_LINES + 1).map(str::len).sum());
    match rest.lines().count() {
        0 => text.trim_end().into(),
        more => format!("{start}{}", say!("blocks-more-lines", count = more)),
    }
}

/// A value as YAML. An object goes without its `managedFields` and kubectl's copy of it, which would bury the rest.
pub fn yaml(value: &Value) -> String {
    let mut value = value.clone();
    value.remove_meta("managedFields");
    if let Some(copy) =
        value.get_mut("metadata").and_then(|metadata| metadata.get_mut("annotations")?.get_mut(LAST_APPLIED))
    {
        *copy = "…".into();
    }
    yaml::to_string(&value).unwrap_or_else(|_| json::to_string(&value))
}

/// `namespace/name`, or the name alone.
pub fn full_name(namespace: &str, name: &str) -> String {
    [namespace, if namespace.is_empty() || name.is_empty() { "" } else { "/" }, name].concat()
}
