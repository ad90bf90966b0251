//! The kubeconfig: users, and contexts that pair one with a default namespace.
//!
//! Mirrors `k8s.io/client-go/tools/clientcmd/api`, `Config`.

use std::collections::BTreeMap;

/// The name that kind gives to its cluster, user and context.
pub const KIND: &str = "kind-kind";

/// Where the kubeconfig says that the server is. Nothing is ever sent there.
pub const SERVER: &str = "https://127.0.0.1:6443";

/// The token of the user [`KIND`]. It is never sent: the engine takes a request without a token for the administrator's.
pub const ADMINISTRATOR_TOKEN: &str = "playground-administrator";

#[derive(Clone)]
pub struct Kubeconfig {
    pub current_context: String,
    pub contexts: BTreeMap<String, Context>,
    pub users: BTreeMap<String, User>,
}

#[derive(Clone, Default)]
pub struct User {
    pub token: String,
}

#[derive(Clone, Default)]
pub struct Context {
    pub cluster: String,
    pub user: String,
    pub namespace: String,
}

impl Default for Kubeconfig {
    fn default() -> Self {
        let mut config =
            Self { current_context: String::new(), contexts: BTreeMap::new(), users: BTreeMap::new() };
        config.add_context(KIND);
        config
    }
}

impl Kubeconfig {
    /// Adds a context for the one cluster and its administrator, and switches to it.
    pub fn add_context(&mut self, name: &str) {
        self.contexts.insert(
            name.into(),
            Context { cluster: KIND.into(), user: KIND.into(), namespace: String::new() },
        );
        self.users.insert(KIND.into(), User { token: ADMINISTRATOR_TOKEN.into() });
        self.current_context = name.into();
    }

    /// The name of the context to use, given the value of `--context`.
    pub fn chosen<'a>(&'a self, flag: &'a str) -> &'a str {
        if flag.is_empty() { &self.current_context } else { flag }
    }
}
