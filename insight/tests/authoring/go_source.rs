//! Writes Go types for CRDs, and has the real controller-gen make CRDs of them.
//!
//! The types say only what Go can: all else must come from the markers.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use messages::authoring::MarkerTarget;
use serde_json::Value;
use text::json::ValueExt;
use text::yaml;

/// The lines of each comment, by version, field and target.
pub type Comments = BTreeMap<(String, String, MarkerTarget), Vec<String>>;

/// controller-gen knows these types by their paths, so empty ones do, and nothing is downloaded.
const STAND_INS: [(&str, &str); 6] = [
    (
        "go.mod",
        "module example.com/api\ngo 1.22\nrequire (\nk8s.io/apimachinery v0.0.0\nk8s.io/apiextensions-apiserver v0.0.0\n)\n\
         replace k8s.io/apimachinery => ./machinery\nreplace k8s.io/apiextensions-apiserver => ./extensions\n",
    ),
    ("machinery/go.mod", "module k8s.io/apimachinery\n"),
    ("machinery/pkg/apis/meta/v1/types.go", "package v1\ntype TypeMeta struct{}\ntype ObjectMeta struct{}\n"),
    ("machinery/pkg/util/intstr/types.go", "package intstr\ntype IntOrString struct{}\n"),
    ("extensions/go.mod", "module k8s.io/apiextensions-apiserver\n"),
    ("extensions/pkg/apis/apiextensions/v1/types.go", "package v1\ntype JSON struct{}\n"),
];

const IMPORTS: &str = r#"import (
    extensions "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
    metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
    "k8s.io/apimachinery/pkg/util/intstr"
)
var _ extensions.JSON
var _ intstr.IntOrString
"#;

/// The CRD that comes of each CRD's types with those comments.
pub fn generate(sources: &[(&Value, Comments)]) -> Vec<Value> {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    };
    for (name, text) in STAND_INS {
        write(name, text);
    }
    for (index, (crd, comments)) in sources.iter().enumerate() {
        for version in crd["spec"]["versions"].items() {
            let name = version["name"].text();
            let mut package = Package { version: name, comments, declarations: Vec::new() };
            package.declare(crd["spec"]["names"]["kind"].text(), "", &version["schema"]["openAPIV3Schema"]);
            let head =
                format!("// +groupName=g{index}.example.com\n// +versionName={name}\npackage api\n{IMPORTS}");
            write(&format!("api/g{index}/{name}/types.go"), &(head + &package.declarations.concat()));
        }
    }
    // People's editors run it, and it rewrites comments.
    run(folder.path(), "gofmt", &["-w", "api"]);
    run(
        folder.path(),
        "controller-gen",
        &["crd:allowDangerousTypes=true", "paths=./api/...", "output:dir=crds"],
    );
    let generated = |(index, (crd, _)): (usize, &(&Value, Comments))| {
        let name = format!("crds/g{index}.example.com_{}.yaml", crd["spec"]["names"]["plural"].text());
        yaml::parse(&fs::read_to_string(folder.path().join(name)).unwrap()).unwrap()
    };
    sources.iter().enumerate().map(generated).collect()
}

fn run(folder: &Path, program: &str, arguments: &[&str]) {
    let mut command = Command::new(program);
    command
        .args(arguments)
        .current_dir(folder)
        .env("GOPROXY", "off")
        .env("GOFLAGS", "-mod=mod")
        .env("GOWORK", "off");
    let output =
        command.output().unwrap_or_else(|error| panic!("{program}: {error}; `make test` installs it"));
    assert!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
}

struct Package<'a> {
    version: &'a str,
    comments: &'a Comments,
    declarations: Vec<String>,
}

impl Package<'_> {
    fn comment(&self, path: &str, target: MarkerTarget) -> String {
        let lines = self.comments.get(&(self.version.into(), path.into(), target));
        lines.into_iter().flatten().map(|line| format!("{line}\n")).collect()
    }

    fn declare(&mut self, name: &str, path: &str, schema: &Value) {
        let definition = self.definition(name, path, schema);
        self.declarations
            .push(format!("\n{}type {name} {definition}\n", self.comment(path, MarkerTarget::Type)));
    }

    /// A type gets a name only if it is a struct, or has markers of its own.
    fn reference(&mut self, name: &str, path: &str, schema: &Value) -> String {
        if !is_struct(schema) && self.comment(path, MarkerTarget::Type).is_empty() {
            return self.definition(name, path, schema);
        }
        self.declare(name, path, schema);
        name.into()
    }

    fn definition(&mut self, name: &str, path: &str, schema: &Value) -> String {
        let element = format!("{name}Element");
        match (schema["type"].text(), schema["format"].text()) {
            _ if schema["x-kubernetes-int-or-string"] == true => "intstr.IntOrString".into(),
            _ if is_struct(schema) => self.structure(name, path, schema),
            ("object", _) => {
                format!(
                    "map[string]{}",
                    self.reference(&element, &join(path, "*"), &schema["additionalProperties"])
                )
            }
            ("array", _) => format!("[]{}", self.reference(&element, &format!("{path}[]"), &schema["items"])),
            ("integer", format @ ("int32" | "int64")) => format.into(),
            ("integer", _) => "int".into(),
            ("number", _) => "float64".into(),
            ("boolean", _) => "bool".into(),
            ("string", _) => "string".into(),
            _ => "extensions.JSON".into(),
        }
    }

    fn structure(&mut self, name: &str, path: &str, schema: &Value) -> String {
        let mut fields = String::new();
        if path.is_empty() {
            fields += "metav1.TypeMeta `json:\",inline\"`\nmetav1.ObjectMeta `json:\"metadata,omitempty\"`\n";
        }
        for (index, (key, path, schema)) in properties(path, schema).into_iter().enumerate() {
            let go_type = self.reference(&format!("{name}F{index}"), &path, schema);
            fields += &format!(
                "\n{}F{index} {go_type} `json:\"{key}\"`\n",
                self.comment(&path, MarkerTarget::Field)
            );
        }
        format!("struct {{\n{fields}}}")
    }
}

fn is_struct(schema: &Value) -> bool {
    schema["type"] == "object" && !schema["additionalProperties"].is_object()
}

pub fn join(path: &str, step: &str) -> String {
    if path.is_empty() { step.into() } else { format!("{path}.{step}") }
}

/// The name, the path and the schema of each, without those that every kind has.
pub fn properties<'v>(path: &str, schema: &'v Value) -> Vec<(&'v str, String, &'v Value)> {
    let all = schema["properties"].entries().map(|(key, schema)| (key.as_str(), join(path, key), schema));
    all.filter(|(_, path, _)| !matches!(path.as_str(), "apiVersion" | "kind" | "metadata")).collect()
}
