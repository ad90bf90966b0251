//! Finds what YAML silently reads as something other than it looks.

use std::collections::BTreeMap;
use std::rc::Rc;

use messages::editor::MarkKind;

use super::{Report, colons, quotes, structure};
use crate::guide::Guide;
use crate::manifest::Manifest;
use crate::paths::value_at;
use crate::source::Splice;
use crate::wording;
use api::Segment;
use cluster::kinds::Resource;
use text::json::ValueExt;
use text::yaml::{Content, Node, Resolved};
use words::say;

pub fn check(report: &mut Report, manifest: &Manifest, resource: Option<&Resource>) {
    Walk { report, manifest, guide: resource.and_then(Guide::of), path: Vec::new() }.node(manifest.root());
}

struct Walk<'w, 'a> {
    report: &'w mut Report<'a>,
    manifest: &'w Manifest<'w>,
    guide: Option<Guide<'w>>,
    /// To the node that is being looked at.
    path: Vec<Segment>,
}

impl Walk<'_, '_> {
    fn node(&mut self, node: &Node) {
        match &node.content {
            _ if self.report.is_full() => {}
            Content::Sequence(items) => {
                for (index, item) in items.iter().enumerate() {
                    self.below(Segment::Index(index), item);
                }
            }
            Content::Mapping(entries) => self.mapping(entries),
            Content::Scalar(_) => match self.lost_separator(node).filter(|_| self.wants_mapping()) {
                Some(edit) => colons::mark_text(self.report, self.manifest, node, edit),
                None => self.scalar(node, Self::wanted_type),
            },
            Content::Alias(_) => {}
        }
    }

    fn below(&mut self, step: Segment, node: &Node) {
        self.path.push(step);
        self.node(node);
        self.path.pop();
    }

    fn mapping(&mut self, entries: &[(Rc<Node>, Rc<Node>)]) {
        let manifest = self.manifest;
        let mut seen: BTreeMap<String, &Node> = BTreeMap::new();
        for (key, value) in entries {
            let name = key.as_key().unwrap_or_default();
            if let Some(earlier) = seen.insert(name.clone(), key).filter(|_| !key.is_merge_key()) {
                let message = say!("yaml-repeated-key");
                let mark = self.report.mark(
                    MarkKind::Warning,
                    manifest.range(earlier),
                    &say!("yaml-repeated-key-label"),
                    &message,
                );
                mark.links.push(manifest.source.location(manifest.range(key).start));
            }
            // Between braces, a key needs no value.
            if let Some(edit) = self.lost_separator(key).filter(|_| !manifest.is_followed_by_colon(key)) {
                colons::mark_text(self.report, manifest, key, edit);
            }
            self.scalar(key, |_| "string".into());
            quotes::check(self.report, manifest, key, value);
            self.below(Segment::Field(name), value);
        }
    }

    fn scalar(&mut self, node: &Node, wanted_type: fn(&Self) -> String) {
        let Content::Scalar(scalar) = &node.content else { return };
        let read = match scalar.resolve() {
            _ if !scalar.plain || scalar.tag.is_some() => return,
            Ok(Resolved::Bool(value)) => value.to_string(),
            Ok(Resolved::Int(value)) => value.to_string(),
            _ => return,
        };
        let manifest = self.manifest;
        let written = scalar.text.as_str();
        if written.eq_ignore_ascii_case(&read) || self.report.is_marked(&manifest.range(node)) {
            return;
        }
        let wanted = wanted_type(self);
        let mut message = say!("yaml-read-as", written, read);
        let mut fixes = Vec::new();
        if wanted != "string" {
            fixes.push(manifest.replace(&say!("fix-write", read), node, &read));
        }
        if !matches!(wanted.as_str(), "boolean" | "integer" | "number") {
            message = wording::sentences(&message, &say!("yaml-keep-text"));
            fixes.push(manifest.replace(&say!("fix-quote"), node, &format!("\"{written}\"")));
        }
        self.report
            .mark(MarkKind::Warning, manifest.range(node), &say!("yaml-read-as-label", read), &message)
            .fixes = fixes;
    }

    fn lost_separator(&self, node: &Node) -> Option<Splice> {
        let field = |key: &str| self.guide?.follow(&self.path)?.follow(&[Segment::Field(key.into())]);
        colons::lost_separator(self.manifest, node, |key| field(key).is_some())
    }

    fn wants_mapping(&self) -> bool {
        let wanted = self.wanted_type();
        wanted == "object" || wanted.starts_with("map[")
    }

    /// The type of the value at `path`, or nothing. In a CRD, a schema says that of its `enum` and `default`.
    fn wanted_type(&self) -> String {
        let schema = match self.path.as_slice() {
            [schema @ .., Segment::Field(keyword)] if keyword == "default" => schema,
            [schema @ .., Segment::Field(keyword), Segment::Index(_)] if keyword == "enum" => schema,
            _ => &[],
        };
        if self.manifest.is_definition() && structure::is_schema_node(schema) {
            return value_at(&self.manifest.value, schema)["type"].text().into();
        }
        self.guide.and_then(|guide| guide.follow(&self.path)).map(Guide::type_name).unwrap_or_default()
    }
}
