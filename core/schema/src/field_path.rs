//! Follows the simple JSON paths of `selectableFields` and of a rule's `fieldPath` through a schema.
//!
//! Mirrors `apiextensions-apiserver/pkg/apiserver/schema/cel`: `ValidFieldPath`.

use super::Schema;
use api::Path;
use text::literal;

#[derive(Clone, Copy, PartialEq)]
pub enum Notation {
    Dots,
    /// Also `['name']`.
    DotsAndBrackets,
}

const END: &str = "unexpected end of JSON path";
const NO_FIELD: &str = "does not refer to a valid field";

impl Schema {
    /// The field that `text` names, and its schema unless that is open. The error is the server's text.
    pub fn field_path(&self, text: &str, notation: Notation) -> Result<(Path, Option<&Self>), String> {
        let (mut path, mut schema) = (Path::ROOT, Some(self));
        let mut tokens = Tokens(text);
        while let Some(opener) = tokens.next() {
            let name = match opener {
                "." => tokens.next().ok_or(END)?.into(),
                "[" if notation == Notation::Dots => return Err("array notation is not allowed".into()),
                "[" => unquote(tokens.next().ok_or(END)?)?,
                other => return Err(format!("expected [ or . but got: {other}")),
            };
            (path, schema) = match schema.ok_or(NO_FIELD)? {
                map if map.properties.is_empty() && map.has_additional_properties() => {
                    (path.key(&name), map.values())
                }
                object => (path.child(&name), Some(object.property(&name).ok_or(NO_FIELD)?)),
            };
            if opener == "["
                && let closer = tokens.next().ok_or(END)?
                && closer != "]"
            {
                return Err(format!("expected ] but got {closer}"));
            }
        }
        Ok((path, schema))
    }
}

struct Tokens<'a>(&'a str);

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let end = if self.0.starts_with('\'') {
            self.0
                .as_bytes()
                .windows(2)
                .position(|pair| matches!(pair, [before, b'\''] if *before != b'\\'))
                .map(|at| at + 2)
        } else {
            self.0.find(['.', '[', ']']).map(|at| at.max(1))
        };
        let token;
        (token, self.0) = self.0.split_at(end.unwrap_or(self.0.len()));
        (!token.is_empty()).then_some(token)
    }
}

fn unquote(token: &str) -> Result<String, String> {
    let quoted = token.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
    let mut chars = quoted.ok_or_else(|| format!("expected single quoted string but got {token}"))?.chars();
    let mut name = String::new();
    while let Some(c) = chars.next() {
        name.push(match if c == '\\' { chars.next() } else { None } {
            None => c,
            Some(sign @ ('\'' | '\\')) => sign,
            Some(letter) => literal::control(letter)
                .ok_or_else(|| format!("invalid string literal: invalid escape char \\{letter}"))?,
        });
    }
    Ok(name)
}
