//! Answers the inspector's questions. Nothing here changes the cluster: requests go to a snapshot.

mod access;
mod audit;
mod bench;
mod cases;
mod columns;
mod definitions;
mod fields;
mod notes;
mod objects;
mod request;
mod say;
mod scratchpad;
#[cfg(test)]
mod tests;
mod upgrade;

use crd_playground_messages::inspect::{Answer, Choices, List, Question};

use self::definitions::Definitions;
use self::say::Window;
use super::workspace::File;
use crate::cluster::Cluster;

/// Where several files define one CRD, the first counts.
pub fn inspect(cluster: &Cluster, files: &[File], question: &Question) -> Answer {
    let definitions = || Definitions::new(cluster, files);
    let text = |result: Result<String, String>| result.map_or_else(Answer::Refusal, Answer::Text);
    Answer::Blocks(match question {
        Question::Choices(choices) => {
            return Answer::Names(match choices {
                Choices::Schemas => definitions().versions().map(|version| version.name()).collect(),
                Choices::Resources => access::resources(cluster).iter().map(access::name_of).collect(),
                Choices::Namespaces => access::namespaces(cluster),
            });
        }
        Question::List { list, search, first } => {
            let mut window = Window::new(search, *first);
            match list {
                List::Objects(which) => objects::list(cluster, *which, &mut window),
                List::Fields { schema, toggled } => {
                    fields::list(&definitions(), schema, toggled, &mut window)
                }
                List::Audit { events, .. } => audit::list(cluster, *events, &mut window),
            }
            return Answer::Listing(window.finish());
        }
        Question::NewCase { file, title, verdict, write } => {
            return text(cases::new_case(cluster, files, file, title, *verdict, *write));
        }
        Question::ExportCases => return text(cases::export(&definitions(), files)),
        Question::Request { id, stage } => request::explain(cluster, files, *id, *stage),
        Question::Cases => cases::matrix(&definitions(), files),
        Question::Object { id } => objects::explain(cluster, id),
        Question::Field { schema, id } => fields::explain(&definitions(), schema, id),
        Question::Evaluate { schema, id, expression, new, old } => {
            let pad = scratchpad::Scratchpad { id, expression, new, old };
            let result = definitions().choose(schema).map(|version| pad.evaluate(cluster, files, &version));
            result.unwrap_or_default()
        }
        Question::Columns { schema } => columns::preview(cluster, files, definitions().choose(schema)),
        Question::Access { resource, namespace, search, user } => {
            access::matrix(cluster, resource, namespace, search, user.as_deref())
        }
        Question::Upgrade => upgrade::explain(cluster, &definitions()),
        Question::AuditEvent { id } => audit::explain(cluster, id),
    })
}
