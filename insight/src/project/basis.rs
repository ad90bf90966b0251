//! Chooses the files whose CRDs a file is validated against.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::rc::Rc;

use cluster::kinds::crd;

use super::Project;
use super::index::{Defined, ProjectFile, TypeMeta};
use crate::source::File;
use crate::wording;

/// Files with CRDs, by name.
#[derive(Clone, Default, PartialEq)]
pub struct Basis(BTreeMap<String, Part>);

#[derive(Clone)]
struct Part {
    file: Rc<ProjectFile>,
    /// Whether its CRDs replace the cluster's. If not, the file only tells where their keywords stand.
    replaces: bool,
}

impl PartialEq for Part {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.file, &other.file) && self.replaces == other.replaces
    }
}

impl Basis {
    pub fn sources(&self) -> impl Iterator<Item = &Rc<ProjectFile>> {
        self.0.values().map(|part| &part.file)
    }

    pub fn files(&self) -> Vec<File<'_>> {
        self.sources().map(|file| (file.name.as_str(), file.text.as_str())).collect()
    }

    pub fn replacing(&self) -> Vec<&str> {
        self.0.values().filter(|part| part.replaces).map(|part| part.file.name.as_str()).collect()
    }

    pub fn bytes(&self) -> usize {
        self.sources().map(|file| file.text.len()).sum()
    }

    fn add(&mut self, file: &Rc<ProjectFile>, replaces: bool) {
        self.0.insert(file.name.clone(), Part { file: file.clone(), replaces });
    }
}

impl Project {
    pub(super) fn basis_of(&self, file: &Rc<ProjectFile>) -> Basis {
        let mut basis = self.basis_for(&file.index().uses, &file.name);
        for name in &file.index().ruled {
            let is_exact = |crd: &Defined| crd.plural() == name;
            let is_meant = |crd: &Defined| wording::closest(name, &[crd.plural(), &crd.kind]).is_some();
            if let Some(definer) =
                self.definer(&file.name, &is_exact).or_else(|| self.definer(&file.name, &is_meant))
            {
                self.add_definer(&mut basis, definer);
            }
        }
        if file.definitions().is_empty() {
            return basis;
        }
        basis.add(file, true);
        // The names of the CRDs in the two editors may conflict.
        if self.is_shown(&file.name) {
            let shares_group =
                |other: &Defined| file.definitions().iter().any(|own| own.group == other.group);
            for other in self.shown.iter().filter_map(|name| self.files.get(name)) {
                if other.definitions().iter().any(shares_group) {
                    basis.add(other, true);
                }
            }
        }
        basis
    }

    /// What objects of these types need, when they stand in the file `user`.
    pub(super) fn basis_for(&self, types: &[TypeMeta], user: &str) -> Basis {
        let mut basis = Basis::default();
        for type_meta in types {
            let is_exact = |crd: &Defined| crd.group == type_meta.group() && crd.kind == type_meta.kind;
            let definer = self.definer(user, &is_exact).or_else(|| self.definer_meant(user, type_meta));
            if let Some(file) = definer {
                self.add_definer(&mut basis, file);
            }
        }
        basis
    }

    fn add_definer(&self, basis: &mut Basis, file: &Rc<ProjectFile>) {
        let is_new = file.definitions().iter().all(|crd| !self.is_stored(crd));
        basis.add(file, is_new || self.is_shown(&file.name));
    }

    /// Of several files with such a CRD: the user itself, one in an editor, or the nearest in the tree.
    fn definer(&self, user: &str, is_wanted: &dyn Fn(&Defined) -> bool) -> Option<&Rc<ProjectFile>> {
        let candidates = self.files.values().filter(|file| file.definitions().iter().any(is_wanted));
        candidates.min_by_key(|file| {
            let shared_folders = file.name.split('/').zip(user.split('/')).take_while(|(a, b)| a == b);
            Reverse((file.name == user, self.is_shown(&file.name), shared_folders.count()))
        })
    }

    /// The file that an unknown type was probably meant to come from, so that its mark can say so.
    fn definer_meant(&self, user: &str, type_meta: &TypeMeta) -> Option<&Rc<ProjectFile>> {
        if self.cluster.registry().find_kind(&type_meta.api_version, &type_meta.kind).is_some() {
            return None;
        }
        let group = type_meta.group();
        self.definer(user, &|crd| crd.kind == type_meta.kind).or_else(|| {
            let all = self.files.values().flat_map(|file| file.definitions());
            let kinds: Vec<&str> =
                all.filter(|crd| crd.group == group).map(|crd| crd.kind.as_str()).collect();
            let kind = wording::closest(&type_meta.kind, &kinds)?;
            self.definer(user, &|crd| crd.group == group && crd.kind == kind)
        })
    }

    fn is_stored(&self, definition: &Defined) -> bool {
        self.cluster.store().find(crd::GROUP, crd::PLURAL, "", &definition.name).is_some()
    }
}
