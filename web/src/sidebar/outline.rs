//! The fields of the CRD in view. It follows the cursor, from version to version too.

use std::collections::BTreeMap;

use messages::project::OutlineField;
use messages::query;
use yew::prelude::*;

use crate::signal::use_signal;
use crate::state::{use_page, use_patient_query};
use crate::widgets::{Badge, Row, Tree};
use crate::words::say;

#[component]
pub fn FieldTree() -> Html {
    let page = use_page();
    use_signal(&page.files);
    let cursor = use_signal(&page.view.cursor).clone();
    let answer = use_patient_query(query::Outlines { shown: page.shown_manifests() });
    let toggled = use_state(BTreeMap::<String, bool>::new);
    // The outline stays where it is while the user works in the other editor.
    let last_cursor = use_mut_ref(|| None);

    let Some((file, outlines)) = answer.as_deref() else { return Html::default() };
    if cursor.as_ref().is_some_and(|cursor| cursor.file == *file) {
        last_cursor.replace(cursor);
    }
    let line =
        last_cursor.borrow().as_ref().filter(|cursor| cursor.file == *file).map_or(0, |cursor| cursor.line);
    let Some(outline) = outlines.iter().rfind(|outline| outline.first_line <= line).or(outlines.first())
    else {
        return Html::default();
    };

    let ontoggle = {
        let toggled = toggled.clone();
        move |row: Row| {
            let mut fields = (*toggled).clone();
            fields.insert(row.id, row.expanded == Some(false));
            toggled.set(fields);
        }
    };
    let onopen = {
        let (file, fields) = (file.clone(), outline.fields.clone());
        move |row: Row| {
            if let Some(field) = fields.iter().find(|field| field.path == row.id) {
                page.reveal(&file, field.first_line);
            }
        }
    };
    let title = format!("{} {}", outline.kind, outline.version);
    html! {
        <section class="fields">
            <div class="heading"><h2>{ &title }</h2></div>
            <Tree id="field" label={say!("side-bar-fields", title)} rows={rows(&outline.fields, line, &toggled)}
                {onopen} {ontoggle} />
        </section>
    }
}

/// Unless the user toggled them, `spec` and the fields around the cursor are open.
fn rows(fields: &[OutlineField], line: u32, toggled: &BTreeMap<String, bool>) -> Vec<Row> {
    let holds_cursor = |field: &OutlineField| (field.first_line..=field.last_line).contains(&line);
    let mut rows = Vec::new();
    let mut current = None;
    let mut deepest_in_view = 0;
    for (index, field) in fields.iter().enumerate() {
        if field.depth > deepest_in_view {
            continue;
        }
        let is_open =
            toggled.get(&field.path).copied().unwrap_or(field.path == "spec" || holds_cursor(field));
        deepest_in_view = field.depth + usize::from(is_open);
        if holds_cursor(field) {
            current = Some(rows.len());
        }
        let has_children = fields.get(index + 1).is_some_and(|next| next.depth > field.depth);
        rows.push(Row {
            id: field.path.clone(),
            label: field.name.clone(),
            depth: field.depth,
            expanded: has_children.then_some(is_open),
            is_current: false,
            badge: Badge { text: field.detail.clone(), ..Badge::default() },
        });
    }
    if let Some(index) = current {
        rows[index].is_current = true;
    }
    rows
}
