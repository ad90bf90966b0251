//! The path of a field inside an object.
//!
//! Mirrors `apimachinery/pkg/util/validation/field`: `Path`.

use std::fmt;

/// Displays as Kubernetes does: `spec.ports[0].labels[app]`, and `<nil>` for the root.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Path(pub Vec<Segment>);

/// One step of a path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Segment {
    Field(String),
    Index(usize),
    Key(String),
}

impl Path {
    pub const ROOT: Self = Self(Vec::new());

    /// A path of fields, written with dots.
    pub fn new(dotted: &str) -> Self {
        Self(dotted.split('.').map(|name| Segment::Field(name.into())).collect())
    }

    #[must_use]
    pub fn child(&self, name: &str) -> Self {
        self.with(Segment::Field(name.into()))
    }

    #[must_use]
    pub fn index(&self, index: usize) -> Self {
        self.with(Segment::Index(index))
    }

    #[must_use]
    pub fn key(&self, key: &str) -> Self {
        self.with(Segment::Key(key.into()))
    }

    pub fn is_root(&self) -> bool {
        self.0.is_empty()
    }

    /// As it displays, but empty for the root.
    pub fn to_field(&self) -> String {
        if self.is_root() { String::new() } else { self.to_string() }
    }

    fn with(&self, segment: Segment) -> Self {
        let mut path = self.clone();
        path.0.push(segment);
        path
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_root() {
            return f.write_str("<nil>");
        }
        for (position, segment) in self.0.iter().enumerate() {
            match segment {
                Segment::Field(name) if name.is_empty() => f.write_str("[]")?,
                Segment::Field(name) if position == 0 => f.write_str(name)?,
                Segment::Field(name) => write!(f, ".{name}")?,
                Segment::Index(index) => write!(f, "[{index}]")?,
                Segment::Key(key) => write!(f, "[{key}]")?,
            }
        }
        Ok(())
    }
}
