//! What the verbs that write have in common: dry runs, validation, the field manager, and the calls.
//!
//! Mirrors `k8s.io/cli-runtime/pkg/resource`, `Helper.Patch`.

use serde_json::Value;

use crate::Kubectl;
use crate::error::Result;
use crate::flags::{self, Flag, Kind};
use crate::printers::Printer;
use crate::selection::Info;
use api::{Meta, Request, media};
use text::{go, json};

pub const DRY_RUN: &Flag =
    &Flag::string("dry-run", "client: only print what would be sent; server: send it, and store nothing")
        .default("none")
        .bare("unchanged")
        .choices(&["client", "none", "server"]);
pub const VALIDATE: &Flag =
    &Flag::string("validate", "What an unknown or duplicate field leads to: strict, warn or ignore")
        .default("strict")
        .bare("strict")
        .choices(&["ignore", "strict", "warn"]);
pub const SAVE_CONFIG: &Flag =
    &Flag::bool("save-config", "Keep the configuration in an annotation, for a later apply");
pub const FIELD_MANAGER: &Flag =
    &Flag::string("field-manager", "The name under which the server records who set each field");
pub const RECORD: &Flag = &Flag::unsupported("record", Kind::Bool).default("false");

#[derive(Clone, Copy, PartialEq)]
pub enum DryRun {
    None,
    Client,
    Server,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Validation {
    Strict,
    Warn,
    Ignore,
}

/// Sends writes with the options of the command line.
#[derive(Clone, Copy)]
pub struct Writer<'a> {
    pub k: &'a Kubectl<'a>,
    pub dry_run: DryRun,
    pub validation: Option<Validation>,
    pub manager: &'a str,
}

impl<'a> Writer<'a> {
    pub fn new(k: &'a Kubectl<'a>, default_manager: &'a str) -> Result<Self> {
        let manager =
            if k.flags.given(FIELD_MANAGER) { k.flags.string(FIELD_MANAGER) } else { default_manager };
        let writer =
            Writer { k, dry_run: DryRun::from_flags(k)?, validation: Validation::from_flags(k)?, manager };
        if k.flags.is(flags::LOCAL) && writer.dry_run == DryRun::Server {
            bail!("cannot specify --local and --dry-run=server - did you mean --dry-run=client?");
        }
        Ok(writer)
    }

    /// Whether the command leaves the server alone.
    pub fn is_offline(&self) -> bool {
        self.dry_run == DryRun::Client || self.k.flags.is(flags::LOCAL)
    }

    pub fn create(&self, info: &Info, object: &Value) -> Result<Value> {
        let mut object = object.clone();
        object.remove_meta("resourceVersion");
        let request =
            Request::new("POST", &info.resource.path(&info.namespace)?).with_json(media::JSON, &object);
        self.k.send_about(self.with_options(request), &info.resource.qualified_name())
    }

    pub fn update(&self, info: &Info, object: &Value) -> Result<Value> {
        info.send(self.k, self.with_options(info.request("PUT")?.with_json(media::JSON, object)))
    }

    pub fn patch(&self, info: &Info, media_type: &str, patch: &Value) -> Result<Value> {
        info.send(self.k, self.patch_request(info, media_type, json::to_string(patch))?)
    }

    pub fn patch_request(&self, info: &Info, media_type: &str, patch: String) -> Result<Request> {
        Ok(self.with_options(info.request("PATCH")?.with_body(media_type, patch)))
    }

    /// Prints `kind/name operation`, marked if it was a dry run, or the object if `-o` asks for it.
    pub fn report(&self, printer: &Printer, object: &Value, operation: &str) -> Result<()> {
        printer.print(self.k, object, &format!("{operation}{}", self.dry_run.suffix()))
    }

    fn with_options(&self, mut request: Request) -> Request {
        let validation = match self.validation {
            Some(Validation::Strict) => "Strict",
            Some(Validation::Warn) => "Warn",
            Some(Validation::Ignore) => "Ignore",
            None => "",
        };
        let dry_run = if self.dry_run == DryRun::Server { "All" } else { "" };
        let options = [("dryRun", dry_run), ("fieldManager", self.manager), ("fieldValidation", validation)];
        for (name, value) in &options {
            if !value.is_empty() {
                request = request.with_query(name, value);
            }
        }
        request
    }
}

impl DryRun {
    pub fn from_flags(k: &Kubectl) -> Result<DryRun> {
        let text = if k.flags.exists(DRY_RUN) { k.flags.string(DRY_RUN) } else { "none" };
        let (dry_run, new_form) = match (text, go::parse_bool(text)) {
            ("none", _) => return Ok(DryRun::None),
            ("client", _) => return Ok(DryRun::Client),
            ("server", _) => return Ok(DryRun::Server),
            ("unchanged", _) | (_, Some(true)) => (DryRun::Client, "client"),
            (_, Some(false)) => (DryRun::None, "none"),
            _ => {
                bail!(r#"Invalid dry-run value ({text}). Must be "none", "server", or "client"."#);
            }
        };
        let old_form = match text {
            "unchanged" => " is deprecated",
            _ => &format!("={text} is deprecated (boolean value)"),
        };
        k.log_warning(&format!("--dry-run{old_form} and can be replaced with --dry-run={new_form}."));
        Ok(dry_run)
    }

    pub fn suffix(self) -> &'static str {
        match self {
            DryRun::None => "",
            DryRun::Client => " (dry run)",
            DryRun::Server => " (server dry run)",
        }
    }
}

impl Validation {
    /// `None` if the verb has no `--validate`.
    pub fn from_flags(k: &Kubectl) -> Result<Option<Validation>> {
        let text = k.flags.string(VALIDATE);
        Ok(Some(match (text, go::parse_bool(text)) {
            _ if !k.flags.exists(VALIDATE) => return Ok(None),
            ("strict", _) | (_, Some(true)) => Validation::Strict,
            ("warn", _) => Validation::Warn,
            ("ignore", _) | (_, Some(false)) => Validation::Ignore,
            _ => {
                let choices = "strict (or true), warn, ignore (or false)";
                bail!("invalid - validate option {}; must be one of: {choices}", go::quote(text));
            }
        }))
    }
}
