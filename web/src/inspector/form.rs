//! What is typed and chosen in the tabs. It outlives them, so that a look at another tab loses nothing.

use messages::inspect::{Answer, Choices, Question};
use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use super::use_answer;
use crate::signal::{Signal, use_signal};

#[derive(Clone, Copy)]
pub struct Form(&'static Signal<[String; FIELDS]>);

#[derive(Clone, Copy, PartialEq)]
pub enum Field {
    /// The name of the selected tab.
    Tab,
    /// The title of the kind of case that is being added.
    NewCase,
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

/// A row of controls over a tab's content.
pub fn tools(controls: Vec<Html>, content: Html) -> Html {
    html! { <><div class="tools">{ for controls }</div>{ content }</> }
}

/// Redraws the component when any field changes.
#[hook]
pub fn use_form(form: Form) {
    use_signal(form.0);
}

impl Form {
    pub fn new() -> Self {
        Self(Box::leak(Box::default()))
    }

    pub fn get(self, field: Field) -> String {
        self.0.read()[field as usize].clone()
    }

    pub fn set(self, field: Field, value: String) {
        self.0.update(|fields| fields[field as usize] = value);
    }

    pub fn search(self, field: Field) -> Html {
        self.input(field, "search", "Search", "Search")
    }

    /// A choice among names that the engine knows.
    pub fn chooser(self, field: Field, label: &'static str, choices: Choices) -> Html {
        html! { <Chooser form={self} {field} {label} {choices} /> }
    }

    /// A line of code, with its name before it.
    pub fn code(self, field: Field, label: &'static str, hint: &'static str) -> Html {
        html! { <label><span>{ label }</span>{ self.input(field, "text", label, hint) }</label> }
    }

    pub fn select(self, field: Field, label: &'static str, options: &[&str]) -> Html {
        let chosen = self.index(field, options);
        let option = |(index, name): (usize, &&str)| {
            let name = AttrValue::from(name.to_string());
            // A browser ignores the attribute once the user has chosen, so a change makes a new element.
            html! { <option key={format!("{name} {}", index == chosen)} selected={index == chosen} value={&name}>{ &name }</option> }
        };
        let onchange =
            move |event: Event| self.set(field, event.target_unchecked_into::<HtmlSelectElement>().value());
        html! { <select aria-label={label} title={label} {onchange}>{ for options.iter().enumerate().map(option) }</select> }
    }

    /// Which of the options is chosen: the first, unless the field names another.
    pub fn index(self, field: Field, options: &[&str]) -> usize {
        let chosen = self.get(field);
        options.iter().position(|option| *option == chosen).unwrap_or_default()
    }

    fn input(self, field: Field, kind: &'static str, label: &'static str, hint: &'static str) -> Html {
        let oninput = move |event: InputEvent| {
            self.set(field, event.target_unchecked_into::<HtmlInputElement>().value());
        };
        html! {
            <input type={kind} aria-label={label} placeholder={hint} value={self.get(field)} {oninput}
                spellcheck="false" autocapitalize="off" autocomplete="off" />
        }
    }
}

impl PartialEq for Form {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

#[derive(PartialEq, Properties)]
struct ChooserProps {
    form: Form,
    field: Field,
    label: &'static str,
    choices: Choices,
}

#[component]
fn Chooser(&ChooserProps { form, field, label, choices }: &ChooserProps) -> Html {
    use_form(form);
    match use_answer(Question::Choices(choices)).as_deref() {
        Some(Answer::Names(names)) if !names.is_empty() => {
            form.select(field, label, &names.iter().map(String::as_str).collect::<Vec<_>>())
        }
        _ => Html::default(),
    }
}
