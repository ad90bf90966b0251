//! What a new edition of a CRD breaks: in its schemas, and for the objects that are stored.

use crd_playground_messages::upgrade::{Change, Fate, ObjectFate, Upgrade};
use serde_json::Value;

use super::source::{Source, lookup};
use super::trial::{self, Effect, Trial};
use super::words;
use super::workspace::File;
use crate::api::{Meta, NoteKind, Request, media};
use crate::cluster::Cluster;
use crate::kinds::{ResourceRef, crd, defined_by};
use crate::schema::{Schema, Trail};
use crate::text::json::{self, ValueExt};

const LOWER_BOUNDS: [&str; 4] = ["minimum", "minLength", "minItems", "minProperties"];
const UPPER_BOUNDS: [&str; 4] = ["maximum", "maxLength", "maxItems", "maxProperties"];
/// Keywords that may refuse more whenever they are added or changed.
const CONSTRAINTS: [&str; 10] = [
    "pattern",
    "format",
    "multipleOf",
    "exclusiveMinimum",
    "exclusiveMaximum",
    "allOf",
    "anyOf",
    "oneOf",
    "not",
    "x-kubernetes-embedded-resource",
];
/// Keywords whose every change alters what happens to a value, and how.
const BEHAVIOURS: [(&str, &str); 4] = [
    ("default", "objects without the field read differently"),
    ("x-kubernetes-list-type", "items are merged and told apart differently"),
    ("x-kubernetes-list-map-keys", "items are merged and told apart differently"),
    ("x-kubernetes-map-type", "server-side apply merges it differently"),
];

/// Compares each CRD of a file with the one of that name in the cluster.
pub fn upgrades(cluster: &Cluster, (name, text): File) -> Vec<Upgrade> {
    let manifests = Source::new(name, text).manifests().0;
    let compare = |manifest: &super::source::Manifest| {
        let mut upgrade = upgrade(cluster, &manifest.value)?;
        upgrade.changes.iter_mut().for_each(|change| change.location = Some(manifest.location(&change.path)));
        Some(upgrade)
    };
    manifests.iter().filter(|manifest| manifest.is_definition()).filter_map(compare).collect()
}

/// Compares a CRD with the one of that name in the cluster, if there is one.
pub fn upgrade(cluster: &Cluster, new: &Value) -> Option<Upgrade> {
    let old = cluster.store().find(crd::GROUP, crd::PLURAL, "", new.name())?;
    let (mut before, mut after) = (Trial::new(cluster), Trial::new(cluster));
    let resource = after.resource_of(new)?;
    // The whole spec is replaced, whatever was applied before.
    let mut replacement = new.clone();
    replacement.set("metadata", old["metadata"].clone());
    let refusals = after
        .send(
            Request::new("PUT", &resource.path("", new.name())).with_json(media::JSON, &replacement),
            Effect::Store,
        )
        .reasons();

    let mut decoded = new.clone();
    let is_decoded = crd::TYPES.get(crd::KIND).decode(&mut decoded).is_ok();
    json::settle_numbers(&mut decoded);
    let changes = if is_decoded { changes(old, &decoded) } else { Vec::new() };
    let (stored_as, mut objects) = (defined_by(old), Vec::new());
    for stored in
        cluster.store().list(&stored_as.group, &stored_as.resource, "").filter(|_| refusals.is_empty())
    {
        // An object is looked at in the version that it is stored in, as long as that is served.
        let served = |trial: &Trial| {
            trial.resource_of(stored).or_else(|| trial.cluster.registry().any_version(&stored_as))
        };
        if let Some((old, new)) = served(&before).zip(served(&after)) {
            objects.push(fate(stored, before.live(&old, stored), &new, &mut after));
        }
    }
    Some(Upgrade { name: new.name().into(), refusals, changes, objects })
}

