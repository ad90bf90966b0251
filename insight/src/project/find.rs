//! Finds files and the fields of CRDs by name.

use messages::project::Match;

use super::Project;

const MOST_MATCHES: usize = 50;

/// How well something is named by a search. The best comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    WholePath,
    WholeName,
    StartOfName,
    PartOfName,
    Elsewhere,
}

/// Words in lower case. The last one is what is looked for, and the others narrow it down.
struct Search(Vec<String>);

impl Search {
    /// `context` is where the thing is: the kind and version of a field.
    fn rank(&self, name: &str, path: &str, context: &str) -> Option<Rank> {
        let name = name.to_lowercase();
        let path = without_brackets(&path.to_lowercase());
        let context = context.to_lowercase();
        let (last, others) = self.0.split_last()?;
        if !others.iter().all(|word| path.contains(word) || context.contains(word)) {
            return None;
        }
        if path == *last {
            Some(Rank::WholePath)
        } else if name == *last || path.ends_with(&format!(".{last}")) {
            Some(Rank::WholeName)
        } else if name.starts_with(last) {
            Some(Rank::StartOfName)
        } else if name.contains(last) {
            Some(Rank::PartOfName)
        } else {
            path.contains(last).then_some(Rank::Elsewhere)
        }
    }
}

/// `spec.ports[0].name`, as an error has it, finds `spec.ports[].name`.
fn without_brackets(path: &str) -> String {
    let mut parts = path.split('[');
    let mut plain = String::from(parts.next().unwrap_or_default());
    for part in parts {
        plain += part.split_once(']').map_or("", |(_, after)| after);
    }
    plain
}

impl Project {
    /// The best matches among these files and their fields.
    pub fn find(&self, names: &[String], text: &str) -> Vec<Match> {
        let search =
            Search(text.split_whitespace().map(|word| without_brackets(&word.to_lowercase())).collect());
        if search.0.is_empty() {
            return Vec::new();
        }
        let mut found = Vec::new();
        for file in names.iter().filter_map(|name| self.files.get(name)) {
            let (folder, title) = file.name.rsplit_once('/').unwrap_or(("", &file.name));
            let is_hidden = !self.is_shown(&file.name);
            let mut add = |order, title: &str, detail, line| {
                found.push((order, Match { title: title.into(), detail, file: file.name.clone(), line }));
            };
            if let Some(rank) = search.rank(title, &file.name, "") {
                add((rank, false, 0), title, folder.into(), None);
            }
            if file.readable().definitions().is_empty() {
                continue;
            }
            for outline in self.outlines(&file.name) {
                let context = format!("{} {}", outline.kind, outline.version);
                for field in &outline.fields {
                    if let Some(rank) = search.rank(&field.name, &field.path, &context) {
                        let detail = format!("{context} · {}", field.path);
                        add((rank, is_hidden, field.depth + 1), &field.name, detail, Some(field.first_line));
                    }
                }
            }
        }
        found.sort_by_key(|(order, _)| *order);
        found.into_iter().take(MOST_MATCHES).map(|(_, found)| found).collect()
    }
}
