//! In another language, the page gets the same marks, edits and findings, and none of our English.

use std::fs;

use api::{Detail, Stage};
use crd_playground_insight::{self as insight, Project};
use messages::editor::{Edit, Position};
use messages::inspect::{Answer, Block, Question};
use shell::{Options, Shell};

const CRD: &str = "\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: pools.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Pool, plural: pools}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            required: [size]
            x-kubernetes-validations:
            - rule: self.size >= oldSelf.size
            properties:
              size: {type: integer, maximum: 10, maxLength: 3}
              zone: {type: string, enum: [north, south], default: north}
              api_key: {type: string, format: emial}
              tags: {type: array, minItems: 1, items: {type: string}}
          status: {type: object, properties: {phase: {type: string}}}
";
const POOL: &str = "apiVersion: example.com/v1\nkind: Pool\nmetadata: {name: a}\nspec: {size: 8}\n";
const FAULTY: &str = "\
# should pass
apiVersion: example.com/v1
kind: Pool
metadata: {name: b}
spec: {size: 11, zone: nroth, tags: [], api_key: yes}
---
# should fial:
apiVersion: example.com/v1
kind: Pool
metadata: {name: c}
spec: {sise: 1}
---
apiVersion: example.com/v1
kind: Poll
---
a: 'b
";

/// What the page is given.
#[derive(Default)]
struct Shown {
    sentences: Vec<String>,
    edits: Vec<Vec<Edit>>,
}

impl Shown {
    fn read(shell: &Shell) -> Self {
        let edited = CRD.replace("maximum: 10", "maximum: 5").replace("default: north", "default: south");
        let files = [("crd.yaml", edited.as_str()), ("faulty.yaml", FAULTY)];
        let mut shown = Self::default();
        shown.add_editors(shell, &files);
        shown.add_authoring(files[0]);
        shown.add_inspector(shell, &files);
        shown
    }

    fn add_editors(&mut self, shell: &Shell, files: &[(&str, &str)]) {
        for report in insight::check(&shell.cluster(), files, &["crd.yaml", "faulty.yaml"]) {
            self.sentences.extend(report.ghosts.into_iter().map(|ghost| ghost.label));
            for mark in report.marks {
                self.sentences.extend([mark.label, mark.message]);
                for fix in mark.fixes {
                    self.sentences.push(fix.title);
                    self.edits.push(fix.edits);
                }
            }
        }
        let mut project = Project::new(&shell.cluster(), files);
        let on_scope = Position { line: 6, column: 3 };
        self.sentences.push(insight::hover(&mut project, "crd.yaml", on_scope).unwrap().text);
    }

    fn add_authoring(&mut self, file: (&str, &str)) {
        for result in insight::review::review_by_check(file) {
            self.sentences.extend([result.title, result.reason]);
            self.sentences.extend(result.advice.into_iter().map(|advice| advice.message));
            self.edits.extend(result.fix_all.map(|fix| fix.edits));
        }
        self.sentences.extend(insight::markers::markers(&[file]).into_iter().map(|group| group.heading));
    }

    fn add_inspector(&mut self, shell: &Shell, files: &[(&str, &str)]) {
        let cluster = shell.cluster();
        let mut questions = vec![
            Question::Cases,
            Question::Upgrade,
            Question::Object { id: "/registry/gone".into() },
            Question::Access {
                resource: String::new(),
                namespace: String::new(),
                search: "system:authenticated".into(),
                user: Some("ada".into()),
            },
        ];
        for trace in
            cluster.traces_after(0).filter(|trace| trace.client == "kubectl" && trace.method != "GET")
        {
            for stage in [None, Some(Stage::Authorize), Some(Stage::Decode), Some(Stage::Validate)] {
                questions.push(Question::Request { id: trace.id, stage });
            }
        }
        for question in &questions {
            let Answer::Blocks(blocks) = insight::inspect(&cluster, files, question) else {
                panic!("{question:?} is answered with blocks")
            };
            assert!(!blocks.is_empty(), "{question:?}");
            self.add_blocks(blocks);
        }
    }

    fn add_blocks(&mut self, blocks: Vec<Block>) {
        for block in blocks {
            match block {
                Block::Heading(text) | Block::Text(text) => self.sentences.push(text),
                Block::Finding(finding) => {
                    self.sentences.push(finding.text);
                    self.add_blocks(finding.more);
                }
                Block::Fold(title, inside) => {
                    self.sentences.push(title);
                    self.add_blocks(inside);
                }
                Block::Table(table) => {
                    for cell in table.rows.into_iter().flatten() {
                        self.add_blocks(cell.why);
                    }
                }
                Block::Code(_) | Block::Diff(_) | Block::Tree(_) => {}
            }
        }
    }
}

fn catalogue(language: &str) -> String {
    let folder = format!("{}/../static/languages/{language}", env!("CARGO_MANIFEST_DIR"));
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| path.extension().is_some_and(|extension| extension == "ftl"));
    paths.map(|path| fs::read_to_string(path).unwrap()).collect()
}

#[test]
fn a_translation_changes_every_sentence_and_no_edit() {
    let mut shell = Shell::new(Options::default());
    shell.with_cluster(|cluster| cluster.set_detail(Detail::Snapshots));
    for text in [CRD, POOL, &POOL.replace('8', "7"), &POOL.replace('8', "11")] {
        shell.write_file("next.yaml", text);
        shell.run("kubectl apply -f next.yaml");
    }
    let english = Shown::read(&shell);
    assert!(english.sentences.len() > 200 && english.edits.len() > 5);

    for language in ["ja", "zh", "fr"] {
        words::translate(language, &catalogue(language));
        let translated = Shown::read(&shell);
        assert_eq!(translated.edits, english.edits, "{language}");
        assert_eq!(translated.sentences.len(), english.sentences.len(), "{language}");
        for (sentence, original) in translated.sentences.iter().zip(&english.sentences) {
            // A failed rule is shown as its path and Kubernetes' message, which is never translated.
            let is_quotation = original.starts_with("`spec`: failed rule: ");
            assert!(is_quotation || sentence != original, "{language} has {sentence:?}");
        }
    }
}
