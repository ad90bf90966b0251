//! The kinds that one cluster serves: the built-in ones, and those of its established CRDs.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use rpds::RedBlackTreeMapSync;
use serde_json::Value;

use super::crd::{Definition, is_established};
use super::{Resource, builtin, custom};
use api::{GroupResource, Meta, Release, split_api_version};

/// All versions of one kind.
type Versions = Arc<[Resource]>;

#[derive(Clone)]
pub struct Registry {
    release: Release,
    kinds: RedBlackTreeMapSync<GroupResource, Versions>,
    /// The custom resources whose CRD is being deleted.
    terminating: Vec<GroupResource>,
}

/// One version of a kind, which keeps the others within reach even after its CRD has changed.
#[derive(Clone)]
pub struct ResourceRef {
    versions: Versions,
    index: usize,
}

impl Registry {
    /// The built-in kinds of a release. All its clusters share them.
    pub fn new(release: Release) -> Self {
        static BUILT_IN: [OnceLock<Registry>; Release::ALL.len()] = [const { OnceLock::new() }; _];
        let built_in = BUILT_IN[release.index()].get_or_init(|| {
            let mut kinds = RedBlackTreeMapSync::default();
            let mut resources = builtin::resources(release);
            resources.sort_by_key(Resource::group_resource);
            for versions in resources.chunk_by(|one, other| one.is(&other.group, &other.plural)) {
                kinds.insert_mut(versions[0].group_resource(), Versions::from(versions));
            }
            Self { release, kinds, terminating: Vec::new() }
        });
        built_in.clone()
    }

    pub fn release(&self) -> Release {
        self.release
    }

    /// The resource behind a REST path.
    pub fn get(&self, group: &str, version: &str, plural: &str) -> Option<ResourceRef> {
        let versions = self.kinds.get(&GroupResource::new(group, plural))?;
        ResourceRef::each(versions).find(|resource| resource.served && resource.version == version)
    }

    /// A served version of a resource: the one that it is stored in, if that is served.
    pub fn any_version(&self, resource: &GroupResource) -> Option<ResourceRef> {
        let served = ResourceRef::each(self.kinds.get(resource)?).filter(|resource| resource.served);
        served.min_by_key(|resource| resource.version != resource.storage_version)
    }

    /// The resource that an object's `apiVersion` and `kind` name.
    pub fn find_kind(&self, api_version: &str, kind: &str) -> Option<ResourceRef> {
        let (group, version) = split_api_version(api_version);
        self.in_group(group).find(|resource| resource.version == version && resource.kind == kind)
    }

    /// The first release after this one that has such a kind built in.
    pub fn later_release_with(&self, api_version: &str, kind: &str) -> Option<Release> {
        let mut later = Release::ALL.iter().copied().filter(|release| *release > self.release);
        later.find(|release| Self::new(*release).find_kind(api_version, kind).is_some())
    }

    /// Every served version of every kind, by group and plural.
    pub fn served(&self) -> impl Iterator<Item = ResourceRef> {
        self.kinds.values().flat_map(ResourceRef::each).filter(|resource| resource.served)
    }

    pub fn in_group<'a>(&'a self, group: &'a str) -> impl Iterator<Item = ResourceRef> {
        let kinds =
            self.kinds.range(GroupResource::new(group, "")..).take_while(move |(key, _)| key.group == group);
        kinds.flat_map(|(_, versions)| ResourceRef::each(versions)).filter(|resource| resource.served)
    }

    /// Every version of a resource, served or not.
    pub fn versions(&self, resource: &GroupResource) -> &[Resource] {
        self.kinds.get(resource).map_or(&[], |versions| versions)
    }

    pub fn is_terminating(&self, resource: &Resource) -> bool {
        self.terminating.iter().any(|other| resource.is(&other.group, &other.resource))
    }

    /// Follows a change to a stored CRD. Its schemas are compiled again only if they may differ.
    pub fn update(&mut self, old: Option<&Value>, new: Option<&Arc<Value>>) {
        let old = old.filter(|crd| is_established(crd));
        let new = new.filter(|crd| is_established(crd));
        let Some(crd) = old.or(new.map(Arc::as_ref)) else { return };
        let resource = defined_by(crd);
        self.terminating.retain(|other| *other != resource);
        self.terminating.extend(new.is_some_and(|crd| crd.is_terminating()).then(|| resource.clone()));
        let unchanged = old.zip(new).is_some_and(|(old, new)| {
            old.meta("generation") == new.meta("generation")
                && Definition::read(old).status.accepted_names == Definition::read(new).status.accepted_names
        });
        if unchanged || self.versions(&resource).iter().any(|known| !known.conventions.custom) {
            return;
        }
        match new {
            Some(crd) => self.kinds.insert_mut(resource, custom::resources(crd, self.release).into()),
            None => drop(self.kinds.remove_mut(&resource)),
        }
    }
}

/// The resource that a CRD defines.
pub fn defined_by(crd: &Value) -> GroupResource {
    Definition::read(crd).group_resource()
}

impl ResourceRef {
    fn each(versions: &Versions) -> impl Iterator<Item = Self> {
        (0..versions.len()).map(|index| Self { versions: versions.clone(), index })
    }

    /// The same kind in another version.
    pub fn sibling(&self, version: &str) -> Option<&Resource> {
        self.versions.iter().find(|resource| resource.version == version)
    }

    /// Whether both come from one definition of the kind.
    pub fn is_same_definition(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.versions, &other.versions)
    }
}

impl Deref for ResourceRef {
    type Target = Resource;

    fn deref(&self) -> &Resource {
        &self.versions[self.index]
    }
}
