//! The tabs that are no more than a few controls and a question.

use crd_playground_messages::inspect::{self, Choices, Events, List, Question};
use yew::prelude::*;

use super::blocks::{Report, panel, report};
use super::browser::Browser;
use super::form::{Chooser, Field, FormProps, use_form};
use crate::signal::use_signal;
use crate::state::use_page;

#[component]
pub fn Request() -> Html {
    let page = use_page();
    let requests = use_signal(&page.requests);
    panel(match requests.selected() {
        Some(trace) => html! {
            <Report question={Question::Request { id: trace.id, stage: requests.stage }}>
                <h2>{ "The engine no longer keeps the details of this request" }</h2>
                { for trace.steps.iter().map(|step| html! { <p>{ &step.detail }</p> }) }
            </Report>
        },
        None => {
            html! { <p class="empty">{ "After a request, this tab says what the API server did with it, and why." }</p> }
        }
    })
}

#[component]
pub fn Objects(&FormProps { form }: &FormProps) -> Html {
    const SCOPES: [&str; 2] = ["Added to the cluster", "All of etcd"];
    use_form(form);
    let scope = [inspect::Objects::Added, inspect::Objects::All][form.index(Field::ObjectScope, &SCOPES)];
    let tools = [
        form.search(Field::ObjectSearch, "Search objects"),
        form.select(Field::ObjectScope, "Which objects", &SCOPES),
    ];
    html! {
        <Browser {form} opened={Field::Object} label="Objects" list={List::Objects(scope)}
            search={form.get(Field::ObjectSearch)} tools={Html::from_iter(tools)}
            empty="etcd holds only what every cluster starts with. Apply a file to add to it.">
            <Report question={Question::Object { id: form.get(Field::Object) }} onopen={move |id| form.set(Field::Object, id)} />
        </Browser>
    }
}

#[component]
pub fn Access(&FormProps { form }: &FormProps) -> Html {
    use_form(form);
    let page = use_page();
    let user = use_signal(&page.user).clone();
    let question = Question::Access {
        resource: form.get(Field::Resource),
        namespace: form.get(Field::Namespace),
        search: form.get(Field::SubjectSearch),
        user,
    };
    html! {
        <>
            <div class="tools">
                <Chooser {form} field={Field::Resource} label="Resource" choices={Choices::Resources} />
                <Chooser {form} field={Field::Namespace} label="Namespace" choices={Choices::Namespaces} />
                { form.search(Field::SubjectSearch, "Search subjects") }
            </div>
            { panel(report(question)) }
        </>
    }
}

pub fn upgrade() -> Html {
    panel(report(Question::Upgrade))
}

#[component]
pub fn Audit(&FormProps { form }: &FormProps) -> Html {
    const SCOPES: [&str; 4] = ["All requests", "From kubectl", "Writes", "Refusals"];
    use_form(form);
    let events = [Events::All, Events::Kubectl, Events::Writes, Events::Refusals]
        [form.index(Field::AuditScope, &SCOPES)];
    let page = use_page();
    let requests = use_signal(&page.requests);
    let last_request = requests.all().last().map_or(0, |trace| trace.id);
    let tools = [
        form.search(Field::AuditSearch, "Search events"),
        form.select(Field::AuditScope, "Which events", &SCOPES),
    ];
    html! {
        <Browser {form} opened={Field::AuditEvent} label="Events" list={List::Audit { events, last_request }}
            search={form.get(Field::AuditSearch)} tools={Html::from_iter(tools)} empty="No such request has been made yet.">
            { report(Question::AuditEvent { id: form.get(Field::AuditEvent) }) }
        </Browser>
    }
}
