//! kubectl. It reaches the cluster through requests and responses only, like the real one.

mod api_resources;
mod apply;
mod auth;
mod client;
mod completion;
mod config;
mod create;
mod delete;
mod describe;
mod diff;
mod discovery;
mod edit;
mod error;
mod events;
mod explain;
mod flags;
mod get;
mod host;
mod kubeconfig;
mod logs;
mod metadata;
mod patch;
mod printers;
mod replace;
mod rollout;
mod scale;
mod selection;
mod verb;
mod version;
mod wait;
mod watching;
mod write;

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

pub use completion::{Candidates, complete};
use crd_playground_messages::scenario::is_url;
use discovery::Discovery;
use error::{Error, Result};
use flags::Flags;
pub use host::{Events, Home, Host, Later};
use kubeconfig::Context;
pub use selection::{Checks, take_items};
use verb::{Run, Verb};

use crate::text::go;
use crate::text::time::Time;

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
        version::CLUSTER_INFO,
        config::VERB,
        create::VERB,
        delete::VERB,
        describe::VERB,
        diff::VERB,
        edit::VERB,
        events::VERB,
        explain::VERB,
        get::VERB,
        HELP,
        metadata::LABEL,
        OPTIONS,
        logs::VERB,
        patch::VERB,
        replace::VERB,
        rollout::VERB,
        scale::VERB,
        version::VERSION,
        wait::VERB,
    ],
    missing: "alpha attach autoscale certificate completion cordon cp debug drain exec expose \
              kustomize plugin port-forward proxy run set taint top uncordon",
    ..Verb::LEAF
};

const HELP: Verb = Verb {
    name: "help",
    summary: "Show the help of a command",
    usage: "[COMMAND]",
    run: Run::Now(|k| ROOT.find(&k.flags.args).map(|found| k.out(&found.verb.help(&found.path)))),
    ..Verb::LEAF
};

const OPTIONS: Verb = Verb {
    name: "options",
    summary: "List the flags that every command takes",
    run: Run::Now(|k| {
        k.out(&verb::global_options());
        Ok(())
    }),
    ..Verb::LEAF
};

/// Runs the words after `kubectl`, and gives the exit status.
pub async fn run(host: &dyn Host, words: &[String]) -> i32 {
    let outcome = match prepare(host, words) {
        Ok((verb, k)) => k.run(verb).await,
        Err(error) => Err(error),
    };
    let Err((code, text)) = outcome.map_err(|error| error.report()) else { return 0 };
    if !text.is_empty() {
        host.stderr(&format!("{text}\n"));
    }
    code
}

fn prepare<'a>(host: &'a dyn Host, words: &[String]) -> Result<(&'static Verb, Kubectl<'a>)> {
    let found = ROOT.find(words)?;
    let flags = Flags::parse(found.verb.all_flags(), &found.words).map_err(|error| match error {
        // `diff` keeps the status 1 for "there are differences".
        error if found.verb.name == "diff" => {
            Error::Exit(2, usage_error(&found.path, &error.to_string()).report().1)
        }
        Error::Message(problem) => format!("{problem}\nSee '{} --help' for usage.", found.path).into(),
        unsupported => unsupported,
    })?;
    Ok((found.verb, Kubectl::new(host, found.path, flags)))
}

fn usage_error(path: &str, problem: &str) -> Error {
    format!("{problem}\nSee '{path} -h' for help and examples").into()
}

/// One run of one verb.
pub struct Kubectl<'a> {
    pub host: &'a dyn Host,
    pub flags: Flags,
    /// `kubectl create configmap`
    pub path: String,
    /// What the server has told this command, as opposed to what the cache holds.
    discovered: OnceCell<Rc<Discovery>>,
    warnings: RefCell<BTreeSet<String>>,
    /// The URLs of `-f` are fetched before the verb starts, so that reading files never waits.
    downloads: Vec<(String, std::result::Result<String, String>)>,
}

impl<'a> Kubectl<'a> {
    fn new(host: &'a dyn Host, path: String, flags: Flags) -> Self {
        Self {
            host,
            flags,
            path,
            discovered: OnceCell::new(),
            warnings: RefCell::default(),
            downloads: Vec::new(),
        }
    }

    async fn run(mut self, verb: &Verb) -> Result<()> {
        if self.flags.is("help") {
            self.out(&verb.help(&self.path));
            return Ok(());
        }
        if !self.path.starts_with("kubectl config") {
            self.context()?;
        }
        for url in self.flags.list("filename").iter().filter(|name| is_url(name)) {
            self.downloads.push((url.clone(), self.host.fetch(url).await));
        }
        match verb.run {
            Run::Now(run) => run(&self)?,
            Run::Later(run) => run(&self).await?,
            Run::Help => self.group_help(verb)?,
        }
        match self.warnings.borrow().len() {
            _ if !self.flags.is("warnings-as-errors") => Ok(()),
            0 => Ok(()),
            1 => Err("1 warning received".into()),
            count => Err(format!("{count} warnings received").into()),
        }
    }

    fn group_help(&self, verb: &Verb) -> Result<()> {
        if !self.flags.args.is_empty() {
            return Err(
                self.usage_error(&format!("unknown command {}", go::quote(&self.flags.args.join(" "))))
            );
        }
        self.out(&verb.help(&self.path));
        Ok(())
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

    /// A line in the form of kubectl's log.
    pub fn log_warning(&self, warning: &str) {
        let stamp = self.host.now().micro().replace(['-', 'Z'], "").replace('T', " ");
        self.err(&format!("W{}       1 helpers.go:731] {warning}\n", stamp.get(4..).unwrap_or_default()));
    }

    pub async fn sleep_until(&self, time: Time) {
        while self.host.now() < time {
            self.host.pause(Some(time)).await;
        }
    }

    pub fn usage_error(&self, problem: &str) -> Error {
        usage_error(&self.path, problem)
    }

    pub fn context(&self) -> Result<Context> {
        self.host.home().borrow().config.context(self.flags.string("context")).cloned()
    }

    /// From `--namespace`, else from the context, else `default`.
    pub fn namespace(&self) -> Result<String> {
        let choices = [self.flags.string("namespace"), &self.context()?.namespace];
        Ok(choices.into_iter().find(|namespace| !namespace.is_empty()).unwrap_or("default").into())
    }

    pub fn has_explicit_namespace(&self) -> bool {
        !self.flags.string("namespace").is_empty()
    }

    pub fn read_file(&self, path: &str) -> Result<Vec<u8>> {
        self.host.read_file(path).ok_or_else(|| format!("open {path}: no such file or directory").into())
    }

    fn fetched(&self, url: &str) -> Result<String> {
        let download = self.downloads.iter().find(|(known, _)| known == url);
        download.map_or(Ok(String::new()), |(_, body)| body.clone().map_err(Error::Message))
    }
}
