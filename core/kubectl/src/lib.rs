//! kubectl. It reaches the cluster through requests and responses only, like the real one.

#![cfg_attr(not(test), warn(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

#[macro_use]
mod error;

mod api_resources;
mod apply;
mod auth;
mod autoscale;
mod client;
mod completion;
mod config;
mod create;
mod delete;
mod describe;
mod diff;
mod discovery;
mod edit;
mod events;
mod explain;
mod expose;
mod flags;
mod generate;
mod get;
mod host;
mod kubeconfig;
mod logs;
mod metadata;
mod patch;
mod printers;
mod proxy;
mod raw;
mod replace;
mod rollout;
mod run;
mod scale;
mod selection;
mod set;
mod verb;
mod verbose;
mod version;
mod wait;
mod watching;
mod words;
mod workload;
mod write;

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

pub use completion::{Candidates, complete};
use discovery::Discovery;
use error::{Error, Result};
use flags::Flags;
use formats::scenario::is_url;
pub use host::{Events, Failure, Home, Host, Later, Proxy};
use kubeconfig::Context;
pub use raw::event_line;
pub use selection::{Checks, take_items};
use verb::{Found, Run, Verb};
pub use verbose::status_line;

use text::go;

static ROOT: Verb = Verb {
    name: "kubectl",
    summary: "kubectl reads and changes the objects of a Kubernetes cluster",
    usage: "COMMAND [TYPE] [NAME] [flags]",
    verbs: &[
        metadata::ANNOTATE,
        api_resources::API_RESOURCES,
        api_resources::API_VERSIONS,
        apply::VERB,
        auth::VERB,
        autoscale::VERB,
        version::CLUSTER_INFO,
        config::VERB,
        create::VERB,
        delete::VERB,
        describe::VERB,
        diff::VERB,
        edit::VERB,
        events::VERB,
        explain::VERB,
        expose::VERB,
        get::VERB,
        HELP,
        KUSTOMIZE,
        metadata::LABEL,
        OPTIONS,
        logs::VERB,
        patch::VERB,
        proxy::VERB,
        replace::VERB,
        rollout::VERB,
        run::VERB,
        scale::VERB,
        set::VERB,
        version::VERSION,
        wait::VERB,
    ],
    // In kubectl's order, which is that of its suggestions.
    upstream_verbs: &[
        "create",
        "expose",
        "run",
        "set",
        "explain",
        "get",
        "edit",
        "delete",
        "rollout",
        "scale",
        "autoscale",
        "certificate",
        "cluster-info",
        "top",
        "cordon",
        "uncordon",
        "drain",
        "taint",
        "describe",
        "logs",
        "attach",
        "exec",
        "port-forward",
        "proxy",
        "cp",
        "auth",
        "debug",
        "events",
        "diff",
        "apply",
        "patch",
        "replace",
        "wait",
        "kustomize",
        "label",
        "annotate",
        "completion",
        "alpha",
        "config",
        "plugin",
        "version",
        "api-versions",
        "api-resources",
        "options",
        "kuberc",
    ],
    ..Verb::LEAF
};

const HELP: Verb = Verb {
    name: "help",
    summary: "Show the help of a command",
    usage: "[COMMAND]",
    run: Run::Now(|k| {
        ROOT.find(&k.flags.args, k.release()).map(|found| k.out(&found.verb.help(&found.path, k.release())))
    }),
    ..Verb::LEAF
};

const KUSTOMIZE: Verb = Verb {
    name: "kustomize",
    summary: "Say what to do, as Kustomize is not built in",
    usage: "FOLDER",
    run: Run::Now(|_| Err(no_kustomize())),
    ..Verb::LEAF
};

fn no_kustomize() -> Error {
    error!(
        "Kustomize is not part of this playground. On your machine, run `kubectl kustomize FOLDER > all.yaml`, open \
         that file here, and use -f all.yaml. The real kubectl's -k also works against `crd-playground serve`."
    )
}

const OPTIONS: Verb = Verb {
    name: "options",
    summary: "List the flags that every command takes",
    run: Run::Now(|k| {
        k.out(&verb::global_options(k.release()));
        Ok(())
    }),
    ..Verb::LEAF
};

