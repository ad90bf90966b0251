//! A safe iterator over libyaml's events. All of the crate's unsafe code is here.

#![allow(unsafe_code)]

use std::ffi::{CStr, c_char};
use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ops::Range;
use std::ptr::NonNull;

use super::ErrorKind;
use super::scalar::Scalar;

pub struct Event {
    pub kind: Kind,
    pub anchor: Option<String>,
    pub span: Range<usize>,
}

pub enum Kind {
    Scalar(Scalar),
    Alias,
    SequenceStart(Layout),
    MappingStart(Layout),
    CollectionEnd,
    /// The end of the first document, or of a stream without one.
    End,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Block,
    Flow,
}

pub struct Problem {
    pub text: String,
    /// The line that Go's port of libyaml reports; 0 for none.
    pub line: u64,
    pub offset: usize,
    pub context: Option<usize>,
}

impl Problem {
    /// libyaml has no error codes: its constant texts stand in for them.
    pub fn kind(&self) -> ErrorKind {
        match self.text.as_str() {
            "mapping values are not allowed in this context" => ErrorKind::MisplacedColon,
            "could not find expected ':'" => ErrorKind::MissingColon,
            "did not find expected key" => ErrorKind::MissingKey,
            "did not find expected '-' indicator" => ErrorKind::MissingDash,
            "found character that cannot start any token" => ErrorKind::ReservedCharacter,
            "found unexpected end of stream" => ErrorKind::UnclosedQuote,
            "did not find expected alphabetic or numeric character" => ErrorKind::BadAnchor,
            "found unknown escape character" => ErrorKind::UnknownEscape,
            _ => ErrorKind::Other,
        }
    }
}

pub struct Parser<'a> {
    /// libyaml keeps a pointer to its own state, so that state must never move.
    state: NonNull<unsafe_libyaml::yaml_parser_t>,
    source: PhantomData<&'a [u8]>,
}

impl<'a> Parser<'a> {
    pub fn new(source: &'a [u8]) -> Self {
        let state = NonNull::from(Box::leak(Box::<unsafe_libyaml::yaml_parser_t>::new_uninit())).cast();
        // SAFETY: the state is allocated, initialising it cannot fail, and `source` outlives it.
        unsafe {
            let _ = unsafe_libyaml::yaml_parser_initialize(state.as_ptr());
            unsafe_libyaml::yaml_parser_set_encoding(state.as_ptr(), unsafe_libyaml::YAML_UTF8_ENCODING);
            unsafe_libyaml::yaml_parser_set_input_string(
                state.as_ptr(),
                source.as_ptr(),
                source.len() as u64,
            );
        }
        Self { state, source: PhantomData }
    }

    pub fn next(&mut self) -> Result<Event, Problem> {
        loop {
            let mut raw = MaybeUninit::<unsafe_libyaml::yaml_event_t>::uninit();
            // SAFETY: a successful parse initialises the event, which is copied before it is freed.
            let event = unsafe {
                if unsafe_libyaml::yaml_parser_parse(self.state.as_ptr(), raw.as_mut_ptr()).fail {
                    return Err(self.problem());
                }
                let event = copy(raw.assume_init_ref());
                unsafe_libyaml::yaml_event_delete(raw.as_mut_ptr());
                event
            };
            if let Some(event) = event {
                return Ok(event);
            }
        }
    }

    fn problem(&self) -> Problem {
        // SAFETY: the state is initialised, and its problem is null or a static C string.
        let (state, text) = unsafe { (self.state.as_ref(), string(self.state.as_ref().problem.cast())) };
        let line = match state.problem_mark.line {
            0 => state.context_mark.line,
            line => line + u64::from(state.error == unsafe_libyaml::YAML_SCANNER_ERROR),
        };
        let offset = match state.error {
            unsafe_libyaml::YAML_READER_ERROR => state.problem_offset,
            _ => state.problem_mark.index,
        };
        let context = (!state.context.is_null()).then_some(state.context_mark.index as usize);
        Problem { text: text.unwrap_or_default(), line, offset: offset as usize, context }
    }
}

impl Drop for Parser<'_> {
    fn drop(&mut self) {
        // SAFETY: the state came from a box in `new`, and nothing uses it after this.
        unsafe {
            unsafe_libyaml::yaml_parser_delete(self.state.as_ptr());
            drop(Box::from_raw(self.state.as_ptr().cast::<MaybeUninit<unsafe_libyaml::yaml_parser_t>>()));
        }
    }
}

/// # Safety
/// `raw` comes from the parser and is not yet freed.
unsafe fn copy(raw: &unsafe_libyaml::yaml_event_t) -> Option<Event> {
    let layout = |flow| if flow { Layout::Flow } else { Layout::Block };
    // SAFETY: the type says which member of the union is set; its pointers are null or C strings.
    let (kind, anchor) = unsafe {
        let (kind, anchor) = match raw.type_ {
            unsafe_libyaml::YAML_STREAM_START_EVENT | unsafe_libyaml::YAML_DOCUMENT_START_EVENT => {
                return None;
            }
            unsafe_libyaml::YAML_SCALAR_EVENT => {
                let data = &raw.data.scalar;
                let text =
                    String::from_utf8_lossy(std::slice::from_raw_parts(data.value, data.length as usize));
                let plain = data.style == unsafe_libyaml::YAML_PLAIN_SCALAR_STYLE;
                (Kind::Scalar(Scalar { text: text.into_owned(), tag: string(data.tag), plain }), data.anchor)
            }
            unsafe_libyaml::YAML_ALIAS_EVENT => (Kind::Alias, raw.data.alias.anchor),
            unsafe_libyaml::YAML_SEQUENCE_START_EVENT => {
                let data = &raw.data.sequence_start;
                (
                    Kind::SequenceStart(layout(data.style == unsafe_libyaml::YAML_FLOW_SEQUENCE_STYLE)),
                    data.anchor,
                )
            }
            unsafe_libyaml::YAML_MAPPING_START_EVENT => {
                let data = &raw.data.mapping_start;
                (
                    Kind::MappingStart(layout(data.style == unsafe_libyaml::YAML_FLOW_MAPPING_STYLE)),
                    data.anchor,
                )
            }
            unsafe_libyaml::YAML_SEQUENCE_END_EVENT | unsafe_libyaml::YAML_MAPPING_END_EVENT => {
                (Kind::CollectionEnd, std::ptr::null_mut())
            }
            _ => (Kind::End, std::ptr::null_mut()),
        };
        (kind, string(anchor))
    };
    Some(Event { kind, anchor, span: raw.start_mark.index as usize..raw.end_mark.index as usize })
}

/// # Safety
/// `text` is null or a C string.
unsafe fn string(text: *const u8) -> Option<String> {
    // SAFETY: not null, so a C string.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text.cast::<c_char>()) }.to_string_lossy().into_owned())
}
