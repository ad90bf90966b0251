//! Finds what a CRD says to no effect, or to another effect than it seems. The server accepts all of it.

use messages::editor::{Mark, MarkKind};
use serde_json::Value;

use super::{Report, json_schema, retype, structure};
use crate::manifest::Manifest;
use crate::{paths, wording};
use api::Release;
use cluster::kinds::crd;
use schema::embedded::META_FIELDS;
use schema::typed::Type as GoType;
use schema::{Format, Schema, Type, rules};
use text::json::{self, ValueExt};
use words::say;

/// The keywords that act on one type only.
const KEYWORDS_BY_TYPE: [(&str, &str); 4] = [
    ("string", "pattern minLength maxLength"),
    ("integer number", "minimum maximum multipleOf"),
    ("array", "items minItems maxItems"),
    ("object", "properties additionalProperties required minProperties maxProperties"),
];

const LIMIT_PAIRS: [(&str, &str); 4] = [
    ("minimum", "maximum"),
    ("minLength", "maxLength"),
    ("minItems", "maxItems"),
    ("minProperties", "maxProperties"),
];

/// `schemas` are those of the CRD's versions.
pub fn check(report: &mut Report, manifest: &Manifest, schemas: &[Schema], release: Release) {
    let versions = crd::versions(&manifest.value);
    let mut finder = Finder { report, manifest, release };
    for (index, schema) in schemas.iter().enumerate() {
        schema.walk(&mut |node| finder.node(node));
        finder.status_subresource(&format!("spec.versions[{index}].subresources.status"));
        for (other, other_schema) in versions.iter().zip(schemas) {
            if other["served"] == true && versions[index]["served"] == true {
                finder.missing_rules(schema, other_schema, other["name"].text());
            }
        }
    }
}

struct Finder<'f, 'a> {
    report: &'f mut Report<'a>,
    manifest: &'f Manifest<'f>,
    release: Release,
}

impl Finder<'_, '_> {
    fn node(&mut self, schema: &Schema) {
        let source = paths::lookup(&self.manifest.value, &schema.path);
        if self.report.is_full() {
            return;
        }
        for (keyword, _) in source.entries() {
            self.keyword(schema, keyword);
        }
        if schema.kind == Type::String
            && !schema.format.is_empty()
            && !schema.known_format.is_some_and(|format| format.is_enforced(self.release))
        {
            let message = say!("trap-format", format = schema.format);
            let path = schema.keyword_path("format");
            let right =
                wording::closest(&schema.format, &Format::enforced_names(self.release).collect::<Vec<_>>());
            let fix = right.map(|right| self.manifest.change(&self.manifest.find(&path), right));
            self.warn(&path, &say!("trap-format-label"), &message).fixes.extend(fix);
        }
        self.enum_values(schema);
        self.crossed_limits(schema, source);
        if structure::keeps_no_fields(source) && self.report.file.marks.len() < super::MAX_MARKS {
            self.fieldless_object(schema);
        }
        let is_closed = !schema.preserve_unknown_fields
            && !schema.has_additional_properties()
            && schema.kind == Type::Object;
        for (index, name) in schema.required.iter().enumerate() {
            if is_closed && schema.property(name).is_none() && !META_FIELDS.contains(&name.as_str()) {
                let message = say!("trap-required", name);
                let path = schema.keyword_path(&format!("required[{index}]"));
                let fix = closest_field(schema, name).filter(|right| !schema.requires(right)).map(|right| {
                    let node = self.manifest.find(&path).node;
                    self.manifest.replace(&say!("fix-change", right), node, &wording::inline(&right.into()))
                });
                self.warn(&path, &say!("trap-required-label"), &message).fixes.extend(fix);
            }
        }
        for (name, field) in &schema.properties {
            self.immutable_field(schema, name, field);
        }
    }

