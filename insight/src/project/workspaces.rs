//! Keeps CRDs registered from one question to the next: reading and compiling a large one takes longer
//! than validating a hundred objects.

use std::collections::VecDeque;
use std::rc::Rc;

use self_cell::self_cell;

use super::basis::Basis;
use super::index::ProjectFile;
use crate::trial::Trial;
use crate::workspace::Workspace;

/// How much text the kept workspaces may have been made of. Each takes about twenty times as much memory.
const MOST_BYTES: usize = 4 << 20;

self_cell! {
    struct Kept {
        owner: Basis,
        #[covariant]
        dependent: Workspace,
    }
}

pub struct Workspaces {
    /// What all start from.
    base: Trial,
    /// The one that was used last is at the end.
    kept: VecDeque<Kept>,
}

impl Workspaces {
    pub fn new(base: Trial) -> Self {
        Self { base, kept: VecDeque::new() }
    }

    pub fn get(&mut self, basis: &Basis) -> &Workspace<'_> {
        let found = self.position(basis).and_then(|position| self.kept.remove(position));
        let workspace = found.unwrap_or_else(|| {
            Kept::new(basis.clone(), |basis| {
                Workspace::new(self.base.clone(), &basis.files(), &basis.replacing())
            })
        });
        while !self.kept.is_empty() && self.bytes() + basis.bytes() > MOST_BYTES {
            self.kept.pop_front();
        }
        self.kept.push_back_mut(workspace).borrow_dependent()
    }

    /// How much text [`get`](Self::get) would have to read.
    pub fn bytes_to_read(&self, basis: &Basis) -> usize {
        if self.position(basis).is_some() { 0 } else { basis.bytes() }
    }

    /// Keeps those that were made of current files only.
    pub fn retain(&mut self, is_current: impl Fn(&Rc<ProjectFile>) -> bool) {
        self.kept.retain(|kept| kept.borrow_owner().sources().all(&is_current));
    }

    fn position(&self, basis: &Basis) -> Option<usize> {
        self.kept.iter().position(|kept| kept.borrow_owner() == basis)
    }

    fn bytes(&self) -> usize {
        self.kept.iter().map(|kept| kept.borrow_owner().bytes()).sum()
    }
}
