//! Why a command failed, and how kubectl words it.
//!
//! Mirrors `k8s.io/kubectl/pkg/cmd/util`, `checkErr`.

use std::fmt;

use crate::Failure;
use crate::words::distinct;
use api::Status;
use cluster::patch::strategic;
use text::go;

pub type Result<T> = std::result::Result<T, Error>;

/// An error that is printed after `error: `, from the arguments of `format!`.
macro_rules! error {
    ($($text:tt)*) => {
        $crate::error::Error::from(format_args!($($text)*))
    };
}

macro_rules! bail {
    ($($text:tt)*) => {
        return Err(error!($($text)*))
    };
}

/// One pointer wide, as nearly every function here may return one.
pub struct Error(Box<Kind>);

enum Kind {
    Message(String),
    Refused(Status),
    Several(Vec<Error>),
    Exit(i32, String),
}

impl Error {
    /// Printed as it is, if there is any text.
    pub fn exit(status: i32, text: String) -> Error {
        Kind::Exit(status, text).into()
    }

    /// Printed one a line without `error: `, or in brackets where it is part of another error.
    pub fn several(errors: Vec<Error>) -> Error {
        Kind::Several(errors).into()
    }

    /// Something that the real kubectl has and this one lacks.
    pub fn unsupported(what: &str) -> Error {
        Error::exit(1, format!("error: {what} is part of kubectl, but not of this playground"))
    }

    /// No error, the only one, or all of them.
    pub fn collect(mut errors: Vec<Error>) -> Result<()> {
        match errors.len() {
            0 | 1 => errors.pop().map_or(Ok(()), Err),
            _ => Err(Error::several(errors)),
        }
    }

    /// The message of the first check that holds.
    pub fn first_of(checks: &[(bool, &str)]) -> Result<()> {
        checks.iter().find(|(holds, _)| *holds).map_or(Ok(()), |(_, message)| Err((*message).into()))
    }

    /// The single errors that this one is made of.
    pub fn flatten(mut self) -> Vec<Error> {
        let Kind::Several(errors) = &mut *self.0 else { return vec![self] };
        let mut single = Vec::new();
        for error in std::mem::take(errors) {
            single.append(&mut error.flatten());
        }
        single
    }

    /// The server's answer, if that is what this is.
    pub fn refusal(&self) -> Option<&Status> {
        if let Kind::Refused(status) = &*self.0 { Some(status) } else { None }
    }

    /// The text of an error that is neither the server's nor has its own form.
    pub fn message(&self) -> Option<&str> {
        if let Kind::Message(message) = &*self.0 { Some(message) } else { None }
    }

    /// The reason of the server's `Status`, such as `NotFound`; empty for other errors.
    pub fn reason(&self) -> &str {
        self.refusal().map_or("", |refusal| &refusal.reason)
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
    pub fn reworded(mut self, message: String) -> Error {
        let Kind::Refused(refusal) = &mut *self.0 else { return message.into() };
        refusal.message = message;
        self
    }

    /// What is left without the errors that say `NotFound`.
    pub fn ignore_not_found(mut self) -> Result<()> {
        let Kind::Several(errors) = &mut *self.0 else {
            return if self.is_not_found() { Ok(()) } else { Err(self) };
        };
        for error in std::mem::take(errors) {
            errors.extend(error.ignore_not_found().err());
        }
        if errors.is_empty() { Ok(()) } else { Err(self) }
    }

    /// The exit status and the text for standard error, without a last newline.
    pub fn report(&self) -> (i32, String) {
        let error = match &*self.0 {
            Kind::Several(errors) if errors.len() == 1 => &errors[0],
            _ => self,
        };
        let text = match &*error.0 {
            Kind::Exit(code, text) => return (*code, text.clone()),
            Kind::Refused(refusal) if refusal.reason == "Invalid" => invalid(refusal),
            Kind::Refused(_) => error.line(),
            Kind::Several(errors) => errors.iter().map(Error::line).collect::<Vec<_>>().join("\n"),
            Kind::Message(message) => {
                format!("error: {}", message.strip_prefix("error: ").unwrap_or(message))
            }
        };
        (1, text)
    }

    /// Sorts the parts of the error into the server's and kubectl's own.
    pub fn tally(&self, failure: &mut Failure) {
        match &*self.0 {
            Kind::Refused(_) => failure.refusals += 1,
            Kind::Several(errors) => {
                for error in errors {
                    error.tally(failure);
                }
            }
            Kind::Message(text) | Kind::Exit(_, text) => failure.own_errors.push(text.clone()),
        }
    }

    fn line(&self) -> String {
        match self.reason() {
            _ if self.refusal().is_none() => self.to_string(),
            "" => format!("Error from server: {self}"),
            "Unauthorized" => format!("error: You must be logged in to the server ({self})"),
            reason => format!("Error from server ({reason}): {self}"),
        }
    }

    fn gather_messages(&self, into: &mut Vec<String>) {
        match &*self.0 {
            Kind::Several(errors) => {
                for error in errors {
                    error.gather_messages(into);
                }
            }
            _ => into.push(self.to_string()),
        }
    }
}

/// Each cause as `field: message`, once.
pub fn causes(refusal: &Status) -> Vec<String> {
    distinct(refusal.causes().iter().map(|cause| format!("{}: {}", cause.field, cause.message)).collect())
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
        match &*self.0 {
            Kind::Message(message) | Kind::Exit(_, message) => f.write_str(message),
            Kind::Refused(refusal) => f.write_str(&refusal.message),
            Kind::Several(_) => {
                let mut messages = Vec::new();
                self.gather_messages(&mut messages);
                f.write_str(&go::aggregate(&messages))
            }
        }
    }
}

impl From<Kind> for Error {
    #[inline(never)]
    fn from(kind: Kind) -> Self {
        Error(Box::new(kind))
    }
}

impl From<Status> for Error {
    fn from(refusal: Status) -> Self {
        Kind::Refused(refusal).into()
    }
}

impl From<strategic::Error> for Error {
    fn from(error: strategic::Error) -> Self {
        error!("{error}")
    }
}

impl From<fmt::Arguments<'_>> for Error {
    #[inline(never)]
    fn from(message: fmt::Arguments) -> Self {
        fmt::format(message).into()
    }
}

impl From<String> for Error {
    #[inline(never)]
    fn from(message: String) -> Self {
        Kind::Message(message).into()
    }
}

impl From<&str> for Error {
    #[inline(never)]
    fn from(message: &str) -> Self {
        String::from(message).into()
    }
}
