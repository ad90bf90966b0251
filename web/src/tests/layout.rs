//! Components that follow the page's signals.

use messages::protocol::Status;
use wasm_bindgen_test::wasm_bindgen_test;
use yew::prelude::*;

use super::{Screen, drawn, new_page};
use crate::flow::Flow;
use crate::state::{Clock, Pane};
use crate::widgets::{Axis, Enlarge, Notices, Split};

fn status_now() -> Status {
    Status { now_ms: js_sys::Date::now() as i64, ..Status::default() }
}

#[wasm_bindgen_test]
async fn the_clock_shows_with_an_operator_and_while_it_is_paused() {
    let page = new_page();
    page.status.set(Some(status_now()));
    let screen = Screen::show(page, html! { <Flow /> }).await;
    assert!(screen.get(".clock").hidden());

    page.status.set(Some(Status { has_operator: true, ..status_now() }));
    drawn().await;
    assert!(!screen.get(".clock").hidden());

    screen.click(".clock > button").await;
    assert!(*page.clock.read() == Clock::Paused);
    page.status.set(Some(status_now()));
    drawn().await;
    assert!(!screen.get(".clock").hidden());
}

#[wasm_bindgen_test]
async fn the_clock_shows_the_date_once_it_has_skipped() {
    let page = new_page();
    page.status.set(Some(status_now()));
    let screen = Screen::show(page, html! { <Flow /> }).await;
    assert_eq!(screen.text("time").len(), "12:34:56".len());

    page.status.set(Some(Status { now_ms: 32_503_680_061_000, ..Status::default() }));
    drawn().await;
    assert_eq!(screen.text("time"), "3000-01-01 00:01:01");
}

#[wasm_bindgen_test]
async fn the_diagram_folds_on_request_and_then_follows_the_window_again() {
    let page = new_page();
    let screen = Screen::show(page, html! { <Flow /> }).await;
    let was_strip = screen.find(".strip").is_some();

    screen.click(".fold-diagram").await;
    assert_eq!(screen.find(".strip").is_some(), !was_strip);
    assert_eq!(page.preferences.read().folds_diagram, Some(!was_strip));
    screen.click(".fold-diagram").await;
    assert_eq!(page.preferences.read().folds_diagram, None);
}

#[wasm_bindgen_test]
async fn one_pane_at_a_time_is_enlarged_and_none_after_it_is_gone() {
    let page = new_page();
    let content = html! { <><Enlarge pane={Pane::Terminal} /><Enlarge pane={Pane::Inspector} /></> };
    let screen = Screen::show(page, content).await;
    screen.click("button:first-child").await;
    screen.click("button:last-child").await;
    assert_eq!(screen.attribute("[aria-pressed=true]", "aria-label"), "enlarge-inspector");

    drop(screen);
    drawn().await;
    assert!(page.view.enlarged.read().is_none());
}

#[wasm_bindgen_test]
async fn a_split_has_a_border_only_between_two_panes_and_takes_the_chosen_share() {
    let page = new_page();
    let split = |name, second: Option<Html>| {
        html! { <Split {name} label="Resize" axis={Axis::Row} share=30 first={Some(Html::from("first"))} {second} /> }
    };
    let screen =
        Screen::show(page, html! { <>{ split("alone", None) }{ split("pair", Some("second".into())) }</> })
            .await;
    assert!(screen.find("[data-first=alone] [role=separator]").is_none());
    assert_eq!(screen.attribute("[role=separator]", "aria-valuenow"), "30");

    page.preferences.update(|preferences| preferences.set_share("pair", 70));
    drawn().await;
    assert_eq!(screen.attribute("[role=separator]", "aria-valuenow"), "70");
}

#[wasm_bindgen_test]
async fn a_notice_is_text_and_goes_when_its_offer_is_taken() {
    let page = new_page();
    let screen = Screen::show(page, html! { <Notices /> }).await;
    page.offer("<b>a.yaml</b> is open.".to_owned(), "Show the clock".to_owned().into(), move || {
        page.view.wants_clock.set(true)
    });
    drawn().await;
    assert_eq!(screen.text(".notice p"), "<b>a.yaml</b> is open.");

    screen.click(".notice button").await;
    assert!(*page.view.wants_clock.read());
    assert!(screen.find(".notice").is_none());
}
