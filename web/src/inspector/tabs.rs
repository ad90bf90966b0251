//! The tabs that are no more than a few controls and a question.

use messages::inspect::{Choices, Events, List, Objects, Question};
use messages::trace::Ending;
use yew::prelude::*;

use super::blocks::{Report, panel, report};
use super::browser::Browser;
use super::form::{Field, Form, tools};
use crate::state::Page;
use crate::words::say;

/// What kubectl says when discovery lacks a kind.
const UNKNOWN_KIND: [&str; 2] = ["no matches for kind", "doesn't have a resource type"];

pub fn request(page: &'static Page, _: Form) -> Html {
    let requests = page.requests.read();
    panel(match requests.selected() {
        Some(trace) if let Ending::ClientError { message } = &trace.ending => html! {
            <>
                <h2>{ say!("request-tab-client-stopped") }</h2>
                <pre>{ message }</pre>
                if trace.verb == "watch" {
                    <p>{ say!("request-tab-watch-ended") }</p>
                } else {
                    <p>{ say!("request-tab-client-stopped-why") }</p>
                }
                if UNKNOWN_KIND.iter().any(|words| message.contains(words)) {
                    <p>{ say!("request-tab-unknown-kind") }</p>
                }
                if requests.with_consequences().iter().any(|request| !request.path.is_empty()) {
                    <p>{ say!("request-tab-client-had-asked") }</p>
                }
            </>
        },
        Some(trace) if trace.ending == Ending::ClientSuccess => html! {
            <>
                <h2>{ say!("request-tab-client-succeeded") }</h2>
                <p>{ say!("request-tab-client-succeeded-why") }</p>
            </>
        },
        Some(trace) if trace.ending == Ending::ClientOnly => html! {
            <>
                <h2>{ say!("request-tab-client-only") }</h2>
                <p>{ say!("request-tab-client-only-why") }</p>
            </>
        },
        Some(trace) => html! {
            <Report question={Question::Request { id: trace.id, stage: requests.stage }}>
                <h2>{ say!("request-tab-forgotten") }</h2>
                { for trace.steps.iter().map(|step| html! { <p>{ &step.detail }</p> }) }
            </Report>
        },
        None => {
            html! { <p class="empty">{ say!("request-tab-empty") }</p> }
        }
    })
}

pub fn objects(_: &'static Page, form: Form) -> Html {
    let scopes = [say!("objects-tab-added"), say!("objects-tab-all")];
    let scope = [Objects::Added, Objects::All][form.index(Field::ObjectScope)];
    html! {
        <Browser {form} opened={Field::Object} search={Field::ObjectSearch} label={say!("objects-tab-list")} list={List::Objects(scope)}
            filter={form.select(Field::ObjectScope, say!("objects-tab-which"), &scopes)}
            empty={say!("objects-tab-empty")}>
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
        form.chooser(Field::Resource, say!("access-tab-resource"), Choices::Resources),
        form.chooser(Field::Namespace, say!("access-tab-namespace"), Choices::Namespaces),
        form.search(Field::SubjectSearch),
    ];
    tools(controls, panel(report(question)))
}

pub fn upgrade(_: &'static Page, _: Form) -> Html {
    panel(report(Question::Upgrade))
}

pub fn audit(page: &'static Page, form: Form) -> Html {
    let scopes = [
        say!("audit-tab-all"),
        say!("audit-tab-kubectl"),
        say!("audit-tab-writes"),
        say!("audit-tab-refusals"),
    ];
    let events =
        [Events::All, Events::Kubectl, Events::Writes, Events::Refusals][form.index(Field::AuditScope)];
    let last_request = page.requests.read().all().iter().map(|request| request.id).max().unwrap_or_default();
    html! {
        <Browser {form} opened={Field::AuditEvent} search={Field::AuditSearch} label={say!("audit-tab-list")}
            list={List::Audit { events, last_request }} filter={form.select(Field::AuditScope, say!("audit-tab-which"), &scopes)}
            empty={say!("audit-tab-empty")}>
            { report(Question::AuditEvent { id: form.get(Field::AuditEvent) }) }
        </Browser>
    }
}
