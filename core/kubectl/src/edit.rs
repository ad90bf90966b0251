//! `kubectl edit`: objects in an editor, reopened with the errors on top until the server accepts them.
//!
//! Mirrors `k8s.io/kubectl/pkg/cmd/util/editor`, `EditOptions.Run`.

use serde_json::Value;

use crate::apply::client_side::{self, require_same_identity};
use crate::apply::last_applied;
use crate::error::{self, Result};
use crate::flags::{Flag, Kind};
use crate::printers::{self, Printer};
use crate::selection::{BareType, Checks, Info, Load, Selection, read_documents};
use crate::verb::{Run, Verb};
use crate::write::{self, Validation, Writer};
use crate::{Kubectl, create, flags};
use api::{Meta, media};
use cluster::patch::{merge, strategic};
use text::json;
use text::{go, yaml};

const OUTPUT_PATCH: &Flag = &Flag::bool("output-patch", "Print the patch that is sent");

pub const LINE_ENDINGS: &Flag = &Flag::unsupported("windows-line-endings", Kind::Bool);

pub const VERB: Verb = Verb {
    name: "edit",
    summary: "Change objects in an editor",
    usage: "(TYPE [NAME] | TYPE/NAME | -f FILENAME) [flags]",
    flags: &[
        flags::SUBRESOURCE,
        OUTPUT_PATCH,
        write::VALIDATE,
        write::SAVE_CONFIG,
        write::FIELD_MANAGER,
        write::RECORD,
        LINE_ENDINGS,
    ],
    flag_groups: &[flags::FILES, printers::FLAGS],
    run: Run::Later(|k| Box::pin(run(k, Subject::Objects))),
    ..Verb::LEAF
};

pub const LAST_APPLIED: Verb = Verb {
    name: "edit-last-applied",
    summary: "Change the configuration that was last applied, in an editor",
    flags: &[write::VALIDATE, write::FIELD_MANAGER, write::RECORD, LINE_ENDINGS],
    flag_groups: &[flags::FILES, printers::FLAGS],
    run: Run::Later(|k| Box::pin(run(k, Subject::LastApplied))),
    ..VERB
};

#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Objects,
    LastApplied,
    /// `create --edit`
    NewObjects,
}

pub async fn run(k: &Kubectl<'_>, subject: Subject) -> Result<()> {
    let mut session = Session::open(k, subject)?;
    loop {
        let saved = k.host.edit(&session.name, &(session.header() + &session.shown)).await;
        if session.close(saved)? {
            return Ok(());
        }
    }
}

struct Session<'a> {
    writer: Writer<'a>,
    subject: Subject,
    originals: Vec<Info>,
    name: String,
    /// The text in the editor, below the header.
    shown: String,
    /// What was wrong with the last save, as lines for the top of the file.
    problems: Vec<String>,
}

impl<'a> Session<'a> {
    fn open(k: &'a Kubectl<'a>, subject: Subject) -> Result<Self> {
        let (manager, load) = match subject {
            Subject::Objects => ("kubectl-edit", Load::Always),
            Subject::LastApplied => (client_side::MANAGER, Load::Always),
            Subject::NewObjects => (create::MANAGER, Load::Never),
        };
        let writer = Writer::new(k, manager)?;
        let mut originals = Vec::new();
        for mut info in Selection::named(k, BareType::ListsAll)?.all(k, load)? {
            info.object.remove_meta("managedFields");
            if subject == Subject::LastApplied {
                info.object = last_applied::text(&info.object)
                    .and_then(|text| json::parse(text).ok())
                    .unwrap_or_default();
            }
            if !info.object.is_null() {
                originals.push(info);
            }
        }
        let none = match subject {
            Subject::LastApplied => {
                "no last-applied-configuration annotation found on resources, to create the annotation, use command \
                 `kubectl apply set-last-applied --create-annotation`"
            }
            _ => "edit cancelled, no objects found",
        };
        if originals.is_empty() {
            bail!("{none}");
        }
        let document = printers::one_or_list(&originals);
        let (extension, shown) = match k.flags.string(flags::OUTPUT) {
            "json" => ("json", printers::to_json(&document, "    ", &[])),
            _ => ("yaml", printers::to_yaml(&document)?),
        };
        let name = format!("kubectl-edit-{}.{extension}", k.host.now().seconds());
        Ok(Session { writer, subject, originals, name, shown, problems: Vec::new() })
    }

    fn header(&self) -> String {
        let what = if self.subject == Subject::LastApplied {
            "the last applied configuration"
        } else {
            "the object"
        };
        let advice = format!(
            "Edit {what} below, and save to send it. These comments are ignored, and an\n\
             empty file cancels the edit. If it is refused, this file comes back with the reasons."
        );
        let comment = |paragraph: &str| format!("# {}\n#\n", paragraph.replace('\n', "\n# "));
        let mut header = if self.name.ends_with("json") { String::new() } else { comment(&advice) };
        for problem in &self.problems {
            header += &comment(problem);
        }
        header
    }

