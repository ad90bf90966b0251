//! Conversion by a webhook, and the server's checks of what comes back.
//!
//! Mirrors `apiextensions-apiserver/pkg/apiserver/conversion`: `webhookConverter.Convert`,
//! `getConvertedObjectsFromResponse`, `validateConvertedObject` and `restoreObjectMeta`.

use serde_json::Value;

use super::Webhooks;
use super::response::Answered;
use super::service::{Failure, Reviewed};
use crate::admission::matching::Objects;
use crate::kinds::Resource;
use crate::outbound::Purpose;
use api::{Meta, Notes, Path, Release, Status, meta};
use text::go;
use text::json::{ValueExt, object};
use text::time::Time;

impl Webhooks {
    /// Converts `original` if its CRD names a webhook, and otherwise leaves it.
    pub fn convert(
        &self,
        original: &mut Value,
        to: &Resource,
        objects: &dyn Objects,
        now: Time,
        notes: &mut Notes,
    ) -> Result<(), Status> {
        let name = to.group_resource().to_string();
        let Some(conversion) = to.strategy.conversion().filter(|conversion| conversion.is_by_webhook())
        else {
            return Ok(());
        };
        let Some(client) = &conversion.webhook.client_config else { return Ok(()) };
        let refusal = |why: String| {
            Status::unknown(format!(
                "conversion webhook for {}, Kind={} {why}",
                original["apiVersion"].text(),
                to.kind
            ))
        };

        let review = Reviewed {
            purpose: Purpose::Conversion,
            versions: &conversion.webhook.conversion_review_versions,
            caller: &name,
            client,
            timeout: 30,
        };
        let request = object([
            ("desiredAPIVersion", to.api_version().into()),
            ("objects", vec![original.clone()].into()),
        ]);
        let answered = self
            .call(&review, request, objects, notes, &|handler, request| Ok(handler.convert(request, now)))
            .map_err(|failure| match failure {
                Failure::NoClient(why) | Failure::Call(why) => refusal(format!("failed: {why}")),
                Failure::Unanswered(status) => status,
            })?;
        let converted = match converted_objects(&answered).map_err(|why| refusal(format!("failed: {why}")))? {
            [converted] => converted,
            others => return Err(refusal(format!("returned {} objects, expected 1", others.len()))),
        };
        for (field, what, expected) in
            [("apiVersion", "groupVersion", &to.api_version()), ("kind", "kind", &to.kind)]
        {
            let received = converted[field].text();
            if received != expected {
                return Err(refusal(format!(
                    "returned invalid object at index 0: invalid {what} (expected {expected}, received {received})"
                )));
            }
        }
        *original = accept(original, converted.clone(), objects.registry().release()).map_err(refusal)?;
        Ok(())
    }
}

fn converted_objects(answered: &Answered) -> Result<&[Value], String> {
    answered.check_kind()?;
    let response = answered.received.get("response").ok_or("no response provided")?;
    answered.check_uid()?;
    match (response["result"]["status"].text(), response["result"]["message"].text()) {
        ("Success", _) => Ok(response["convertedObjects"].items()),
        (status, "") => Err(format!("response.result.status was '{status}', not 'Success'")),
        (_, message) => Err(message.into()),
    }
}

/// A conversion may change labels and annotations. The rest of `metadata` is put back.
fn accept(original: &Value, mut converted: Value, release: Release) -> Result<Value, String> {
    let identity = |object: &Value| [object.name(), object.namespace(), object.uid()].map(String::from);
    let pairs = identity(original).into_iter().zip(identity(&converted));
    if let Some((what, (before, after))) =
        ["name", "namespace", "UID"].into_iter().zip(pairs).find(|(_, (a, b))| a != b)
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
