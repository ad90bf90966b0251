//! Chooses who kubectl acts as: the administrator, a subject of the user's bindings, or any name.

use std::collections::BTreeSet;

use crd_playground_messages::protocol::Query;
use serde_json::Value;
use yew::prelude::*;

use crate::signal::use_signal;
use crate::state::{use_page, use_query};
use crate::widgets::{Ask, Menu, item};

const ADMINISTRATOR: &str = "kubernetes-admin";

#[component]
pub fn UserMenu() -> Html {
    let page = use_page();
    let user = use_signal(&page.user).clone();
    let asking = use_state(|| false);
    let (open, close) = (asking.setter(), asking.setter());
    html! {
        <>
            <Menu label={format!("as {}", user.as_deref().unwrap_or(ADMINISTRATOR))}
                class={classes!("user", user.is_some().then_some("impersonating"))}>
                { item(ADMINISTRATOR, || page.act_as(None)) }
                <Subjects />
                { item("Another user…", move || open.set(true)) }
            </Menu>
            if *asking {
                <Ask title="Act as another user" label="User name" onclose={move |()| close.set(false)}
                    onanswer={|name: String| page.act_as(Some(name).filter(|name| name != ADMINISTRATOR))} />
            }
        </>
    }
}

/// A component of its own, so that the bindings are read only while the menu is open.
#[component]
fn Subjects() -> Html {
    let page = use_page();
    let list = |plural| Query::Get { path: format!("/apis/rbac.authorization.k8s.io/v1/{plural}") };
    let lists = [use_query::<Value>(list("rolebindings")), use_query::<Value>(list("clusterrolebindings"))];
    let users: BTreeSet<String> = lists.iter().flatten().flat_map(|list| users(list)).collect();
    users.into_iter().map(|user| item(user.clone(), move || page.act_as(Some(user.clone())))).collect()
}

fn users(bindings: &Value) -> Vec<String> {
    let mut users = Vec::new();
    for binding in bindings["items"].as_array().into_iter().flatten() {
        if binding["metadata"]["name"].as_str().is_some_and(|name| name.starts_with("system:")) {
            continue;
        }
        for subject in binding["subjects"].as_array().into_iter().flatten() {
            let namespace = subject["namespace"].as_str().or(binding["metadata"]["namespace"].as_str());
            match (subject["kind"].as_str(), namespace, subject["name"].as_str()) {
                (Some("User"), _, Some(name)) => users.push(name.into()),
                (Some("ServiceAccount"), Some(namespace), Some(name)) => {
                    users.push(format!("system:serviceaccount:{namespace}:{name}"));
                }
                _ => {}
            }
        }
    }
    users
}
