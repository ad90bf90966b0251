//! The public handle on a cluster.

use api::{Detail, Release, Request, Response};
use cluster::Watch;
use shell::{Options, Output, Shell};

use crate::trace::Trace;

/// A cluster, some files, and a shell with kubectl.
///
/// ```
/// use crd_playground_core::{Options, Playground};
///
/// let mut playground = Playground::new(Options::default());
/// playground.write_file("shop.yaml", "{apiVersion: v1, kind: Namespace, metadata: {name: shop}}");
/// assert_eq!(playground.run("kubectl apply -f shop.yaml").stdout, "namespace/shop created\n");
/// ```
pub struct Playground(Shell);

impl Playground {
    /// A fresh cluster of Kubernetes 1.34, and no files.
    pub fn new(options: Options) -> Self {
        Self(Shell::new(options))
    }

    /// A fresh cluster and a kubectl of another release.
    ///
    /// ```
    /// use crd_playground_core::{Options, Playground};
    ///
    /// let mut playground = Playground::with_release("1.37".parse()?, Options::default());
    /// assert!(playground.run("kubectl version").stdout.contains("Server Version: v1.37."));
    /// # Ok::<(), crd_playground_core::UnknownRelease>(())
    /// ```
    pub fn with_release(release: Release, options: Options) -> Self {
        Self(Shell::with_release(release, options))
    }

    /// The release that it answers as.
    pub fn release(&self) -> Release {
        self.0.release()
    }

    /// Creates or replaces a file that commands can read.
    pub fn write_file(&mut self, name: &str, text: &str) {
        self.0.write_file(name, text);
    }

    /// The text of a file, which a command may have written.
    pub fn read_file(&self, name: &str) -> Option<String> {
        self.0.read_file(name)
    }

    /// Removes a file, if it exists.
    pub fn remove_file(&mut self, name: &str) {
        self.0.remove_file(name);
    }

    /// The names of all files, in order.
    pub fn file_names(&self) -> Vec<String> {
        self.0.file_names()
    }

    /// Runs a command line to its end. Waiting moves the clock and takes no time.
    ///
    /// A command that nothing could wake is interrupted, with the status 130. No editor opens, and no URL is fetched.
    pub fn run(&mut self, line: &str) -> Output {
        self.0.run(line)
    }

    /// Makes later commands run as this user or, with `None`, as the administrator again.
    pub fn act_as(&mut self, user: Option<String>) {
        self.0.act_as(user);
    }

    /// Puts the cluster back as it was before the last command that changed it, and says whether there was one.
    /// Files stay as they are.
    pub fn undo(&mut self) -> bool {
        self.0.undo()
    }

    /// Sends one request as the administrator. Controllers have settled when it returns.
    pub fn request(&mut self, request: &Request) -> Response {
        self.0.request(request)
    }

    /// Opens a watch, from a `GET` with `watch=true`, or gives the server's refusal.
    pub fn watch(&mut self, request: &Request) -> Result<Watch, Response> {
        self.0.watch(request)
    }

    /// The events since the last call, each a line of JSON.
    pub fn poll_watch(&self, watch: &mut Watch) -> Vec<String> {
        self.0.poll_watch(watch)
    }

    /// Does something to the playground, and gives its result with a trace of each request that it led to, those of
    /// controllers included.
    ///
    /// ```
    /// use crd_playground_core::trace::Stage;
    /// use crd_playground_core::{Options, Playground};
    ///
    /// let mut playground = Playground::new(Options::default());
    /// let (output, traces) = playground.traces(|playground| playground.run("kubectl create namespace Shop"));
    ///
    /// assert_eq!(output.code, 1);
    /// let refusal = traces.iter().find_map(|trace| trace.refusal()).unwrap();
    /// assert_eq!(refusal.stage, Stage::Validate);
    /// ```
    pub fn traces<T>(&mut self, act: impl FnOnce(&mut Self) -> T) -> (T, Vec<Trace>) {
        let last_seen = self.0.cluster().last_trace_id();
        let usual_detail = self.0.with_cluster(|cluster| cluster.set_detail(Detail::Snapshots));
        let result = act(self);
        self.0.with_cluster(|cluster| cluster.set_detail(usual_detail));
        let traces = self.0.cluster().traces_after(last_seen).map(|trace| Trace::clone(trace)).collect();
        (result, traces)
    }

    /// Moves the clock ahead, and runs all that falls due.
    pub fn advance(&mut self, milliseconds: u64) {
        self.0.advance(milliseconds);
    }

    /// The cluster's clock, in milliseconds since 1970.
    pub fn now_ms(&self) -> i64 {
        self.0.now_ms()
    }
}
