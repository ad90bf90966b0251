//! Finds the field that a link names.

use messages::editor::Location;

use crate::schema_tree::{Version, definitions_in};
use crate::source::File;

/// The first place of a field such as `spec.ports.name` in the CRDs of the files. As in `kubectl explain`,
/// the items of a list need no step. A kind, a version, or both in this order may come first.
pub fn find_field(files: &[File], wanted: &str) -> Option<Location> {
    let wanted = steps(wanted);
    for file in files.iter().filter(|(_, text)| text.contains("CustomResourceDefinition")) {
        for version in definitions_in(&[*file]).iter().flat_map(Version::all_of) {
            if let Some(line) = line_in(version, &wanted) {
                return Some(Location { file: file.0.into(), line });
            }
        }
    }
    None
}

fn line_in(version: Version, mut wanted: &[&str]) -> Option<u32> {
    let root = version.schema()?;
    for qualifier in [version.kind(), version.name()] {
        if let [first, rest @ ..] = wanted
            && first.eq_ignore_ascii_case(qualifier)
            && root.keyword("properties").get(first).is_none()
        {
            wanted = rest;
        }
    }
    let fields = root.descendants(&|field| wanted.starts_with(&steps(&field.path)));
    fields.iter().find(|field| steps(&field.path) == wanted).map(|field| field.schema.lines().0)
}

fn steps(path: &str) -> Vec<&str> {
    let names = path.split('.').filter_map(|step| step.split('[').next());
    names.filter(|name| !matches!(*name, "" | "*")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const CRD: &str = "apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  names: {kind: Pet}
  versions:
    - name: v1
      schema:
        openAPIV3Schema:
          properties:
            toys:
              type: array
              items:
                properties:
                  name: {type: string}
    - name: v2
      schema: {openAPIV3Schema: {properties: {toys: {type: string}}}}
";

    #[test]
    fn a_field_is_found_however_its_path_is_written() {
        let line = |path| find_field(&[("a.yaml", "a: b"), ("crd.yaml", CRD)], path).map(|place| place.line);
        for path in ["toys.name", ".toys[].name", "toys[0].name", "pet.toys[*].name", "Pet.v1.toys.name"] {
            assert_eq!(line(path), Some(14), "{path}");
        }
        assert_eq!([line("toys"), line("v2.toys")], [Some(10), Some(16)]);
        assert_eq!([line("name"), line("Dog.toys"), line("v2.toys.name")], [None; 3]);
    }
}
