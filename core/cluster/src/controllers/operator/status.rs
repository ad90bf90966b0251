//! What an operator reports about an object: its status, with conditions, and events.

use serde_json::Value;

use super::reconcile::{Outcome, Reconcile};
use crate::kinds::digest::hash;
use crate::kinds::fields::count;
use crate::kinds::parts::set_condition;
use api::{Meta, Request, media};
use text::json::{self, ValueExt, object};

impl Reconcile<'_, '_, '_> {
    /// Sets the fields and conditions that the operator names, and leaves the others.
    pub fn write_status(&mut self) -> Outcome {
        let operator = self.session.operator;
        let now = self.session.client.server().now;
        let (before, mut updated) = (self.object().clone(), self.object().clone());
        for (field, template) in &operator.status {
            match template.render(&self.scope)? {
                Value::Null => _ = updated.get_mut("status").map(|status| status.remove(field)),
                value => updated.slot("status").set(field, value),
            }
        }
        // The conditions are about the new fields.
        *self.scope.slot("self") = updated.clone();
        for template in &operator.conditions {
            let mut condition = template.render(&self.scope)?;
            if let Some(holds) = condition["status"].as_bool() {
                condition.set("status", if holds { "True" } else { "False" });
            }
            condition.set("message", condition["message"].text().to_owned());
            if let Some(generation) = self.object().meta("generation").as_i64() {
                condition.set("observedGeneration", generation);
            }
            set_condition(updated.slot("status"), condition, now);
        }
        if updated == before {
            return Ok(());
        }

        let request = Request::new("PUT", &format!("{}/status", self.path)).with_json(media::JSON, &updated);
        let stored = self.session.send(request).map_err(|status| {
            let hint = if status.code == 404 { " (does its CRD have the status subresource?)" } else { "" };
            format!("failed to update status: {status}{hint}")
        })?;
        let changes = changes(&before["status"], &stored["status"]);
        if !changes.is_empty() {
            self.session.info(&format!("status: {}", changes.join(", ")));
        }
        *self.scope.slot("self") = stored;
        Ok(())
    }

    /// Records each event that did not hold, in these words, at the last reconcile.
    pub fn record_events(&mut self) -> Outcome {
        let mut holding = Vec::new();
        for rule in &self.session.operator.events {
            if !rule.when.holds(&self.scope)? {
                continue;
            }
            let event = rule.body.render(&self.scope)?;
            let identity = [self.object().uid(), &json::to_string(&event)].concat();
            if !self.running.announced.get(self.key).is_some_and(|earlier| earlier.contains(&identity)) {
                self.record(event, hash(&identity));
            }
            holding.push(identity);
        }
        self.running.announced.insert(self.key.clone(), holding);
        Ok(())
    }

    /// An event that can't be written is logged and lost, as with a real recorder.
    fn record(&mut self, mut event: Value, hash: u32) {
        let (subject, server) = (self.object(), self.session.client.server());
        let namespace = Some(subject.namespace()).filter(|name| !name.is_empty()).unwrap_or("default");
        let name = format!("{}.{hash:08x}", subject.name());
        let now = server.now.to_string();
        let events = format!("/api/v1/namespaces/{namespace}/events");
        let request = if let Some(earlier) = server.store.find("", "events", namespace, &name) {
            let again =
                object([("count", (count(earlier, "count") + 1).into()), ("lastTimestamp", now.into())]);
            Request::new("PATCH", &format!("{events}/{name}")).with_json(media::MERGE_PATCH, &again)
        } else {
            let involved = event.slot("involvedObject");
            for field in ["apiVersion", "kind"] {
                involved.copy_field(field, subject);
            }
            ["namespace", "name", "uid"]
                .into_iter()
                .for_each(|field| involved.copy_field(field, &subject["metadata"]));
            event.slot("source").set("component", self.session.operator.name.as_str());
            event.set_meta("name", name);
            event.set("count", 1);
            event.set("firstTimestamp", now.as_str());
            event.set("lastTimestamp", now);
            Request::new("POST", &events).with_json(media::JSON, &event)
        };
        if let Err(status) = self.session.send(request) {
            self.session.error(&format!("failed to record an event: {status}"));
        }
    }
}

/// What is new in a status, as in `phase=BAKE` and `Ready=True`.
fn changes(old: &Value, new: &Value) -> Vec<String> {
    let spell = |name: &str, value: &Value| {
        format!("{name}={}", value.as_str().map_or_else(|| json::to_string(value), Into::into))
    };
    let mut changes = Vec::new();
    for (field, value) in
        new.entries().filter(|(field, value)| *field != "conditions" && old[field] != **value)
    {
        changes.push(spell(field, value));
    }
    for condition in new["conditions"].items() {
        let is_same =
            |known: &Value| known["type"] == condition["type"] && known["status"] == condition["status"];
        if !old["conditions"].items().iter().any(is_same) {
            changes.push(spell(condition["type"].text(), &condition["status"]));
        }
    }
    changes
}
