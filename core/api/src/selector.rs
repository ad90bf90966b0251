//! Label and field selectors.
//!
//! Mirrors `Parse` of `apimachinery/pkg/labels`, and `ParseSelector` of `apimachinery/pkg/fields`.

use release::Release;
use serde_json::Value;

use super::{FieldError, Path, meta, names};
use std::collections::BTreeSet;
use text::go;
use text::json::ValueExt;

/// The empty selector matches everything.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LabelSelector(Vec<Requirement>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Requirement {
    key: String,
    operator: Operator,
    values: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Operator {
    Equals,
    In,
    NotIn,
    Exists,
    DoesNotExist,
    GreaterThan,
    LessThan,
}

impl LabelSelector {
    /// Reads the text form: `tier in (a, b), !legacy`.
    pub fn parse(text: &str, release: Release) -> Result<Self, String> {
        let mut parser = Parser { rest: text, release };
        let mut requirements = Vec::new();
        while !parser.peek().is_empty() {
            let token = parser.peek();
            if !is_identifier(token) && token != "!" {
                return Err(format!("found '{token}', expected: !, identifier, or 'end of string'"));
            }
            requirements
                .push(parser.requirement().map_err(|why| format!("unable to parse requirement: {why}"))?);
            match (parser.next(), parser.peek()) {
                ("", _) => {}
                (",", next) if is_identifier(next) || next == "!" => {}
                (",", next) => return Err(format!("found '{next}', expected: identifier after ','")),
                (other, _) => return Err(format!("found '{other}', expected: ',' or 'end of string'")),
            }
        }
        Ok(Self(requirements))
    }

    /// Reads the object form, with `matchLabels` and `matchExpressions`.
    pub fn from_json(selector: &Value) -> Self {
        let exact = selector["matchLabels"].entries().map(|(key, value)| Requirement {
            key: key.clone(),
            operator: Operator::Equals,
            values: vec![value.text().into()],
        });
        let expressions = selector["matchExpressions"].items().iter().map(|expression| Requirement {
            key: expression["key"].text().into(),
            operator: match expression["operator"].text() {
                "NotIn" => Operator::NotIn,
                "Exists" => Operator::Exists,
                "DoesNotExist" => Operator::DoesNotExist,
                _ => Operator::In,
            },
            values: expression["values"].texts().map(String::from).collect(),
        });
        Self(exact.chain(expressions).collect())
    }

    pub fn matches(&self, labels: &Value) -> bool {
        self.0.iter().all(|requirement| requirement.matches(labels[&requirement.key].as_str()))
    }
}

/// The text form, sorted by key.
impl std::fmt::Display for LabelSelector {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let spell = |Requirement { key, operator, values }: &Requirement| {
            let mut values = values.clone();
            values.sort_unstable();
            let values = values.join(",");
            let text = match operator {
                Operator::Equals => format!("{key}={values}"),
                Operator::In => format!("{key} in ({values})"),
                Operator::NotIn => format!("{key} notin ({values})"),
                Operator::Exists => key.clone(),
                Operator::DoesNotExist => format!("!{key}"),
                Operator::GreaterThan => format!("{key}>{values}"),
                Operator::LessThan => format!("{key}<{values}"),
            };
            (key.clone(), text)
        };
        let sorted: BTreeSet<_> = self.0.iter().map(spell).collect();
        f.write_str(&sorted.iter().map(|(_, text)| text.as_str()).collect::<Vec<_>>().join(","))
    }
}

impl Requirement {
    fn matches(&self, label: Option<&str>) -> bool {
        let listed = || label.is_some_and(|label| self.values.iter().any(|value| value == label));
        let numbers = || Some((label?.parse::<i64>().ok()?, self.values.first()?.parse::<i64>().ok()?));
        match self.operator {
            Operator::Equals | Operator::In => listed(),
            Operator::NotIn => !listed(),
            Operator::Exists => label.is_some(),
            Operator::DoesNotExist => label.is_none(),
            Operator::GreaterThan => numbers().is_some_and(|(label, bound)| label > bound),
            Operator::LessThan => numbers().is_some_and(|(label, bound)| label < bound),
        }
    }

