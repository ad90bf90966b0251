//! Writes an object from a CRD's schema.
//!
//! Values are drawn from the leaves up. Where one breaks a rule of its node, a search changes it until it passes.

mod clues;
mod draw;
mod scalars;
mod search;

use messages::query::Fullness;
use serde_json::Value;

use self::draw::Sampler;
use super::manifest;
use super::source::{File, Source};
use super::trial::{Effect, Trial};
use super::workspace::Workspace;
use api::{Cause, compare_versions};
use cluster::Cluster;
use schema::Schema;
use text::json::{self, ValueExt};
use text::yaml;
use words::say;

/// An object of a custom kind.
pub struct Sample {
    /// YAML, with a comment over each place that the server would refuse.
    pub text: String,
    /// Why the server would refuse it, in its own words.
    pub problems: Vec<String>,
}

/// The YAML of an object of a kind that the file `name` defines, in its preferred version.
pub fn new_object(
    cluster: &Cluster,
    files: &[File],
    name: &str,
    kind: &str,
    fullness: Fullness,
) -> Option<String> {
    let workspace = Workspace::new(Trial::new(cluster), files, &[name]);
    let mut specs = workspace.definitions.iter().map(|definition| &definition.manifest().value["spec"]);
    let group = specs.find(|spec| spec["names"]["kind"] == kind)?["group"].text();
    let cluster = &workspace.trial.cluster;
    let versions = cluster.registry().in_group(group).filter(|resource| resource.kind == kind);
    let preferred = versions.min_by(|a, b| compare_versions(&a.version, &b.version))?;
    Some(sample(cluster, &preferred.api_version(), kind, fullness)?.text)
}

/// `None` if the cluster has no such custom kind.
pub fn sample(cluster: &Cluster, api_version: &str, kind: &str, fullness: Fullness) -> Option<Sample> {
    let resource = &cluster.registry().find_kind(api_version, kind)?;
    let sampler = Sampler::new(resource.strategy.schema()?, fullness);
    let sampler = if resource.has_status { sampler.without_status() } else { sampler };
    let object = sampler.resource(head(api_version, kind));

    let verdict = Trial::new(cluster).apply(resource, &object, None, Effect::DryRun);
    let text = yaml::to_string(&object).ok()?;
    let manifest = manifest::all_in(&Source::new("", &text)).pop()?;
    let mut remarks = vec![String::new(); manifest.source.lines().len()];
    let mut problems = Vec::new();
    for error in verdict.trace.errors().filter(|error| error.cause != Cause::RulesNotChecked) {
        let why = match &error.cause {
            Cause::Missing if error.field() == "status" && resource.has_status => {
                say!("sample-status-required")
            }
            Cause::Missing => say!("sample-required", field = error.field()),
            _ if error.detail().is_empty() => error.body(),
            _ => error.detail().replace('\n', " "),
        };
        let head = manifest.head_of(&error.field()).start;
        let line = manifest.source.slice(manifest.source.line_at(head));
        let indent = " ".repeat(line.len() - line.trim_start().len());
        remarks[manifest.source.line_number(head) as usize - 1] +=
            &format!("{indent}# {}\n", say!("sample-not-valid", why));
        problems.push(error.to_string());
    }
    let mut marked = String::new();
    for (remark, line) in remarks.iter().zip(text.lines()) {
        marked.extend([remark, line, "\n"]);
    }
    Some(Sample { text: marked, problems })
}

/// An object for a schema that no cluster need have accepted.
pub fn object_for(root: &Schema, api_version: &str, kind: &str, fullness: Fullness) -> Value {
    Sampler::new(root, fullness).without_status().resource(head(api_version, kind))
}

pub fn minimal_value(schema: &Schema) -> Value {
    Sampler::new(schema, Fullness::Minimal).draw(schema, 0).value
}

fn head(api_version: &str, kind: &str) -> Value {
    let metadata = json::object([("name", format!("my-{}", kind.to_lowercase()).into())]);
    json::object([("apiVersion", api_version.into()), ("kind", kind.into()), ("metadata", metadata)])
}
