//! Draws the blocks that the engine explains things in.

use messages::editor::Location;
use messages::inspect::{Answer, Block, Entry, Finding, Question, Tone};
use yew::prelude::*;

use super::table::Grid;
use super::use_answer;
use crate::state::{Page, use_page};
use crate::words::say;

#[derive(PartialEq, Properties)]
pub struct ReportProps {
    pub question: Question,
    /// Called with the id of an entry that is chosen in a tree.
    #[prop_or_default]
    pub onopen: Callback<String>,
    /// Drawn if the answer is empty.
    #[prop_or_default]
    pub children: Html,
}

/// The answer to a question, kept up to date.
#[component]
pub fn Report(props: &ReportProps) -> Html {
    let page = use_page();
    match use_answer(props.question.clone()).as_deref() {
        Some(Answer::Blocks(blocks)) if !blocks.is_empty() => draw(page, blocks, &props.onopen),
        Some(_) => props.children.clone(),
        None => Html::default(),
    }
}

/// The part of a tab that scrolls. It takes the focus, so that the keyboard can scroll it.
pub fn panel(content: Html) -> Html {
    html! { <div class="panel" tabindex="0">{ content }</div> }
}

pub fn report(question: Question) -> Html {
    html! { <Report {question} /> }
}

pub fn draw(page: &'static Page, blocks: &[Block], onopen: &Callback<String>) -> Html {
    let one = |block: &Block| match block {
        Block::Heading(text) => html! { <h2>{ prose(text) }</h2> },
        Block::Text(text) => html! { <p>{ prose(text) }</p> },
        Block::Finding(found) => finding(page, found, onopen),
        Block::Code(texts) => html! { <div class="beside">{ for texts.iter().map(snippet) }</div> },
        Block::Diff(hunks) => html! { <pre class="diff">{ for hunks.lines().skip(1).map(diff_line) }</pre> },
        Block::Table(table) => html! { <Grid table={table.clone()} /> },
        Block::Tree(entries) => {
            html! { <ul class="tree">{ for entries.iter().map(|entry| branch(entry, onopen)) }</ul> }
        }
        Block::Fold(title, blocks) => fold(prose(title), draw(page, blocks, onopen)),
    };
    blocks.iter().map(one).collect()
}

/// The inside of a line of a list or a tree.
pub fn line(entry: &Entry) -> Html {
    html! {
        <>
            <code>{ &entry.title }</code>
            <small title={entry.detail.clone()}>{ " " }{ &entry.detail }{ " " }</small>
            <span class={classes!("badge", tone(entry.tone))}>{ &entry.badge }</span>
        </>
    }
}

pub fn tone(tone: Tone) -> Option<&'static str> {
    match tone {
        Tone::Bad => Some("is-bad"),
        Tone::Warning => Some("is-warning"),
        Tone::Plain => None,
        Tone::Good => Some("is-good"),
    }
}

pub fn prose(text: &str) -> Html {
    let piece = |(index, piece): (usize, &str)| match index % 2 {
        0 => Html::from(piece),
        _ => html! { <code>{ piece }</code> },
    };
    text.split('`').enumerate().map(piece).collect()
}

fn finding(page: &'static Page, finding: &Finding, onopen: &Callback<String>) -> Html {
    let link = |Location { file, line }: &Location| {
        let label = format!("{file}:{line}");
        let file = file.clone();
        let line = *line;
        html! { <button class="link" onclick={move |_| page.reveal(&file, line)}>{ label }</button> }
    };
    html! {
        <div class={classes!("finding", tone(finding.tone))}>
            <p>{ prose(&finding.text) }{ " " }</p>
            { for finding.links.iter().map(link) }
            if !finding.more.is_empty() { { fold(say!("finding-details").into(), draw(page, &finding.more, onopen)) } }
        </div>
    }
}

fn fold(title: Html, content: Html) -> Html {
    html! { <details><summary>{ title }</summary>{ content }</details> }
}

fn snippet((title, text): &(String, String)) -> Html {
    html! { <figure><figcaption>{ title }</figcaption><pre>{ text }</pre></figure> }
}

fn diff_line(line: &str) -> Html {
    let (tag, text) = match line.chars().next() {
        Some('+') => ("ins", line),
        Some('-') => ("del", line),
        Some('@') => ("span", " ⋯"),
        _ => ("span", line),
    };
    html! { <@{tag}>{ text }{ "\n" }</@> }
}

fn branch(entry: &Entry, onopen: &Callback<String>) -> Html {
    let id = entry.id.clone();
    html! {
        <li>
            <button class="entry" style={format!("--depth:{}", entry.depth)} disabled={id.is_empty()}
                onclick={onopen.reform(move |_| id.clone())}>{ line(entry) }</button>
        </li>
    }
}
