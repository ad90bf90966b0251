//! Request bodies in Kubernetes' protobuf, turned into JSON by the field numbers of the built-in types.
//!
//! Mirrors `k8s.io/apimachinery/pkg/runtime/serializer/protobuf`: `Serializer.Decode`.

use serde_json::{Map, Value};

use crate::kinds::builtin;
use api::{Release, Status, media};
use schema::typed::{META, Struct, Type};
use text::base64;
use text::json::{self, MAX_DEPTH};
use text::time::Time;

const MAGIC: &[u8] = b"k8s\0";

enum Error {
    Malformed,
    /// The message holds something that has no JSON name here.
    Unknown(String),
}

type Result<T> = std::result::Result<T, Error>;

pub fn decode(body: &[u8], release: Release) -> std::result::Result<Value, Status> {
    envelope(body, release).map_err(|error| match error {
        Error::Malformed => {
            Status::bad_request("the body is not a well-formed Kubernetes protobuf message".into())
        }
        Error::Unknown(what) => Status::new(
            415,
            "UnsupportedMediaType",
            format!("this server does not read {what} from protobuf; send {}", media::JSON),
        ),
    })
}

fn envelope(body: &[u8], release: Release) -> Result<Value> {
    let envelope = Message::parse(body.strip_prefix(MAGIC).ok_or(Error::Malformed)?)?;
    let identity = Message::parse(envelope.bytes(1))?;
    let (api_version, kind) = (identity.text(1), identity.text(2));
    let of = match kind.as_str() {
        "DeleteOptions" => META.find(&kind),
        _ => builtin::model(&api_version, &kind, release),
    };
    let of = of.ok_or_else(|| Error::Unknown(format!("{api_version} {kind}")))?;
    let mut object = value(of, Field::Bytes(envelope.bytes(2)), 0)?;
    if let Value::Object(fields) = &mut object {
        fields.extend([("apiVersion".into(), api_version.into()), ("kind".into(), kind.into())]);
    }
    Ok(object)
}

fn value(of: &Type, field: Field, depth: usize) -> Result<Value> {
    let bytes = match (of.underlying(), field) {
        _ if depth > MAX_DEPTH => return Err(Error::Malformed),
        (Type::Bool, Field::Integer(number)) => return Ok((number != 0).into()),
        (Type::Int32 | Type::Int64, Field::Integer(number)) => return Ok(number.cast_signed().into()),
        (Type::Float64, Field::Integer(bits)) => return Ok(f64::from_bits(bits).into()),
        (Type::String, Field::Bytes(bytes)) => return Ok(String::from_utf8_lossy(bytes).into()),
        (Type::Bytes, Field::Bytes(bytes)) => return Ok(base64::encode(bytes).into()),
        (_, Field::Bytes(bytes)) => bytes,
        (_, Field::Integer(_)) => return Err(Error::Malformed),
    };
    let message = Message::parse(bytes)?;
    let time =
        || Time(message.integer(1).saturating_mul(1000).saturating_add(message.integer(2) / 1_000_000));
    Ok(match of.underlying() {
        Type::Struct(of) => Value::Object(object(of, &[], &message, depth)?),
        Type::Time | Type::MicroTime if bytes.is_empty() => Value::Null,
        Type::Time => time().to_string().into(),
        Type::MicroTime => time().micro().into(),
        Type::Quantity => message.text(1).into(),
        Type::IntOrString if message.integer(1) == 0 => message.integer(2).into(),
        Type::IntOrString => message.text(3).into(),
        // A list that is a map's value is wrapped in a message.
        Type::List(_) => member(of, &message, 1, depth + 1)?.unwrap_or_default(),
        Type::Union(choices) => union(choices, &message, depth + 1)?,
        // JSON text in a wrapper.
        Type::Any if Field::Bytes(bytes).is_zero(depth) => Value::Null,
        Type::Any => json::parse(&message.text(1)).map_err(|_| Error::Unknown(String::new()))?,
        _ => return Err(Error::Malformed),
    })
}

/// A schema, or else a list or a boolean.
fn union([schema, other]: &[Type; 2], message: &Message, depth: usize) -> Result<Value> {
    let (schema_number, other_number) = if matches!(other, Type::Bool) { (2, 1) } else { (1, 2) };
    match member(schema, message, schema_number, depth)? {
        Some(schema) => Ok(schema),
        None => member(other, message, other_number, depth).map(Option::unwrap_or_default),
    }
}

/// The fields whose numbers start with `inlined`. Go writes zero values too, so those need no name.
fn object(of: &Struct, inlined: &[u32], message: &Message, depth: usize) -> Result<Map<String, Value>> {
    let mut fields = Map::new();
    let mut numbers: Vec<u32> = message.0.iter().map(|(number, _)| *number).collect();
    numbers.dedup();
    for number in numbers {
        let path = [inlined, &[number]].concat();
        match of.fields.iter().find(|field| field.protobuf.starts_with(&path)) {
            Some(field) if field.protobuf == path => {
                let named = |error| match error {
                    Error::Unknown(what) if what.is_empty() => {
                        Error::Unknown(format!("{}.{}", of.name, field.name))
                    }
                    error => error,
                };
                let value = member(&field.of, message, number, depth + 1).map_err(named)?;
                fields.extend(value.filter(|value| !value.is_null()).map(|value| (field.name.into(), value)));
            }
            Some(_) => fields.extend(object(of, &path, &Message::parse(message.bytes(number))?, depth + 1)?),
            None if message.all(number).all(|field| field.is_zero(depth)) => {}
            None => return Err(Error::Unknown(format!("field {number} of {}", of.name))),
        }
    }
    Ok(fields)
}