/// What kubectl says when its context leads to no cluster, and it has tried its default.
const NO_SERVER: &str =
    "The connection to the server localhost:8080 was refused - did you specify the right host or port?";

/// The verbs that ask the kubeconfig for a namespace before they ask it for the server.
const NAMESPACE_FIRST: &[&str] = &[
    "annotate", "delete", "describe", "edit", "events", "get", "label", "logs", "patch", "rollout", "scale",
];

/// Runs the words after `kubectl`, and gives the exit status.
pub async fn run(host: &dyn Host, words: &[String]) -> i32 {
    let mut k = match Kubectl::parse(host, words) {
        Ok(k) => k,
        Err(error) => return fail(host, &error),
    };
    for url in k.flags.list(flags::FILENAME) {
        if is_url(url) && !k.flags.is(flags::HELP) {
            k.downloads.push((url.clone(), host.fetch(url).await));
        }
    }
    let outcome = match k.start() {
        Ok(Some(rest)) => rest.await,
        started => started.map(drop),
    };
    match outcome.and_then(|()| k.check_warnings()) {
        Ok(()) => 0,
        Err(error) if k.verb.name == diff::VERB.name => fail(host, &diff::with_status(error)),
        Err(error) => fail(host, &error),
    }
}

fn fail(host: &dyn Host, error: &Error) -> i32 {
    let (status, text) = error.report();
    if !text.is_empty() {
        host.stderr(&format!("{text}\n"));
        let mut failure = Failure { report: text, ..Failure::default() };
        error.tally(&mut failure);
        host.failed(failure);
    }
    status
}

fn usage_error(path: &str, problem: &str) -> Error {
    error!("{problem}\nSee '{path} -h' for help and examples")
}

/// One run of one verb.
pub struct Kubectl<'a> {
    pub host: &'a dyn Host,
    pub flags: Flags,
    verb: &'static Verb,
    /// `kubectl create configmap`
    pub path: String,
    /// `None` if the kubeconfig has none of the name that is asked for.
    context: Option<Context>,
    /// What the server has told this command, as opposed to what the cache holds.
    discovered: OnceCell<Rc<Discovery>>,
    warnings: RefCell<BTreeSet<String>>,
    /// The URLs of `-f` are fetched before the verb starts, so that reading files never waits.
    downloads: Vec<(String, std::result::Result<String, String>)>,
}

impl<'a> Kubectl<'a> {
    fn parse(host: &'a dyn Host, words: &[String]) -> Result<Self> {
        let Found { verb, path, words } = ROOT.find(words, host.release())?;
        let flags =
            Flags::parse(verb.all_flags(host.release()), &words).map_err(|error| match error.message() {
                _ if verb.name == diff::VERB.name => {
                    diff::with_status(usage_error(&path, &error.to_string()))
                }
                Some(problem) => error!("{problem}\nSee '{path} --help' for usage."),
                None => error,
            })?;
        Ok(Self::new(host, verb, path, flags))
    }

    fn new(host: &'a dyn Host, verb: &'static Verb, path: String, flags: Flags) -> Self {
        let config = &host.home().borrow().config;
        let context = config.contexts.get(config.chosen(flags.string(flags::CONTEXT))).cloned();

        Self {
            host,
            flags,
            verb,
            path,
            context,
            discovered: OnceCell::new(),
            warnings: RefCell::default(),
            downloads: Vec::new(),
        }
    }

    fn release(&self) -> api::Release {
        self.host.release()
    }

