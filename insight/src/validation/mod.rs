//! Judges manifests in bulk, each by a dry run on a cluster that holds their CRDs and policies.

mod manifests;
mod object;
mod positions;
mod releases;
mod setup;
mod unknown_kind;

use std::collections::BTreeMap;
use std::sync::Arc;

use messages::validation::{File, Settings, Severity, Status, Verdict};
use serde_json::Value;

pub use manifests::{Manifests, Problem};
pub use object::Object;
pub use releases::{OnRelease, merge};

use api::trace::{Warning, WarningSubject};
use api::{Release, Releases, Request, Response, media};
use cluster::Cluster;
use cluster::kinds::Resource;

use text::json::{self, ValueExt};

/// Judges `files`, as updates of the objects in `old` where these have the same name.
pub fn validate(files: &[File], old: &[File], settings: Settings, now_ms: i64) -> Vec<Verdict> {
    validate_with_release(Release::DEFAULT, files, old, settings, now_ms)
}

pub fn validate_with_release(
    release: Release,
    files: &[File],
    old: &[File],
    settings: Settings,
    now_ms: i64,
) -> Vec<Verdict> {
    validate_across(release.into(), files, old, settings, now_ms)
}

/// Gives one verdict an object, for all the releases together. See [`merge`].
pub fn validate_across(
    releases: Releases,
    files: &[File],
    old: &[File],
    settings: Settings,
    now_ms: i64,
) -> Vec<Verdict> {
    let read = |files: &[File]| files.iter().map(|file| Manifests::read(file.clone())).collect::<Vec<_>>();
    let (files, old) = (read(files), read(old));
    let mut all = Vec::new();
    for release in releases.iter() {
        let mut validator = Validator::new(release, &files, &old, settings, now_ms);
        let mut verdicts: Vec<_> = old.iter().flat_map(Manifests::unreadable).collect();
        for (index, file) in files.iter().enumerate() {
            verdicts.extend(file.unreadable());
            verdicts.extend(
                (0..file.objects.len()).map(|object| validator.judge(file, (index, object), &|_| None)),
            );
        }
        all.push((release, verdicts));
    }
    merge(
        &all.iter().map(|(release, verdicts)| OnRelease { release: *release, verdicts }).collect::<Vec<_>>(),
    )
}

/// Clones are cheap, and can judge on other threads.
#[derive(Clone)]
pub struct Validator {
    cluster: Cluster,
    settings: Settings,
    /// What storing the CRDs, policies and the like has shown about them.
    installed: Arc<BTreeMap<Place, Vec<Problem>>>,
}

/// The index of a file, and of an object in it.
pub type Place = (usize, usize);

/// Another judge for kinds that the cluster does not know. `None` if it does not know them either.
pub type Fallback<'a> = &'a dyn Fn(&Value) -> Option<Vec<Problem>>;

#[derive(Clone, Copy, PartialEq)]
enum Effect {
    DryRun,
    Store,
}

impl Validator {
    pub fn cluster(&self) -> &Cluster {
        &self.cluster
    }

    /// `file` is the one at that place among those that the validator was made with.
    pub fn judge(&mut self, file: &Manifests, place: Place, fallback: Fallback) -> Verdict {
        let Some(object) = file.objects.get(place.1) else { return Verdict::default() };
        if let Some(problems) = self.installed.get(&place).cloned().or_else(|| self.dry_run(object)) {
            return file.verdict(object, problems);
        }
        let value = object.to_value();
        let registry = self.cluster.registry();
        match unknown_kind::slip(registry, &value).map(|slip| vec![slip]).or_else(|| fallback(&value)) {
            Some(problems) => file.verdict(object, problems),
            None if self.settings.ignore_missing => {
                Verdict { status: Status::Skipped, ..file.verdict(object, Vec::new()) }
            }
            None => file.verdict(object, vec![unknown_kind::missing(registry, &value)]),
        }
    }