fn fate(stored: &Value, was: Option<Value>, resource: &ResourceRef, after: &mut Trial) -> ObjectFate {
    let mut lost = Vec::new();
    if let Some((was, is)) = was.zip(after.live(resource, stored)) {
        find_lost(&was, &is, &Trail::ROOT, &mut lost);
    }
    let touch = Request::new("PATCH", &trial::path_of(resource, stored, stored.name()));
    let verdict = after.send(
        touch.with_body(media::MERGE_PATCH, r#"{"metadata":{"annotations":{"upgrade":""}}}"#),
        Effect::DryRun,
    );
    let forgiven: Vec<String> = verdict.notes_of(NoteKind::Ratcheted).map(trial::server_text).collect();
    let (fate, errors) = match verdict.reasons() {
        reasons if !reasons.is_empty() => (Fate::Invalid, reasons),
        _ if !forgiven.is_empty() => (Fate::Forgiven, forgiven),
        _ => (Fate::Valid, Vec::new()),
    };
    ObjectFate { namespace: stored.namespace().into(), name: stored.name().into(), fate, errors, lost }
}

/// The fields of `was` that `is` doesn't have.
pub fn find_lost(was: &Value, is: &Value, trail: &Trail, lost: &mut Vec<String>) {
    for (name, value) in was.entries() {
        match is.get(name) {
            Some(kept) => find_lost(value, kept, &Trail::Field(trail, name), lost),
            None => lost.push(Trail::Field(trail, name).dotted()),
        }
    }
    for (index, (item, kept)) in was.items().iter().zip(is.items()).enumerate() {
        find_lost(item, kept, &Trail::Index(trail, index), lost);
    }
}

fn changes(old: &Value, new: &Value) -> Vec<Change> {
    let mut comparison = Comparison { old, new, version: "", changes: Vec::new() };
    for field in ["shortNames", "categories"] {
        for name in dropped(&old["spec"]["names"][field], &new["spec"]["names"][field]) {
            comparison.report("spec.names", format!("`{}` is no longer in `{field}`.", name.text()));
        }
    }
    for (old_index, was) in
        crd::versions(old).iter().enumerate().filter(|(_, version)| version["served"] == true)
    {
        comparison.version = was["name"].text();
        let Some(index) =
            crd::versions(new).iter().position(|is| is["name"] == was["name"] && is["served"] == true)
        else {
            comparison.report("spec.versions", "The version is no longer served.".into());
            continue;
        };
        let (is, path) = (&crd::versions(new)[index], format!("spec.versions[{index}]"));
        for name in ["status", "scale"]
            .into_iter()
            .filter(|name| was["subresources"][name] != is["subresources"][name])
        {
            if name == "status" || !was["subresources"][name].is_null() {
                comparison.report(
                    &[&path, ".subresources"].concat(),
                    format!("The `{name}` subresource changes, and with it how clients must write."),
                );
            }
        }
        for field in dropped(&was["selectableFields"], &is["selectableFields"]) {
            comparison.report(
                &[&path, ".selectableFields"].concat(),
                format!("`{}` can no longer be selected by.", field["jsonPath"].text()),
            );
        }
        let compile = |version, index| Schema::compile(crd::schema_of(version), &words::schema_root(index));
        comparison.node(&compile(was, old_index), &compile(is, index));
    }
    comparison.changes
}

struct Comparison<'a> {
    old: &'a Value,
    new: &'a Value,
    version: &'a str,
    changes: Vec<Change>,
}

