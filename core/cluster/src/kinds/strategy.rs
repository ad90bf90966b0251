//! The hooks through which a kind takes part in the pipeline, in the order in which they run.

use serde_json::Value;

use super::Resource;
use super::crd::definition::Conversion;
use crate::patch::Shape;
use crate::server::Settings;
use crate::store::Store;
use api::{FieldError, GroupResource, Meta, Notes, Release, Status};
use schema::Schema;
use schema::typed::Type;
use text::json::Writer;
use text::time::Time;

pub trait Strategy: Send + Sync {
    /// Fits an object to the kind's type and returns the paths of the unknown fields that it dropped.
    /// An error is the decoder's own text; the server wraps it.
    fn decode(&self, object: &mut Value, notes: &mut Notes) -> Result<Vec<String>, String>;

    /// Fills in defaults. It runs after `decode`, on writes and on what a CRD's change has left stale.
    fn default(&self, object: &mut Value, notes: &mut Notes);

    /// What the admission plugins that are built in for this kind do, before any webhook.
    fn admit(&self, _object: &mut Value, _write: &Write) -> Result<(), Status> {
        Ok(())
    }

    /// Sets what the server owns. The system fields of `metadata` are filled, and if the kind has
    /// a status subresource, whatever this write path may not touch is as it was, or absent.
    fn prepare(&self, _object: &mut Value, _write: &Write) {}

    /// Judges the object and adds the warnings that it earns. On a create that includes
    /// `meta::validate` with the kind's form of name; on an update the server checks `metadata`.
    fn validate(&self, object: &Value, write: &Write, notes: &mut Notes) -> Vec<FieldError>;

    /// Marks an object whose deletion has just been asked for. Its `deletionTimestamp` is set.
    fn begin_deletion(&self, object: &mut Value, _now: Time) {
        mark_deleted(object);
    }

    /// The columns of the kind's table, `Name` included.
    fn columns(&self) -> Vec<Column>;

    /// One cell a column.
    fn cells(&self, object: &Value, now: Time) -> Vec<Value>;

    /// What a field selector sees in `field`, or `None` if the kind can't be selected by it.
    /// The server answers for `metadata.name` and `metadata.namespace`.
    fn selectable_field(&self, _object: &Value, _field: &str) -> Option<String> {
        None
    }

    /// The Go type of a built-in kind.
    fn model(&self) -> Option<&'static Type> {
        None
    }

    /// Where the objects are, if this version of a built-in kind only shows those of another.
    fn storage(&self) -> Option<&GroupResource> {
        None
    }

    /// Converts an object of such a version to the one that is stored.
    fn convert_to_stored(&self, _object: &mut Value) {}

    fn convert_from_stored(&self, _object: &mut Value) {}

    /// The entry of a CRD's `spec.versions` that defines a custom kind.
    fn definition(&self) -> Option<&Value> {
        None
    }

    /// As [`Self::definition`], for one who looks at every kind: it leaves no packed CRD unpacked.
    fn copy_of_definition(&self) -> Option<Value> {
        None
    }

    /// Lets go of the tree of a custom kind's CRD, which can be had again from this text.
    fn release_definition(&self, _crd: &crate::store::Packed) {}

    /// How a custom kind gets from one version to another.
    fn conversion(&self) -> Option<&Conversion> {
        None
    }

    /// The compiled schema of a custom kind.
    fn schema(&self) -> Option<&Schema> {
        None
    }

    /// How field managers divide an object.
    fn shape(&self) -> Shape<'_> {
        Shape::built_in(self.model().unwrap_or(&Type::Any))
    }

    /// Writes the object for a response. A Go type orders its keys by its fields.
    fn encode(&self, object: &Value, writer: &mut Writer) {
        self.model().unwrap_or(&Type::Any).write(object, writer);
    }
}

/// What most kinds do when their deletion begins.
pub fn mark_deleted(object: &mut Value) {
    object.set_meta("deletionGracePeriodSeconds", 0);
    if let Some(generation) = object.meta("generation").as_i64() {
        object.set_meta("generation", generation.saturating_add(1));
    }
}

/// The circumstances of a create or an update.
pub struct Write<'a> {
    pub release: Release,
    pub resource: &'a Resource,
    /// The stored object, in this version. `None` on a create.
    pub old: Option<&'a Value>,
    /// Empty for the main write path, and for `scale`, which goes through it.
    pub subresource: &'a str,
    pub dry_run: bool,
    pub now: Time,
    /// For names that look random. Unlike the store's revision, it is the same in every try of a request.
    pub seed: u64,
    /// For what must be unique in the cluster, such as a Service's address.
    pub store: &'a Store,
    pub settings: &'a Settings,
}

/// A `TableColumnDefinition`.
#[derive(Clone, Debug, Default)]
pub struct Column {
    pub name: String,
    pub type_name: String,
    pub format: String,
    pub description: String,
    pub priority: i64,
}

impl Column {
    pub fn new(name: &str, type_name: &str, description: &str) -> Self {
        Self {
            name: name.into(),
            type_name: type_name.into(),
            description: description.into(),
            ..Self::default()
        }
    }

    /// The first column of every table.
    pub fn name() -> Self {
        Self {
            format: "name".into(),
            ..Self::new("Name", "string", "The object's name, unique in its namespace.")
        }
    }
}
