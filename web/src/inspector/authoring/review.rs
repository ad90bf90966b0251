//! The Review tab. While it is open, the editor shows its advice on the lines.

use std::collections::BTreeSet;

use messages::authoring::{Advice, CheckResult};
use messages::editor::{Fix, Mark, MarkKind};
use messages::query;
use yew::prelude::*;

use super::{Answered, FileProps, Fold, line_link, unreadable, use_answer_about, with_definition};
use crate::browser::local_storage;
use crate::inspector::blocks::{panel, prose};
use crate::inspector::form::Form;
use crate::signal::use_signal;
use crate::state::{File, Page, use_page};
use crate::words::say;

/// Holds the ids of the checks that are turned off, with commas between them.
const STORAGE_KEY: &str = "crd-playground.review.1";
/// Of one check. More would slow the page and help nobody.
const MOST_SHOWN: usize = 100;

type Disabled = UseStateHandle<BTreeSet<String>>;

pub fn tab(page: &'static Page, _: Form) -> Html {
    with_definition(page, |file| html! { <Review key={file.name.clone()} file={file.clone()} /> })
}

#[component]
fn Review(FileProps { file }: &FileProps) -> Html {
    let page = use_page();
    let disabled = use_state(read_disabled);
    let is_writable = !*use_signal(&page.read_only);
    let answered = use_answer_about(file, query::Review { file: file.name.clone() });

    // The places in an overtaken answer are no longer those of the text.
    let current =
        answered.as_ref().filter(|answered| answered.is_current).map(|answered| answered.answer.clone());
    use_effect_with((file.name.clone(), current, (*disabled).clone()), move |(name, results, disabled)| {
        let results = results.iter().flat_map(|results| results.iter());
        let marks = results.filter(|result| !disabled.contains(&result.id)).flat_map(marks_of).collect();
        page.view.advice.set(Some((name.clone(), marks)));
        move || page.view.advice.set(None)
    });

    let Some(Answered { answer: results, is_current }) = answered else { return Html::default() };
    if results.is_empty() {
        return unreadable();
    }
    let sheet = Sheet { page, file: file.clone(), disabled, is_writable, is_current };
    let found: Vec<&CheckResult> = results
        .iter()
        .filter(|result| !result.advice.is_empty() && !sheet.disabled.contains(&result.id))
        .collect();
    let introduction = if found.is_empty() {
        say!("review-tab-clean", file = file.name)
    } else {
        say!("review-tab-introduction", file = file.name)
    };
    panel(html! {
        <div class="review">
            <p>{ introduction }</p>
            <div>{ for found.iter().enumerate().map(|(index, result)| sheet.check(result, index == 0)) }</div>
            { sheet.switches(&results) }
        </div>
    })
}

#[derive(Clone)]
struct Sheet {
    page: &'static Page,
    file: File,
    disabled: Disabled,
    is_writable: bool,
    is_current: bool,
}

impl Sheet {
    fn check(&self, result: &CheckResult, starts_open: bool) -> Html {
        let summary = html! { <>{ &result.title }{ " " }<small>{ result.advice.len() }</small></> };
        let (sheet, shown) = (self.clone(), result.clone());
        html! { <Fold key={result.id.clone()} {summary} {starts_open} content={move |()| sheet.details(&shown)} /> }
    }

    fn details(&self, result: &CheckResult) -> Html {
        let fixable = result.advice.iter().filter(|advice| advice.fix.is_some()).count();
        let left_out = result.advice.len().saturating_sub(MOST_SHOWN);
        html! {
            <>
                <p>
                    { prose(&result.reason) }{ " " }
                    <a href={result.link.clone()} target="_blank" rel="noreferrer">{ say!("review-tab-convention") }</a>
                </p>
                { for result.advice.iter().take(MOST_SHOWN).map(|advice| self.advice(advice)) }
                if left_out > 0 { <p>{ say!("review-tab-not-shown", count = left_out) }</p> }
                <div class="actions">
                    if fixable > 1 { { self.fix_button(result.fix_all.as_ref()) } }
                    <button onclick={self.toggle(&result.id)}>{ say!("review-tab-turn-off") }</button>
                </div>
            </>
        }
    }

    fn advice(&self, advice: &Advice) -> Html {
        html! {
            <div class="finding">
                <p>{ prose(&advice.message) }{ " " }</p>
                { line_link(self.page, &self.file, advice.span.start.line) }
                { self.fix_button(advice.fix.as_ref()) }
            </div>
        }
    }

    fn fix_button(&self, fix: Option<&Fix>) -> Html {
        let Some(fix) = fix.filter(|_| self.is_writable).cloned() else { return Html::default() };
        let (page, title) = (self.page, fix.title.clone());
        html! { <button disabled={!self.is_current} onclick={move |_| page.apply_fix(&fix)}>{ title }</button> }
    }

    fn switches(&self, results: &[CheckResult]) -> Html {
        let is_on = |result: &CheckResult| !self.disabled.contains(&result.id);
        let count = results.iter().filter(|result| is_on(result)).count();
        html! {
            <details>
                <summary>{ say!("review-tab-checks", count, total = results.len()) }</summary>
                for result in results {
                    <label>
                        <input type="checkbox" checked={is_on(result)} onchange={self.toggle(&result.id)} />
                        { &result.title }{ " " }<small>{ &result.id }</small>
                    </label>
                }
            </details>
        }
    }

    fn toggle<E>(&self, id: &str) -> Callback<E> {
        let (disabled, id) = (self.disabled.clone(), id.to_owned());
        Callback::from(move |_| {
            let mut ids = (*disabled).clone();
            if !ids.remove(&id) {
                ids.insert(id.clone());
            }
            // Losing a preference is no reason to disturb anybody.
            if let Some(storage) = local_storage() {
                storage.set_item(STORAGE_KEY, &Vec::from_iter(ids.iter().cloned()).join(",")).ok();
            }
            disabled.set(ids);
        })
    }
}

fn read_disabled() -> BTreeSet<String> {
    let stored = local_storage().and_then(|storage| storage.get_item(STORAGE_KEY).ok()?);
    stored.unwrap_or_default().split_terminator(',').map(String::from).collect()
}

fn marks_of(result: &CheckResult) -> impl Iterator<Item = Mark> {
    result.advice.iter().take(MOST_SHOWN).map(|advice| Mark {
        span: advice.span,
        kind: MarkKind::Note,
        label: result.title.to_lowercase(),
        message: format!("{}\n{}", advice.message, result.reason),
        server: String::new(),
        links: Vec::new(),
        fixes: advice.fix.iter().cloned().collect(),
        help: result.link.clone(),
    })
}