fn member(of: &Type, message: &Message, number: u32, depth: usize) -> Result<Option<Value>> {
    let Some(last) = message.all(number).last() else { return Ok(None) };
    Ok(Some(match of.underlying() {
        Type::List(item) => {
            message.all(number).map(|field| value(item, field, depth)).collect::<Result<_>>()?
        }
        Type::Map(item) => {
            let entry = |field| {
                let Field::Bytes(bytes) = field else { return Err(Error::Malformed) };
                let entry = Message::parse(bytes)?;
                Ok((entry.text(1), value(item, Field::Bytes(entry.bytes(2)), depth)?))
            };
            message.all(number).map(entry).collect::<Result<_>>()?
        }
        _ => value(of, last, depth)?,
    }))
}

/// Fields by their number, and those of one number in the order of the wire.
struct Message<'a>(Vec<(u32, Field<'a>)>);

#[derive(Clone, Copy)]
enum Field<'a> {
    Integer(u64),
    Bytes(&'a [u8]),
}

impl<'a> Message<'a> {
    fn parse(mut bytes: &'a [u8]) -> Result<Self> {
        let mut fields = Vec::new();
        while !bytes.is_empty() {
            fields.push(next_field(&mut bytes).ok_or(Error::Malformed)?);
        }
        fields.sort_by_key(|(number, _)| *number);
        Ok(Message(fields))
    }

    fn all(&self, number: u32) -> impl Iterator<Item = Field<'a>> {
        let first = self.0.partition_point(|(own, _)| *own < number);
        self.0[first..].iter().take_while(move |(own, _)| *own == number).map(|(_, field)| *field)
    }

    fn bytes(&self, number: u32) -> &'a [u8] {
        if let Some(Field::Bytes(bytes)) = self.all(number).last() { bytes } else { &[] }
    }

    fn text(&self, number: u32) -> String {
        String::from_utf8_lossy(self.bytes(number)).into_owned()
    }

    fn integer(&self, number: u32) -> i64 {
        if let Some(Field::Integer(integer)) = self.all(number).last() { integer.cast_signed() } else { 0 }
    }
}

impl Field<'_> {
    fn is_zero(self, depth: usize) -> bool {
        match self {
            Field::Integer(number) => number == 0,
            Field::Bytes(bytes) => {
                depth <= MAX_DEPTH
                    && Message::parse(bytes)
                        .is_ok_and(|message| message.0.iter().all(|(_, field)| field.is_zero(depth + 1)))
            }
        }
    }
}

fn next_field<'a>(bytes: &mut &'a [u8]) -> Option<(u32, Field<'a>)> {
    let tag = varint(bytes)?;
    let field = match tag & 7 {
        0 => Field::Integer(varint(bytes)?),
        1 => Field::Integer(u64::from_le_bytes(bytes.split_off(..8)?.try_into().ok()?)),
        2 => {
            let length = usize::try_from(varint(bytes)?).ok()?;
            Field::Bytes(bytes.split_off(..length)?)
        }
        _ => return None,
    };
    Some((u32::try_from(tag >> 3).ok()?, field))
}

fn varint(bytes: &mut &[u8]) -> Option<u64> {
    let length = 1 + bytes.iter().take(10).position(|byte| byte & 0x80 == 0)?;
    Some(bytes.split_off(..length)?.iter().rev().fold(0, |number, byte| number << 7 | u64::from(byte & 0x7f)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn field(number: u8, bytes: &[u8]) -> Vec<u8> {
        [&[number << 3 | 2, u8::try_from(bytes.len()).unwrap()], bytes].concat()
    }

    fn body(kind: &str, raw: &[u8]) -> Vec<u8> {
        [MAGIC, &field(1, &[field(1, b"v1"), field(2, kind.as_bytes())].concat()), &field(2, raw)].concat()
    }

    fn decode(body: &[u8]) -> std::result::Result<Value, Status> {
        super::decode(body, Release::DEFAULT)
    }

    fn config_map() -> Vec<u8> {
        body(
            "ConfigMap",
            &[field(1, &field(1, b"a")), field(2, &[field(1, b"k"), field(2, b"v")].concat())].concat(),
        )
    }

    #[test]
    fn names_the_fields() {
        let expected = r#"{"apiVersion":"v1","data":{"k":"v"},"kind":"ConfigMap","metadata":{"name":"a"}}"#;
        assert_eq!(decode(&config_map()).unwrap().to_string(), expected);
    }

    #[test]
    fn refuses_what_it_would_otherwise_lose() {
        assert_eq!(decode(&body("Widget", b"")).unwrap_err().code, 415);
        assert!(
            decode(&body("ConfigMap", &field(9, b"x"))).unwrap_err().message.contains("field 9 of ConfigMap")
        );
        assert!(decode(&body("ConfigMap", &field(9, b""))).is_ok());
        assert_eq!(decode(&config_map()[..30]).unwrap_err().code, 400);
    }

    #[test]
    fn no_damaged_byte_gives_anything_but_an_object_or_a_refusal() {
        for (at, byte) in (0..config_map().len()).flat_map(|at| (0..=255).map(move |byte| (at, byte))) {
            let mut damaged = config_map();
            damaged[at] = byte;
            assert!(
                decode(&damaged)
                    .map_or_else(|status| matches!(status.code, 400 | 415), |object| object.is_object())
            );
        }
    }
}
