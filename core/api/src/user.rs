//! Who is asking.

use serde_json::Value;

use text::json::{self, ValueExt};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct UserInfo {
    pub name: String,
    pub uid: String,
    pub groups: Vec<String>,
    /// Pairs of key and value. A key may stand several times.
    pub extra: Vec<(String, String)>,
}

impl UserInfo {
    pub const ADMIN: &str = "kubernetes-admin";
    pub const MASTERS: &str = "system:masters";
    pub const AUTHENTICATED: &str = "system:authenticated";

    pub fn admin() -> Self {
        let groups = vec![Self::MASTERS.into(), Self::AUTHENTICATED.into()];
        Self { name: Self::ADMIN.into(), groups, ..Self::default() }
    }

    /// The user name of a service account.
    pub fn service_account_name(namespace: &str, name: &str) -> String {
        format!("system:serviceaccount:{namespace}:{name}")
    }

    /// The namespace and the name, if the user is a service account.
    pub fn service_account(&self) -> Option<(&str, &str)> {
        let (namespace, name) = self.name.strip_prefix("system:serviceaccount:")?.split_once(':')?;
        let valid = super::names::dns1123_label(namespace).is_empty()
            && super::names::dns1123_subdomain(name).is_empty();
        valid.then_some((namespace, name))
    }

    /// Adds the groups that the server gives to a user whom somebody impersonates.
    pub fn add_implied_groups(&mut self) {
        const UNAUTHENTICATED: &str = "system:unauthenticated";
        if let (true, Some((namespace, _))) = (self.groups.is_empty(), self.service_account()) {
            self.groups =
                vec!["system:serviceaccounts".into(), format!("system:serviceaccounts:{namespace}")];
        }
        let implied = if self.name == "system:anonymous" { UNAUTHENTICATED } else { Self::AUTHENTICATED };
        if !self.is_in(implied) && !self.is_in(UNAUTHENTICATED) {
            self.groups.push(implied.into());
        }
    }

    pub fn is_in(&self, group: &str) -> bool {
        self.groups.iter().any(|own| own == group)
    }

    /// As in reviews and audit events.
    pub fn to_json(&self) -> Value {
        let mut user = json::object([("username", self.name.as_str().into())]);
        if !self.uid.is_empty() {
            user.set("uid", self.uid.as_str());
        }
        if !self.groups.is_empty() {
            user.set("groups", self.groups.clone());
        }
        for (key, _) in &self.extra {
            let values = self.extra.iter().filter(|(other, _)| other == key).map(|(_, value)| value.as_str());
            user.slot("extra").set(key, values.collect::<Value>());
        }
        user
    }
}
