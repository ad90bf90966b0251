//! Why a command failed, and how kubectl words it.

use std::collections::BTreeSet;
use std::fmt;

use crate::api::Status;
use crate::patch::strategic;
use crate::text::go;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone)]
pub enum Error {
    /// Printed after `error: `.
    Message(String),
    Refused(Status),
    /// Printed one a line, or in brackets where it is part of another error.
    Several(Vec<Error>),
    /// Printed as it is, if there is any text, and exits with this status.
    Exit(i32, String),
}

impl Error {
    /// Something that the real kubectl has and this one lacks.
    pub fn unsupported(what: &str) -> Error {
        Error::Exit(1, format!("error: {what} is part of kubectl, but not of this playground"))
    }

    /// No error, the only one, or all of them.
    pub fn collect(mut errors: Vec<Error>) -> Result<()> {
        match errors.len() {
            0 | 1 => errors.pop().map_or(Ok(()), Err),
            _ => Err(Error::Several(errors)),
        }
    }

    /// The message of the first check that holds.
    pub fn first_of(checks: &[(bool, &str)]) -> Result<()> {
        checks.iter().find(|(holds, _)| *holds).map_or(Ok(()), |(_, message)| Err((*message).into()))
    }

    /// The error at which a verb that does not carry on would have stopped.
    pub fn into_first(self) -> Error {
        match self {
            Error::Several(mut errors) if !errors.is_empty() => errors.swap_remove(0).into_first(),
            error => error,
        }
    }

    /// The reason of the server's `Status`, such as `NotFound`; empty for other errors.
    pub fn reason(&self) -> &str {
        match self {
            Error::Refused(refusal) => &refusal.reason,
            _ => "",
        }
    }

    pub fn is_not_found(&self) -> bool {
        self.reason() == "NotFound"
    }

    /// Says what was being done to which file, if the object came from one.
    pub fn when(self, doing: &str, source: &str) -> Error {
        if source.is_empty() {
            return self;
        }
        let message = format!("error when {doing} {}: {self}", go::quote(source));
        self.reworded(message)
    }

    /// The same refusal under another message.
    pub fn reworded(self, message: String) -> Error {
        match self {
            Error::Refused(refusal) => Error::Refused(Status { message, ..refusal }),
            _ => Error::Message(message),
        }
    }

    /// What is left without the errors that say `NotFound`.
    pub fn ignore_not_found(self) -> Result<()> {
        match self {
            Error::Several(errors) => {
                let left: Vec<_> =
                    errors.into_iter().filter_map(|error| error.ignore_not_found().err()).collect();
                if left.is_empty() { Ok(()) } else { Err(Error::Several(left)) }
            }
            error if error.is_not_found() => Ok(()),
            error => Err(error),
        }
    }

    /// The exit status and the text for standard error, without a last newline.
    pub fn report(&self) -> (i32, String) {
        let error = match self {
            Error::Several(errors) if errors.len() == 1 => errors.first().unwrap_or(self),
            error => error,
        };
        let text = match error {
            Error::Exit(code, text) => return (*code, text.clone()),
            Error::Refused(refusal) if refusal.reason == "Invalid" => invalid(refusal),
            Error::Refused(_) => error.line(),
            Error::Several(errors) => errors.iter().map(Error::line).collect::<Vec<_>>().join("\n"),
            Error::Message(message) => {
                format!("error: {}", message.strip_prefix("error: ").unwrap_or(message))
            }
        };
        (1, text)
    }

    fn line(&self) -> String {
        match (self, self.reason()) {
            (_, "Unauthorized") => format!("error: You must be logged in to the server ({self})"),
            (Error::Refused(_), "") => format!("Error from server: {self}"),
            (Error::Refused(_), reason) => format!("Error from server ({reason}): {self}"),
            _ => self.to_string(),
        }
    }

    fn messages(&self) -> Vec<String> {
        match self {
            Error::Several(errors) => errors.iter().flat_map(Error::messages).collect(),
            error => vec![error.to_string()],
        }
    }
}

/// Each cause as `field: message`, once.
pub fn causes(refusal: &Status) -> Vec<String> {
    let mut seen = BTreeSet::new();
    let lines = refusal.causes().iter().map(|cause| format!("{}: {}", cause.field, cause.message));
    lines.filter(|line| seen.insert(line.clone())).collect()
}

fn invalid(refusal: &Status) -> String {
    let causes = causes(refusal);
    let head =
        match refusal.details.as_ref().filter(|details| !details.kind.is_empty() || !details.name.is_empty())
        {
            Some(details) => format!("The {} {} is invalid", details.kind, go::quote(&details.name)),
            None if causes.is_empty() && !refusal.message.is_empty() => {
                format!("The request is invalid: {refusal}")
            }
            None => "The request is invalid".into(),
        };
    match causes.as_slice() {
        [] => head,
        [cause] => format!("{head}: {cause}"),
        causes => format!("{head}: \n* {}", causes.join("\n* ")),
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Message(message) | Error::Exit(_, message) => f.write_str(message),
            Error::Refused(refusal) => f.write_str(&refusal.message),
            Error::Several(_) => f.write_str(&go::aggregate(&self.messages())),
        }
    }
}

impl From<strategic::Error> for Error {
    fn from(error: strategic::Error) -> Self {
        Error::Message(error.to_string())
    }
}

impl From<String> for Error {
    fn from(message: String) -> Self {
        Error::Message(message)
    }
}

impl From<&str> for Error {
    fn from(message: &str) -> Self {
        Error::Message(message.into())
    }
}