    fn dry_run(&mut self, object: &Object) -> Option<Vec<Problem>> {
        let resource = self.cluster.registry().find_kind(&object.api_version, &object.kind)?;
        let mut problems = self.write(&resource, object, Effect::DryRun);
        if self.settings.all_versions {
            let versions = self.cluster.registry().versions(&resource.group_resource()).to_vec();
            for other in versions.iter().filter(|other| other.served && other.version != resource.version) {
                let mut value = object.to_value();
                value.set("apiVersion", other.api_version());
                let object = Object::new(&value);
                let errors = self.write(other, &object, Effect::DryRun).into_iter().filter(Problem::is_error);
                problems.extend(errors.map(|error| Problem {
                    message: format!("as {}: {}", other.version, error.message),
                    ..error
                }));
            }
        }
        Some(problems)
    }

    /// Creates the object, or updates it if the cluster has it.
    fn write(&mut self, resource: &Resource, object: &Object, effect: Effect) -> Vec<Problem> {
        let namespace = namespace_of(resource, object);
        let stored = self.cluster.store().find(&resource.group, &resource.plural, namespace, &object.name);
        // A file that came from `kubectl get` has the identity of another cluster's object.
        let (method, name, identity) = match stored {
            Some(stored) => ("PUT", &*object.name, &stored["metadata"]),
            None => ("POST", "", &Value::Null),
        };
        let body = if stored.is_some() || object.has_resource_version {
            let mut object = object.to_value();
            ["resourceVersion", "uid"]
                .iter()
                .for_each(|field| object.slot("metadata").copy_field(field, identity));
            json::to_string(&object)
        } else {
            object.json().into()
        };
        // With `Warn`, an unknown field does not hide the other errors.
        let query = if effect == Effect::DryRun {
            "?fieldValidation=Warn&dryRun=All"
        } else {
            "?fieldValidation=Warn"
        };
        let path = resource.path(&api::percent_encode(namespace), name) + query;
        let (response, trace) =
            self.cluster.verdict_on(&Request::new(method, &path).with_body(media::JSON, body));
        problems(&response, &trace.warnings)
    }
}

fn namespace_of<'a>(resource: &Resource, object: &'a Object) -> &'a str {
    match &*object.namespace {
        _ if !resource.is_namespaced() => "",
        "" => "default",
        namespace => namespace,
    }
}

fn problems(response: &Response, warnings: &[Warning]) -> Vec<Problem> {
    let mut problems = Vec::new();
    for Warning { text, subject } in warnings {
        problems.push(match subject {
            WarningSubject::UnknownField(field) => Problem::error(field, text.clone()),
            _ => Problem { severity: Severity::Warning, field: String::new(), message: text.clone() },
        });
    }
    if response.is_success() {
        return problems;
    }
    let status =
        json::parse(&response.body).ok().as_ref().and_then(api::Status::from_json).unwrap_or_default();
    for cause in status.causes() {
        problems.push(match cause.field.as_str() {
            "" | "<nil>" => Problem::error("", cause.message.clone()),
            field => Problem::error(field, format!("{field}: {}", cause.message)),
        });
    }
    if status.causes().is_empty() {
        problems.push(Problem::error("", status.message));
    }
    problems
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_policy_sees_the_owners_that_a_plain_dry_run_need_not_track() {
        let text = "
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: owned}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}]
  validations: [{expression: '!has(object.metadata.managedFields)'}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: owned}
spec: {policyName: owned, validationActions: [Deny]}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {a: b}}
";
        let verdicts =
            validate(&[File { name: "a.yaml".into(), text: text.into() }], &[], Settings::default(), 0);
        let statuses: Vec<_> = verdicts.iter().map(|verdict| verdict.status).collect();
        assert_eq!(statuses, [Status::Valid, Status::Valid, Status::Invalid]);
    }

    #[test]
    fn an_error_in_a_crd_has_the_line_on_which_the_part_is_written() {
        let text = "apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: things.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {plural: things, kind: Thing}
  versions:
  - name: v1
    served: true
    storage: true
    schema: {openAPIV3Schema: {type: object}}
    additionalPrinterColumns:
    - name: Size
      type: string
      jsonPath: spec.size
";
        let files = [File { name: "crd.yaml".into(), text: text.into() }];
        let verdicts = validate(&files, &[], Settings { all_versions: false, ignore_missing: false }, 0);
        let places: Vec<_> = verdicts[0].findings.iter().map(|found| (&*found.field, found.line)).collect();
        assert_eq!(places, [("spec.additionalPrinterColumns[0].JSONPath", 16)]);
    }
}
