//! The audit log.

use messages::inspect::{Entry, Events, Tone};
use serde_json::Value;

use super::blocks::{self, AddBlocks, Blocks};
use super::window::Window;
use cluster::Cluster;
use text::json::ValueExt;
use words::say;

pub fn list(cluster: &Cluster, which: Events, window: &mut Window) {
    for event in cluster.audit().iter().rev() {
        let code = event["responseStatus"]["code"].as_u64().unwrap_or_default();
        let is_wanted = match which {
            Events::All => true,
            Events::Kubectl => event["userAgent"].text().starts_with("kubectl"),
            Events::Writes => !matches!(event["verb"].text(), "get" | "list" | "watch"),
            Events::Refusals => code >= 400,
        };
        if is_wanted {
            let client = event["userAgent"].text().split('/').next().unwrap_or_default();
            let acting = event["impersonatedUser"]["username"].text();
            let time = event["stageTimestamp"].text().get(11..19).unwrap_or_default();
            let entry = Entry {
                id: event["auditID"].text().into(),
                title: title(event),
                detail: if acting.is_empty() {
                    format!("{time} {client}")
                } else {
                    say!("audit-acting", time, client, acting)
                },
                badge: code.to_string(),
                tone: if code >= 400 { Tone::Bad } else { Tone::Plain },
                ..Entry::default()
            };
            let reason = event["responseStatus"]["reason"].text();
            let mut hidden = [event["user"]["username"].text(), event["requestURI"].text(), reason].join(" ");
            for (key, value) in event["annotations"].entries() {
                hidden += &[" ", key, " ", value.text()].concat();
            }
            window.offer(entry, &hidden);
        }
    }
}

pub fn explain(out: &mut Blocks, cluster: &Cluster, id: &str) {
    let events = cluster.audit();
    let Some(event) = events.iter().find(|event| event["auditID"] == id) else {
        return out.heading(&say!("audit-gone"));
    };
    out.heading(&title(event));
    out.code("", &blocks::yaml(event));
}

fn title(event: &Value) -> String {
    let part = |field: &str| event["objectRef"][field].text();
    let target = match part("resource") {
        "" => event["requestURI"].text().into(),
        resource => [
            blocks::full_name(resource, part("subresource")),
            blocks::full_name(part("namespace"), part("name")),
        ]
        .join(" "),
    };
    [event["verb"].text(), " ", target.trim_end()].concat()
}
