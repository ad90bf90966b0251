//! Answers the inspector's questions. Nothing here changes the cluster: requests go to a snapshot.

mod access;
mod audit;
mod bench;
mod blocks;
mod cases;
mod columns;
mod definitions;
mod deletion;
mod family;
mod fields;
mod findings;
mod objects;
mod request;
pub(crate) mod rule;
mod scratchpad;
#[cfg(test)]
mod tests;
mod upgrade;
mod window;

use messages::inspect::{Answer, Choices, List, Question};

pub(crate) use self::cases::has_cases;
use self::definitions::Definitions;
use self::window::Window;
use super::source::File;
use cluster::Cluster;

/// Where several files define one CRD, the first counts.
pub fn inspect(cluster: &Cluster, files: &[File], question: &Question) -> Answer {
    let definitions = &Definitions::new(cluster, files);
    let mut blocks = Vec::new();
    let out = &mut blocks;
    match question {
        Question::Choices(choices) => {
            return Answer::Names(match choices {
                Choices::Schemas => definitions.versions().iter().map(|version| version.name()).collect(),
                Choices::Resources => access::resources(cluster).iter().map(access::name_of).collect(),
                Choices::Namespaces => access::namespaces(cluster),
                Choices::Users => access::users(cluster),
            });
        }
        Question::List { list, search, first } => {
            let mut window = Window::new(search, *first);
            match list {
                List::Objects(which) => objects::list(cluster, *which, &mut window),
                List::Fields { schema, toggled } => fields::list(definitions, schema, toggled, &mut window),
                List::Audit { events, .. } => audit::list(cluster, *events, &mut window),
            }
            return Answer::Listing(window.listing);
        }
        Question::NewCase { file, title, verdict, write } => {
            return Answer::Text(cases::new_case(definitions, file, title, *verdict, *write));
        }
        Question::ExportCases => return Answer::Text(cases::export(definitions)),
        Question::Request { id, stage } => request::explain(out, definitions, *id, *stage),
        Question::Cases => cases::matrix(out, definitions),
        Question::CasesOnReleases { oldest } => cases::matrix_on_releases(out, definitions, *oldest),
        Question::Object { id } => objects::explain(out, cluster, id),
        Question::Field { schema, id } => fields::explain(out, definitions, schema, id),
        Question::Evaluate { schema, id, expression, new, old } => {
            scratchpad::evaluate(out, definitions, schema, id, expression, [new, old]);
        }
        Question::Columns { schema } => columns::preview(out, definitions, schema),
        Question::Access { resource, namespace, search, user } => {
            access::matrix(out, cluster, resource, namespace, search, user.as_deref());
        }
        Question::Upgrade => upgrade::explain(out, definitions),
        Question::AuditEvent { id } => audit::explain(out, cluster, id),
    }
    Answer::Blocks(blocks)
}
