//! `envtest`: stand-ins for the `etcd` and `kube-apiserver` that controller-runtime's tests start.
//!
//! Each is a shell script that runs this program again, with a hidden command. The contract is that of
//! `sigs.k8s.io/controller-runtime/pkg/internal/testing/controlplane`.

pub mod apiserver;
pub mod etcd;
mod flags;

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail};

use crate::serve::{Common, shell_quoted};
use crate::{Outcome, print};

/// How each of our scripts begins. No other file is ever replaced.
const HEADER: &str = "#!/bin/sh\n# Written by crd-playground envtest.\n";

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write etcd and kube-apiserver into
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::Args)]
struct Options {
    /// Run the garbage collector, namespace deletion and the other controllers of `serve`; implied by --node
    #[arg(long)]
    controllers: bool,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let folder = std::path::absolute(&args.folder)?;
    let program = env::current_exe()?.to_string_lossy().into_owned();
    let mut scripts = vec![
        (folder.join("etcd"), vec![program.clone(), "etcd".into(), "--".into()]),
        (
            folder.join("kube-apiserver"),
            [vec![program, "kube-apiserver".into()], args.options.words(), vec!["--".into()]].concat(),
        ),
    ];
    if let Some((path, _)) = scripts.iter().find(|(path, _)| !is_replaceable(path)) {
        bail!("{} exists and is not from an earlier run; name another folder", path.display());
    }
    // envtest looks for kubectl in the same folder, if a test asks for it.
    let kubectl = folder.join("kubectl");
    if let Some(installed) = installed_kubectl().filter(|_| is_replaceable(&kubectl)) {
        scripts.push((kubectl, vec![installed.to_string_lossy().into()]));
    }
    for (path, command) in scripts {
        write_script(&folder, &path, &command).with_context(|| format!("cannot write {}", path.display()))?;
    }
    print(&format!("{}\n", folder.display()))?;
    Ok(Outcome::Clean)
}

impl Options {
    /// The flags that give these options again.
    fn words(&self) -> Vec<String> {
        let Common { node, webhook_services, log_requests, kubernetes } = &self.common;
        let mut words = vec!["--kubernetes".into(), kubernetes.announced().to_string()];
        for (flag, is_set) in
            [("--controllers", self.controllers), ("--node", *node), ("--log-requests", *log_requests)]
        {
            if is_set {
                words.push(flag.into());
            }
        }
        for service in webhook_services {
            words.extend(["--webhook-service".into(), service.to_string()]);
        }
        words
    }
}

fn is_replaceable(path: &Path) -> bool {
    !path.exists() || is_ours(path)
}

fn is_ours(path: &Path) -> bool {
    let mut start = [0; HEADER.len()];
    path.is_file()
        && fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == HEADER.as_bytes()
}

fn installed_kubectl() -> Option<PathBuf> {
    let folders = env::var_os("PATH")?;
    let mut candidates = env::split_paths(&folders).map(|folder| folder.join("kubectl"));
    candidates.find(|path| path.is_absolute() && path.is_file() && !is_ours(path))
}

/// The script appears whole, since tests of another package may be starting it.
fn write_script(folder: &Path, path: &Path, command: &[String]) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o755));
    let mut file = builder.tempfile_in(folder)?;
    let words: Vec<_> = command.iter().map(|word| shell_quoted(word)).collect();
    writeln!(file, "{HEADER}exec {} \"$@\"", words.join(" "))?;
    Ok(file.into_temp_path().persist(path)?)
}
