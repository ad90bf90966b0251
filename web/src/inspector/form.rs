//! What is typed and chosen in the tabs. It outlives them, so that a look at another tab loses nothing, and the
//! CEL tab's texts outlive the page.

use messages::inspect::{Answer, Choices, Question};
use web_sys::{HtmlInputElement, HtmlSelectElement, HtmlTextAreaElement};
use yew::prelude::*;

use super::use_answer;
use crate::browser::local_storage;
use crate::signal::{Signal, use_signal};
use crate::words::say;

#[derive(Clone, Copy)]
pub struct Form {
    fields: &'static Signal<[String; FIELDS]>,
    is_saved: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Field {
    /// The index of the kind of case that is being added.
    NewCase,
    CaseReleases,
    ObjectSearch,
    ObjectScope,
    Object,
    Schema,
    SchemaView,
    SchemaSearch,
    /// Ids, one a line.
    Toggled,
    SchemaNode,
    /// The id of the node at which the scratchpad evaluates.
    RulePlace,
    Expression,
    NewValue,
    OldValue,
    MarkerScope,
    Resource,
    Namespace,
    SubjectSearch,
    AuditSearch,
    AuditScope,
    AuditEvent,
}

const FIELDS: usize = Field::AuditEvent as usize + 1;
const MOST_CODE_ROWS: usize = 8;

/// The fields that hold work, with their keys in `localStorage`. The number is the format's version.
const SAVED: [(Field, &str); 3] = [
    (Field::Expression, "crd-playground.cel.1.expression"),
    (Field::NewValue, "crd-playground.cel.1.self"),
    (Field::OldValue, "crd-playground.cel.1.oldSelf"),
];

/// A row of controls over a tab's content.
pub fn tools(controls: Vec<Html>, content: Html) -> Html {
    html! { <><div class="tools">{ for controls }</div>{ content }</> }
}

/// Redraws the component when any field changes.
#[hook]
pub fn use_form(form: Form) {
    use_signal(form.fields);
}

impl Form {
    pub fn new(is_saved: bool) -> Self {
        let form = Self { fields: Box::leak(Box::default()), is_saved };
        for (field, key) in SAVED.into_iter().filter(|_| is_saved) {
            if let Some(text) = local_storage().and_then(|storage| storage.get_item(key).ok()?) {
                form.fields.update(|fields| fields[field as usize] = text);
            }
        }
        form
    }

    pub fn get(self, field: Field) -> String {
        self.fields.read()[field as usize].clone()
    }

    pub fn set(self, field: Field, value: String) {
        if let Some((_, key)) = SAVED.iter().find(|(saved, _)| self.is_saved && *saved == field)
            && let Some(storage) = local_storage()
        {
            storage.set_item(key, &value).ok();
        }
        self.fields.update(|fields| fields[field as usize] = value);
    }

    pub fn search(self, field: Field) -> Html {
        let oninput = move |event: InputEvent| {
            self.set(field, event.target_unchecked_into::<HtmlInputElement>().value());
        };
        let label = say!("inspector-search");
        html! {
            <input type="search" aria-label={label.clone()} placeholder={label} value={self.get(field)} {oninput}
                spellcheck="false" autocapitalize="off" autocomplete="off" />
        }
    }

    /// A choice among names that the engine knows.
    pub fn chooser(self, field: Field, label: String, choices: Choices) -> Html {
        html! { <Chooser form={self} {field} {label} {choices} /> }
    }

    /// Some lines of code, with their name before them.
    pub fn code(self, field: Field, label: &'static str, hint: String) -> Html {
        let oninput = move |event: InputEvent| {
            self.set(field, event.target_unchecked_into::<HtmlTextAreaElement>().value());
        };
        let value = self.get(field);
        let rows = value.split('\n').count().min(MOST_CODE_ROWS).to_string();
        html! {
            <label>
                <span>{ label }</span>
                <textarea aria-label={label} placeholder={hint} {rows} {value} {oninput}
                    spellcheck="false" autocapitalize="off" autocomplete="off" />
            </label>
        }
    }

    /// A choice among labels of ours. The field holds the index, so the choice outlives a change of language.
    pub fn select(self, field: Field, label: String, options: &[String]) -> Html {
        let options = options.iter().enumerate().map(|(index, text)| (index.to_string(), text.clone()));
        self.select_value(field, label.into(), options.collect())
    }

    /// Which option of a [`Form::select`] is chosen.
    pub fn index(self, field: Field) -> usize {
        self.get(field).parse().unwrap_or_default()
    }

    /// Each option is a value and its text. The first is chosen, unless the field holds the value of another.
    fn select_value(self, field: Field, label: AttrValue, options: Vec<(String, String)>) -> Html {
        let held = self.get(field);
        let chosen = options.iter().position(|(value, _)| *value == held).unwrap_or_default();
        let option = |(index, (value, text)): (usize, (String, String))| {
            // A browser ignores the attribute once the user has chosen, so a change makes a new element.
            let key = format!("{value} {}", index == chosen);
            html! { <option {key} selected={index == chosen} {value}>{ text }</option> }
        };
        let onchange =
            move |event: Event| self.set(field, event.target_unchecked_into::<HtmlSelectElement>().value());
        html! {
            <select aria-label={&label} title={&label} {onchange}>{ for options.into_iter().enumerate().map(option) }</select>
        }
    }
}

impl PartialEq for Form {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.fields, other.fields)
    }
}

#[derive(PartialEq, Properties)]
struct ChooserProps {
    form: Form,
    field: Field,
    label: AttrValue,
    choices: Choices,
}

#[component]
fn Chooser(&ChooserProps { form, field, ref label, choices }: &ChooserProps) -> Html {
    use_form(form);
    match use_answer(Question::Choices(choices)).as_deref() {
        Some(Answer::Names(names)) if !names.is_empty() => {
            let options = names.iter().map(|name| (name.clone(), name.clone()));
            form.select_value(field, label.clone(), options.collect())
        }
        _ => Html::default(),
    }
}
