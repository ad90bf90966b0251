//! What etcd holds, and all that can be said of one stored object.

use crd_playground_messages::inspect::{Block, Entry, Objects, Table, Tone};
use serde_json::Value;

use super::bench::PRISTINE;
use super::say::{self, Window};
use crate::api::meta::{FOREGROUND_FINALIZER, ORPHAN_FINALIZER};
use crate::api::{Meta, Request, split_api_version};
use crate::cluster::Cluster;
use crate::insight::trial::{Effect, Trial};
use crate::insight::upgrade::find_lost;
use crate::kinds::{crd, defined_by};
use crate::patch::managed_paths;
use crate::schema::Trail;
use crate::sorted::SortedMap;
use crate::store::{Key, Store};
use crate::text::json::ValueExt;

/// Custom resources come first.
pub fn list(cluster: &Cluster, which: Objects, window: &mut Window) {
    let is_custom = |key: &Key| PRISTINE.registry().versions(&key.resource).is_empty();
    for custom in [true, false] {
        for (key, object) in cluster.store().iter().filter(|(key, _)| is_custom(key) == custom) {
            if which == Objects::All || PRISTINE.store().get(key).is_none() {
                window.offer(entry(key, object), "");
            }
        }
    }
}

pub fn explain(cluster: &Cluster, id: &str) -> Vec<Block> {
    let Some((key, object)) =
        cluster.store().iter().find(|(key, _)| id.ends_with(key.name()) && key.etcd_key() == id)
    else {
        return vec![
            say::heading("The object is gone"),
            say::text(&format!("etcd holds nothing at `{id}`.")),
        ];
    };
    let facts = format!(
        "`{id}`, stored as `{}` at revision {}.",
        object["apiVersion"].text(),
        object.resource_version()
    );
    let mut blocks = vec![say::heading(&title(object)), say::text(&facts)];
    let mut trial = Trial::new(cluster);
    let (losses, views) = views(&mut trial, key, object);
    blocks.extend(losses);
    blocks.extend(deletion(&mut trial, key, object));
    blocks.extend(family(cluster, key, object));
    blocks.extend([say::heading("Stored and served"), views]);
    blocks.extend(managers(object));
    blocks
}

fn title(object: &Value) -> String {
    [object["kind"].text(), " ", &say::full_name(object.namespace(), object.name())].concat()
}

fn entry(key: &Key, object: &Value) -> Entry {
    let version = split_api_version(object["apiVersion"].text()).1;
    let (state, tone) =
        if object.is_terminating() { ("terminating · ", Tone::Warning) } else { ("", Tone::Plain) };
    let id = key.etcd_key();
    Entry {
        title: title(object),
        detail: id.clone(),
        id,
        badge: [state, version].concat(),
        tone,
        ..Entry::default()
    }
}

/// What each served version loses, and the stored object beside each view that differs from it.
fn views(trial: &mut Trial, key: &Key, stored: &Value) -> (Vec<Block>, Block) {
    let (mut losses, mut texts) = (Vec::new(), vec![say::snippet("In etcd", &say::yaml(stored))]);
    for resource in
        trial.cluster.registry().versions(&key.resource).to_vec().iter().filter(|resource| resource.served)
    {
        let response =
            trial.cluster.request(&Request::new("GET", &resource.path(key.namespace(), key.name())));
        let (view, version) = (response.json(), &resource.version);
        if !response.is_success() {
            losses.push(say::remark(
                Tone::Bad,
                &format!("It can't be read as `{version}`: {}", view["message"].text()),
            ));
        } else if view == *stored {
            texts[0].0 += &format!(", and served as {version}");
        } else {
            let mut lost = Vec::new();
            find_lost(stored, &view, &Trail::ROOT, &mut lost);
            if !lost.is_empty() {
                losses.push(say::remark(
                    Tone::Warning,
                    &format!("Read as `{version}`, it has no `{}`.", lost.join("`, `")),
                ));
            }
            texts.push(say::snippet(&format!("Served as {version}"), &say::yaml(&view)));
        }
    }
    (losses, Block::Code(texts))
}

/// What holds the deletion up, or would.
fn deletion(trial: &mut Trial, key: &Key, object: &Value) -> Vec<Block> {
    let tone = if object.is_terminating() { Tone::Warning } else { Tone::Plain };
    let mut causes = Vec::new();
    if let Some(resource) =
        trial.cluster.registry().any_version(&key.resource).filter(|_| !object.is_terminating())
    {
        let verdict =
            trial.send(Request::new("DELETE", &resource.path(key.namespace(), key.name())), Effect::DryRun);
        causes.extend(
            verdict
                .reasons()
                .iter()
                .map(|why| say::remark(Tone::Bad, &format!("The server would refuse: {why}"))),
        );
    }
    let store = trial.cluster.store();
    let mut wait = |why: &str, for_these: &mut dyn FnMut(&Key, &Value) -> bool| {
        let those: Vec<_> = store.iter().filter(|(key, other)| for_these(key, other)).collect();
        let number = if those.is_empty() {
            String::new()
        } else {
            format!(" It waits for {}.", say::count(those.len(), "object"))
        };
        causes.push(say::remark(tone, &[why, &number].concat()));
        if !those.is_empty() {
            causes.push(Block::Tree(
                those.iter().take(say::MOST_ITEMS).map(|(key, other)| entry(key, other)).collect(),
            ));
        }
    };
    let blocks_it = |owner: &Value| owner["uid"] == object.uid() && owner["blockOwnerDeletion"] == true;
    for finalizer in object.meta("finalizers").texts() {
        let until = |condition: &str| format!("The finalizer `{finalizer}` stays until {condition}.");
        match finalizer {
            FOREGROUND_FINALIZER => wait(&until("the dependents that block it are gone"), &mut |_, other| {
                other.owners().iter().any(blocks_it)
            }),
            crd::CLEANUP_FINALIZER => {
                let resource = defined_by(object);
                wait(&until("every object of the kind is gone"), &mut |key, _| key.resource == resource);
            }
            ORPHAN_FINALIZER => wait(&until("no dependent names this owner"), &mut |_, _| false),
            _ => wait(&until("a controller or a user removes it"), &mut |_, _| false),
        }
    }
    if key.is("", "namespaces") {
        wait("A namespace goes only when it is empty.", &mut |key, _| key.namespace() == object.name());
    }
    if !causes.is_empty() {
        causes.insert(
            0,
            say::heading(if object.is_terminating() {
                "What blocks its deletion"
            } else {
                "What would block a deletion"
            }),
        );
    }
    causes
}

