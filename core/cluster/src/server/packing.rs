//! Of hundreds of large CRDs, few are in use. The others are kept as text.

use api::{Detail, GroupResource};

use super::Server;
use crate::kinds::crd;

/// How much of the CRDs that were written last stays unpacked.
const UNPACKED_BYTES: usize = 64 << 20;

impl Server {
    pub(super) fn pack_idle_definitions(&mut self) {
        // Whoever wants snapshots looks at every object after every change.
        if self.detail == Detail::Snapshots {
            return;
        }
        for (key, packed) in self.store.pack(&GroupResource::new(crd::GROUP, crd::PLURAL), UNPACKED_BYTES) {
            let (plural, group) = key.name().split_once('.').unwrap_or_default();
            for version in self.registry.versions(&GroupResource::new(group, plural)) {
                version.strategy.release_definition(&packed);
            }
        }
    }
}
