//! What failing rules and keywords mention, which is where a search for a valid value looks.

use std::collections::BTreeSet;

use schema::Schema;

#[derive(Clone, Default)]
pub struct Clues {
    /// The names of fields, as rules or as objects spell them, among other words.
    words: BTreeSet<String>,
    pub strings: Vec<String>,
    /// The arguments of `matches`.
    pub patterns: Vec<String>,
    pub numbers: Vec<f64>,
}

impl Clues {
    pub fn mentions(&self, field: &str) -> bool {
        self.words.contains(field) || cel::escape(field).is_some_and(|name| self.words.contains(&*name))
    }

    /// Takes the names of a path such as `spec.ports[0].name`.
    pub fn add_path(&mut self, path: &str) {
        self.words.extend(path.split(['.', '[', ']']).map(String::from));
    }

    /// Takes what the alternatives of a node name.
    pub fn add_junctors(&mut self, node: &Schema) {
        for branch in node.junctors() {
            branch.walk(&mut |inner| {
                self.words.extend(inner.required.iter().cloned());
                self.words.extend(inner.properties.iter().map(|(name, _)| name.clone()));
                self.strings
                    .extend(inner.enumeration.iter().filter_map(|choice| choice.as_str().map(String::from)));
                self.strings.extend(inner.known_format.map(|format| format.example().into()));
                self.patterns.extend(inner.pattern.iter().map(|pattern| pattern.source.clone()));
                self.numbers.extend(inner.minimum.iter().chain(&inner.maximum));
                self.add_junctors(inner);
            });
        }
    }

    /// Takes the words and literals of an expression. A wrong guess only costs the search a try.
    pub fn add_expression(&mut self, expression: &str) {
        let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let mut rest = expression;
        let mut function = "";
        while let Some(start) = rest.find(|c| is_word(c) || c == '"' || c == '\'') {
            let is_raw = expression[..expression.len() - rest.len() + start].ends_with('r');
            rest = &rest[start..];
            if rest.starts_with(['"', '\'']) {
                let text;
                (text, rest) = literal(rest, is_raw);
                if function == "matches" { self.patterns.push(text) } else { self.strings.push(text) }
            } else if rest.starts_with(|c: char| c.is_ascii_digit()) {
                let digits;
                (digits, rest) = rest.split_at(rest.find(|c| !is_word(c) && c != '.').unwrap_or(rest.len()));
                self.numbers.extend(digits.parse::<f64>());
            } else {
                let word;
                (word, rest) = rest.split_at(rest.find(|c| !is_word(c)).unwrap_or(rest.len()));
                if word != "r" {
                    function = word;
                }
                self.words.insert(word.into());
            }
        }
    }
}

/// The string that `source` begins with, and what follows it.
fn literal(source: &str, is_raw: bool) -> (String, &str) {
    let is_triple = source.starts_with("\"\"\"") || source.starts_with("'''");
    let (quote, mut rest) = source.split_at(if is_triple { 3 } else { 1 });
    let mut text = String::new();
    while !rest.starts_with(quote) {
        let mut chars = rest.chars();
        match chars.next() {
            Some('\\') if !is_raw => text.extend(chars.next()),
            Some(c) => text.push(c),
            None => return (text, rest),
        }
        rest = chars.as_str();
    }
    (text, &rest[quote.len()..])
}
