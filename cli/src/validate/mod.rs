//! `validate`: every object through the server's pipeline, on all cores.

mod catalog;
mod progress;
mod releases;
pub mod report;

use std::io::IsTerminal;
use std::path::PathBuf;

use anyhow::{Result, bail};
use api::Releases;
use insight::validation::{Manifests, Validator};
use messages::validation::{Settings, Verdict};
use rayon::prelude::*;

use self::catalog::Catalog;
use self::progress::Progress;
use self::releases::Judged;
use self::report::{Format, SkippedFiles};
use crate::files::{Found, Search};
use crate::{Outcome, now_ms, print};

#[derive(clap::Args)]
pub struct Args {
    /// Files and folders; - or nothing reads standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// CRDs and policies to validate against. They are reported only if something is wrong with them
    #[arg(long, value_name = "PATH")]
    crd: Vec<PathBuf>,
    /// The earlier state: an object of the same name is validated as an update
    #[arg(long, value_name = "PATH")]
    old: Vec<PathBuf>,
    /// Try each custom resource under every served version
    #[arg(long)]
    all_versions: bool,
    /// Skip objects whose kind is unknown, unless it is a slip for a built-in one
    #[arg(long)]
    ignore_missing: bool,
    /// JSON Schemas for kinds without a CRD: a folder or a path template, as for kubeconform
    #[arg(long, value_name = "DIR")]
    schema_location: Vec<PathBuf>,
    /// The release of Kubernetes to answer as, such as 1.37 or latest, or a range such as 1.30-1.37
    #[arg(long, value_name = "RELEASES", default_value_t)]
    kubernetes: Releases,
    /// The form of the report
    #[arg(short, long, value_enum, default_value_t, value_name = "FORMAT")]
    output: Format,
    #[command(flatten)]
    search: Search,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let paths = match args.paths.as_slice() {
        [] if std::io::stdin().is_terminal() => {
            bail!("name the files or folders to validate, or pipe objects in")
        }
        [] => &[PathBuf::from("-")],
        paths => paths,
    };
    return_freed_memory_soon();
    let catalogs = args.kubernetes.iter().map(|release| Catalog::new(&args.schema_location, release));
    let catalogs = catalogs.collect::<Result<Vec<_>>>()?;
    let given = args.search.read(&args.crd)?;
    let given_count = given.files.len();
    let Found { mut files, mut skipped } = given;
    let found = args.search.read(paths)?;
    files.extend(found.files);
    skipped.extend(found.skipped);
    let settings = Settings { all_versions: args.all_versions, ignore_missing: args.ignore_missing };
    let old = args.search.read_all(&args.old)?;

    let mut judged = Judged::default();
    for (release, catalog) in args.kubernetes.iter().zip(&catalogs) {
        let validator = Validator::new(release, &files, &old, settings, now_ms());
        let progress = Progress::new(files.iter().map(|file| file.objects.len()).sum());
        let of_file = |(index, file): (usize, &mut Manifests)| {
            let verdicts = judge(&validator, file, index, catalog, &progress);
            // What the report doesn't need makes room for the verdicts on the next files.
            if release == args.kubernetes.newest() {
                file.objects = Vec::new();
            }
            verdicts
        };
        judged.add(release, files.par_iter_mut().enumerate().map(of_file).collect());
    }
    judged.keep_only_invalid_in_first(given_count);
    if judged.is_empty() {
        anstream::eprint!("{}", args.search.describe(&skipped));
        bail!("there are no objects to validate");
    }
    let skipped = SkippedFiles { lines: args.search.describe(&skipped), files: skipped };
    print(&judged.render(args.output, &files, &skipped))?;
    // The process is about to end, and freeing these piece by piece would only keep one core busy.
    std::mem::forget(files);
    Ok(Outcome::of(judged.has_invalid()))
}

/// The allocator would keep it for a second, which is most of a run, while the verdicts take new memory.
#[expect(unsafe_code, reason = "mimalloc has no safe way to set an option")]
fn return_freed_memory_soon() {
    // SAFETY: no other thread has started yet.
    unsafe { libmimalloc_sys::mi_option_set(libmimalloc_sys::mi_option_purge_delay, 50) }
}

/// The verdicts on one file, in the order of its lines.
fn judge(
    validator: &Validator,
    file: &Manifests,
    index: usize,
    catalog: &Catalog,
    progress: &Progress,
) -> Vec<Verdict> {
    let judge = |validator: &mut Validator, object: usize| {
        progress.advance();
        validator.judge(file, (index, object), &|object| catalog.check(object))
    };
    let objects = (0..file.objects.len()).into_par_iter().with_min_len(64);
    let mut verdicts: Vec<_> = objects.map_init(|| validator.clone(), judge).collect();
    verdicts.splice(..0, file.unreadable());
    verdicts.sort_by_key(|verdict| verdict.line);
    verdicts
}