    fn checked(self, release: Release) -> Result<Self, String> {
        let mut errors = Vec::new();
        let mut complain = |path: Path, value: &str, problems: Vec<String>| {
            if !problems.is_empty() {
                errors.push(FieldError::invalid(path, value, &problems.join("; ")).to_string());
            }
        };
        for (index, value) in self.values.iter().enumerate() {
            let path = Path::new("values").index(index);
            if matches!(self.operator, Operator::GreaterThan | Operator::LessThan)
                && value.parse::<i64>().is_err()
            {
                complain(
                    path.clone(),
                    value,
                    vec!["for 'Gt', 'Lt' operators, the value must be an integer".into()],
                );
            }
            complain(path.key(&self.key), value, names::label_value(value, release));
        }
        if errors.is_empty() { Ok(self) } else { Err(go::aggregate(&errors)) }
    }
}

struct Parser<'a> {
    rest: &'a str,
    release: Release,
}

const SYMBOLS: [char; 7] = ['=', '!', '(', ')', ',', '>', '<'];
const SPACES: [char; 4] = [' ', '\t', '\r', '\n'];

fn is_identifier(token: &str) -> bool {
    !token.is_empty() && !token.starts_with(SYMBOLS)
}

impl<'a> Parser<'a> {
    fn requirement(&mut self) -> Result<Requirement, String> {
        let negated = self.peek() == "!" && !self.next().is_empty();
        let key = self.next();
        if !is_identifier(key) {
            return Err(format!("found '{key}', expected: identifier"));
        }
        let problems = names::qualified_name(key, self.release);
        if !problems.is_empty() {
            return Err(FieldError::invalid(Path::ROOT, key, &problems.join("; ")).to_string());
        }
        let (operator, values) = match self.peek() {
            _ if negated => (Operator::DoesNotExist, Vec::new()),
            "" | "," => (Operator::Exists, Vec::new()),
            _ => match self.next() {
                "in" => (Operator::In, self.set()?),
                "notin" => (Operator::NotIn, self.set()?),
                "=" | "==" => (Operator::Equals, self.single()?),
                "!=" => (Operator::NotIn, self.single()?),
                ">" => (Operator::GreaterThan, self.single()?),
                "<" => (Operator::LessThan, self.single()?),
                other => return Err(format!("found '{other}', expected: in, notin, =, ==, !=, gt, lt")),
            },
        };
        Requirement { key: key.into(), operator, values }.checked(self.release)
    }

    fn single(&mut self) -> Result<Vec<String>, String> {
        match self.peek() {
            "" | "," => Ok(vec![String::new()]),
            token if is_identifier(token) => Ok(vec![self.next().into()]),
            token => Err(format!("found '{token}', expected: identifier")),
        }
    }

    fn set(&mut self) -> Result<Vec<String>, String> {
        match (self.next(), self.peek()) {
            ("(", first) if is_identifier(first) || first == "," || first == ")" => {}
            ("(", first) => return Err(format!("found '{first}', expected: ',', ')' or identifier")),
            (other, _) => return Err(format!("found '{other}' expected: '('")),
        }
        let mut values = BTreeSet::default();
        loop {
            let value = if is_identifier(self.peek()) { self.next() } else { "" };
            values.insert(value);
            match self.next() {
                "," => {}
                ")" => return Ok(values.iter().copied().map(String::from).collect()),
                other if value.is_empty() => {
                    return Err(format!("found '{other}', expected: ',', or identifier"));
                }
                other => return Err(format!("found '{other}', expected: ',' or ')'")),
            }
        }
    }

    /// The next token, or `""` at the end.
    fn peek(&self) -> &'a str {
        let rest = self.rest.trim_start_matches(SPACES);
        let length = match rest.find(|c| SYMBOLS.contains(&c) || SPACES.contains(&c)) {
            Some(0) if rest.starts_with("==") || rest.starts_with("!=") => 2,
            Some(end) => end.max(1),
            None => rest.len(),
        };
        &rest[..length]
    }

    fn next(&mut self) -> &'a str {
        let token = self.peek();
        self.rest = &self.rest.trim_start_matches(SPACES)[token.len()..];
        token
    }
}

