//! An object's owners, and theirs, above it; its dependents below it.

use messages::inspect::{Block, Entry, Tone};
use serde_json::Value;

use super::blocks::{self, AddBlocks, Blocks};
use super::objects::entry;
use api::Meta;
use cluster::Cluster;
use cluster::store::Key;
use text::json::ValueExt;
use words::say;

struct Family<'c> {
    cluster: &'c Cluster,
    /// The UIDs of the object and its owners so far, which end a cycle.
    seen: Vec<&'c str>,
    tree: Vec<Entry>,
}

pub fn explain(out: &mut Blocks, cluster: &Cluster, key: &Key, object: &Value) {
    let mut family = Family { cluster, seen: vec![object.uid()], tree: Vec::new() };
    let depth = family.add_owners(object);
    let own = family.add(entry(key, object), depth, &Value::Null);
    own.id.clear();
    own.detail += &say!("family-self");
    family.add_dependents(object, depth + 1);
    let length = family.tree.len();
    if length > 1 {
        out.heading(&say!("family-heading"));
        out.push(Block::Tree(family.tree));
    }
    if length >= blocks::MOST_ITEMS {
        out.text(&say!("family-rest"));
    }
}

impl<'c> Family<'c> {
    /// The line shows the flags that the owner reference has set.
    fn add(&mut self, mut line: Entry, depth: usize, reference: &Value) -> &mut Entry {
        let mut flags = vec!["controller", "blockOwnerDeletion"];
        flags.retain(|flag| reference[*flag] == true);
        (line.depth, line.detail) = (depth, flags.join(", "));
        self.tree.push_mut(line)
    }

    /// Returns the depth at which `object` belongs.
    fn add_owners(&mut self, object: &'c Value) -> usize {
        let mut below = 0;
        for reference in object.owners() {
            let uid = reference["uid"].text();
            if self.seen.contains(&uid) || self.seen.len() > blocks::MOST_ITEMS {
                continue;
            }
            self.seen.push(uid);
            let (line, depth) = match self.owner(object, reference) {
                Some((key, owner)) => (entry(&key, owner), self.add_owners(owner)),
                None => {
                    let title = [reference["kind"].text(), " ", reference["name"].text()].concat();
                    (Entry { title, badge: say!("family-not-found"), tone: Tone::Bad, ..Entry::default() }, 0)
                }
            };
            self.add(line, depth, reference);
            below = below.max(depth + 1);
        }
        below
    }

    fn owner(&self, object: &Value, reference: &Value) -> Option<(Key, &'c Value)> {
        let resource =
            self.cluster.registry().find_kind(reference["apiVersion"].text(), reference["kind"].text())?;
        let namespace = if resource.is_namespaced() { object.namespace() } else { "" };
        let key = Key::new(&resource.group_resource(), namespace, reference["name"].text());
        let owner = self.cluster.store().get(&key).filter(|owner| owner.uid() == reference["uid"].text())?;
        Some((key, owner))
    }

    fn add_dependents(&mut self, owner: &'c Value, depth: usize) {
        for (key, dependent) in self.cluster.store().dependents(owner.uid()) {
            let line = entry(key, dependent);
            if self.tree.len() < blocks::MOST_ITEMS && self.tree.iter().all(|known| known.title != line.title)
            {
                let reference = dependent.owners().iter().find(|reference| reference["uid"] == owner.uid());
                self.add(line, depth, reference.unwrap_or(&Value::Null));
                self.add_dependents(dependent, depth + 1);
            }
        }
    }
}
