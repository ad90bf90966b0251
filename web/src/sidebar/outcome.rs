//! What came of Apply all, file by file.

use std::collections::{BTreeMap, BTreeSet};

use messages::project::{ApplyOrder, DefinedObject, FileStatus};

/// The files with a document that kubectl did not apply. `printed` is its standard output, which has a line such as
/// `configmap/a unchanged` for each that it did.
pub fn unapplied<'a>(order: &'a ApplyOrder, printed: &str, statuses: &[FileStatus]) -> BTreeSet<&'a str> {
    // A line has no namespace and no file, so of objects with one name, it goes to the likeliest.
    let doubt = |file: &str| {
        statuses.iter().find(|status| status.name == file).map(|status| (!status.applied, status.errors > 0))
    };
    let mut waiting = BTreeMap::<&str, Vec<&str>>::new();
    for object in &order.objects {
        waiting.entry(&object.name).or_default().push(&object.file);
    }
    for (name, _) in printed.lines().filter_map(|line| line.rsplit_once(' ')) {
        if let Some(files) = waiting.get_mut(name)
            && let Some(likeliest) = (0..files.len()).min_by_key(|&index| doubt(files[index]))
        {
            files.remove(likeliest);
        }
    }
    let mut failed = BTreeSet::new();
    failed.extend(waiting.into_values().flatten().chain(order.unreadable.iter().map(String::as_str)));
    failed
}

/// For each object that several files define, the first two of them.
pub fn duplicates(objects: &[DefinedObject]) -> Vec<[&DefinedObject; 2]> {
    let mut pairs: Vec<[&DefinedObject; 2]> = Vec::new();
    let mut firsts = BTreeMap::new();
    // One without a name is refused.
    for object in objects.iter().filter(|object| !object.name.ends_with('/')) {
        let first = firsts.entry((&object.name, &object.namespace)).or_insert(Some(object));
        pairs.extend(first.take_if(|first| first.file != object.file).map(|first| [first, object]));
    }
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;

    fn objects(all: &[(&str, &str, &str)]) -> Vec<DefinedObject> {
        let object = |&(file, namespace, name): &(&str, &str, &str)| DefinedObject {
            file: file.into(),
            name: name.into(),
            namespace: namespace.into(),
        };
        all.iter().map(object).collect()
    }

    #[test]
    fn a_file_is_applied_if_kubectl_printed_all_its_objects() {
        let objects = objects(&[
            ("refused", "a", "pod/one"),
            ("overwritten", "a", "pod/one"),
            ("last", "a", "pod/one"),
            ("half", "a", "pod/two"),
            ("half", "a", "pod/three"),
            ("mutated", "", "role/with space"),
        ]);
        let order = ApplyOrder { objects, unreadable: vec!["broken".into()], ..ApplyOrder::default() };
        let status = |name: &str, errors, applied| FileStatus {
            name: name.into(),
            errors,
            applied,
            ..FileStatus::default()
        };
        let statuses = [
            status("refused", 1, false),
            status("overwritten", 0, false),
            status("last", 0, true),
            status("mutated", 1, false),
        ];
        let printed = "pod/one created\npod/one configured\npod/two unchanged\nrole/with space configured\n";
        assert_eq!(Vec::from_iter(unapplied(&order, printed, &statuses)), ["broken", "half", "refused"]);
    }

    #[test]
    fn two_files_define_one_object_only_in_one_namespace() {
        let objects = objects(&[
            ("1", "a", "pod/x"),
            ("1", "a", "pod/x"),
            ("2", "b", "pod/x"),
            ("3", "a", "pod/x"),
            ("4", "a", "pod/x"),
            ("5", "a", "pod/"),
            ("6", "a", "pod/"),
        ]);
        let files = duplicates(&objects).into_iter().map(|pair| pair.map(|object| object.file.as_str()));
        assert_eq!(Vec::from_iter(files), [["1", "3"]]);
    }
}
