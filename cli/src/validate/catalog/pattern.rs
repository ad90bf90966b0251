//! Patterns in Go's syntax. Schemas that come from CRDs have them, though JSON Schema prescribes JavaScript's.

use jsonschema::paths::Location;
use jsonschema::{Keyword, ValidationError};
use serde_json::{Map, Value};
use text::regex::Regex;

pub const KEYWORD: &str = "x-go-pattern";

/// Moves each pattern that Go can read to our keyword. The others stay JavaScript's.
pub fn claim(schema: &mut Value) {
    match schema {
        Value::Array(schemas) => {
            for schema in schemas {
                claim(schema);
            }
        }
        Value::Object(keywords) => {
            if keywords
                .get("pattern")
                .and_then(Value::as_str)
                .is_some_and(|pattern| Regex::new(pattern).is_ok())
                && let Some(pattern) = keywords.remove("pattern")
            {
                keywords.insert(KEYWORD.into(), pattern);
            }
            for (keyword, value) in keywords {
                match (keyword.as_str(), value) {
                    ("const" | "default" | "enum" | "examples", _) => {}
                    ("properties" | "definitions" | "$defs", Value::Object(named)) => {
                        for schema in named.values_mut() {
                            claim(schema);
                        }
                    }
                    (_, value) => claim(value),
                }
            }
        }
        _ => {}
    }
}

pub fn compile<'a>(
    _parent: &'a Map<String, Value>,
    pattern: &'a Value,
    _location: Location,
) -> Result<Box<dyn for<'i> Keyword<'i>>, ValidationError<'a>> {
    let source = pattern.as_str().unwrap_or_default();
    let regex = Regex::new(source).map_err(|error| ValidationError::custom(error.to_string()))?;
    Ok(Box::new(Pattern { source: source.into(), regex }))
}

struct Pattern {
    source: String,
    regex: Regex,
}

impl<'i> Keyword<'i> for Pattern {
    fn validate(&self, instance: &'i Value) -> Result<(), ValidationError<'i>> {
        if self.is_valid(instance) {
            return Ok(());
        }
        Err(ValidationError::custom(format!("{instance} does not match \"{}\"", self.source)))
    }

    fn is_valid(&self, instance: &'i Value) -> bool {
        instance.as_str().is_none_or(|text| self.regex.is_match(text))
    }
}
