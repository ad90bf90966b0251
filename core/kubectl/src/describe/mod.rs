//! `kubectl describe`. What it says of each kind is in `descriptions.tmpl`.

mod functions;

use super::error::Result;
use super::get::{SEE_API_RESOURCES, say_nothing_found};
use super::printers::escape_terminal;
use super::selection::{BareType, Info, Load, ONE_TYPE, Selection};
use super::verb::{Run, Verb};
use super::{Kubectl, flags};
use text::columns::Columns;
use text::jsonpath::MissingKeys;
use text::template::{Extensions, Template};

pub const VERB: Verb = Verb {
    name: "describe",
    summary: "Show objects in detail, with their events",
    usage: "TYPE [NAME_PREFIX | -l SELECTOR] [flags]\nTYPE/NAME… [flags]\n-f FILE [flags]",
    flags: &[
        "show-events bool=true End with the object's events",
        flags::FILES,
        flags::SELECTOR,
        flags::ALL_NAMESPACES,
        flags::CHUNK_SIZE,
    ],
    run: Run::Now(run),
    ..Verb::LEAF
};

/// Stands for a missing value until its line is dropped. Unicode keeps it for such private use.
const ABSENT: &str = "\u{fdd0}";

fn run(k: &Kubectl) -> Result<()> {
    if k.flags.args.is_empty() && k.flags.list("filename").is_empty() {
        bail!("You must specify the type of resource to describe. {SEE_API_RESOURCES}");
    }
    let template = descriptions()?;
    let (infos, found) = Selection::named(k, BareType::ListsAll)?.infos(k, Load::Always);
    match (&found, &k.flags.args[..]) {
        (Err(error), [of, prefix]) if error.is_not_found() && !of.contains('/') => {
            if of.contains(',') {
                bail!("{ONE_TYPE}");
            }
            let mut found = found;
            for info in
                &Selection::new(k, std::slice::from_ref(of), BareType::ListsAll)?.all(k, Load::Always)?
            {
                if info.name.starts_with(prefix) {
                    k.out(&(describe(k, &template, info)? + "\n"));
                    found = Ok(());
                }
            }
            return found;
        }
        (Ok(()), _) if infos.is_empty() => say_nothing_found(k, k.scope()),
        _ => {}
    }
    let mut texts = Vec::new();
    for info in &infos {
        texts.push(describe(k, &template, info)?);
    }
    k.out(&texts.join("\n\n"));
    found
}

/// A line that holds only control actions takes no room in the output.
fn descriptions() -> Result<Template> {
    let is_control = |line: &str| {
        let keywords =
            ["{{/*", "{{define ", "{{template ", "{{if ", "{{else", "{{with ", "{{range ", "{{end}}"];
        line.is_empty() || keywords.iter().any(|keyword| line.starts_with(keyword))
    };
    let mut source = String::new();
    for line in include_str!("descriptions.tmpl").lines() {
        source.extend([line, if is_control(line) { "" } else { "\n" }]);
    }
    Ok(Template::parse(&source, functions::NAMES)?)
}

fn describe(k: &Kubectl, template: &Template, info: &Info) -> Result<String> {
    if info.name.is_empty() {
        bail!("name is required");
    }
    let call = |name: &str, args: &[&_]| functions::call(k, info, name, args);
    let extensions = Extensions { call: &call, absent: ABSENT };
    let mut text = String::new();
    template.render(&info.object, MissingKeys::Allow, &extensions, &mut text)?;
    let kept: String = text.split_inclusive('\n').filter(|line| !line.contains(ABSENT)).collect();
    Ok(Columns::description().align(&escape_terminal(&kept)))
}
