//! Objects in the form that `-o` asks for.

use serde_json::Value;

use super::Kubectl;
use super::error::{Error, Result};
use super::flags::Flags;
use super::write::to_yaml;
use crate::api::{Meta, qualified, split_api_version};
use crate::text::json::{self, ValueExt};

pub const FLAGS: &str = "output,o string Print the object: json, yaml or name";

pub struct Printer {
    format: String,
}

impl Printer {
    pub fn new(flags: &Flags) -> Result<Printer> {
        Ok(Printer { format: flags.string("output").into() })
    }

    pub fn print(&self, k: &Kubectl, object: &Value, operation: &str) -> Result<()> {
        let kind = qualified(
            &object["kind"].text().to_lowercase(),
            split_api_version(object["apiVersion"].text()).0,
        );
        k.out(&match self.format.as_str() {
            "" => format!("{kind}/{} {operation}\n", object.name()),
            "name" => format!("{kind}/{}\n", object.name()),
            "json" => json::to_string_indented(object, "    ") + "\n",
            "yaml" => to_yaml(object)?,
            other => return Err(Error::unsupported(&format!("-o {other}"))),
        });
        Ok(())
    }
}
