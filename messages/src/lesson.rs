//! Whether the reader has done what a step of a lesson asks for, and whether a lesson does what its author says.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

/// Looks at the commands that have run since `progress`, and at the cluster.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assess {
    pub scenario: Rc<str>,
    /// The indices of the step's actions that are still to do, in order.
    pub open: Vec<usize>,
    /// Those that were played on the way to a later step. They can still be done, and nothing waits for them.
    pub skipped: Vec<usize>,
    /// From the last verdict. `None` when a step opens: earlier commands were no attempts at it.
    pub progress: Option<Progress>,
    /// From the last verdict. The next one keeps it, for as long as it is true.
    pub hint: Option<Box<Hint>>,
}

/// A moment is a count of the starts and ends of commands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// The moment at which the step opened.
    pub opened: u64,
    /// The moment up to which commands have been looked at.
    pub assessed: u64,
    /// The moment, and the cluster's time, at which the reader last got further.
    pub advanced: u64,
    pub advanced_ms: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    pub done: Vec<usize>,
    pub hint: Option<Hint>,
    pub progress: Progress,
}

/// What a wrong attempt left missing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hint {
    /// The index of the action.
    pub item: usize,
    /// Whether the reader's command failed.
    pub failed: bool,
    pub missing: Missing,
}

impl Hint {
    /// What is left to say once another command has ended: nothing about "the command".
    pub fn after_another_command(self) -> Option<Self> {
        let is_about_command =
            matches!(self.missing, Missing::Failure | Missing::SameFailure | Missing::Output);
        (!is_about_command).then_some(Self { failed: false, ..self })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Missing {
    Object(ObjectName),
    Deletion(ObjectName),
    /// The values are JSON, long ones cut to where they differ. `None` stands for an absent field.
    Field {
        object: ObjectName,
        path: String,
        wanted: Option<String>,
        found: Option<String>,
    },
    /// The object's fields are right, but this field manager did not write them in the step's way.
    Manager {
        object: ObjectName,
        manager: String,
        server_side: bool,
    },
    /// A write that leaves no trace, because a controller takes it back.
    Write {
        resource: String,
    },
    /// The step's text for a file, which the reader has yet to ask for.
    File {
        name: String,
        exists: bool,
    },
    /// An action above.
    EarlierAction,
    /// The cluster is not as the step needs it: the lesson's own command would go another way.
    Precondition,
    Failure,
    /// The command failed, but for another reason than the step's.
    SameFailure,
    Output,
    Watch {
        resource: String,
    },
    Time {
        seconds: i64,
    },
    /// The task's own words.
    Said(String),
    CheckOutput {
        line: String,
        wanted: String,
        printed: String,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ObjectName {
    pub kind: String,
    pub namespace: String,
    pub name: String,
}

/// Plays a lesson that is being written, on a fresh cluster. The answer is `None` if the text is no scenario.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Proofread {
    pub text: Rc<str>,
    pub now_ms: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Proof {
    /// The text, with what the commands print.
    pub filled: String,
    pub findings: Vec<Finding>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// The command's last line, counted from 1.
    pub line: usize,
    pub kind: FindingKind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FindingKind {
    /// The command prints something, and the text has no output for it.
    NoOutput,
    OtherOutput {
        printed: String,
    },
    /// The text does not say that the command fails.
    Fails {
        printed: String,
    },
    /// A task's check prints the same before the solution and after it.
    CheckProvesNothing,
    /// The command fetches a URL that the text does not give, so nothing is known from here on.
    Fetches {
        url: String,
    },
}
