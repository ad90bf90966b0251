//! Which objects a command means: those in files, those named, or those that a selector matches.
//!
//! Mirrors `k8s.io/cli-runtime/pkg/resource`, `Builder.Do`.

mod arguments;
mod files;
mod info;
mod list_validation;
mod listing;
mod manifest;

pub use arguments::SLASHES;
pub use files::without_mark;
pub use info::Info;
pub use listing::Listing;
pub use manifest::{Checks, Manifest, bad_group_version, take_items};

use crate::Kubectl;
use crate::discovery::Resource;
use crate::error::{Error, Result};
use crate::flags;

pub const ONE_TYPE: &str = "you may only specify a single resource type";
pub const NO_FILES: &str = "must specify one of -f and -k";

pub struct Selection {
    targets: Vec<Result<Target>>,
    /// What kept files, or documents in them, from being read. kubectl reports these after all other errors.
    unread: Vec<Error>,
    /// Whether the command line names one object or one file.
    pub single: bool,
}

pub enum Target {
    /// Its `object` is the file's, or null if it was named on the command line.
    One(Info),
    List(Listing),
}

impl Target {
    pub fn resource(&self) -> &Resource {
        match self {
            Target::One(Info { resource, .. }) | Target::List(Listing { resource, .. }) => resource,
        }
    }
}

/// What a type without a name or selector means.
#[derive(Clone, Copy, PartialEq)]
pub enum BareType {
    ListsAll,
    /// All objects with `--all`, and an error without it.
    NeedsAll,
    /// The same, but `--all` counts as a selector, and so goes with no name and no other selector.
    NeedsSelector,
}

/// Which objects are read from the server before they are visited.
#[derive(Clone, Copy, PartialEq)]
pub enum Load {
    Never,
    Named,
    Always,
}

impl Selection {
    /// What the verb's own arguments name.
    pub fn named(k: &Kubectl, bare_type: BareType) -> Result<Selection> {
        Self::new(k, &k.flags.args, bare_type)
    }

    /// Reads `args` and the flags for files, selectors, namespaces and the subresource.
    pub fn new(k: &Kubectl, args: &[String], bare_type: BareType) -> Result<Selection> {
        if bare_type == BareType::NeedsSelector
            && k.flags.is(flags::ALL)
            && (k.flags.has(flags::SELECTOR) || k.flags.has(flags::FIELD_SELECTOR))
        {
            bail!("setting 'all' parameter but found a non empty selector. ");
        }
        let arguments = arguments::parse(k, args)?;
        if k.flags.list(flags::FILENAME).is_empty() {
            return arguments::select(k, &arguments, bare_type);
        }
        let sources = files::sources(k)?;
        arguments.refuse_with_files()?;
        files::select(k, &sources)
    }

    /// The objects of `-f`, for a verb that takes no arguments.
    pub fn from_files(k: &Kubectl) -> Result<Selection> {
        files::select(k, &files::sources(k)?)
    }

    /// Checks the command line of such a verb.
    pub fn require_files(k: &Kubectl) -> Result<()> {
        k.refuse_arguments("Unexpected args")?;
        if k.flags.list(flags::FILENAME).is_empty() { Err(NO_FILES.into()) } else { Ok(()) }
    }

    /// Visits every object, whatever fails on the way, and gathers the errors.
    pub fn visit(self, k: &Kubectl, load: Load, visit: &mut dyn FnMut(Info) -> Result<()>) -> Result<()> {
        self.visit_targets(&mut |target, errors| {
            match target {
                Target::One(mut info) => {
                    if load == Load::Always && !info.name.is_empty()
                        || load != Load::Never && info.object.is_null()
                    {
                        info.object = info.get(k)?;
                    }
                    visit(info)?;
                }
                Target::List(listing) => {
                    for info in listing.infos(k)? {
                        errors.extend(visit(info).err());
                    }
                }
            }
            Ok(())
        })
    }

    /// Gathers the errors that `visit` returns or adds. Those of reading files and lists come last, as one.
    pub fn visit_targets(self, visit: &mut dyn FnMut(Target, &mut Vec<Error>) -> Result<()>) -> Result<()> {
        let mut errors = Vec::new();
        let mut late = self.unread;
        for target in self.targets {
            let is_list = matches!(target, Ok(Target::List(_)));
            if let Err(error) = target.and_then(|target| visit(target, &mut errors)) {
                if is_list { &mut late } else { &mut errors }.push(error);
            }
        }
        if !late.is_empty() {
            errors.push(Error::several(late));
        }
        Error::collect(errors)
    }

    /// The objects, if all of them could be found.
    pub fn all(self, k: &Kubectl, load: Load) -> Result<Vec<Info>> {
        let (infos, outcome) = self.infos(k, load);
        outcome.map(|()| infos)
    }

    /// The objects that could be found, and what went wrong with the others.
    pub fn infos(self, k: &Kubectl, load: Load) -> (Vec<Info>, Result<()>) {
        let mut infos = Vec::new();
        let outcome = self.visit(k, load, &mut |info| {
            infos.push(info);
            Ok(())
        });
        (infos, outcome)
    }
}
