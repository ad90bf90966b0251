//! Where the manual explains a mark.

use messages::editor::MarkKind;

pub fn for_kind(kind: MarkKind) -> &'static str {
    match kind {
        MarkKind::Error | MarkKind::Note => "manual/editors.html#marks",
        MarkKind::Warning => "manual/editors.html#warnings",
        MarkKind::Pruned => "manual/crds.html#an-objects-way-through-the-schema",
    }
}
