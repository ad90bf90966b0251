//! Mirrors `JSONPatch` in k8s.io/apiserver/pkg/cel/library, which only a policy's mutation has.

use super::{Function, function, global};
use crate::cost::Cost::Scan;
use crate::declared::STRING;

pub static FUNCTIONS: [Function; 1] =
    [function(&["jsonpatch.escapeKey"], &[global(&[STRING], STRING)], Scan, |args| {
        Ok(args.text(0)?.replace('~', "~0").replace('/', "~1").into())
    })];