    fn crossed_limits(&mut self, schema: &Schema, source: &Value) {
        for (least, most) in LIMIT_PAIRS {
            if source[least].as_f64().zip(source[most].as_f64()).is_some_and(|(least, most)| least > most) {
                let message = say!("trap-crossed-limits", least, most);
                self.warn(&schema.keyword_path(least), &say!("trap-crossed-limits-label", most), &message);
            }
        }
    }

    /// Only a note, because generators write this for every empty struct.
    fn fieldless_object(&mut self, schema: &Schema) {
        let (manifest, spot) = (self.manifest, self.manifest.find(&schema.path));
        // The server knows the fields of an object's metadata, and a stray field has a mark of its own.
        let is_explained =
            schema.path.ends_with("[metadata]") || spot.value.entries().any(|(_, value)| value.is_object());
        if !is_explained && schema.max_properties != Some(0) {
            let place = manifest.target_of(&schema.keyword_path("type"));
            let mark = self.report.mark(
                MarkKind::Note,
                place,
                &say!("trap-no-fields-label"),
                &say!("trap-no-fields"),
            );
            mark.fixes.extend(structure::preserve_fields(manifest, &spot));
        }
    }

    /// The server doesn't compare an `enum` with the `type`, nor the default of a map's values.
    fn enum_values(&mut self, schema: &Schema) {
        let choices = schema.enumeration.iter().enumerate().map(|(index, value)| (Some(index), value));
        for (index, value) in choices.chain(schema.default.iter().map(|default| (None, default))) {
            let fits = match schema.kind {
                Type::String => value.is_string(),
                Type::Integer | Type::Number => value.is_number(),
                Type::Boolean => value.is_boolean(),
                _ => true,
            };
            if fits || value.is_null() {
                continue;
            }
            let path = schema.keyword_path(&index.map_or("default".into(), |index| format!("enum[{index}]")));
            if !self.report.is_marked(&self.manifest.target_of(&path)) {
                let wanted = wording::type_phrase(schema.kind.name());
                let message = say!("trap-choice", value = json::to_string(value), wanted);
                let fix = retype::fix_choices(self.manifest, &self.manifest.find(&schema.path));
                self.warn(&path, &say!("trap-choice-label", wanted), &message).fixes.extend(fix);
            }
        }
    }

    /// Returns whether the keyword is really a field that belongs under `properties`.
    fn stray_field(&mut self, schema: &Schema, keyword: &str, kind: MarkKind) -> bool {
        let spot = self.manifest.find(&schema.keyword_path(keyword));
        structure::mark_stray_field(self.report, self.manifest, &spot, kind).is_some()
    }

    fn keyword(&mut self, schema: &Schema, keyword: &str) {
        let has = |list: &str, word: &str| list.split(' ').any(|known| known == word);
        let model = crd::TYPES.get("JSONSchemaProps");
        if let Some((types, _)) = KEYWORDS_BY_TYPE.iter().find(|(_, keywords)| has(keywords, keyword)) {
            if !matches!(schema.kind, Type::Unspecified | Type::Unsupported(_))
                && !has(types, schema.kind.name())
                && !self.stray_field(schema, keyword, MarkKind::Warning)
            {
                let message = say!("trap-no-effect", keyword, field_type = schema.kind.name());
                self.warn(&schema.keyword_path(keyword), &say!("trap-no-effect-label"), &message);
            }
        } else if model.field(keyword).is_none()
            && (schema.path.contains(".items") || schema.path.contains(".additionalProperties"))
            && !self.stray_field(schema, keyword, MarkKind::Pruned)
        {
            let GoType::Struct(model) = model.underlying() else { return };
            let spot = self.manifest.find(&schema.keyword_path(keyword));
            let right =
                wording::closest(keyword, &model.fields.iter().map(|field| field.name).collect::<Vec<_>>());
            let message = say!("trap-keyword", keyword);
            let mark = self.report.mark(
                MarkKind::Pruned,
                self.manifest.whole(&spot),
                &say!("trap-keyword-label"),
                &message,
            );
            let renamed = || self.manifest.rename(&spot, right?);
            mark.fixes.extend(json_schema::fix(self.manifest, &spot).or_else(renamed));
        }
    }

