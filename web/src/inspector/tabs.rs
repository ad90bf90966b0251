//! The tabs that are no more than a few controls and a question.

use messages::inspect::{Choices, Events, List, Objects, Question};
use messages::trace::Ending;
use yew::prelude::*;

use super::blocks::{Report, panel, report};
use super::browser::Browser;
use super::form::{Field, Form, tools};
use crate::state::Page;

pub fn request(page: &'static Page, _: Form) -> Html {
    let requests = page.requests.read();
    panel(match requests.selected() {
        Some(trace) if let Ending::ClientError { message } = &trace.ending => html! {
            <>
                <h2>{ "kubectl stopped by itself" }</h2>
                <pre>{ message }</pre>
                <p>{ "The server refused no request for an object. kubectl reads its files and flags itself, and \
                      asks the server which kinds it serves: a custom kind is unknown until its CRD is applied." }</p>
            </>
        },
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

pub fn objects(_: &'static Page, form: Form) -> Html {
    const SCOPES: [&str; 2] = ["Added to the cluster", "All of etcd"];
    let scope = [Objects::Added, Objects::All][form.index(Field::ObjectScope, &SCOPES)];
    html! {
        <Browser {form} opened={Field::Object} search={Field::ObjectSearch} label="Objects" list={List::Objects(scope)}
            filter={form.select(Field::ObjectScope, "Which objects", &SCOPES)}
            empty="etcd holds only what every cluster starts with. Apply a file to add to it.">
            <Report question={Question::Object { id: form.get(Field::Object) }} onopen={move |id| form.set(Field::Object, id)} />
        </Browser>
    }
}

pub fn access(page: &'static Page, form: Form) -> Html {
    let question = Question::Access {
        resource: form.get(Field::Resource),
        namespace: form.get(Field::Namespace),
        search: form.get(Field::SubjectSearch),
        user: page.user.read().clone(),
    };
    let controls = vec![
        form.chooser(Field::Resource, "Resource", Choices::Resources),
        form.chooser(Field::Namespace, "Namespace", Choices::Namespaces),
        form.search(Field::SubjectSearch),
    ];
    tools(controls, panel(report(question)))
}

pub fn upgrade(_: &'static Page, _: Form) -> Html {
    panel(report(Question::Upgrade))
}

pub fn audit(page: &'static Page, form: Form) -> Html {
    const SCOPES: [&str; 4] = ["All requests", "From kubectl", "Writes", "Refusals"];
    let events = [Events::All, Events::Kubectl, Events::Writes, Events::Refusals]
        [form.index(Field::AuditScope, &SCOPES)];
    let last_request = page.requests.read().all().iter().map(|request| request.id).max().unwrap_or_default();
    html! {
        <Browser {form} opened={Field::AuditEvent} search={Field::AuditSearch} label="Events"
            list={List::Audit { events, last_request }} filter={form.select(Field::AuditScope, "Which events", &SCOPES)}
            empty="No such request has been made yet.">
            { report(Question::AuditEvent { id: form.get(Field::AuditEvent) }) }
        </Browser>
    }
}
