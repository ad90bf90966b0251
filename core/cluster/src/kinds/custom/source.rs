//! The CRD that a custom kind is compiled from, in the form in which the store has it.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use serde_json::Value;

use crate::store::Packed;

pub struct Source {
    form: Mutex<Form>,
    pinned: OnceLock<Arc<Value>>,
}

enum Form {
    Tree(Arc<Value>),
    Text(Packed),
}

impl Source {
    pub fn new(crd: Arc<Value>) -> Self {
        Self { form: Mutex::new(Form::Tree(crd)), pinned: OnceLock::new() }
    }

    pub fn load(&self) -> Arc<Value> {
        match &*self.form.lock().unwrap_or_else(PoisonError::into_inner) {
            Form::Tree(crd) => crd.clone(),
            Form::Text(packed) => packed.unpack(),
        }
    }

    /// Keeps the tree for as long as the kind is served.
    pub fn pin(&self) -> &Value {
        self.pinned.get_or_init(|| self.load())
    }

    /// `crd` has the same `spec`.
    pub fn release(&self, crd: &Packed) {
        *self.form.lock().unwrap_or_else(PoisonError::into_inner) = Form::Text(crd.clone());
    }
}
