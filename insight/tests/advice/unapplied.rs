//! Marks follow a CRD as it is written, and Apply meets the one in the cluster. A note says when that matters.

use super::*;
use crate::generate::Generator;

#[test]
fn the_note_stands_just_where_applying_the_crd_changes_an_objects_verdict() {
    let mut seen = std::collections::BTreeSet::new();
    for seed in seeds(12) {
        let mut generator = Generator::new(seed);
        let definitions = [generator.definition(), generator.definition()];
        let [applied, written] = [0, 1].map(|index| cluster_with(&definitions[index]).unwrap());
        let definition = text::yaml::to_string(&definitions[1]).unwrap();
        for index in 0..8 {
            let object = generator.object(&definitions[index % 2]["spec"]["versions"][0], "a");
            let text = text::yaml::to_string(&object).unwrap();
            let files = [("crd.yaml", definition.as_str()), ("a.yaml", &text)];
            let marks =
                crd_playground_insight::check(&applied, &files, &["crd.yaml", "a.yaml"]).remove(1).marks;
            let note = marks.iter().find(|mark| mark.label == "the applied CRD differs");
            let says_accepted = note.map(|note| note.message.contains("the cluster accepts"));

            let [now, later] = [&applied, &written].map(|cluster| create(cluster, &object).is_ok());
            assert_eq!(says_accepted, (now != later).then_some(now), "seed {seed}\n{text}");
            seen.insert(says_accepted);
        }
    }
    assert_eq!(seen.len(), 3);
}