/// Checks the object form of a label selector that stands at `path`.
pub fn validate_label_selector(
    selector: &Value,
    path: &Path,
    release: Release,
    errors: &mut Vec<FieldError>,
) {
    meta::validate_labels(&selector["matchLabels"], path, "matchLabels", release, errors);
    for (index, expression) in selector["matchExpressions"].items().iter().enumerate() {
        let path = path.child("matchExpressions").index(index);
        let values = path.child("values");
        errors.extend(match (expression["operator"].text(), expression["values"].items()) {
            ("In" | "NotIn", []) => Some(FieldError::required(
                values.clone(),
                "must be specified when `operator` is 'In' or 'NotIn'",
            )),
            ("Exists" | "DoesNotExist", [_, ..]) => {
                let detail = "may not be specified when `operator` is 'Exists' or 'DoesNotExist'";
                Some(FieldError::forbidden(values.clone(), detail))
            }
            ("In" | "NotIn" | "Exists" | "DoesNotExist", _) => None,
            (other, _) => {
                Some(FieldError::invalid(path.child("operator"), other, "not a valid selector operator"))
            }
        });
        let key = expression["key"].text();
        meta::complain(errors, &path, "key", key, names::qualified_name(key, release));
        for (index, value) in expression["values"].texts().enumerate() {
            errors.extend(
                names::label_value(value, release)
                    .iter()
                    .map(|p| FieldError::invalid(values.index(index), value, p)),
            );
        }
    }
}

/// The empty selector matches everything.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FieldSelector(pub Vec<FieldRequirement>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldRequirement {
    pub field: String,
    pub value: String,
    pub negated: bool,
}

impl FieldSelector {
    /// Reads `metadata.name=a,spec.color!=red`.
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut escaped = false;
        let separates = |c: char| {
            let separates = c == ',' && !escaped;
            escaped = c == '\\' && !escaped;
            separates
        };
        let terms: BTreeSet<&str> = text.split(separates).filter(|t| !t.is_empty()).collect();
        let requirement = |term: &str| {
            let Some((left, right)) = term.split_once('=') else {
                return Err(format!("invalid selector: '{text}'; can't understand '{term}'"));
            };
            let (field, value) = match left.strip_suffix('!') {
                Some(field) => (field, right),
                None => (left, right.strip_prefix('=').unwrap_or(right)),
            };
            Ok(FieldRequirement { field: field.into(), value: unescape(value)?, negated: field != left })
        };
        terms.iter().copied().map(requirement).collect::<Result<_, _>>().map(Self)
    }

    /// The one value that the selector allows for `field`.
    pub fn exact(&self, field: &str) -> Option<&str> {
        self.0.iter().find(|term| term.field == field && !term.negated).map(|term| term.value.as_str())
    }
}

fn unescape(value: &str) -> Result<String, String> {
    let mut out = String::new();
    let mut chars = value.chars();
    while let Some(c) = chars.next() {
        out.push(match c {
            '=' => return Err("invalid field selector: unescaped character in value: 61".into()),
            '\\' => match chars.next() {
                Some(escaped @ ('\\' | ',' | '=')) => escaped,
                other => {
                    let other = String::from_iter(other);
                    return Err(format!("invalid field selector: invalid escape sequence: \\{other}"));
                }
            },
            _ => c,
        });
    }
    Ok(out)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn label_selectors_match() {
        let labels = serde_json::json!({"tier": "web", "rank": "3"});
        for (selector, expected) in [
            ("", true),
            ("tier in (db, web), !legacy", true),
            ("tier!=web", false),
            ("zone notin (a)", true),
            ("rank>2,rank<4,tier", true),
            ("zone=", false),
        ] {
            assert_eq!(
                LabelSelector::parse(selector, Release::DEFAULT).unwrap().matches(&labels),
                expected,
                "{selector}"
            );
        }
    }

    #[test]
    fn field_selectors_unescape_their_values() {
        let selector = FieldSelector::parse(r"a==x\,y,b!=z").unwrap();
        assert_eq!((selector.exact("a"), selector.exact("b")), (Some("x,y"), None));
    }
}
