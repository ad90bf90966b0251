//! A lesson that the visitor writes. Its text is saved under an address of its own, with every change.

use std::rc::Rc;

use formats::scenario::{self, Command, Item, Reading, Scenario, Settings};
use messages::lesson::{Proof, Proofread};
use messages::query::OrderToApply;
use replay::draft;
use replay::package::Basis;

use super::saved::{Saving, Unsaved};
use super::terminals::shell_word;
use super::{File, Page, Selection, Visit, is_manifest};
use crate::address::{self, Destination};
use crate::share::problems::read_scenario;
use crate::words::{phrase, say};

/// What the history and a download call the text.
const FILE_NAME: &str = "lesson.txt";

#[derive(Clone, Default, PartialEq)]
pub struct Draft {
    pub id: String,
    pub text: Rc<str>,
    /// The step at the cursor.
    pub step: usize,
    /// The author is taking it as a reader would.
    pub is_tried: bool,
}

/// The parts of which a new lesson is made.
#[derive(Clone, Copy)]
pub enum Addition {
    Step,
    File,
    Task,
}

impl Addition {
    /// Its objects get names that `lesson` does not have yet, so that it runs wherever it is put.
    pub fn text(self, lesson: &str) -> String {
        match self {
            Self::Step => {
                format!("# ## {}\n#\n# {}\n", say!("draft-sample-step"), say!("draft-sample-prose"))
            }
            Self::File => {
                let name = draft::unused_name("settings", lesson);
                format!(
                    "-- {name}.yaml --\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {name}\n\
                     -- terminal --\n$ kubectl apply -f {name}.yaml\n"
                )
            }
            Self::Task => {
                let name = draft::unused_name("shop", lesson);
                let (goal, hint) = (say!("draft-sample-goal", name), say!("draft-sample-hint"));
                format!(
                    "#! task\n# {goal}\n#! solution\n$ kubectl create namespace {name}\n\
                     #! check\n# {hint}\n$ kubectl get namespace {name} -o name\n"
                )
            }
        }
    }
}

impl Draft {
    fn title(&self) -> String {
        let reading = Reading::of(&self.text);
        let title = reading.scenario.steps().map(|step| step.title).find(|title| !title.is_empty());
        title.map_or_else(|| say!("draft-sample-title"), String::from)
    }

    fn show_in_address(&self) {
        address::replace(&Destination::Draft { id: self.id.clone(), is_tried: self.is_tried });
        address::show_step(self.step);
    }
}

impl Page {
    pub async fn write_new_lesson(&'static self) {
        let settings = Settings { seed: None, start_ms: None, ..self.recording().settings().clone() };
        let mut text = format!("{:#}", Scenario { settings, items: Vec::new() });
        text += &format!("# # {}\n#\n# {}\n", say!("draft-sample-title"), say!("draft-sample-introduction"));
        text.extend([Addition::File, Addition::Step, Addition::Task].map(|addition| addition.text("")));
        self.begin_draft(self.with_output(text).await).await;
    }

    pub async fn write_lesson_from_work(&'static self) {
        let introduction = |number| match number {
            1 => format!("# {}\n\n{}", say!("draft-sample-title"), say!("draft-sample-introduction")),
            _ => {
                format!("## {}\n\n{}", say!("draft-sample-numbered-step", number), say!("draft-sample-prose"))
            }
        };
        let package = self.package(Selection::UsedOnly).await;
        let lacks_commands = package.seen.items.iter().any(Item::is_copy_of_objects);
        let set_up =
            if lacks_commands { self.earlier_applies().await.unwrap_or_default() } else { Vec::new() };
        let lesson = draft::from_work(&package, set_up, introduction);
        self.begin_draft(self.with_output(format!("{lesson:#}")).await).await;
        if lacks_commands || package.basis == Basis::State {
            self.notify(phrase!("draft-commands-missing"));
        }
    }

    /// The files that the cluster holds although no recorded command read them, with the commands that apply them.
    async fn earlier_applies(&self) -> Option<Vec<Item>> {
        let mut unread = self.left_out(Selection::UsedOnly).await;
        unread.retain(|name| is_manifest(name));
        let applied = self.survey(unread).await?.into_iter().filter(|status| status.applied);
        let order =
            self.engine.ask(OrderToApply { files: applied.map(|status| status.name).collect() }).await?;
        let mut items = Vec::new();
        let mut commands = Vec::new();
        for name in [order.definitions, order.namespaces, order.others].concat() {
            let text = self.files.read().get(&name)?.text.to_string();
            commands.push(Item::Command(Command::new(&format!("kubectl apply -f {}", shell_word(&name)))));
            items.push(Item::File(scenario::File { name, text, hidden: false }));
        }
        items.append(&mut commands);
        Some(items)
    }

