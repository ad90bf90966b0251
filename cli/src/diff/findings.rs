//! All that an upgrade shows, as one flat list.

use insight::upgrade::{Fate, ObjectFate, Outcome, Severity, Upgrade};
use messages::editor::Location;

pub struct Finding {
    pub crd: String,
    pub severity: Severity,
    pub check: String,
    /// What tells it from others of its check at that place.
    pub subject: String,
    pub versions: Vec<String>,
    pub field: String,
    /// `namespace/name`, or the name alone.
    pub object: String,
    pub location: Option<Location>,
    pub message: String,
    /// The server's errors about the object.
    pub errors: Vec<String>,
    pub lost: Vec<String>,
    pub is_accepted: bool,
}

impl Finding {
    fn new(crd: &str, severity: Severity, check: &str, message: String) -> Self {
        Self {
            crd: crd.into(),
            severity,
            check: check.into(),
            subject: String::new(),
            versions: Vec::new(),
            field: String::new(),
            object: String::new(),
            location: None,
            message,
            errors: Vec::new(),
            lost: Vec::new(),
            is_accepted: false,
        }
    }

    /// Names the finding by what stays the same when lines move: `CRD VERSION FIELD CHECK SUBJECT`.
    pub fn id(&self) -> String {
        let versions = self.versions.join(",");
        let place = if self.object.is_empty() { &self.field } else { &self.object };
        let head = [&self.crd, &versions, place, &self.check];
        let mut words =
            Vec::from(head.map(|word| if word.is_empty() { "-".into() } else { word.replace(' ', "_") }));
        words.extend(self.subject.split_whitespace().map(String::from));
        words.join(" ")
    }

    /// Whether it is a problem that nobody has accepted.
    pub fn is_open(&self) -> bool {
        self.severity > Severity::Note && !self.is_accepted
    }
}

/// There is no `upgrade` if the CRD is not among the new ones.
pub fn of(crd: &str, upgrade: Option<&Upgrade>) -> Vec<Finding> {
    let Some(upgrade) = upgrade else {
        let message = "the CRD is gone; deleting it deletes all its objects";
        return vec![Finding::new(crd, Severity::Error, "crd-removed", message.into())];
    };
    let mut findings = Vec::new();
    for reason in upgrade.refusals.iter().map(|refusal| &refusal.reason) {
        let message = format!("the server refuses the update: {reason}");
        findings.push(Finding {
            subject: reason.clone(),
            ..Finding::new(crd, Severity::Error, "refused", message)
        });
    }
    for change in &upgrade.changes {
        findings.push(Finding {
            subject: change.subject.clone(),
            versions: Vec::from_iter((!change.version.is_empty()).then(|| change.version.clone())),
            field: change.field.clone(),
            location: Some(change.location.clone()),
            ..Finding::new(crd, change.severity, &change.check, change.text.clone())
        });
    }
    for object in &upgrade.objects {
        findings.extend(object.outcomes.iter().filter_map(|outcome| of_object(crd, object, outcome)));
    }
    findings
}

fn of_object(crd: &str, object: &ObjectFate, outcome: &Outcome) -> Option<Finding> {
    let mut severity = outcome.severity()?;
    let (check, fate) = match outcome.fate {
        Fate::Valid => ("object-loses-fields", None),
        Fate::Forgiven => (
            "object-forgiven",
            Some("becomes invalid, which ratcheting forgives while those fields stay as they are".into()),
        ),
        Fate::Stuck => {
            let frozen = outcome.frozen.join(", ");
            (
                "object-stuck",
                Some(format!("becomes invalid, and every change to {frozen} is refused until it is mended")),
            )
        }
        Fate::Invalid => {
            ("object-invalid", Some("becomes invalid, and every update is refused until it is mended".into()))
        }
        Fate::Unconverted => {
            // No webhook is within this program's reach.
            severity = if outcome.lost.is_empty() { Severity::Note } else { severity };
            ("object-not-tried", Some("is not tried, because that takes the conversion webhook".into()))
        }
    };
    let mut fates: Vec<String> = Vec::from_iter(fate);
    if !outcome.lost.is_empty() {
        fates.push(format!("loses {}", outcome.lost.join(", ")));
    }
    let name = match object.namespace.as_str() {
        "" => object.name.clone(),
        namespace => format!("{namespace}/{}", object.name),
    };
    let mut message = format!("object {name} {}", fates.join("; it "));
    if object.outcomes.len() > 1 {
        message += &format!(" (through {})", outcome.versions.join(", "));
    }
    if outcome.is_old {
        message += " (as before)";
    }
    Some(Finding {
        subject: outcome.lost.join(" "),
        versions: outcome.versions.clone(),
        object: name,
        errors: outcome.errors.clone(),
        lost: outcome.lost.clone(),
        ..Finding::new(crd, severity, check, message)
    })
}
