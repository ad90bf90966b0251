//! Tabs, menus, trees and dialogs, by pointer and by keyboard.

use wasm_bindgen::JsCast;
use wasm_bindgen_test::wasm_bindgen_test;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{Calls, Screen, focused_text, new_page};
use crate::widgets::{Ask, Badge, Menu, Row, Tab, Tabs, Tree, item};

#[wasm_bindgen_test]
async fn tabs_are_selected_closed_and_renamed() {
    let calls = Calls::default();
    let record = |action: &'static str| calls.record(move |index: usize| format!("{action} {index}"));
    let tabs = vec![Tab::new("a"), Tab::new("b"), Tab::new("<i>c</i>")];
    let content = html! {
        <Tabs label="Files" {tabs} selected=0 onselect={record("select")} onclose={record("close")} onrename={record("rename")} />
    };
    let screen = Screen::show(new_page(), content).await;

    screen.press("[aria-selected=true]", "ArrowLeft").await;
    assert_eq!(focused_text(), "<i>c</i>");
    screen.press("[aria-selected=true]", "F2").await;
    screen.press("[aria-selected=true]", "Delete").await;
    screen.click("[role=tab]:nth-child(2) .close").await;
    assert_eq!(calls.take(), ["select 2", "rename 0", "close 0", "close 1"]);
}

#[wasm_bindgen_test]
async fn a_menu_takes_the_focus_and_gives_it_back() {
    let calls = Calls::default();
    let entry = |label: &'static str| {
        let record = calls.record(String::from);
        item(label, move || record.emit(label))
    };
    let screen =
        Screen::show(new_page(), html! { <Menu label="Edit">{ entry("Cut") }<hr />{ entry("Copy") }</Menu> })
            .await;

    screen.click("button").await;
    assert_eq!(focused_text(), "Cut");
    screen.press("[role=menu]", "ArrowDown").await;
    assert_eq!(focused_text(), "Copy");
    screen.press("[role=menu]", "Escape").await;
    assert!(screen.find("[role=menu]").is_none());
    assert_eq!(focused_text(), "Edit");

    screen.click("button").await;
    screen.click("[role=menuitem]:last-child").await;
    assert_eq!(calls.take(), ["Copy"]);
    assert_eq!(screen.attribute("button", "aria-expanded"), "false");
}

#[wasm_bindgen_test]
async fn a_tree_is_walked_with_the_arrows() {
    let calls = Calls::default();
    let record = |action: &'static str| calls.record(move |row: Row| format!("{action} {}", row.id));
    let row = |id: &str, depth, expanded| Row {
        id: id.into(),
        label: id.into(),
        depth,
        expanded,
        ..Row::default()
    };
    let badge = Badge { text: "2 ✕".into(), meaning: Some("2 problems".into()), class: None };
    let rows = vec![
        row("open", 0, Some(true)),
        Row { is_current: true, ..row("first", 1, None) },
        Row { badge, ..row("second", 1, None) },
        row("closed", 0, Some(false)),
    ];
    let content =
        html! { <Tree id="row" label="Files" {rows} onopen={record("open")} ontoggle={record("toggle")} /> };
    let screen = Screen::show(new_page(), content).await;
    assert_eq!(screen.attribute("[role=tree]", "aria-activedescendant"), "row-1");
    assert_eq!(
        screen.attribute("#row-2", "aria-label"),
        "tree-row-with-badge name=second meaning=2 problems"
    );

    for key in ["ArrowDown", "Enter", "ArrowLeft", "ArrowLeft", "End", "ArrowRight"] {
        screen.press("[role=tree]", key).await;
    }
    assert_eq!(calls.take(), ["open second", "toggle open", "toggle closed"]);
    screen.click("#row-0 .twisty").await;
    screen.click("#row-1 .twisty").await;
    assert_eq!(calls.take(), ["toggle open", "open first"]);
}

#[wasm_bindgen_test]
async fn a_question_gives_its_answer_trimmed_and_never_an_empty_one() {
    let calls = Calls::default();
    let content = html! {
        <Ask title="Rename" label="Name" value="old" onanswer={calls.record(|answer| answer)} onclose={Callback::noop()} />
    };
    let screen = Screen::show(new_page(), content).await;
    let input: HtmlInputElement = screen.get("dialog[open] input").unchecked_into();
    assert_eq!(input.value(), "old");

    for answer in ["", " new "] {
        input.set_value(answer);
        screen.click(".primary").await;
    }
    assert_eq!(calls.take(), ["new"]);
    assert!(screen.find("dialog[open]").is_none());
}
