//! Whether an empty cluster of some release takes a CRD or a policy, as `kubectl create` would send it.

use std::sync::OnceLock;

use api::{Cause, Fact, FieldError, Position, Release};
use cluster::kinds::{crd, policy};
use cluster::server::Settings;
use cluster::{Cluster, Controllers};
use serde_json::Value;
use text::json::ValueExt;
use text::time::Time;

use crate::paths;
use crate::trial::{Effect, Trial};

/// One is enough to keep a CRD out, and nobody reads more than these.
const MOST_REASONS: usize = 50;

static EMPTY_CLUSTERS: [OnceLock<Cluster>; Release::ALL.len()] = [const { OnceLock::new() }; _];

/// Why a release refuses an object. It names a field and no line, so it outlives edits elsewhere in the file.
#[derive(Clone, PartialEq)]
pub struct Reason {
    pub path: String,
    /// The heart of `server`, on one line.
    pub summary: String,
    pub server: String,
    /// The function or macro at which a rule's compiler stops, if it stops at one.
    pub function: Option<String>,
}

/// The reasons of each release, oldest first. One that has none takes the object.
pub type Acceptance = Vec<(Release, Vec<Reason>)>;

/// Whether it is of a kind whose acceptance is emulated for every release.
pub fn is_subject(api_version: &str, kind: &str) -> bool {
    match api::split_api_version(api_version).0 {
        crd::GROUP => kind == crd::KIND,
        policy::GROUP => kind.ends_with("AdmissionPolicy") || kind.ends_with("AdmissionPolicyBinding"),
        _ => false,
    }
}

/// If not, the first [`reasons`] on that release has to start a cluster.
pub fn is_prepared(release: Release) -> bool {
    EMPTY_CLUSTERS[release.index()].get().is_some()
}

pub fn reasons(release: Release, object: &Value) -> Vec<Reason> {
    let cluster = EMPTY_CLUSTERS[release.index()].get_or_init(|| {
        Cluster::with_settings(release, Settings::default(), Controllers::ApiServer, Time(0), 0)
    });
    let mut trial = Trial { field_validation: "Strict", ..Trial::new(cluster) };
    let Some(resource) = trial.resource_of(object) else {
        let kind = object["kind"].text();
        let api_version = object["apiVersion"].text();
        return vec![Reason::at(
            "apiVersion",
            format!("no matches for kind \"{kind}\" in version \"{api_version}\""),
        )];
    };
    let verdict = trial.apply(&resource, object, None, Effect::DryRun);
    let Some(refusal) = verdict.refusal else { return Vec::new() };

    let mut reasons = Vec::new();
    for fact in verdict.trace.facts() {
        match fact {
            _ if reasons.len() == MOST_REASONS => break,
            Fact::Invalid(error) => reasons.push(Reason::of(error, object)),
            Fact::UnknownField { path, .. } => {
                reasons.push(Reason::at(path, format!("unknown field \"{path}\"")))
            }
            Fact::Undecodable { path, message, .. } => reasons.push(Reason::at(path, message.clone())),
            _ => {}
        }
    }
    if reasons.is_empty() {
        reasons.push(Reason::at("kind", refusal.message));
    }
    reasons
}

impl Reason {
    fn at(path: &str, server: String) -> Self {
        Self { path: path.into(), summary: first_line(&server), server, function: None }
    }

    fn of(error: &FieldError, object: &Value) -> Self {
        let field = error.path.to_field();
        let summary = match &error.cause {
            Cause::RuleSyntax { issues, .. } => issues.list().first().map(|issue| issue.message.clone()),
            _ => Some(error.detail()).filter(|detail| !detail.is_empty()),
        };
        let path = if object["kind"] == crd::KIND { paths::written_path(&field) } else { field };
        Self {
            function: refused_function(&error.cause, paths::lookup(object, &path).text()),
            path,
            summary: first_line(&summary.unwrap_or_else(|| error.body())),
            server: error.to_string(),
        }
    }
}

/// The compiler points at the bracket of a call.
fn refused_function(cause: &Cause, expression: &str) -> Option<String> {
    let Cause::RuleSyntax { issues, .. } = cause else { return None };
    issues.list().iter().find_map(|issue| {
        let Position::Byte(at) = issue.at else { return None };
        let (before, _) = expression.split_at_checked(at).filter(|(_, after)| after.starts_with('('))?;
        let name = before.rsplit(|c: char| !c.is_ascii_alphanumeric() && c != '_').next()?;
        (!name.is_empty()).then(|| name.into())
    })
}

fn first_line(text: &str) -> String {
    text.lines().next().unwrap_or_default().into()
}
