//! Answers the queries, none of which changes anything.

use crd_playground_core::internal::{check, check_edit, hover, inspect, json, new_object, suggest};
use crd_playground_core::{Playground, run_scenario};
use crd_playground_messages::protocol::{Query, encode};
use crd_playground_messages::scenario::Command;

pub fn answer(playground: &Playground, query: &Query) -> Option<Vec<u8>> {
    let (cluster, names) = (&playground.cluster(), playground.file_names());
    let texts: Vec<String> =
        names.iter().map(|name| playground.read_file(name).unwrap_or_default()).collect();
    let shown = if let Query::Inspect { shown, .. } = query { &shown[..] } else { &[] };
    let mut files = Vec::new();
    for is_shown in [true, false] {
        for (name, text) in names.iter().zip(&texts) {
            if shown.contains(name) == is_shown {
                files.push((name.as_str(), text.as_str()));
            }
        }
    }
    if let Query::Check { edits, .. } | Query::Suggest { edits, .. } | Query::Hover { edits, .. } = query {
        edits.iter().for_each(|(name, text)| files.push((name, text)));
    }
    Some(match query {
        Query::CompleteCommand { terminal, line } => encode(&playground.complete(*terminal, line)),
        Query::Passes { line, expected } => {
            encode(&playground.passes(&Command { expected: expected.clone(), ..Command::new(line) }))
        }
        Query::Play { scenario } => {
            encode(&run_scenario(scenario, playground.now_ms()).ok()?.update(scenario))
        }
        Query::Export => {
            // One object a line, as a list around them could be nested too deeply to be read again.
            let mut lines = String::new();
            for (_, object) in cluster.store().iter() {
                lines += &json::to_string(object);
                lines.push('\n');
            }
            encode(&lines)
        }
        Query::Check { files: shown, edits } => {
            let (mut open, mut reports) = (Vec::new(), Vec::new());
            for name in shown {
                match edits.iter().any(|(edit, _)| edit == name) {
                    true => reports.push(check_edit(cluster, &files, name)?),
                    false => open.push(name.as_str()),
                }
            }
            reports.append(&mut check(cluster, &files, &open));
            encode(&reports)
        }
        Query::Suggest { file, at, .. } => encode(&suggest(cluster, &files, file, *at)?),
        Query::Hover { file, at, .. } => encode(&hover(cluster, &files, file, *at)?),
        Query::Inspect { question, .. } => encode(&inspect(cluster, &files, question)),
        Query::NewObject { file, kind, fullness } => {
            encode(&new_object(cluster, &files, file, kind, *fullness)?)
        }
    })
}
