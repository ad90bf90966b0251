//! What kubectl needs from the world around it.

use std::cell::RefCell;
use std::pin::Pin;
use std::rc::Rc;

use serde_json::Value;

use crate::discovery::Discovery;
use crate::kubeconfig::Kubeconfig;
use api::{Release, Request, Response};
use text::time::Time;

/// An answer that may take a while. Dropping it is how a command is interrupted.
pub type Later<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;

/// Each call gives the next event of a watch, `{"type": …, "object": …}`, if one is ready.
/// When the watch has closed, one call gives null.
pub type Events<'a> = Box<dyn FnMut() -> Option<Value> + 'a>;

/// The process, terminal and network of one kubectl command.
pub trait Host {
    /// The release whose kubectl is installed.
    fn release(&self) -> Release;

    /// Answers at once, with the controllers settled.
    fn request(&self, request: Request) -> Response;

    /// Keeps the controllers waiting while `requests` runs, as a real kubectl is quicker than they are.
    fn outpace_controllers(&self, requests: &mut dyn FnMut());

    /// Opens a watch, or gives the server's refusal.
    fn watch(&self, request: Request) -> Result<Events<'_>, Response>;

    fn now(&self) -> Time;

    /// Resumes when the cluster may have changed, and at `deadline` at the latest.
    fn pause(&self, deadline: Option<Time>) -> Later<'_, ()>;

    /// The body behind a URL, or why there is none.
    fn fetch(&self, url: &str) -> Later<'_, Result<String, String>>;

    /// Lets the user edit `text`. `None` means that the editor closed without saving.
    fn edit(&self, name: &str, text: &str) -> Later<'_, Option<String>>;

    fn read_file(&self, path: &str) -> Option<String>;

    fn write_file(&self, path: &str, text: &str);

    /// The names of the files and folders directly in `path`, in byte order, if it is a folder.
    fn list_folder(&self, path: &str) -> Option<Vec<String>>;

    /// All of standard input.
    fn stdin(&self) -> String;

    /// Whether standard output is the terminal, and not a pipe or a file.
    fn prints_to_terminal(&self) -> bool;

    /// Opens the proxy's port, unless it is taken. The command goes on when the answer comes.
    fn serve(&self, proxy: Proxy) -> Option<Later<'_, ()>>;

    fn stdout(&self, text: &str);

    fn stderr(&self, text: &str);

    /// Hears why the command has failed, after that was printed.
    fn failed(&self, _failure: Failure) {}

    fn home(&self) -> &RefCell<Home>;
}

/// A running `kubectl proxy`.
#[derive(Clone)]
pub struct Proxy {
    pub port: u16,
    /// The headers that it adds to each request.
    pub credentials: Vec<(String, String)>,
}

/// The error with which a command ended.
#[derive(Clone, Debug, Default)]
pub struct Failure {
    /// As it was printed.
    pub report: String,
    /// How many of its parts are the server's answers.
    pub refusals: usize,
    /// The texts of the other parts.
    pub own_errors: Vec<String>,
}

/// What kubectl keeps in `~/.kube` between commands.
#[derive(Clone, Default)]
pub struct Home {
    pub config: Kubeconfig,
    /// The discovery cache. A host that wants it cold empties it before each command.
    pub discovery: Option<Rc<Discovery>>,
}
