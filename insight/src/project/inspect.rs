//! The inspector's questions about the project, in which a CRD may be broken for the moment.

use cluster::Cluster;
use messages::inspect::{Answer, Block, Finding, Question, Tone};
use words::say;

use super::Project;
use crate::manifest;
use crate::source::Source;

impl Project {
    /// The CRDs in the files `shown` count first. A verdict on a text that has since changed says so.
    ///
    /// The project's own copy of `cluster` lacks the traces of requests that changed nothing.
    pub fn inspect_on(&self, cluster: &Cluster, shown: &[String], question: &Question) -> Answer {
        let mut answer = crate::inspect(cluster, &self.readable_files(shown), question);
        if let Answer::Blocks(blocks) = &mut answer
            && matches!(
                question,
                Question::Upgrade
                    | Question::Cases
                    | Question::CasesOnReleases { .. }
                    | Question::Columns { .. }
            )
        {
            let broken = self.files.values().filter(|file| file.readable().text != file.text);
            blocks.splice(..0, broken.map(|file| outdated(&file.name, &file.text)));
        }
        answer
    }
}

fn outdated(file: &str, text: &str) -> Block {
    let source = Source::new(file, text);
    let (_, errors) = manifest::read(&source);
    let links = Vec::from_iter(errors.first().map(|error| source.location(error.offset)));
    Block::Finding(Finding {
        tone: Tone::Bad,
        text: say!("inspector-outdated", file),
        links,
        ..Finding::default()
    })
}
