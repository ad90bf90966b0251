//! The kubeconfig: contexts, each of which may name a default namespace.

use std::collections::BTreeMap;

/// The name that kind gives to its cluster, user and context.
pub const KIND: &str = "kind-kind";

/// Where the kubeconfig says that the server is. Nothing is ever sent there.
pub const SERVER: &str = "https://127.0.0.1:6443";

#[derive(Clone)]
pub struct Kubeconfig {
    pub current_context: String,
    pub contexts: BTreeMap<String, Context>,
}

#[derive(Clone, Default)]
pub struct Context {
    pub cluster: String,
    pub user: String,
    pub namespace: String,
}

impl Default for Kubeconfig {
    fn default() -> Self {
        let mut config = Self { current_context: String::new(), contexts: BTreeMap::default() };
        config.add_context(KIND);
        config
    }
}

impl Kubeconfig {
    /// Adds a context for the one cluster, and switches to it.
    pub fn add_context(&mut self, name: &str) {
        self.contexts.insert(
            name.into(),
            Context { cluster: KIND.into(), user: KIND.into(), namespace: String::new() },
        );
        self.current_context = name.into();
    }

    /// The name of the context to use, given the value of `--context`.
    pub fn chosen<'a>(&'a self, flag: &'a str) -> &'a str {
        if flag.is_empty() { &self.current_context } else { flag }
    }
}
