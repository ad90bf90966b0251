//! Evaluates an expression as a rule at some field would be.

use crd_playground_messages::inspect::{Block, Tone};
use serde_json::Value;

use super::definitions::Version;
use super::{fields, say};
use crate::api::{Meta, Notes};
use crate::cluster::Cluster;
use crate::insight::sample;
use crate::insight::workspace::File;
use crate::kinds::defined_by;
use crate::schema::rules::Scope;
use crate::schema::{self, Schema};
use crate::text::json::{self, ValueExt};
use crate::text::yaml;

pub struct Scratchpad<'a> {
    /// The path of the schema's node.
    pub id: &'a str,
    pub expression: &'a str,
    /// YAML for `self` and `oldSelf`, or nothing.
    pub new: &'a str,
    pub old: &'a str,
}

/// A value, and where it is from.
type Input = Option<(String, Value)>;

impl Scratchpad<'_> {
    pub fn evaluate(&self, cluster: &Cluster, files: &[File], version: &Version) -> Vec<Block> {
        let root = version.schema();
        let Some(node) = fields::find(&root, self.id) else { return Vec::new() };
        let result = self.inputs(cluster, files, version, &root, node).and_then(|(new, old)| {
            let (source, new) = new.unwrap_or_else(|| ("a sample".into(), sample::minimal_value(node)));
            self.run(&root, node, (&source, &new), old.as_ref())
        });
        result.unwrap_or_else(|problem| vec![problem])
    }

    fn run(
        &self,
        root: &Schema,
        node: &Schema,
        (source, new): (&str, &Value),
        old: Option<&(String, Value)>,
    ) -> Result<Vec<Block>, Block> {
        let text = Some(self.expression.trim()).filter(|text| !text.is_empty()).unwrap_or("self");
        let scope = |optional_old_self| {
            Scope::at(root, node, optional_old_self).ok_or_else(|| {
                say::remark(Tone::Warning, "This field has no type, so no rule can stand here.")
            })
        };
        // What compiles only with `optionalOldSelf` is taken to be meant that way.
        let (plain, optional) = (scope(None)?, scope(Some(true))?);
        let (scope, expression, mode) = match (plain.compile(text), optional.compile(text)) {
            (Ok(expression), _) => (&plain, expression, ""),
            (_, Ok(expression)) => (&optional, expression, ", with `optionalOldSelf: true`"),
            (Err(problem), _) => return Err(say::code("It does not compile", &problem.message)),
        };
        let facts = format!(
            "Type `{}`{mode}. Estimated cost {}",
            expression.program.result_type(),
            expression.estimated_cost
        );
        let old = old.filter(|_| expression.uses_old_self);
        if expression.uses_old_self && old.is_none() && mode.is_empty() {
            let why = "There is no `oldSelf`, so a rule like this would not run. Give one below, or store the object.";
            return Ok(vec![say::remark(Tone::Warning, why), say::text(&format!("{facts}."))]);
        }
        let evaluation = scope.evaluate(&expression, new, old.map(|(_, value)| value));
        let result = match evaluation.result {
            Ok(value) => say::code(
                "Result",
                &value.to_json().map_or_else(|_| value.to_string(), |json| json::to_string(&json)),
            ),
            Err(error) => say::remark(Tone::Bad, &format!("It ends in an error: {error}")),
        };
        let mut inputs = vec![say::snippet(&format!("self, from {source}"), &say::yaml(new))];
        inputs.extend(
            old.map(|(source, old)| say::snippet(&format!("oldSelf, from {source}"), &say::yaml(old))),
        );
        let inputs = Block::Fold(format!("`self` is from {source}"), vec![Block::Code(inputs)]);
        Ok(vec![result, say::text(&format!("{facts}, actual cost {}.", evaluation.cost)), inputs])
    }

    /// What is typed; or else the field of the first object that has it, and of that object as it is stored.
    fn inputs(
        &self,
        cluster: &Cluster,
        files: &[File],
        version: &Version,
        root: &Schema,
        node: &Schema,
    ) -> Result<(Input, Input), Block> {
        let field_of = |source: &str, mut object: Value| {
            schema::prune(&mut object, root, &mut Notes::default());
            schema::default(&mut object, root, &mut Notes::default());
            Some((source.to_owned(), value_at(root, &object, self.id)?.clone()))
        };
        let typed = |name: &str, text: &str| match yaml::parse(text) {
            _ if text.trim().is_empty() => Ok(None),
            Ok(mut value) => {
                schema::default(&mut value, node, &mut Notes::default());
                Ok(Some(("what you typed".to_owned(), value)))
            }
            Err(error) => Err(say::remark(Tone::Bad, &format!("`{name}` is not YAML: {error}"))),
        };
        let resource = defined_by(version.definition.crd());
        let stored = || cluster.store().list(&resource.group, &resource.resource, "");
        let from_etcd = |object: &Value| field_of(&format!("the stored {}", object.name()), object.clone());

        let written = version
            .written_objects(files)
            .into_iter()
            .map(|(file, object)| (object.name().to_owned(), field_of(file, object)));
        let kept = stored().take(say::MOST_ITEMS).map(|object| (object.name().to_owned(), from_etcd(object)));
        let (name, new) = written.chain(kept).find(|(_, field)| field.is_some()).unwrap_or_default();
        let old = stored().find(|object| object.name() == name).and_then(|object| from_etcd(object));
        Ok((typed("self", self.new)?.or(new), typed("oldSelf", self.old)?.or(old)))
    }
}

/// The first value in an object that the node with this path describes.
fn value_at<'v>(node: &Schema, value: &'v Value, id: &str) -> Option<&'v Value> {
    if *node.path == *id {
        return Some(value).filter(|value| !value.is_null());
    }
    let fields = value.entries().map(|(name, value)| (node.field(name), value));
    let mut inner = fields.chain(value.items().iter().map(|item| (node.items.as_deref(), item)));
    inner.find_map(|(child, value)| value_at(child.filter(|child| id.starts_with(&*child.path))?, value, id))
}