    /// A transition rule runs only if the field is there before and after.
    fn immutable_field(&mut self, parent: &Schema, name: &str, field: &Schema) {
        let pins = |rule: &str| matches!(rule.replace(' ', "").trim(), "self==oldSelf" | "oldSelf==self");
        let Some(index) = field.rules.iter().position(|rule| pins(&rule.rule)) else { return };
        let escaped = cel::escape(name);
        let mentions = |rule: &str| {
            rule.contains(name) || escaped.as_deref().is_some_and(|escaped| rule.contains(escaped))
        };
        let is_guarded = parent
            .rules
            .iter()
            .any(|rule| pins(&rule.rule) || (rule.rule.contains("oldSelf") && mentions(&rule.rule)));
        // Where the server refuses the rule, it would refuse the parent's too.
        let is_refused =
            self.report.is_marked(&self.manifest.target_of(&rules::rule_path(field, index, "rule")));
        if parent.requires(name) || field.default.is_some() || is_guarded || is_refused {
            return;
        }
        let manifest = self.manifest;
        let add = |title: &str, list: &str, item: &str| {
            Some(
                manifest
                    .source
                    .fix(title, &[structure::add_item(manifest, &manifest.find(&parent.path), list, item)?]),
            )
        };
        let mut message = say!("trap-immutable", name);
        let mut fixes = Vec::new();
        if let Some(escaped) = &escaped {
            let rule = format!("!has(oldSelf.{escaped}) || has(self.{escaped})");
            message += &format!("\n{}", say!("trap-immutable-advice", rule));
            let item = format!("{{rule: \"{rule}\", message: \"{name} may not be removed\"}}");
            fixes.extend(add(&say!("fix-keep-field"), "x-kubernetes-validations", &item));
        }
        fixes.extend(add(&say!("fix-require"), "required", &wording::inline(&name.into())));
        self.warn(&rules::rule_path(field, index, "rule"), &say!("trap-immutable-label"), &message).fixes =
            fixes;
    }

    fn status_subresource(&mut self, path: &str) {
        let manifest = self.manifest;
        let spot = manifest.find(path);
        if spot.missing.is_empty() && spot.value.is_null() {
            let read = "status: {}";
            let fix = manifest.source.fix(&say!("fix-write", read), &[(manifest.whole(&spot), read.into())]);
            self.warn(path, &say!("trap-empty-subresource-label"), &say!("trap-empty-subresource"))
                .fixes
                .push(fix);
        }
    }

    fn missing_rules(&mut self, schema: &Schema, other: &Schema, other_name: &str) {
        if !other.holds.rules || std::ptr::eq(schema, other) || self.report.is_full() {
            return;
        }
        if let Some(index) =
            other.rules.iter().position(|theirs| schema.rules.iter().all(|ours| ours.rule != theirs.rule))
            && schema.rules.len() < other.rules.len()
        {
            let message = say!("trap-missing-rule", other_name, rule = other.rules[index].rule.trim());
            let link =
                self.manifest.location(&other.keyword_path(&format!("x-kubernetes-validations[{index}]")));
            self.warn(&schema.path, &say!("trap-missing-rule-label", other_name), &message).links.push(link);
        }
        for &(step, ours) in &paths::named_children(schema) {
            let theirs = match step {
                "[]" => other.items.as_deref(),
                "*" => other.values(),
                name => other.property(name),
            };
            if let Some(theirs) = theirs {
                self.missing_rules(ours, theirs, other_name);
            }
        }
    }

    fn warn(&mut self, path: &str, label: &str, message: &str) -> &mut Mark {
        self.report.mark(MarkKind::Warning, self.manifest.target_of(path), label, message)
    }
}

pub fn closest_field<'s>(parent: &'s Schema, name: &str) -> Option<&'s str> {
    wording::closest(name, &Vec::from_iter(parent.properties.iter().map(|(name, _)| name.as_str())))
}