    /// Does what the verb can do at once, and gives what it has to wait for.
    fn start(&'a self) -> Result<Option<Later<'a, Result<()>>>> {
        if self.flags.is(flags::HELP) || self.path == ROOT.name {
            self.out(&self.help());
            return Ok(None);
        }
        if self.flags.has(flags::KUSTOMIZE) {
            return Err(no_kustomize());
        }
        self.check_connection()?;
        match self.verb.run {
            Run::Now(run) => run(self).map(|()| None),
            Run::Later(run) => Ok(Some(run(self))),
            Run::Streams(run) => run(self),
            Run::Help if self.flags.args.is_empty() => Err(Error::exit(1, self.help().trim_end().into())),
            Run::Help => {
                Err(self.usage_error(&format!("unknown command {}", go::quote(&self.flags.args.join(" ")))))
            }
        }
    }

    fn check_connection(&self) -> Result<()> {
        let first = self.path.split(' ').nth(1).unwrap_or_default();
        if [config::VERB.name, HELP.name, OPTIONS.name].contains(&first)
            || self.flags.is(version::CLIENT_ONLY)
        {
            return Ok(());
        }
        if self.context.is_none() {
            let config = &self.host.home().borrow().config;
            let name = config.chosen(self.flags.string(flags::CONTEXT));
            if name.is_empty() {
                return Err(Error::exit(1, NO_SERVER.into()));
            }
            if NAMESPACE_FIRST.contains(&first)
                && !self.has_explicit_namespace()
                && !self.flags.has(flags::RAW)
            {
                let problem = format!("context was not found for specified context: {name}");
                let report = if first == "annotate" && self.release().annotates_with_builder_flags() {
                    format!("\n* context {} does not exist\n* {problem}", go::quote(name))
                } else {
                    problem
                };
                return Err(Error::exit(1, format!("Error in configuration: {report}")));
            }
            bail!("context {} does not exist", go::quote(name));
        }
        self.check_cluster()?;
        self.request_deadline().map(drop)
    }

    fn check_cluster(&self) -> Result<()> {
        match (
            self.flags.string(flags::CLUSTER),
            self.context.as_ref().map_or("", |context| &context.cluster),
        ) {
            (kubeconfig::KIND, _) | ("", kubeconfig::KIND) => Ok(()),
            ("", _) => Err(Error::exit(1, NO_SERVER.into())),
            (other, _) => bail!("no server found for cluster {}", go::quote(other)),
        }
    }

    fn check_warnings(&self) -> Result<()> {
        match self.warnings.borrow().len() {
            count @ 1.. if self.flags.is(flags::WARNINGS_AS_ERRORS) => {
                bail!("{count} warning{} received", if count == 1 { "" } else { "s" })
            }
            _ => Ok(()),
        }
    }

    pub fn help(&self) -> String {
        self.verb.help(&self.path, self.release())
    }

    pub fn out(&self, text: &str) {
        self.host.stdout(text);
    }

    pub fn err(&self, text: &str) {
        self.host.stderr(text);
    }

    pub fn warn_once(&self, warning: &str) {
        if self.warnings.borrow_mut().insert(warning.into()) {
            self.err(&format!("Warning: {warning}\n"));
        }
    }

    pub fn usage_error(&self, problem: &str) -> Error {
        usage_error(&self.path, problem)
    }

    /// For a verb that takes no arguments. `problem` goes before those that were given.
    pub fn refuse_arguments(&self, problem: &str) -> Result<()> {
        if self.flags.args.is_empty() {
            return Ok(());
        }
        Err(self.usage_error(&format!("{problem}: [{}]", self.flags.args.join(" "))))
    }

    /// From `--namespace`, else from the context, else `default`.
    pub fn namespace(&self) -> &str {
        match &self.context {
            _ if self.has_explicit_namespace() => self.flags.string(flags::NAMESPACE),
            Some(context) if !context.namespace.is_empty() => &context.namespace,
            _ => "default",
        }
    }

    /// The namespace, or nothing with `--all-namespaces`.
    pub fn scope(&self) -> &str {
        if self.flags.is(flags::ALL_NAMESPACES) { "" } else { self.namespace() }
    }

    pub fn has_explicit_namespace(&self) -> bool {
        self.flags.has(flags::NAMESPACE)
    }

    pub fn read_file(&self, path: &str) -> Result<String> {
        self.host.read_file(path).ok_or_else(|| match self.host.list_folder(path) {
            Some(_) => error!("read {path}: is a directory"),
            None => error!("open {path}: no such file or directory"),
        })
    }

    fn fetched(&self, url: &str) -> Result<String> {
        let download = self.downloads.iter().find(|(known, _)| known == url);
        download.map_or(Ok(String::new()), |(_, body)| body.clone().map_err(Error::from))
    }
}
