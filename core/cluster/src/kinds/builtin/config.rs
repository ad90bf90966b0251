//! ConfigMap and Secret.
//!
//! Mirrors `k8s.io/kubernetes/pkg/apis/core/validation`: `ValidateConfigMap` and `ValidateSecret`.

use serde_json::Value;

use super::check::At;
use super::columns::{AGE, Column, NAME};
use super::{Kind, Selectable};
use crate::kinds::Write;
use api::{ErrorType, FieldError, Path, names};
use text::base64;
use text::json::{self, ValueExt};

const MAX_BYTES: usize = 1 << 20;
const DATA: Column = Column::computed("Data", |object, _| {
    (object["data"].entries().count() + object["binaryData"].entries().count()).into()
})
.of_type("integer");

pub static CONFIG_MAP: Kind = Kind {
    kind: "ConfigMap",
    plural: "configmaps",
    short_names: &["cm"],
    validate: validate_config_map,
    columns: &[NAME, DATA, AGE],
    ..Kind::PLAIN
};

pub static SECRET: Kind = Kind {
    kind: "Secret",
    plural: "secrets",
    default: |secret| {
        for (key, text) in secret.remove("stringData").unwrap_or_default().entries() {
            secret.slot("data").set(key, base64::encode(text.text().as_bytes()));
        }
    },
    validate: validate_secret,
    columns: &[NAME, Column::text("Type", "type"), DATA, AGE],
    selectable: &[Selectable::field("type")],
    ..Kind::PLAIN
};

fn validate_config_map(map: &At, write: &Write) {
    check_immutable(map, write, &["data", "binaryData"]);
    let (data, binary) = (map.at("data"), map.at("binaryData"));
    check_keys(&data);
    check_keys(&binary);
    for (key, _) in data.value.entries().filter(|(key, _)| binary.value.get(key).is_some()) {
        data.key(key).error(
            ErrorType::Invalid,
            key.as_str().into(),
            "duplicate of key present in binaryData",
        );
    }
    if data.value.entries().map(|(_, text)| text.text().len()).sum::<usize>() + decoded_size(binary.value)
        > MAX_BYTES
    {
        map.report(vec![FieldError::too_long(Path::new(""), MAX_BYTES as i64)]);
    }
}

fn validate_secret(secret: &At, write: &Write) {
    if let Some(old) = write.old {
        secret.at("type").unchanged(&old["type"]);
    }
    check_immutable(secret, write, &["data"]);
    let data = secret.at("data");
    check_keys(&data);
    if decoded_size(data.value) > MAX_BYTES {
        secret.report(vec![FieldError::too_long(data.path.clone(), MAX_BYTES as i64)]);
    }
    let content = |key: &str| {
        String::from_utf8_lossy(&base64::decode(data.value[key].text()).unwrap_or_default()).into_owned()
    };
    let require = |keys: &[&str]| {
        keys.iter().filter(|key| data.value[key].is_null()).for_each(|key| data.key(key).missing(""))
    };
    match secret.at("type").text().strip_prefix("kubernetes.io/").unwrap_or_default() {
        "service-account-token" => {
            _ = secret.at("metadata.annotations").key("kubernetes.io/service-account.name").required("")
        }
        "ssh-auth" => _ = data.key("ssh-privatekey").required(""),
        "basic-auth" if data.value["username"].is_null() && data.value["password"].is_null() => {
            require(&["username", "password"])
        }
        "tls" => {
            require(&["tls.crt", "tls.key"]);
            let inputs = [("tls.crt", "certificate"), ("tls.key", "key")];
            if let Some((_, input)) = inputs.iter().find(|(key, _)| !content(key).contains("-----BEGIN ")) {
                secret.warn(format!("tls: failed to find any PEM data in {input} input"));
            }
        }
        name @ ("dockercfg" | "dockerconfigjson") => {
            let key = format!(".{name}");
            require(&[&key]);
            if let (Some(_), Err(error)) = (data.value.get(&key), json::parse(&content(&key))) {
                data.key(&key).error(
                    ErrorType::Invalid,
                    "<secret contents redacted>".into(),
                    &error.to_string(),
                );
            }
        }
        _ => {}
    }
}

fn check_keys(data: &At) {
    for (key, _) in data.value.entries() {
        data.key(key).showing(&key.as_str().into()).is_named(names::config_key);
    }
}

fn check_immutable(object: &At, write: &Write, fields: &[&str]) {
    let Some(old) = write.old.filter(|old| old["immutable"] == true) else { return };
    for field in ["immutable"].iter().chain(fields).filter(|field| object.value[field] != old[field]) {
        object.at(field).forbidden("field is immutable when `immutable` is set");
    }
}

fn decoded_size(data: &Value) -> usize {
    data.entries().map(|(_, text)| text.text().trim_end_matches('=').len() * 3 / 4).sum()
}
