//! A table whose cells can say why: the reason appears under the row of the cell that is chosen.

use messages::inspect::{Cell, Table};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::blocks::{draw, tone};
use crate::state::use_page;

#[derive(PartialEq, Properties)]
pub struct GridProps {
    pub table: Table,
}

#[component]
pub fn Grid(GridProps { table }: &GridProps) -> Html {
    let page = use_page();
    let chosen = use_state(|| None::<(usize, usize)>);
    let explains = |cell: &Cell| !cell.why.is_empty();
    let cell_at =
        |&(row, column): &(usize, usize)| table.rows.get(row)?.get(column).filter(|cell| explains(cell));
    let first =
        table.rows.iter().enumerate().find_map(|(row, cells)| Some((row, cells.iter().position(explains)?)));
    let tab_stop = chosen.filter(|at| cell_at(at).is_some()).or(first);

    let cell = |at: (usize, usize), cell: &Cell| {
        let (choose, open) = (chosen.setter(), *chosen == Some(at));
        html! {
            <@{if at.1 == 0 { "th" } else { "td" }} class={tone(cell.tone)} scope={(at.1 == 0).then_some("row")}>
                if explains(cell) {
                    <button data-at={format!("{} {}", at.0, at.1)} aria-expanded={open.to_string()}
                        tabindex={if tab_stop == Some(at) { "0" } else { "-1" }}
                        onclick={move |_| choose.set((!open).then_some(at))}
                        onkeydown={move |event| move_focus(&event, at).unwrap_or_default()}>{ &cell.text }</button>
                } else {
                    { &cell.text }
                }
            </@>
        }
    };
    let row = |(row, cells): (usize, &Vec<Cell>)| {
        let why = chosen.filter(|at| at.0 == row).and_then(|at| cell_at(&at));
        html! {
            <>
                <tr>{ for cells.iter().enumerate().map(|(column, each)| cell((row, column), each)) }</tr>
                if let Some(Cell { why, .. }) = why {
                    <tr class="why">
                        <td colspan={cells.len().to_string()}><div>{ draw(page, why, &Callback::noop()) }</div></td>
                    </tr>
                }
            </>
        }
    };
    html! {
        <table aria-label={table.title.clone()}>
            <thead><tr>{ for table.columns.iter().map(|name| html! { <th scope="col">{ name }</th> }) }</tr></thead>
            <tbody>{ for table.rows.iter().enumerate().map(row) }</tbody>
        </table>
    }
}

/// The table is one stop for Tab; arrows move within it.
fn move_focus(event: &KeyboardEvent, (row, column): (usize, usize)) -> Option<()> {
    let (row, column) = match event.key().as_str() {
        "ArrowUp" => (row.checked_sub(1)?, column),
        "ArrowDown" => (row + 1, column),
        "ArrowLeft" => (row, column.checked_sub(1)?),
        "ArrowRight" => (row, column + 1),
        _ => return None,
    };
    let table = event.target_dyn_into::<Element>()?.closest("table").ok()??;
    let next = table.query_selector(&format!("[data-at='{row} {column}']")).ok()??;
    event.prevent_default();
    next.unchecked_into::<HtmlElement>().focus().ok()
}
