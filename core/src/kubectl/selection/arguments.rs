//! Objects named on the command line: `TYPE`, `TYPE NAME…`, `TYPE/NAME…` and `TYPE,TYPE`.

use std::rc::Rc;

use super::{BareType, Info, Listing, Selection, Target};
use crate::kubectl::Kubectl;
use crate::kubectl::discovery::Resource;
use crate::kubectl::error::Result;

const NOTHING_GIVEN: &str = "You must provide one or more resources by argument or filename.
Example resource specifications include:
   '-f rsrc.yaml'
   '--filename=rsrc.json'
   '<resource> <name>'
   '<resource>'";

const MIXED_FORMS: &str = "there is no need to specify a resource type as a separate argument when passing \
    arguments in resource/name form (e.g. 'kubectl get resource/<resource_name>' instead of 'kubectl get \
    resource resource/<resource_name>'";

pub enum Arguments {
    Types { types: Vec<String>, names: Vec<String> },
    Pairs(Vec<(String, String)>),
}

impl Arguments {
    pub fn refuse_with_files(&self) -> Result<()> {
        match self {
            Arguments::Types { types, .. } if types.is_empty() => Ok(()),
            Arguments::Types { .. } => {
                Err("when paths, URLs, or stdin is provided as input, you may not specify resource arguments as well".into())
            }
            Arguments::Pairs(_) => Err("resource/name arguments cannot be provided when a path is specified".into()),
        }
    }
}

pub fn parse(k: &Kubectl, args: &[String]) -> Result<Arguments> {
    let Some((first, names)) = args.split_first() else {
        return Ok(Arguments::Types { types: Vec::new(), names: Vec::new() });
    };
    let listed = distinct(first.split(',').map(String::from).collect());
    let args = match listed.len() {
        2.. if !names.is_empty() => {
            listed.iter().flat_map(|of| names.iter().map(move |name| format!("{of}/{name}"))).collect()
        }
        _ => args.to_vec(),
    };
    match args.iter().filter(|arg| arg.contains('/')).count() {
        0 => {
            let discovery = k.discovery()?;
            let expand = |name: String| {
                Some(discovery.category(&name)).filter(|members| !members.is_empty()).unwrap_or(vec![name])
            };
            Ok(Arguments::Types {
                types: distinct(listed.into_iter().flat_map(expand).collect()),
                names: names.to_vec(),
            })
        }
        pairs if pairs == args.len() => {
            args.iter().map(|arg| pair(arg)).collect::<Result<_>>().map(Arguments::Pairs)
        }
        _ => Err(MIXED_FORMS.into()),
    }
}

pub fn select(k: &Kubectl, arguments: &Arguments, bare_type: BareType) -> Result<Selection> {
    let has_selector = k.flags.is("all")
        || ["selector", "field-selector"].iter().any(|flag| !k.flags.string(flag).trim().is_empty());
    let namespace = if k.flags.is("all-namespaces") { String::new() } else { k.namespace()? };
    let refuse = |problem: &str| Err(problem.into());
    let pairs = match arguments {
        Arguments::Pairs(_) if has_selector => {
            return refuse("selectors and the all flag cannot be used when passing resource/name arguments");
        }
        Arguments::Pairs(pairs) => pairs.clone(),
        Arguments::Types { types, names } => match (types.as_slice(), names.is_empty()) {
            (_, false) if has_selector => {
                return refuse("name cannot be provided when a selector is specified");
            }
            ([], _) if has_selector => {
                return refuse("at least one resource must be specified to use a selector");
            }
            ([], _) => return refuse(NOTHING_GIVEN),
            (types, true) if has_selector || bare_type == BareType::ListsAll => {
                return listings(k, types, &namespace);
            }
            (types, true) => {
                return resources(k, types)
                    .and(refuse("resource(s) were provided, but no name was specified"));
            }
            ([of], false) => names.iter().map(|name| (of.clone(), name.clone())).collect(),
            (_, false) => return refuse("you must specify only one resource"),
        },
    };
    let mut targets = Vec::new();
    for (of, name) in &pairs {
        let resource = k.resource_for(of)?;
        if resource.namespaced && namespace.is_empty() {
            return refuse("a resource cannot be retrieved by name across all namespaces");
        }
        let subresource = k.flags.string("subresource").into();
        targets.push(Ok(Target::One(Info { subresource, ..Info::new(resource, &namespace, name) })));
    }
    Ok(Selection { targets, unread: Vec::new(), single: pairs.len() == 1 })
}

fn listings(k: &Kubectl, types: &[String], namespace: &str) -> Result<Selection> {
    if !k.flags.string("subresource").is_empty() {
        return Err("subresource cannot be used when bulk resources are specified".into());
    }
    let listing = |resource: Rc<Resource>| {
        let namespace = if resource.namespaced { namespace.into() } else { String::new() };
        Ok(Target::List(Listing { resource, namespace }))
    };
    Ok(Selection {
        targets: resources(k, types)?.into_iter().map(listing).collect(),
        unread: Vec::new(),
        single: false,
    })
}

fn resources(k: &Kubectl, types: &[String]) -> Result<Vec<Rc<Resource>>> {
    let mut resources: Vec<Rc<Resource>> = Vec::new();
    for name in types {
        let resource = k.resource_for(name)?;
        if !resources.iter().any(|known| known.gvk() == resource.gvk()) {
            resources.push(resource);
        }
    }
    Ok(resources)
}

fn pair(arg: &str) -> Result<(String, String)> {
    match arg.split_once('/') {
        Some((_, name)) if name.contains('/') => {
            Err("arguments in resource/name form may not have more than one slash".into())
        }
        Some((of, name)) if !of.is_empty() && !name.is_empty() && !of.contains(',') => {
            Ok((of.into(), name.into()))
        }
        _ => Err("arguments in resource/name form must have a single resource and name".into()),
    }
}

/// Drops repeats and keeps the order.
pub fn distinct(mut words: Vec<String>) -> Vec<String> {
    let mut seen = std::collections::BTreeSet::new();
    words.retain(|word| seen.insert(word.clone()));
    words
}
