//! The `log` subresource of operators.

use std::sync::Arc;

use super::route::Target;
use super::{Call, Server};
use api::{Meta, Response, Status};

pub struct Line {
    /// Of the operator, so that one that is made again starts with an empty log.
    uid: String,
    text: String,
}

impl Server {
    pub fn log(&mut self, uid: &str, mut text: String) {
        const MAX_LINE_BYTES: usize = 2048;
        text.truncate(text.floor_char_boundary(MAX_LINE_BYTES));
        text.shrink_to_fit();
        let bytes = text.len();
        self.operator_log.push(Arc::new(Line { uid: uid.into(), text }), bytes);
    }
}

impl Call<'_> {
    pub(super) fn get_log(&mut self, target: &Target) -> Result<Response, Status> {
        let operator = self.read(target)?;
        let lines = self.server.operator_log.after(0).filter(|line| line.uid == operator.uid());
        Ok(Response::new(200, "text/plain", lines.flat_map(|line| [&line.text, "\n"]).collect::<String>()))
    }
}
