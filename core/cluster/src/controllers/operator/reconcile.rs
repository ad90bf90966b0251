//! One pass of an operator over one object: look, apply the children, report, and ask to come back.

use serde_json::Value;

use super::session::{Session, title};
use super::{MANAGED_BY, Running};
use crate::kinds::ResourceRef;
use crate::kinds::fields::push;
use crate::kinds::parts::owner_reference;
use crate::kinds::playground::Scope;
use crate::kinds::playground::operator::{Finalizer, Rule};
use crate::store::Key;
use api::{Meta, Request, Status, media};
use text::duration;
use text::json::{ValueExt, object};
use text::time::Time;

/// These stop an operator that breeds objects of its own kind.
const MAX_CHILDREN_EACH: usize = 100;
const MAX_CHILDREN: usize = 1000;

pub struct Reconcile<'r, 's, 'c> {
    pub session: &'r mut Session<'s, 'c>,
    pub running: &'r mut Running,
    pub key: &'r Key,
    pub path: String,
    pub scope: Scope,
    applied: Vec<Key>,
    /// How many more objects the operator may create.
    room: usize,
}

/// A refused request, or a mistake in a template.
pub struct Failure(Status);

pub type Outcome<T = ()> = Result<T, Failure>;

impl From<String> for Failure {
    fn from(mistake: String) -> Self {
        Self(Status::unknown(mistake))
    }
}

impl From<Status> for Failure {
    fn from(status: Status) -> Self {
        Self(status)
    }
}

impl<'r, 's, 'c> Reconcile<'r, 's, 'c> {
    pub fn run(
        session: &'r mut Session<'s, 'c>,
        running: &'r mut Running,
        key: &'r Key,
    ) -> Result<(), Status> {
        let operator = session.operator;
        let place = if key.namespace().is_empty() {
            key.name().into()
        } else {
            [key.namespace(), key.name()].join("/")
        };
        session.subject = [operator.kind.as_str(), &place].join(" ");
        if session.client.cached(key).is_none() {
            running.announced.remove(key);
            return Ok(());
        }
        let path = session.resource(&operator.api_version, &operator.kind)?.path(key.namespace(), key.name());
        let Some(object) = session.get(&path)? else { return Ok(()) };
        let mut scope = Scope::new(session.client.server().now);
        *scope.slot("self") = object;
        for name in ["lookups", "variables", "children"] {
            *scope.slot(name) = self::object([]);
        }
        let room = MAX_CHILDREN.saturating_sub(running.children.len());
        let mut pass = Self { session, running, key, path, scope, applied: Vec::new(), room };
        match &operator.finalizer {
            _ if !pass.object().is_terminating() => pass.converge(),
            Some(finalizer) if pass.object().has_finalizer(&finalizer.name) => pass.finalize(finalizer),
            _ => Ok(()),
        }
        .map_err(|Failure(status)| status)
    }

    pub fn object(&self) -> &Value {
        self.scope.get("self")
    }

    fn converge(&mut self) -> Outcome {
        let operator = self.session.operator;
        if let Some(finalizer) =
            operator.finalizer.as_ref().filter(|own| !self.object().has_finalizer(&own.name))
        {
            let mut names = self.object().meta("finalizers").items().to_vec();
            names.push(finalizer.name.as_str().into());
            self.set_finalizers(names, &format!("added finalizer {}", finalizer.name))?;
        }
        self.observe()?;
        self.apply_children(&operator.children)?;
        self.remove_unwanted()?;
        self.write_status()?;
        self.record_events()?;
        self.requeue()
    }

    fn finalize(&mut self, finalizer: &Finalizer) -> Outcome {
        self.observe()?;
        self.apply_children(&finalizer.children)?;
        if !finalizer.until.holds(&self.scope)? {
            self.session.client.requeue_after(5000);
            return Ok(());
        }
        let others = self.object().meta("finalizers").items().iter().filter(|name| **name != *finalizer.name);
        self.set_finalizers(
            others.cloned().collect(),
            &format!("cleaned up, and removed finalizer {}", finalizer.name),
        )
    }

    fn set_finalizers(&mut self, names: Vec<Value>, report: &str) -> Outcome {
        let mut patch = Value::Null;
        patch.set_meta("finalizers", names);
        *self.scope.slot("self") =
            self.session.send(Request::new("PATCH", &self.path).with_json(media::MERGE_PATCH, &patch))?;
        self.session.info(report);
        Ok(())
    }

    /// Fills `lookups` and `variables`.
    fn observe(&mut self) -> Outcome {
        let operator = self.session.operator;
        for lookup in &operator.lookups {
            if !lookup.when.holds(&self.scope)? {
                continue;
            }
            let wanted = lookup.body.render(&self.scope)?;
            let (resource, key) =
                self.locate(&wanted, wanted["namespace"].text(), wanted["objectName"].text())?;
            if !key.name().is_empty()
                && let Some(found) = self.session.get(&resource.path(key.namespace(), key.name()))?
            {
                self.scope.slot("lookups").set(&lookup.name, found);
            }
        }
        for variable in &operator.variables {
            let value = variable.body.render(&self.scope)?;
            self.scope.slot("variables").set(&variable.name, value);
        }
        Ok(())
    }