    /// The lesson whose editor is open. While its author tries it, there is none.
    pub fn draft_being_written(&self) -> Option<Draft> {
        self.draft.read().clone().filter(|draft| !draft.is_tried)
    }

    pub async fn begin_draft(&'static self, text: String) {
        let id = address::new_id();
        let Some(saving) = self.arrive_anew(&Destination::Draft { id: id.clone(), is_tried: false }).await
        else {
            return;
        };
        self.enter_draft(Draft { id, text: text.as_str().into(), ..Draft::default() }, saving);
        self.save_scenario(&text);
    }

    /// The error is for a notice.
    pub(super) fn return_to_draft(
        &'static self,
        id: &str,
        is_tried: bool,
        saving: Result<Saving, Unsaved>,
    ) -> Result<(), String> {
        let text = saving.as_ref().ok().and_then(Saving::scenario).ok_or_else(|| say!("draft-not-saved"))?;
        self.enter_draft(Draft { id: id.into(), text, step: address::step().unwrap_or(0), is_tried }, saving);
        Ok(())
    }

    pub fn edit_draft(&'static self, text: Rc<str>) {
        let Some(old) = self.draft.read().as_ref().map(|draft| draft.text.clone()) else { return };
        self.touched();
        self.before_typing(&File::sharing(FILE_NAME, old), &text);
        self.replace_draft(text);
    }

    /// The cursor is on this line now.
    pub fn move_in_draft(&self, line: usize) {
        let Some(draft) = self.draft.read().clone() else { return };
        let begun = draft::step_lines(&Reading::of(&draft.text)).partition_point(|heading| *heading <= line);
        let step = begun.saturating_sub(1);
        if step != draft.step {
            self.show_draft(Draft { step, ..draft });
        }
    }

    pub async fn fill_in_output(&'static self) {
        let Some(text) = self.draft_text() else { return };
        let proof = self.proofread(text.clone()).await;
        if let Some(proof) = proof.filter(|_| self.draft_text() == Some(text)) {
            self.edit_draft(proof.filled.into());
        }
    }

    /// Plays the lesson up to the step at the cursor, and then perhaps one of its items.
    pub fn try_draft(&'static self, action: Option<usize>) {
        let Some(draft) = self.draft.read().clone() else { return };
        let scenario = match read_scenario(&draft.text) {
            Ok(scenario) => scenario,
            Err(problem) => return self.notify(problem),
        };
        let step = draft.step;
        self.show_draft(Draft { is_tried: true, ..draft });
        self.begin_lesson(scenario.into(), step);
        if let Some(index) = action {
            self.take_action(index);
        }
    }

    pub fn return_to_writing(&'static self) {
        let Some(draft) = self.draft.read().clone() else { return };
        self.stop_playing();
        self.notices.update(Vec::clear);
        let step = self.lesson.update(Option::take).map_or(draft.step, |lesson| lesson.step);
        self.show_draft(Draft { step, is_tried: false, ..draft });
    }

    /// Whether a lesson is being written that does not yet do what its text says.
    pub async fn has_unfinished_draft(&self) -> bool {
        let Some(text) = self.draft_text() else { return false };
        self.proofread(text).await.is_none_or(|proof| !proof.findings.is_empty())
    }

    pub async fn proofread(&self, text: Rc<str>) -> Option<Proof> {
        self.engine.ask(Proofread { text, now_ms: js_sys::Date::now() as i64 }).await
    }

    /// A lesson's text, with what its commands print.
    pub(super) async fn with_output(&self, text: String) -> String {
        self.proofread(text.as_str().into()).await.map_or(text, |proof| proof.filled)
    }

    pub(super) fn draft_text(&self) -> Option<Rc<str>> {
        self.draft.read().as_ref().map(|draft| draft.text.clone())
    }

    /// Takes a text that was typed, that another tab saved, or that an earlier state had.
    pub(super) fn replace_draft(&self, text: Rc<str>) {
        let Some(draft) = self.draft.read().clone().filter(|draft| draft.text != text) else { return };
        let draft = Draft { text, ..draft };
        self.saving().inspect(|saving| saving.storage.set_title(&draft.title()));
        self.save_scenario(&draft.text);
        self.draft.set(Some(draft));
    }

    fn enter_draft(&'static self, mut draft: Draft, saving: Result<Saving, Unsaved>) {
        let title = draft.title();
        if let Some(scenario) = read_scenario(&draft.text).ok().filter(|_| draft.is_tried) {
            self.enter(Visit::Draft, &title, saving, scenario);
        } else {
            draft.is_tried = false;
            let saved = self.leave_for(Visit::Draft, saving, &title);
            self.open(saved.unwrap_or_default());
        }
        self.show_draft(draft);
    }

    fn show_draft(&self, draft: Draft) {
        draft.show_in_address();
        self.draft.set(Some(draft));
    }
}
