//! Objects named on the command line: `TYPE`, `TYPE NAME…`, `TYPE/NAME…` and `TYPE,TYPE`.
//!
//! Mirrors `k8s.io/cli-runtime/pkg/resource`, `Builder.ResourceTypeOrNameArgs`.

use std::rc::Rc;

use super::{BareType, Info, Listing, Selection, Subjects, Target};
use crate::Kubectl;
use crate::discovery::Resource;
use crate::error::Result;
use crate::flags;
use crate::words::distinct;

const NOTHING_GIVEN: &str = "You must provide one or more resources by argument or filename.
Example resource specifications include:
   '-f rsrc.yaml'
   '--filename=rsrc.json'
   '<resource> <name>'
   '<resource>'";

pub const SLASHES: &str = "arguments in resource/name form may not have more than one slash";

const MIXED_FORMS: &str = "there is no need to specify a resource type as a separate argument when passing \
    arguments in resource/name form (e.g. 'kubectl get resource/<resource_name>' instead of 'kubectl get \
    resource resource/<resource_name>'";

pub enum Arguments {
    Types {
        types: Vec<String>,
        names: Vec<String>,
    },
    /// Each is `TYPE/NAME`.
    Pairs(Vec<String>),
}

impl Arguments {
    pub fn refuse_with_files(&self) -> Result<()> {
        match self {
            Arguments::Types { types, .. } if types.is_empty() => Ok(()),
            Arguments::Types { .. } => {
                bail!(
                    "when paths, URLs, or stdin is provided as input, you may not specify resource arguments as well"
                )
            }
            Arguments::Pairs(_) => {
                bail!("resource/name arguments cannot be provided when a path is specified")
            }
        }
    }
}

pub fn parse(k: &Kubectl, args: &[String]) -> Result<Arguments> {
    let Some((first, names)) = args.split_first() else {
        return Ok(Arguments::Types { types: Vec::new(), names: Vec::new() });
    };
    let listed = distinct(first.split(',').map(String::from).collect());
    let args = if listed.len() > 1 && !names.is_empty() { pairs(&listed, names) } else { args.to_vec() };
    if args.iter().all(|arg| arg.contains('/')) {
        for arg in &args {
            check_pair(arg)?;
        }
        return Ok(Arguments::Pairs(args));
    }
    if args.iter().any(|arg| arg.contains('/')) {
        bail!("{MIXED_FORMS}");
    }
    let discovery = k.discovery()?;
    let mut types = Vec::new();
    for name in listed {
        let members = discovery.category(&name);
        if members.is_empty() { types.push(name) } else { types.extend(members) }
    }
    Ok(Arguments::Types { types: distinct(types), names: names.to_vec() })
}

pub fn select(k: &Kubectl, arguments: &Arguments, bare_type: BareType) -> Result<Selection> {
    let has_selector = bare_type == BareType::NeedsSelector && k.flags.is(flags::ALL)
        || [flags::SELECTOR, flags::FIELD_SELECTOR]
            .iter()
            .any(|flag| !k.flags.string(flag).trim().is_empty());
    let pairs = match arguments {
        Arguments::Pairs(_) if has_selector => {
            bail!("selectors and the all flag cannot be used when passing resource/name arguments")
        }
        Arguments::Pairs(pairs) => pairs,
        Arguments::Types { types, names } => match (types.len(), names.is_empty()) {
            (_, false) if has_selector => bail!("name cannot be provided when a selector is specified"),
            (0, _) if has_selector => bail!("at least one resource must be specified to use a selector"),
            (0, _) => bail!("{NOTHING_GIVEN}"),
            (_, true) if has_selector || k.flags.is(flags::ALL) || bare_type == BareType::ListsAll => {
                return listings(k, types);
            }
            (_, true) => {
                resources(k, types)?;
                bail!("resource(s) were provided, but no name was specified")
            }
            (1, false) => &pairs(types, names),
            (_, false) => bail!("you must specify only one resource"),
        },
    };
    let mut targets = Vec::new();
    for pair in pairs {
        let (of, name) = pair.split_once('/').unwrap_or_default();
        let mut info = Info::new(k.resource_for(of)?, k.scope(), name);
        if info.resource.namespaced && info.namespace.is_empty() {
            bail!("a resource cannot be retrieved by name across all namespaces");
        }
        info.subresource = k.flags.string(flags::SUBRESOURCE).into();
        targets.push(Target::One(info));
    }
    Ok(Selection { subjects: Subjects::Arguments(targets), single: pairs.len() == 1 })
}

fn pairs(types: &[String], names: &[String]) -> Vec<String> {
    let mut pairs = Vec::new();
    for of in types {
        for name in names {
            pairs.push(format!("{of}/{name}"));
        }
    }
    pairs
}

fn listings(k: &Kubectl, types: &[String]) -> Result<Selection> {
    if k.flags.has(flags::SUBRESOURCE) {
        bail!("subresource cannot be used when bulk resources are specified");
    }
    let mut targets = Vec::new();
    for resource in resources(k, types)? {
        targets.push(Target::List(Listing { resource, namespace: k.scope().into() }));
    }
    Ok(Selection { subjects: Subjects::Arguments(targets), single: false })
}

fn resources(k: &Kubectl, types: &[String]) -> Result<Vec<Rc<Resource>>> {
    let mut resources: Vec<Rc<Resource>> = Vec::new();
    for name in types {
        let resource = k.resource_for(name)?;
        if !resources.iter().any(|known| known.is(&resource)) {
            resources.push(resource);
        }
    }
    Ok(resources)
}

fn check_pair(arg: &str) -> Result<()> {
    match arg.split_once('/') {
        Some((_, name)) if name.contains('/') => bail!("{SLASHES}"),
        Some((of, name)) if !of.is_empty() && !name.is_empty() && !of.contains(',') => Ok(()),
        _ => bail!("arguments in resource/name form must have a single resource and name"),
    }
}
