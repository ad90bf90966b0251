//! Which of the files that come in together get a tab, and which two are in view.
//!
//! The engine has not seen them yet, so this reads lines, not YAML.

use std::collections::BTreeMap;

use super::{File, Files, Side, is_manifest};

/// When more files than this come in together, only the best for each editor gets a tab.
const MOST_NEW_TABS: usize = 8;

/// The first is the best to show.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Content {
    /// An object of the CRD in the file with this index.
    Sample(usize),
    Object,
    Text,
    /// Some other tool's YAML, which an editor would mark as a manifest that lacks everything.
    NoObject,
}

/// Puts the incoming files among the others.
pub fn arrange(files: &mut Files, incoming: &[File]) {
    let mut defined = BTreeMap::new();
    for (index, file) in incoming.iter().enumerate().filter(|(_, file)| file.side == Side::Left) {
        for kind in file.text.lines().filter_map(kind_in) {
            defined.entry(kind).or_insert(index);
        }
    }
    let mut contents: Vec<(&File, Content)> =
        incoming.iter().map(|file| (file, content(file, &defined))).collect();
    for file in incoming {
        files.put_anew(File { open: false, ..file.clone() });
    }
    if contents.iter().any(|(_, content)| *content <= Content::Object) {
        contents.retain(|(_, content)| *content != Content::NoObject);
    }
    if incoming.len() <= MOST_NEW_TABS {
        for (file, _) in &contents {
            files.show(&file.name);
        }
    }
    for side in Side::BOTH {
        let on_side = contents.iter().filter(|(file, _)| file.side == side);
        if let Some((best, _)) = on_side.min_by_key(|(_, content)| content) {
            files.show(&best.name);
        }
    }
}

fn content(file: &File, defined: &BTreeMap<&str, usize>) -> Content {
    if !is_manifest(&file.name) {
        return Content::Text;
    }
    let text = file.text.trim_start_matches('\u{feff}');
    let is_json = text.trim_start().starts_with('{');
    let mut outermost = text.lines().filter(|line| is_json || !line.starts_with([' ', '\t']));
    let kind = outermost.clone().find_map(kind_in);
    match kind.and_then(|kind| defined.get(kind)) {
        Some(&index) => Content::Sample(index),
        None if kind.is_some() || outermost.any(|line| line.contains("apiVersion")) => Content::Object,
        None => Content::NoObject,
    }
}

/// The value of the line's first `kind`, in block style, flow style or JSON.
fn kind_in(line: &str) -> Option<&str> {
    let is_around = |c: char| c.is_whitespace() || "\"'".contains(c);
    let mut entries =
        line.split('#').next()?.split(['{', ',', '}']).filter_map(|entry| entry.split_once(':'));
    let (_, kind) = entries.find(|(key, _)| key.trim_matches(is_around) == "kind")?;
    Some(kind.trim_matches(is_around))
}

#[cfg(test)]
mod tests {
    use super::*;

    const LINTER: (&str, &str) = (".golangci.yml", "linters:\n  kind: Pet\n");
    const CRD: (&str, &str) =
        ("crd.yaml", "kind: CustomResourceDefinition\nspec:\n  names: {plural: pets, kind: Pet}\n");
    const ROLE: (&str, &str) = ("role.yaml", "{apiVersion: v1, kind: Role}");

    fn shown_on_the_right(incoming: &[(&str, &str)]) -> Option<String> {
        let mut files = Files::default();
        arrange(&mut files, &Vec::from_iter(incoming.iter().map(|(name, text)| File::new(name, text))));
        assert_eq!(files.iter().count(), incoming.len());
        files.shown(Side::Right).map(|file| file.name.clone())
    }

    #[test]
    fn a_sample_is_in_view_before_other_objects_and_other_yaml_only_alone() {
        for sample in [("a.yaml", "# A pet\r\nkind: Pet\r\n"), ("a.json", "{\n  \"kind\": \"Pet\",\n}")] {
            assert_eq!(shown_on_the_right(&[LINTER, CRD, ROLE, sample]).unwrap(), sample.0);
        }
        assert_eq!(shown_on_the_right(&[LINTER, ("README.md", ""), ROLE]).unwrap(), ROLE.0);
        assert_eq!(shown_on_the_right(&[LINTER, CRD]), None);
        assert_eq!(shown_on_the_right(&[LINTER]).unwrap(), LINTER.0);
    }
}