/// The object's owners, and theirs, above it; its dependents below it.
fn family(cluster: &Cluster, key: &Key, object: &Value) -> Vec<Block> {
    let mut tree = Vec::new();
    let depth = add_owners(cluster, object, &mut vec![object.uid()], &mut tree);
    let own = Entry { id: String::new(), depth, detail: "this object".into(), ..entry(key, object) };
    tree.push(own);
    add_dependents(cluster.store(), object, depth + 1, &mut tree);
    let more = (tree.len() >= say::MOST_ITEMS).then(|| say::text("The rest are left out."));
    match tree.len() {
        1 => Vec::new(),
        _ => [say::heading("Owners and dependents"), Block::Tree(tree)].into_iter().chain(more).collect(),
    }
}

/// Returns the depth at which `object` belongs. `seen` ends a cycle of owners.
fn add_owners<'c>(
    cluster: &'c Cluster,
    object: &'c Value,
    seen: &mut Vec<&'c str>,
    tree: &mut Vec<Entry>,
) -> usize {
    let mut below = 0;
    for reference in object.owners() {
        let (uid, name) = (reference["uid"].text(), reference["name"].text());
        if seen.contains(&uid) || seen.len() > say::MOST_ITEMS {
            continue;
        }
        seen.push(uid);
        let resource = cluster.registry().find_kind(reference["apiVersion"].text(), reference["kind"].text());
        let key = resource.map(|resource| {
            Key::new(
                &resource.group_resource(),
                if resource.is_namespaced() { object.namespace() } else { "" },
                name,
            )
        });
        let owner = key
            .as_ref()
            .and_then(|key| Some((key, cluster.store().get(key).filter(|owner| owner.uid() == uid)?)));
        let line = match owner {
            Some((key, owner)) => {
                Entry { depth: add_owners(cluster, owner, seen, tree), ..entry(key, owner) }
            }
            None => Entry {
                title: [reference["kind"].text(), " ", name].concat(),
                badge: "not found".into(),
                tone: Tone::Bad,
                ..Entry::default()
            },
        };
        below = below.max(line.depth + 1);
        tree.push(Entry { detail: ties(reference), ..line });
    }
    below
}

fn add_dependents(store: &Store, owner: &Value, depth: usize, tree: &mut Vec<Entry>) {
    for (key, dependent) in store.dependents(owner.uid()) {
        let line = entry(key, dependent);
        if tree.len() < say::MOST_ITEMS && tree.iter().all(|known| known.title != line.title) {
            let reference = dependent.owners().iter().find(|reference| reference["uid"] == owner.uid());
            tree.push(Entry { depth, detail: reference.map(ties).unwrap_or_default(), ..line });
            add_dependents(store, dependent, depth + 1, tree);
        }
    }
}

/// The flags that an owner reference has set.
fn ties(reference: &Value) -> String {
    Vec::from_iter(["controller", "blockOwnerDeletion"].into_iter().filter(|flag| reference[flag] == true))
        .join(", ")
}

fn managers(object: &Value) -> Vec<Block> {
    let mut fields: SortedMap<String, Vec<String>> = SortedMap::default();
    for entry in object.meta("managedFields").items() {
        let door = say::full_name(entry["operation"].text(), entry["subresource"].text());
        let manager = format!("{} ({door})", entry["manager"].text());
        managed_paths(entry).into_iter().for_each(|path| fields.slot(path).push(manager.clone()));
    }
    if fields.is_empty() {
        return Vec::new();
    }
    let row = |(path, managers): &(String, Vec<String>)| {
        vec![say::cell(path.trim_start_matches('.')), say::cell(&managers.join(", "))]
    };
    let rows: Vec<_> = fields.iter().take(5 * say::MOST_ITEMS).map(row).collect();
    let more =
        (fields.len() > rows.len()).then(|| say::text(&format!("And {} more.", fields.len() - rows.len())));
    let table =
        Table { title: "Field managers".into(), columns: vec!["Field".into(), "Managed by".into()], rows };
    [say::heading("Who manages each field"), Block::Table(table)].into_iter().chain(more).collect()
}