impl Comparison<'_> {
    fn node(&mut self, old: &Schema, new: &Schema) {
        let (was, is) = (lookup(self.old, &old.path), lookup(self.new, &new.path));
        if was == is {
            return;
        }
        let is_wider = matches!((old.kind.name(), new.kind.name()), ("integer", "number"))
            || (new.int_or_string && matches!(old.kind.name(), "integer" | "string"))
            || (new.kind.name().is_empty() && new.preserve_unknown_fields);
        if (old.kind != new.kind || old.int_or_string != new.int_or_string) && !is_wider {
            return self.report(
                &new.keyword_path("type"),
                format!("The type changes from `{}` to `{}`.", words::type_of(old), words::type_of(new)),
            );
        }
        self.keywords(was, is, new);
        for name in new.required.iter().filter(|name| {
            !old.requires(name) && new.property(name).is_none_or(|field| field.default.is_none())
        }) {
            self.report(&new.keyword_path("required"), format!("`{name}` becomes required."));
        }
        for (index, rule) in new
            .rules
            .iter()
            .enumerate()
            .filter(|(_, rule)| old.rules.iter().all(|known| known.rule != rule.rule))
        {
            self.report(
                &new.keyword_path(&format!("x-kubernetes-validations[{index}]")),
                format!("The rule `{}` is new.", rule.rule.trim()),
            );
        }
        let properties =
            old.properties.iter().map(|(name, field)| (name.as_str(), Some(field), new.field(name)));
        for (name, old, counterpart) in properties
            .chain([("*", old.values(), new.values()), ("[]", old.items.as_deref(), new.items.as_deref())])
        {
            match (old, counterpart) {
                (Some(old), Some(new)) => self.node(old, new),
                (Some(_), None) if !new.preserve_unknown_fields => {
                    self.report(&new.path, format!("`{name}` is removed, so its values are pruned."))
                }
                _ => {}
            }
        }
    }

    fn keywords(&mut self, was: &Value, is: &Value, new: &Schema) {
        for (keyword, value) in is.entries().filter(|(keyword, value)| was[keyword] != **value) {
            let (keyword, before) = (keyword.as_str(), &was[keyword]);
            let is_stricter = CONSTRAINTS.contains(&keyword)
                && (keyword != "format" || new.known_format.is_some())
                || LOWER_BOUNDS.contains(&keyword) && before.as_f64() < value.as_f64()
                || UPPER_BOUNDS.contains(&keyword)
                    && before.as_f64().is_none_or(|before| Some(before) > value.as_f64())
                || keyword == "enum" && (before.is_null() || dropped(before, value).next().is_some());
            if is_stricter {
                self.report(
                    &new.keyword_path(keyword),
                    format!("{}, which may refuse values that passed.", shift(keyword, before, value)),
                );
            }
        }
        for (keyword, effect) in BEHAVIOURS {
            let implied = |value: &'_ Value| match keyword {
                "x-kubernetes-list-type" => value.is_null() || value == "atomic",
                "x-kubernetes-map-type" => value.is_null() || value == "granular",
                _ => false,
            };
            if was[keyword] != is[keyword] && !(implied(&was[keyword]) && implied(&is[keyword])) {
                self.report(
                    &new.keyword_path(keyword),
                    format!("{}, so {effect}.", shift(keyword, &was[keyword], &is[keyword])),
                );
            }
        }
        for (keyword, effect) in [
            ("nullable", "nulls are dropped"),
            ("x-kubernetes-preserve-unknown-fields", "unknown fields are pruned"),
        ] {
            if was[keyword] == true && is[keyword] != true {
                self.report(&new.path, format!("`{keyword}` is removed, so {effect}."));
            }
        }
    }

    fn report(&mut self, path: &str, text: String) {
        let field = if path.contains("openAPIV3Schema") { words::field_of(path) } else { String::new() };
        self.changes.push(Change {
            version: self.version.into(),
            field,
            text,
            path: path.into(),
            location: None,
        });
    }
}

fn shift(keyword: &str, was: &Value, is: &Value) -> String {
    match (words::listed(was), words::listed(is)) {
        (_, to) if was.is_null() => format!("`{keyword}: {to}` is new"),
        (from, _) if is.is_null() => format!("`{keyword}: {from}` is removed"),
        (from, to) => format!("`{keyword}` changes from `{from}` to `{to}`"),
    }
}

fn dropped<'v>(was: &'v Value, is: &'v Value) -> impl Iterator<Item = &'v Value> {
    was.items().iter().filter(|item| !is.items().contains(item))
}
