//! The functions that `descriptions.tmpl` calls.

use serde_json::Value;

use crate::selection::Info;
use crate::words::is_among;
use crate::{Kubectl, auth, events};
use api::selector::LabelSelector;
use api::{Meta, Request, qualified};
use cluster::kinds::fields::pairs;
use text::json::ValueExt;
use text::time::{Civil, Time, human_duration};
use text::{base64, go};

pub const NAMES: &str = "kind labels annotations fields selector date duration age events list owned phases rules \
                         bytes join lower trim lines revision";

const MAX_ANNOTATION: usize = 140;

pub fn call(k: &Kubectl, info: &Info, name: &str, args: &[&Value]) -> Value {
    let arg = |index: usize| args.get(index).copied().unwrap_or(&Value::Null);
    let (first, second) = (arg(0), arg(1));
    let time = |value: &Value| Time::parse(value.text());
    match name {
        "kind" => qualified(&info.resource.kind, &info.resource.group).into(),
        "labels" => pairs(first, second.as_str().unwrap_or("\n\t")).into(),
        "annotations" => annotations(first).into(),
        "fields" => fields(first).into(),
        "selector" if first.is_object() => LabelSelector::from_json(first).to_string().into(),
        "date" => time(first).map(date).into(),
        "duration" => {
            time(first).zip(time(second)).map(|(start, end)| human_duration(end.0 - start.0)).into()
        }
        "age" if first.is_string() => k.host.now().age_of(first.text()).into(),
        "age" => events::age(k.host.now(), first).into(),
        "events" => k.flags.is("show-events").then(|| events_of(k, info)).into(),
        "list" => list(k, info, first.text(), second.text()).into(),
        "owned" => {
            let is_owned =
                |child: &&Value| child.owners().iter().any(|owner| owner["uid"] == info.object.uid());
            first.items().iter().filter(is_owned).cloned().collect()
        }
        "phases" => {
            let count =
                |phase: &str| first.items().iter().filter(|pod| pod["status"]["phase"] == phase).count();
            ["Running", "Pending", "Succeeded", "Failed"].map(count).to_vec().into()
        }
        "rules" => {
            let rows = auth::rule_rows(first.items()).unwrap_or_else(|error| error.to_string() + "\n");
            rows.strip_suffix('\n').map(lines).into()
        }
        "bytes" => base64::decode(first.text()).map_or(0, |bytes| bytes.len()).into(),
        "join" => first.texts().collect::<Vec<_>>().join(",").into(),
        "lower" => first.text().to_lowercase().into(),
        "trim" => first.text().trim().into(),
        "lines" => lines(first.text()),
        "revision" => first.meta("annotations")["deployment.kubernetes.io/revision"].clone(),
        _ => Value::Null,
    }
}

/// The objects of another resource in the same namespace, such as `api/v1` `pods`. None if they can't be read.
fn list(k: &Kubectl, info: &Info, api: &str, plural: &str) -> Option<Value> {
    let namespace = if info.resource.namespaced { &info.namespace } else { &info.name };
    k.send(Request::new("GET", &format!("/{api}/namespaces/{namespace}/{plural}"))).ok()?.remove("items")
}

fn lines(text: &str) -> Value {
    text.split('\n').collect()
}

fn events_of(k: &Kubectl, info: &Info) -> Vec<Value> {
    let Info { name, namespace, resource, object, .. } = info;
    let (kind, uid) = (&resource.kind, object.uid());
    let selector = format!(
        "involvedObject.name={name},involvedObject.namespace={namespace},involvedObject.kind={kind},involvedObject.uid={uid}"
    );
    events::request(namespace, &selector).and_then(|request| events::list(k, request)).unwrap_or_default()
}

fn annotations(annotations: &Value) -> String {
    let entry = |(key, value): (&String, &Value)| {
        let value = value.text().strip_suffix('\n').unwrap_or(value.text());
        if key.len() + value.len() + 2 <= MAX_ANNOTATION && !value.contains('\n') {
            return format!("{key}: {value}");
        }
        let mut text = format!("{key}:");
        for line in value.split('\n') {
            let kept = String::from_utf8_lossy(&line.as_bytes()[..line.len().min(MAX_ANNOTATION - 2)]);
            text.extend(["\n\t  ", &kept, if line.len() > MAX_ANNOTATION - 2 { "..." } else { "" }]);
        }
        text
    };
    let shown = annotations.entries().filter(|(key, _)| *key != api::meta::LAST_APPLIED);
    let entries: Vec<String> = shown.map(entry).collect();
    if entries.is_empty() { "<none>".into() } else { entries.join("\n\t") }
}

/// All of an object that the first lines of its description leave out.
fn fields(object: &Value) -> String {
    fn write(map: &Value, indent: &str, text: &mut String) {
        let deeper = format!("{indent}  ");
        for (name, value) in map.entries() {
            let own = if value.is_object() || value.is_array() {
                String::new()
            } else {
                format!("\t{}", go::value(value))
            };
            *text += &format!("{indent}{}:{own}\n", title(name));
            write(value, &deeper, text);
            for item in value.items() {
                if item.is_object() {
                    write(item, &deeper, text)
                } else {
                    *text += &format!("{deeper}{}\n", go::value(item))
                }
            }
        }
    }
    let mut object = object.clone();
    for shown in ["name", "namespace", "labels", "annotations", "managedFields"] {
        object.remove_meta(shown);
    }
    let mut text = String::new();
    write(&object, "", &mut text);
    text.pop();
    text
}

/// `ocspURL` becomes `Ocsp URL`. A name with more than letters and dashes stays as it is.
fn title(name: &str) -> String {
    if name.contains(|c: char| !c.is_alphabetic() && c != '-') {
        return name.into();
    }
    let letters: Vec<char> = name.chars().collect();
    let class = |c: char| (c.is_lowercase(), c.is_uppercase());
    let mut words: Vec<String> = Vec::new();
    for (at, letter) in letters.iter().copied().enumerate() {
        let opens_word = letter.is_uppercase() && letters.get(at + 1).is_some_and(|next| next.is_lowercase());
        let continues = |last: char| {
            !opens_word && (class(last) == class(letter) || last.is_uppercase() && letter.is_lowercase())
        };
        match words.last_mut() {
            Some(word) if continues(letters[at - 1]) => word.push(letter),
            _ => words.push(letter.to_uppercase().collect()),
        }
    }
    for word in words.iter_mut().filter(|word| is_among("API URL UID OSB GUID", &word.to_uppercase())) {
        *word = word.to_uppercase();
    }
    words.join(" ")
}

/// `Fri, 25 Dec 2026 09:25:28 +0000`
fn date(time: Time) -> String {
    let civil @ Civil { year, month, day, hour, minute, second } = Civil::from_unix(time.seconds());
    let name = |names: &'static str, index: i64| names.split(' ').nth(index as usize).unwrap_or_default();
    let weekday = name("Sun Mon Tue Wed Thu Fri Sat", civil.weekday());
    let month = name("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec", month - 1);
    format!("{weekday}, {day:02} {month} {year} {hour:02}:{minute:02}:{second:02} +0000")
}
