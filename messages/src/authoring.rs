//! What the tools for a CRD's author answer: the review, kubebuilder's markers and the reference.

use serde::{Deserialize, Serialize};

use crate::editor::{Fix, Span};

/// One check of the review, and what it found in a file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CheckResult {
    /// The name by which it is turned off, such as `list-type`.
    pub id: String,
    pub title: String,
    /// Why the convention exists. Backticks enclose code.
    pub reason: String,
    /// The address of the convention.
    pub link: String,
    pub advice: Vec<Advice>,
    /// All the fixes of the advice, as one.
    pub fix_all: Option<Fix>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Advice {
    /// Backticks enclose code.
    pub message: String,
    pub span: Span,
    pub fix: Option<Fix>,
}

/// The markers that belong in one comment of the Go source.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MarkerGroup {
    pub kind: String,
    pub version: String,
    /// Such as `spec.ports[].name`, with `*` for the values of a map. It is empty for the kind itself.
    pub field: String,
    pub target: MarkerTarget,
    /// The first and the last line of the field in the CRD's file.
    pub lines: (u32, u32),
    /// Says in words where the markers go. Backticks enclose code.
    pub heading: String,
    pub markers: Vec<Marker>,
    /// The markers that the earlier CRD had here, and this one has not.
    pub removed: Vec<String>,
    /// What no marker can say. Backticks enclose code.
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum MarkerTarget {
    /// Above a field of a struct.
    Field,
    /// Above the declaration of the field's type.
    Type,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Marker {
    /// A whole line of Go, such as `// +kubebuilder:validation:Maximum=10`.
    pub text: String,
    /// The first and the last line of what it stands for in the CRD's file.
    pub lines: (u32, u32),
}

impl MarkerGroup {
    /// The group as Go comments, under its heading.
    pub fn to_comments(&self) -> String {
        let remark = |text: &str| format!("// {}\n", text.replace('`', "").replace(char::is_control, " "));
        let mut comments = remark(&self.heading);
        for note in &self.notes {
            comments += &remark(note);
        }
        for marker in &self.removed {
            comments += &format!("// Remove: {}\n", marker.trim_start_matches("// "));
        }
        for marker in &self.markers {
            comments += &format!("{}\n", marker.text);
        }
        comments
    }
}

/// The reference of one served version of a CRD.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reference {
    /// Such as `CronTab v1`.
    pub title: String,
    /// Its API version, scope, names and the like.
    pub facts: Vec<Fact>,
    /// The kind itself, and then each object in it.
    pub sections: Vec<Section>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Section {
    /// Such as `spec.ports[]`. It is empty for the kind itself.
    pub path: String,
    pub description: String,
    /// What holds for the object as a whole, unless the field that leads here says it.
    pub facts: Vec<Fact>,
    pub fields: Vec<FieldReference>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FieldReference {
    pub name: String,
    /// Such as `[]string`.
    pub type_name: String,
    pub is_required: bool,
    pub description: String,
    /// Its limits, default and rules.
    pub facts: Vec<Fact>,
    /// The path of the section that has its own fields.
    pub section: Option<String>,
}

/// Shown as "label: `value`, `value`", and then the remark.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fact {
    pub label: String,
    pub values: Vec<String>,
    /// The author's own words, such as the message of a rule.
    pub remark: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ReferenceFormat {
    Markdown,
    Html,
}