    fn remove_unwanted(&mut self) -> Outcome {
        let uid = self.scope.get("self").uid();
        let owned =
            self.running.children.range((uid.into(), Key::default())..).take_while(|(owner, _)| owner == uid);
        for (_, key) in owned.filter(|(_, key)| !self.applied.contains(key)) {
            let Some(child) = self.session.client.cached(key).filter(|child| !child.is_terminating()) else {
                continue;
            };
            let request =
                self.session.client.request("DELETE", key, "")?.with_query("propagationPolicy", "Background");
            self.session
                .send(request)
                .map_err(|status| format!("failed to delete {}: {status}", title(&child)))?;
            self.session.info(&format!("deleted {}", title(&child)));
        }
        Ok(())
    }

    /// Where an object of the kind that `typed` names would be. From now on its changes wake this object.
    fn locate(&mut self, typed: &Value, namespace: &str, name: &str) -> Outcome<(ResourceRef, Key)> {
        let resource = self.session.resource(typed["apiVersion"].text(), typed["kind"].text())?;
        let namespaces = [namespace, self.key.namespace(), &self.session.operator.namespace];
        let namespace = namespaces.into_iter().find(|name| !name.is_empty() && resource.is_namespaced());
        let key = Key::new(&resource.stored_as(), namespace.unwrap_or_default(), name);
        self.running.interests.insert((key.clone(), self.key.clone()));
        Ok((resource, key))
    }

    fn apply_children(&mut self, rules: &[Rule]) -> Outcome {
        for rule in rules {
            let result = match &rule.for_each {
                None => self.apply_child(rule)?,
                Some(list) => {
                    let items = list.render(&self.scope)?;
                    if !(items.is_array() || items.is_null()) {
                        return Err(list.mismatch("a list", &items).into());
                    }
                    let mut results = Vec::new();
                    for (index, item) in items.items().iter().enumerate() {
                        (*self.scope.slot("item"), *self.scope.slot("index")) = (item.clone(), index.into());
                        results.extend(self.apply_child(rule)?);
                    }
                    Some(results.into())
                }
            };
            if let Some(result) = result {
                self.scope.slot("children").set(&rule.name, result);
            }
        }
        Ok(())
    }

    /// Returns the child as the server now has it, or `None` if it is not wanted.
    fn apply_child(&mut self, rule: &Rule) -> Outcome<Option<Value>> {
        if !rule.when.holds(&self.scope)? {
            return Ok(None);
        }
        let mut child = rule.body.render(&self.scope)?;
        let refusal = |why: &str| Failure::from(format!("child {}: {why}", rule.name));
        if child.name().is_empty() {
            return Err(refusal("metadata.name must be a string that is not empty"));
        }
        let (resource, key) = self.locate(&child, child.namespace(), child.name())?;
        let before = self.session.client.cached(&key);
        if self.applied.len() >= MAX_CHILDREN_EACH || (before.is_none() && self.room == 0) {
            return Err(refusal(&format!(
                "an operator may keep {MAX_CHILDREN} children, and {MAX_CHILDREN_EACH} for one object"
            )));
        }
        // What a finalizer makes has no owner, so that it outlives the object.
        if !self.object().is_terminating() {
            if !self.key.namespace().is_empty() && key.namespace() != self.key.namespace() {
                return Err(refusal("a namespaced object can only own objects in its own namespace"));
            }
            push(child.slot("metadata"), "ownerReferences", owner_reference(self.object()));
        }
        let manager = &self.session.operator.name;
        child.slot("metadata").slot("labels").set(MANAGED_BY, manager.as_str());

        let request = Request::new("PATCH", &resource.path(key.namespace(), key.name()))
            .with_json(media::APPLY_PATCH, &child);
        let applied =
            self.session.send(request.with_query("fieldManager", manager).with_query("force", "true"));
        let applied = applied.map_err(|status| format!("failed to apply {}: {status}", title(&child)))?;
        match before {
            None => {
                self.room -= 1;
                self.session.info(&format!("created {}", title(&child)));
            }
            Some(before) if before.resource_version() == applied.resource_version() => {}
            Some(_) => self.session.info(&format!("updated {}", title(&child))),
        }
        self.applied.push(key);
        Ok(Some(applied))
    }

    fn requeue(&mut self) -> Outcome {
        let template = &self.session.operator.requeue_after;
        let wish = template.render(&self.scope)?;
        if wish.is_null() {
            return Ok(());
        }
        let until = || Time::parse(wish.text()).map(|time| time.0 - self.session.client.server().now.0);
        let millis = duration::parse(wish.text()).ok().map(|nanos| nanos / 1_000_000).or_else(until);
        let millis = millis.ok_or_else(|| template.mismatch("a duration or a timestamp", &wish))?;
        self.session.client.requeue_after(millis.max(1000));
        Ok(())
    }
}
