//! `kubectl label` and `kubectl annotate`.
//!
//! Mirrors `k8s.io/kubectl/pkg/cmd/label`, `LabelOptions.RunLabel`.

use serde_json::Value;

use crate::error::{Error, Result};
use crate::flags::Flag;
use crate::printers::{self, Printer};
use crate::selection::{BareType, Info, Load, Selection};
use crate::verb::{Run, Verb};
use crate::write::{self, Writer};
use crate::{Kubectl, flags};
use api::{Meta, media, names};
use cluster::patch::merge;
use text::go;
use text::json::{self, ValueExt};

const OVERWRITE: &Flag = &Flag::bool("overwrite", "Allow a key to change its value");
const LIST: &Flag = &Flag::bool("list", "Print the keys and values, and change nothing");
const RESOURCE_VERSION: &Flag =
    &Flag::string("resource-version", "Make the change only if the object is still at this version");

pub const LABEL: Verb = Verb {
    name: "label",
    summary: "Set or remove labels",
    usage: "(-f FILENAME | TYPE NAME) KEY=VALUE... KEY-... [flags]",
    flags: &[
        OVERWRITE,
        LIST,
        RESOURCE_VERSION,
        flags::SELECTOR,
        flags::FIELD_SELECTOR,
        flags::ALL,
        flags::ALL_NAMESPACES,
        flags::LOCAL,
        write::DRY_RUN,
        write::FIELD_MANAGER,
        write::RECORD,
    ],
    flag_groups: &[flags::FILES, printers::FLAGS],
    run: Run::Now(|k| run(k, Field::Label)),
    ..Verb::LEAF
};

pub const ANNOTATE: Verb = Verb {
    name: "annotate",
    summary: "Set or remove annotations",
    run: Run::Now(|k| run(k, Field::Annotation)),
    ..LABEL
};

#[derive(Clone, Copy, PartialEq)]
enum Field {
    Label,
    Annotation,
}

struct Changes<'a> {
    field: Field,
    set: Value,
    remove: Vec<&'a str>,
}

fn run(k: &Kubectl, field: Field) -> Result<()> {
    let writer = Writer::new(k, if field == Field::Label { "kubectl-label" } else { "kubectl-annotate" })?;
    let (objects, words) = split_changes(&k.flags.args, field.noun())?;
    let changes = Changes::parse(field, words, k.release())?;

    let is_local = k.flags.is(flags::LOCAL);
    let has_files = k.flags.given(flags::FILENAME);
    let lists = k.flags.is(LIST);
    let example = if field == Field::Label {
        "-f pod.yaml or --filename=pod.json"
    } else {
        "-f rsrc.yaml or --filename=rsrc.json"
    };
    Error::first_of(&[
        (lists && k.flags.has(flags::OUTPUT), "--list and --output may not be specified together"),
        (
            k.flags.is(flags::ALL) && k.flags.has(flags::SELECTOR),
            "cannot set --all and --selector at the same time",
        ),
        (
            k.flags.is(flags::ALL) && k.flags.has(flags::FIELD_SELECTOR),
            "cannot set --all and --field-selector at the same time",
        ),
        (
            is_local && !objects.is_empty(),
            &format!("can only use local files by {example} when --local=true is set"),
        ),
        (is_local && !has_files, &format!("one or more files must be specified as {example}")),
        (
            objects.is_empty() && !has_files,
            "one or more resources must be specified as <resource> <name> or <resource>/<name>",
        ),
        (words.is_empty() && !lists, &format!("at least one {} update is required", field.noun())),
    ])?;
    let selection = Selection::new(k, objects, BareType::NeedsAll)?;
    let single = selection.single;
    if !single && k.flags.has(RESOURCE_VERSION) {
        bail!("--resource-version may only be used with a single resource");
    }
    selection.visit(k, if is_local { Load::Never } else { Load::Always }, &mut |info| {
        if !lists {
            return update(&writer, &changes, info);
        }
        let indent = if single { "" } else { " " };
        if !single {
            k.out(&format!(
                "Listing {}s for {}.{}/{}:\n",
                field.noun(),
                info.resource.kind,
                info.resource.group,
                info.name
            ));
        }
        for (key, value) in changes.applied(k, &info.object)?.meta(field.key()).entries() {
            k.out(&format!("{indent}{key}={}\n", value.text()));
        }
        Ok(())
    })
}

/// The words that name objects, and the `key=value` or `key-` that follow them: `cmdutil.GetResourcesAndPairs`.
pub fn split_changes<'a>(args: &'a [String], noun: &str) -> Result<(&'a [String], &'a [String])> {
    let is_change =
        |word: &String| word.contains('=') && !word.starts_with('=') || word.ends_with('-') && word != "-";
    let (objects, words) = args.split_at(args.iter().position(is_change).unwrap_or(args.len()));
    if let Some(late) = words.iter().find(|word| !is_change(word)) {
        bail!("all resources must be specified before {noun} changes: {late}");
    }
    Ok((objects, words))
}

