//! What etcd holds, and all that can be said of one stored object.

use messages::inspect::{Block, Entry, Objects, Table, Tone};
use serde_json::Value;

use super::bench::pristine;
use super::blocks::{self, AddBlocks, Blocks};
use super::window::Window;
use super::{deletion, family};
use crate::trial::Trial;
use crate::upgrade::lost_fields;
use api::{Meta, Request, split_api_version};
use cluster::Cluster;
use cluster::patch::managed_paths;
use cluster::server::is_automanaged;
use cluster::store::Key;
use std::collections::BTreeMap;
use text::json::ValueExt;
use words::say;

const MOST_FIELDS: usize = 5 * blocks::MOST_ITEMS;

/// Custom resources come first.
pub fn list(cluster: &Cluster, which: Objects, window: &mut Window) {
    let pristine = pristine(cluster.release());
    for custom in [true, false] {
        for (key, object) in cluster.store().iter() {
            let is_custom = pristine.registry().versions(&key.resource).is_empty();
            let is_added = pristine.store().get(key).is_none() && !is_automanaged(object);
            if is_custom == custom && (which == Objects::All || is_added) {
                window.offer(entry(key, object), "");
            }
        }
    }
}

pub fn explain(out: &mut Blocks, cluster: &Cluster, id: &str) {
    for (key, object) in cluster.store().iter() {
        if id.ends_with(key.name()) && key.etcd_key() == id {
            let version = object["apiVersion"].text();
            let revision = object.resource_version();
            out.heading(&title(object));
            out.text(&say!("object-stored-as", id, version, revision));
            let mut trial = Trial::new(cluster);
            let views = views(out, &mut trial, key, object);
            deletion::explain(out, &mut trial, key, object);
            family::explain(out, cluster, key, object);
            out.heading(&say!("object-views"));
            out.push(views);
            return managers(out, object);
        }
    }
    out.heading(&say!("object-gone"));
    out.text(&say!("object-gone-key", id));
}

fn title(object: &Value) -> String {
    [object["kind"].text(), " ", &blocks::full_name(object.namespace(), object.name())].concat()
}

pub fn entry(key: &Key, object: &Value) -> Entry {
    let version = split_api_version(object["apiVersion"].text()).1;
    let (badge, tone) = if object.is_terminating() {
        (say!("object-terminating", version), Tone::Warning)
    } else {
        (version.into(), Tone::Plain)
    };
    let id = key.etcd_key();
    Entry { title: title(object), detail: id.clone(), id, badge, tone, ..Entry::default() }
}

/// Says what each served version loses, and gives the stored object beside each view that differs from it.
fn views(out: &mut Blocks, trial: &mut Trial, key: &Key, stored: &Value) -> Block {
    let mut texts = Vec::new();
    let snippet = |title: String, object: &Value| (title, blocks::clip(&blocks::yaml(object)));
    texts.push(snippet(say!("object-in-etcd"), stored));
    let registry = trial.cluster.registry().clone();
    for resource in registry.versions(&key.resource).iter().filter(|resource| resource.served) {
        let response =
            trial.cluster.request(&Request::new("GET", &resource.path(key.namespace(), key.name())));
        let (view, version) = (response.json(), &resource.version);
        if !response.is_success() {
            out.finding(Tone::Bad, &say!("object-unreadable", version, message = view["message"].text()));
        } else if view == *stored {
            texts[0].0 = say!("object-also-served", title = texts[0].0, version);
        } else {
            let lost = lost_fields(stored, &view);
            if !lost.is_empty() {
                out.finding(Tone::Warning, &say!("object-loses", version, fields = lost.join("`, `")));
            }
            texts.push(snippet(say!("object-served", version), &view));
        }
    }
    Block::Code(texts)
}

fn managers(out: &mut Blocks, object: &Value) {
    let mut fields: BTreeMap<String, Vec<String>> = BTreeMap::default();
    for entry in object.meta("managedFields").items() {
        let door = blocks::full_name(entry["operation"].text(), entry["subresource"].text());
        for path in managed_paths(entry) {
            fields.entry(path).or_default().push(format!("{} ({door})", entry["manager"].text()));
        }
    }
    if fields.is_empty() {
        return;
    }
    let columns = vec![say!("managers-field"), say!("managers-manager")];
    let mut table = Table { title: say!("managers-table"), columns, rows: Vec::new() };
    for (path, managers) in fields.iter().take(MOST_FIELDS) {
        let row = table.rows.push_mut(Vec::new());
        blocks::cell(row, path.trim_start_matches('.'));
        blocks::cell(row, &managers.join(", "));
    }
    out.heading(&say!("managers-heading"));
    out.push(Block::Table(table));
    if fields.len() > MOST_FIELDS {
        out.text(&say!("blocks-more", more = fields.len() - MOST_FIELDS));
    }
}
