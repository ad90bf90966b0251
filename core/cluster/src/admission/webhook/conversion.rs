//! Conversion by a webhook, and the server's checks of what comes back.
//!
//! Mirrors `apiextensions-apiserver/pkg/apiserver/conversion`: `webhookConverter.Convert`,
//! `validateConvertedObject` and `restoreObjectMeta`.

use serde_json::Value;

use super::Webhooks;
use super::service::Reviewed;
use crate::kinds::Resource;
use crate::store::Store;
use api::{Meta, Notes, Path, Status, meta};
use text::go;
use text::json::{ValueExt, object};
use text::time::Time;

impl Webhooks {
    /// Converts `original` if its CRD names a webhook, and otherwise leaves it.
    pub fn convert(
        &self,
        original: &mut Value,
        to: &Resource,
        store: &Store,
        now: Time,
        notes: &mut Notes,
    ) -> Result<(), Status> {
        let name = to.group_resource().to_string();
        let conversion = to.strategy.conversion().filter(|conversion| conversion.is_by_webhook());
        let Some(client) = conversion.and_then(|conversion| conversion.webhook.client_config.as_ref()) else {
            return Ok(());
        };
        let refusal = |why: String| {
            Status::unknown(format!(
                "conversion webhook for {}, Kind={} {why}",
                original["apiVersion"].text(),
                to.kind
            ))
        };

        let review = Reviewed {
            api_version: "apiextensions.k8s.io/v1",
            kind: "ConversionReview",
            caller: &name,
            client,
            timeout: 30,
        };
        let request = object([
            ("desiredAPIVersion", to.api_version().into()),
            ("objects", vec![original.clone()].into()),
        ]);
        let response =
            self.call(&review, request, store, notes, &|handler, request| Ok(handler.convert(request, now)));
        let response = response.map_err(|why| refusal(format!("failed: {why}")))?;
        let Some(converted) = response["convertedObjects"].get(0) else {
            return Err(refusal(format!("failed: {}", response["result"]["message"].text())));
        };
        let release = to.strategy.schema().map(|schema| schema.release).unwrap_or_default();
        *original = accept(original, converted.clone(), release).map_err(refusal)?;
        Ok(())
    }
}

/// A conversion may change labels and annotations. The rest of `metadata` is put back.
fn accept(original: &Value, mut converted: Value, release: api::Release) -> Result<Value, String> {
    let identity = |object: &Value| {
        [object["kind"].text(), object.name(), object.namespace(), object.uid()].map(String::from)
    };
    let pairs = identity(original).into_iter().zip(identity(&converted));
    if let Some((what, (before, after))) =
        ["kind", "name", "namespace", "UID"].into_iter().zip(pairs).find(|(_, (a, b))| a != b)
    {
        return Err(format!("returned invalid object: must have the same {what}: {before} != {after}"));
    }
    let mut metadata = original["metadata"].clone();
    for field in ["labels", "annotations"] {
        metadata.copy_field(field, &converted["metadata"]);
    }
    let path = Path::new("metadata");
    let mut errors = Vec::new();
    meta::validate_labels(&metadata["labels"], &path, "labels", release, &mut errors);
    meta::validate_annotations(&metadata["annotations"], &path, release, &mut errors);
    if !errors.is_empty() {
        return Err(format!(
            "returned invalid metadata: {}",
            go::aggregate(&errors.iter().map(ToString::to_string).collect::<Vec<_>>())
        ));
    }
    converted.set("metadata", metadata);
    Ok(converted)
}