fn update(writer: &Writer, changes: &Changes, mut info: Info) -> Result<()> {
    let k = writer.k;
    if k.flags.has(RESOURCE_VERSION) {
        info.object.remove_meta("resourceVersion");
    }
    if changes.field == Field::Label && !writer.is_offline() {
        for key in changes.remove.iter().filter(|key| info.object.labels().get(key).is_none()) {
            k.out(&format!("label {} not found.\n", go::quote(key)));
        }
    }
    let changed = changes.applied(k, &info.object)?;
    let labels = info.object.labels();
    let sets_any = changes.set.entries().any(|(key, value)| labels[key] != *value);
    let removes_any = changes.remove.iter().any(|key| labels.get(key).is_some());
    let is_exact = changes.field == Field::Label && k.release().reports_label_changes_exactly();
    let answer = match writer.is_offline() || (is_exact && !sets_any && !removes_any) {
        true => None,
        false => Some(writer.patch(&info, media::MERGE_PATCH, &merge::two_way(&info.object, &changed))?),
    };
    let is_shorter = || json::to_string(&changed).len() < json::to_string(&info.object).len();
    let (object, operation) = match changes.field {
        Field::Annotation => (answer.as_ref().unwrap_or(&changed), "annotated"),
        Field::Label if is_exact => match (sets_any, removes_any) {
            (true, true) => (&changed, "modified"),
            (true, false) => (&changed, "labeled"),
            (false, true) => (&changed, "unlabeled"),
            (false, false) => (&changed, "not labeled"),
        },
        Field::Label if changed == info.object => (&changed, "not labeled"),
        Field::Label if !k.flags.is(OVERWRITE) && is_shorter() => (&changed, "unlabeled"),
        Field::Label => (&changed, "labeled"),
    };
    writer.report(&Printer::new(k)?, object, operation)
}

impl Field {
    fn noun(self) -> &'static str {
        if self == Field::Label { "label" } else { "annotation" }
    }

    fn key(self) -> &'static str {
        if self == Field::Label { "labels" } else { "annotations" }
    }
}

impl<'a> Changes<'a> {
    fn parse(field: Field, words: &'a [String], release: api::Release) -> Result<Self> {
        let mut changes = Changes { field, set: Value::Null, remove: Vec::new() };
        for word in words {
            let Some((key, value)) = word.split_once('=') else {
                changes.remove.extend(word.strip_suffix('-'));
                continue;
            };
            let problems = names::label_value(value, release);
            if field == Field::Label && value.contains('=') {
                bail!("invalid label spec: {word}");
            } else if field == Field::Label && !problems.is_empty() {
                bail!("invalid label value: {}: {}", go::quote(word), problems.join(";"));
            }
            changes.set.set(key, value);
        }
        let both: Vec<_> =
            changes.remove.iter().copied().filter(|key| changes.set.get(key).is_some()).collect();
        match field {
            _ if both.is_empty() => Ok(changes),
            Field::Label => Err("can not both modify and remove a label in the same command".into()),
            Field::Annotation => Err(error!(
                "can not both modify and remove the following annotation(s) in the same command: {}",
                both.join(", ")
            )),
        }
    }

    fn applied(&self, k: &Kubectl, object: &Value) -> Result<Value> {
        let mut object = object.clone();
        let entries = object.slot("metadata").slot(self.field.key());
        if !k.flags.is(OVERWRITE) {
            self.refuse_overwrites(entries)?;
        }
        if !entries.is_object() {
            *entries = json::object([]);
        }
        for (key, value) in self.set.entries() {
            entries.set(key, value.text());
        }
        for key in &self.remove {
            entries.remove(key);
        }
        if k.flags.has(RESOURCE_VERSION) {
            object.set_meta("resourceVersion", k.flags.string(RESOURCE_VERSION));
        }
        Ok(object)
    }

    fn refuse_overwrites(&self, entries: &Value) -> Result<()> {
        let mut clashes = Vec::new();
        let mut errors = Vec::new();
        for (key, old) in entries.entries() {
            let is_exempt = self.field == Field::Annotation && key == "kubernetes.io/change-cause";
            if self.set.get(key).is_some_and(|new| new != old) && !is_exempt {
                let clash = format!("'{key}' already has a value ({})", old.text());
                errors.push(error!("{clash}, and --overwrite is false"));
                clashes.push(clash);
            }
        }
        match self.field {
            _ if clashes.is_empty() => Ok(()),
            Field::Label => Err(Error::several(errors)),
            Field::Annotation => {
                bail!(
                    "--overwrite is false but found the following declared annotation(s): {}",
                    clashes.join("; ")
                )
            }
        }
    }
}