    /// Takes what the editor has saved, if anything, and says whether the edit is over.
    fn close(&mut self, saved: Option<String>) -> Result<bool> {
        let saved = without_comments(saved.as_ref().unwrap_or(&self.shown));
        self.save(&saved).inspect_err(|_| self.keep_copy(&saved))?;
        self.shown = saved;
        Ok(self.problems.is_empty())
    }

    /// Leaves in `problems` what the user can mend in another round.
    fn save(&mut self, saved: &str) -> Result<()> {
        let k = self.writer.k;
        let shown = &self.shown;
        let was_refused = !std::mem::take(&mut self.problems).is_empty();
        let is_same = shown == saved || yaml::parse(saved).is_ok_and(|saved| yaml::parse(shown) == Ok(saved));
        if is_same && was_refused {
            bail!("Edit cancelled, no valid changes were saved.");
        }
        if is_same || saved.lines().all(|line| line.trim().is_empty() || line.trim().starts_with('#')) {
            k.err(if is_same {
                "Edit cancelled, no changes made.\n"
            } else {
                "Edit cancelled, saved file was empty.\n"
            });
            return Ok(());
        }
        let checks =
            if self.writer.validation == Some(Validation::Ignore) { Checks::None } else { Checks::Kinds };
        let mut edited = Vec::new();
        for document in read_documents(k, "edited-file", saved, checks) {
            let outcome = document.visit(&mut |info| {
                edited.push(info);
                Ok(())
            });
            self.problems
                .extend(outcome.err().map(|error| format!("The edited file had a syntax error: {error}")));
        }
        if !self.problems.is_empty() {
            return Ok(());
        }
        edited.into_iter().try_for_each(|info| self.submit(info))
    }

    fn submit(&mut self, mut info: Info) -> Result<()> {
        let k = self.writer.k;
        info.require_namespace(k.namespace())?;
        info.default_namespace(k.namespace());
        info.subresource = k.flags.string(flags::SUBRESOURCE).into();
        if k.flags.is(write::SAVE_CONFIG) {
            last_applied::record(&mut info.object);
        }
        let report = |object: &Value, operation| Printer::new(k)?.print(k, object, operation);
        if self.subject == Subject::NewObjects {
            return report(
                &if self.writer.is_offline() {
                    info.object
                } else {
                    self.writer.create(&info, &info.object)?
                },
                "created",
            );
        }
        let same_uid = |original: &&Info| original.object.uid() == info.object.uid();
        let original =
            self.originals.iter().filter(same_uid).min_by_key(|original| original.name != info.name);
        let original =
            original.ok_or_else(|| error!("no original object found for {}", go::quote(&info.name)))?;
        if original.object == info.object {
            return report(&info.object, "skipped");
        }
        if self.subject == Subject::LastApplied {
            return last_applied::store(&self.writer, &info).and_then(|_| report(&info.object, "edited"));
        }
        let (media_type, patch) = match info.resource.model() {
            Some(model) => {
                (media::STRATEGIC_MERGE_PATCH, strategic::two_way(&original.object, &info.object, model)?)
            }
            None => (media::MERGE_PATCH, merge::two_way(&original.object, &info.object)),
        };
        require_same_identity(&patch)?;
        if k.flags.is(OUTPUT_PATCH) {
            k.out(&format!("Patch: {}\n", json::to_string(&patch)));
        }
        let subject = format!("{} {}", original.resource.qualified_name(), go::quote(&info.name));
        let error = match self.writer.patch(original, media_type, &patch) {
            Ok(object) => return report(&object, "edited"),
            Err(error) => error,
        };
        match error.refusal() {
            Some(refusal) if refusal.reason == "Invalid" => {
                let mut problem = format!("{subject} was not valid:");
                for cause in &error::causes(refusal) {
                    problem.extend(["\n* ", cause]);
                }
                k.err(&format!("error: {subject} is invalid\n"));
                self.problems.push(problem);
                Ok(())
            }
            _ if error.is_not_found() => bail!("{subject} could not be found on the server"),
            _ => bail!("{subject} could not be patched: {error}"),
        }
    }

    fn keep_copy(&self, saved: &str) {
        let path = format!("/tmp/{}", self.name);
        self.writer.k.host.write_file(&path, saved);
        self.writer.k.err(&format!("A copy of your changes has been stored to {}\n", go::quote(&path)));
    }
}

/// Drops the comments on top. Further down, a `#` may be part of a block scalar.
fn without_comments(text: &str) -> String {
    text.split_inclusive('\n').skip_while(|line| line.starts_with('#')).collect()
}
