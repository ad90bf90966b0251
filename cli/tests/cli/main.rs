//! The program as people run it: its commands, and its server under real clients.

mod authoring;
mod clients;
mod controller;
mod definitions;
mod edges;
mod envtest;
mod export;
mod releases;
mod repositories;
mod scenarios;
mod serving;
mod validate;
mod webhooks;

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_crd-playground");
const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");
const CRD: &str = include_str!("../fixtures/chart/crds/crd.yaml");

fn jar(name: &str, spec: &str) -> String {
    format!(
        "apiVersion: shop.example.com/v1\nkind: Jar\nmetadata:\n  name: {name}\nspec:\n  {}\n",
        spec.replace('\n', "\n  ")
    )
}

/// A working and home folder that starts with `crd.yaml`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Folder {
        let folder = Folder(TempDir::new().unwrap());
        folder.write("crd.yaml", CRD);
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// A command line for `sh`, in which `$P` is the program. It sees nothing of the user's own configuration.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", line]).current_dir(self.0.path()).stdin(Stdio::null()).env_clear();
        command
            .env("PATH", std::env::var_os("PATH").unwrap())
            .env("HOME", self.0.path())
            .env("KUBECONFIG", self.path("kubeconfig"));
        command.env("P", PROGRAM).env("FIXTURES", FIXTURES);
        command
    }

    /// The exit status, and both streams.
    fn run(&self, line: &str) -> (i32, String) {
        let output = self.command(line).output().unwrap();
        (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    }

    #[track_caller]
    fn expect(&self, line: &str, status: i32, parts: &[&str]) -> String {
        let (actual, output) = self.run(line);
        assert!(
            actual == status && parts.iter().all(|part| output.contains(part)),
            "{line}: status {actual}\n{output}"
        );
        output
    }

    fn start(&self, line: &str) -> Running {
        let mut child = self
            .command(&format!("exec {line}"))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        Running {
            lines: Box::new(BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap)),
            child,
        }
    }

    /// Returns once the server is ready.
    fn serve(&self, flags: &str) -> Running {
        let mut server = self.start(&format!("$P serve --kubeconfig kubeconfig {flags}"));
        assert!(server.lines.next().unwrap().starts_with("export KUBECONFIG=/"));
        server
    }
}

struct Running {
    child: Child,
    lines: Box<dyn Iterator<Item = String>>,
}

impl Drop for Running {
    fn drop(&mut self) {
        drop((self.child.kill(), self.child.wait()));
    }
}

#[test]
fn help_completions_and_misuse() {
    let folder = Folder::new();
    for command in [
        "validate",
        "test",
        "diff",
        "serve",
        "envtest",
        "schema",
        "sample",
        "review",
        "markers",
        "reference",
        "completions",
    ] {
        folder.expect(&format!("$P {command} --help"), 0, &["Examples:"]);
    }
    folder.expect("$P completions bash", 0, &["--all-versions"]);
    folder.expect("$P validate --colour", 2, &["--colour"]);
    folder.expect("$P validate absent.yaml", 2, &["cannot read absent.yaml"]);
    folder.expect("$P validate -", 2, &["no objects"]);
}

#[test]
fn colour_is_for_those_who_want_it_and_a_closed_pipe_is_quiet() {
    let folder = Folder::new();
    folder.write("jars.yaml", format!("{}---\n", jar("a", "count: 10")).repeat(600));
    folder.expect("CLICOLOR_FORCE=1 $P validate .", 1, &["\x1b["]);
    assert!(!folder.run("CLICOLOR_FORCE=1 NO_COLOR=1 $P validate .").1.contains('\x1b'));
    assert_eq!(folder.run("($P validate .; echo $? >&2) | true"), (0, "1\n".into()));
}
