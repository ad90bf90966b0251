//! Which objects a command means: those in files, those named, or those that a selector matches.
//!
//! Mirrors `k8s.io/cli-runtime/pkg/resource`, `Builder.Do`.

mod arguments;
mod files;
mod info;
mod list_validation;
mod listing;
mod manifest;

use serde_json::Value;

pub use arguments::SLASHES;
pub use files::{Files, without_mark};
pub use info::Info;
pub use listing::Listing;
pub use manifest::{Checks, Document, bad_group_version, read_documents, take_items};

use crate::Kubectl;
use crate::discovery::Resource;
use crate::error::{Error, Result};
use crate::flags;
use api::Meta;
use api::selector::LabelSelector;
use text::go;

pub const ONE_TYPE: &str = "you may only specify a single resource type";
pub const NO_FILES: &str = "must specify one of -f and -k";

pub struct Selection {
    subjects: Subjects,
    /// Whether the command line names one object or one file.
    pub single: bool,
}

enum Subjects {
    Arguments(Vec<Target>),
    /// With the selector of `-l`.
    Files(Vec<Document>, LabelSelector),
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

/// Reads from the server what takes the place of a file's object, also for `-l`: `Builder.Latest`.
pub type Fetch<'a> = dyn Fn(&Info) -> Result<Value> + 'a;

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
        let files = Files::named(k)?;
        arguments.refuse_with_files()?;
        files.select(k, Checks::from_flags(k)?)
    }

    /// The objects of `-f`, for a verb that takes no arguments.
    pub fn from_files(k: &Kubectl) -> Result<Selection> {
        Files::named(k)?.select(k, Checks::from_flags(k)?)
    }

    /// Checks the command line of such a verb.
    pub fn require_files(k: &Kubectl) -> Result<()> {
        k.refuse_arguments("Unexpected args")?;
        if k.flags.list(flags::FILENAME).is_empty() { Err(NO_FILES.into()) } else { Ok(()) }
    }

    /// Visits every object, whatever fails on the way, and gathers the errors.
    pub fn visit(self, k: &Kubectl, load: Load, visit: &mut dyn FnMut(Info) -> Result<()>) -> Result<()> {
        let mut errors = Vec::new();
        self.each(k, load, &mut |found| errors.extend(found.and_then(&mut *visit).err()));
        Error::collect(errors)
    }

    /// Hands over every object, and every error in finding one, in kubectl's order.
    pub fn each(self, k: &Kubectl, load: Load, take: &mut dyn FnMut(Result<Info>)) {
        let get = |info: &Info| info.get(k);
        let latest = (load == Load::Always).then_some(&get as &Fetch);
        let mut unlisted = Vec::new();
        let unread = self.each_target(k, latest, &mut |target| match target {
            Ok(Target::One(info)) if load != Load::Never && info.object.is_null() => {
                take(info.get(k).map(|object| Info { object, ..info }));
            }
            Ok(Target::One(info)) => take(Ok(info)),
            Ok(Target::List(listing)) => match listing.infos(k) {
                Ok(infos) => infos.into_iter().for_each(|info| take(Ok(info))),
                Err(error) => unlisted.push(error),
            },
            Err(error) => take(Err(error)),
        });
        for late in [unread, unlisted].into_iter().filter(|errors| !errors.is_empty()) {
            take(Err(Error::several(late)));
        }
    }

    /// Gathers the errors that `visit` returns. Those of reading files and lists come last, as one.
    pub fn visit_targets(
        self,
        k: &Kubectl,
        latest: Option<&Fetch>,
        visit: &mut dyn FnMut(Target) -> Result<()>,
    ) -> Result<()> {
        let (mut errors, mut unlisted) = (Vec::new(), Vec::new());
        let mut late = self.each_target(k, latest, &mut |target| {
            let is_list = matches!(target, Ok(Target::List(_)));
            if is_list { &mut unlisted } else { &mut errors }.extend(target.and_then(&mut *visit).err());
        });
        late.append(&mut unlisted);
        if !late.is_empty() {
            errors.push(Error::several(late));
        }
        Error::collect(errors)
    }

    /// Returns what kept the documents of files from being read, or from being replaced by the `latest`.
    fn each_target(
        self,
        k: &Kubectl,
        latest: Option<&Fetch>,
        take: &mut dyn FnMut(Result<Target>),
    ) -> Vec<Error> {
        let (documents, selector) = match self.subjects {
            Subjects::Files(documents, selector) => (documents, selector),
            Subjects::Arguments(targets) => {
                targets.into_iter().for_each(|target| take(Ok(target)));
                return Vec::new();
            }
        };
        let mut unread = Vec::new();
        for document in documents {
            let outcome = document.visit(&mut |mut info| {
                info.default_namespace(k.scope());
                if let Some(fetch) = latest.filter(|_| !info.name.is_empty()) {
                    if info.resource.namespaced && info.namespace.is_empty() {
                        bail!(
                            "no namespace set on resource {} {}",
                            info.resource.gvr(),
                            go::quote(&info.name)
                        );
                    }
                    info.object = fetch(&info)?;
                }
                if selector.matches(info.object.labels()) {
                    let placed =
                        if k.has_explicit_namespace() { info.require_namespace(k.scope()) } else { Ok(()) };
                    take(placed.map(|()| Target::One(info)));
                }
                Ok(())
            });
            unread.extend(outcome.err());
        }
        unread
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
