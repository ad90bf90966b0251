//! The terminals: tabs, output and the prompt.

mod history;
mod output;
mod prompt;

use formats::command_line::{self, Activity};
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use self::output::Output;
use self::prompt::Prompt;
use crate::browser;
use crate::signal::use_signal;
use crate::state::{EntryKind, Pane, Terminal, Visit, use_page};
use crate::widgets::{Enlarge, Tab, Tabs};
use crate::words::say;

#[component]
pub fn Terminals() -> Html {
    let page = use_page();
    let terminals = use_signal(&page.terminals);
    let ids: Vec<u32> = terminals.all.iter().map(|terminal| terminal.id).collect();
    let selected = ids.iter().position(|&id| id == terminals.active).unwrap_or(0);
    let closable = ids.clone();
    let onclose =
        (ids.len() > 1).then(|| Callback::from(move |index: usize| page.close_terminal(closable[index])));
    let onselect = move |index: usize| page.terminals.update(|terminals| terminals.active = ids[index]);
    let add = |_| {
        page.terminals.update(|terminals| terminals.add());
        page.view.wants_prompt.set(true);
    };
    let active = terminals.active;
    let pane = use_node_ref();
    let is_wanted = *use_signal(&page.view.wants_terminal);
    use_effect_with((pane.clone(), is_wanted), move |(pane, is_wanted)| {
        // An embed must not move the page around it.
        if let Some(pane) = pane.cast().filter(|_| *is_wanted && *page.visit.read() != Visit::Embed) {
            browser::scroll_into_view(&pane);
        }
        page.view.wants_terminal.set(false);
    });
    html! {
        <section class="pane terminal" aria-label={say!("terminals")} ref={pane}>
            <div class="bar">
                <Tabs label={say!("terminals")} tabs={terminals.all.iter().map(tab).collect::<Vec<_>>()} {selected} {onselect} {onclose} />
                <button class="plain" aria-label={say!("terminal-new")} title={say!("terminal-new")} onclick={add}>{ "+" }</button>
                <span class="gap" />
                if terminals.get(active).is_some_and(|terminal| terminal.blocked) {
                    <button onclick={move |_| page.interrupt(active)}>{ say!("terminal-stop") }<kbd aria-hidden="true">{ "Ctrl C" }</kbd></button>
                }
                <Enlarge pane={Pane::Terminal} />
            </div>
            <Screen id={active} />
        </section>
    }
}

/// What a command does while it keeps its terminal.
fn activity(line: &str) -> String {
    match command_line::activity(line) {
        Some(Activity::Watching) => say!("terminal-watching"),
        Some(Activity::Editing) => say!("tab-editing"),
        None => say!("terminal-waiting"),
    }
}

fn tab(terminal: &Terminal) -> Tab {
    let remark = terminal.running().filter(|_| terminal.blocked).map(|line| activity(line).into());
    Tab { remark, ..Tab::new(say!("terminal-numbered", number = terminal.number)) }
}

#[derive(PartialEq, Properties)]
struct ScreenProps {
    id: u32,
}

/// All terminals share one prompt, which so keeps the focus when a command moves to another.
#[component]
fn Screen(&ScreenProps { id }: &ScreenProps) -> Html {
    let page = use_page();
    let terminals = use_signal(&page.terminals);
    let (screen, input) = (use_node_ref(), use_node_ref());
    let terminal = terminals.get(id);

    // The screen is a reversed column, so the browser follows the output while it is scrolled to 0.
    let last_command = terminal
        .and_then(|terminal| terminal.entries.iter().rfind(|entry| entry.kind == EntryKind::Command))
        .map(|entry| entry.key);
    use_effect_with((screen.clone(), id, last_command), |(screen, ..)| {
        if let Some(screen) = screen.cast::<Element>() {
            screen.set_scroll_top(0);
        }
    });
    let wants_prompt = *use_signal(&page.view.wants_prompt);
    use_effect_with((input.clone(), wants_prompt), move |(input, wants_prompt)| {
        if let Some(input) = input.cast::<HtmlElement>().filter(|_| *wants_prompt) {
            input.focus().ok();
        }
        page.view.wants_prompt.set(false);
    });
    let onclick = {
        let input = input.clone();
        move |_| {
            let selection = gloo_utils::window().get_selection().ok().flatten();
            if selection.is_none_or(|selection| selection.is_collapsed())
                && let Some(input) = input.cast::<HtmlElement>()
            {
                input.focus().ok();
            }
        }
    };
    let Some(terminal) = terminal else { return Html::default() };
    let mut entries = Vec::new();
    let mut is_log = false;
    let mut is_latest = false;
    for entry in &terminal.entries {
        if entry.kind == EntryKind::Command {
            is_log = entry.text.split_whitespace().any(|word| word == "logs");
            is_latest = Some(entry.key) == last_command;
        }
        entries.push(html! { <Output key={entry.key} entry={entry.clone()} {is_log} {is_latest} /> });
    }
    html! {
        <div class="screen" role="tabpanel" aria-label={say!("terminal-numbered", number = terminal.number)}
            ref={screen} {onclick}>
            <div class="lines">
                <div role="log" aria-label={say!("terminal-output")} data-running={terminal.running().is_some().to_string()}>{ for entries }</div>
                <div aria-live="polite">
                    for line in terminal.waiting() { <pre class="note">{ say!("terminal-queued", line) }</pre> }
                </div>
                <Prompt terminal={id} {input} blocked={terminal.blocked} directory={terminal.directory.clone()}
                    first={terminal.entries.is_empty()} />
            </div>
        </div>
    }
}
