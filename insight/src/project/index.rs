//! One text of one file, and the little that the project needs to know of it without reading it again.

use std::cell::OnceCell;
use std::rc::Rc;

use api::{Meta, api_version, split_api_version};
use cluster::kinds::crd;
use messages::project::Outline;
use serde_json::Value;
use text::json::ValueExt;

use super::outline::outlines;
use crate::inspect::has_cases;
use crate::source::Source;
use crate::{check, manifest, paths};

/// It never changes, so what was worked out from it holds for as long as the `Rc` is the same.
pub struct ProjectFile {
    pub name: String,
    pub text: String,
    /// Whether the text has the words without which it defines neither a CRD nor a namespace.
    may_define: bool,
    index: OnceCell<Index>,
    /// The last text that could be read, if that had CRDs and this one can't be read.
    last_readable: Option<Rc<ProjectFile>>,
}

#[derive(Default)]
pub struct Index {
    pub definitions: Vec<Defined>,
    pub namespaces: Vec<String>,
    pub objects: Vec<Named>,
    /// The types of its objects, each once.
    pub uses: Vec<TypeMeta>,
    /// The resources that the rules of its policies and webhooks name, as they are written.
    pub ruled: Vec<String>,
    pub outlines: Vec<Outline>,
    /// Not so for YAML without any Kubernetes object, such as a CI workflow, nor for cases, which may be meant to fail.
    pub is_for_applying: bool,
    pub has_cases: bool,
    pub is_broken: bool,
}

/// An object, as it is written.
pub struct Named {
    pub type_meta: TypeMeta,
    pub namespace: String,
    pub name: String,
}

/// A CRD.
pub struct Defined {
    pub name: String,
    pub group: String,
    pub kind: String,
    pub served: Vec<TypeMeta>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct TypeMeta {
    pub api_version: String,
    pub kind: String,
}

impl TypeMeta {
    pub fn of(object: &Value) -> Self {
        Self { api_version: object["apiVersion"].text().into(), kind: object["kind"].text().into() }
    }

    pub fn group(&self) -> &str {
        split_api_version(&self.api_version).0
    }
}

impl ProjectFile {
    pub fn new(name: &str, text: &str, replaced: Option<Rc<Self>>) -> Self {
        let mut file = Self {
            name: name.into(),
            text: text.into(),
            may_define: text.contains(crd::KIND) || text.contains("Namespace"),
            index: OnceCell::new(),
            last_readable: None,
        };
        if let Some(replaced) = replaced
            && file.may_define
            && file.index().is_broken
        {
            let readable = replaced.last_readable.clone().unwrap_or(replaced);
            file.last_readable = Some(readable).filter(|readable| !readable.definitions().is_empty());
        }
        file
    }

    pub fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::of(&self.name, &self.text))
    }

    pub fn readable(&self) -> &Self {
        self.last_readable.as_deref().unwrap_or(self)
    }

    pub fn definitions(&self) -> &[Defined] {
        if self.may_define { &self.index().definitions } else { &[] }
    }

    pub fn namespaces(&self) -> &[String] {
        if self.may_define { &self.index().namespaces } else { &[] }
    }
}

impl Index {
    fn of(name: &str, text: &str) -> Self {
        let (manifests, errors) = manifest::read(&Source::new(name, text));
        let mut index = Self { is_broken: !errors.is_empty(), has_cases: has_cases(text), ..Self::default() };
        for manifest in &manifests {
            let type_meta = TypeMeta::of(&manifest.value);
            if manifest.is_definition() {
                index.definitions.push(Defined::by(&manifest.value));
                index.outlines.append(&mut outlines(manifest));
            } else if type_meta.api_version == "v1" && type_meta.kind == "Namespace" {
                index.namespaces.push(manifest.value.name().into());
            }
            for rule in check::rule_paths(manifest) {
                let resources = paths::lookup(&manifest.value, &rule)["resources"].items().iter();
                index
                    .ruled
                    .extend(resources.filter_map(|name| name.text().split('/').next()).map(String::from));
            }
            let is_typed = !type_meta.api_version.is_empty() || !type_meta.kind.is_empty();
            if is_typed && !index.uses.contains(&type_meta) {
                index.uses.push(type_meta.clone());
            }
            let (namespace, name) = (manifest.value.namespace().into(), manifest.value.name().into());
            index.objects.push(Named { type_meta, namespace, name });
        }
        index.is_for_applying = (index.is_broken || !index.uses.is_empty()) && !index.has_cases;
        index
    }
}

impl Defined {
    pub fn plural(&self) -> &str {
        self.name.split('.').next().unwrap_or_default()
    }

    fn by(crd: &Value) -> Self {
        let group = crd["spec"]["group"].text();
        let kind = crd["spec"]["names"]["kind"].text();
        let mut served = Vec::new();
        for version in crd["spec"]["versions"].items() {
            if version["served"] == true {
                let api_version = api_version(group, version["name"].text());
                served.push(TypeMeta { api_version, kind: kind.into() });
            }
        }
        Self { name: crd.name().into(), group: group.into(), kind: kind.into(), served }
    }
}
