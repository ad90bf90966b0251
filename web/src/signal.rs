//! A value that components can watch, so that a change redraws only those that read it.

use std::cell::{Ref, RefCell};
use std::rc::{Rc, Weak};

use yew::prelude::*;

#[derive(Default)]
pub struct Signal<T> {
    value: RefCell<T>,
    watchers: RefCell<Vec<Weak<UseForceUpdateHandle>>>,
}

impl<T> Signal<T> {
    pub fn read(&self) -> Ref<'_, T> {
        self.value.borrow()
    }

    pub fn update<R>(&self, change: impl FnOnce(&mut T) -> R) -> R {
        let result = change(&mut self.value.borrow_mut());
        redraw(&self.watchers);
        result
    }

    pub fn set(&self, value: T)
    where
        T: PartialEq,
    {
        if *self.read() != value {
            self.update(|old| *old = value);
        }
    }
}

/// Reads the signal, and redraws the component when it changes. Yew draws in a later microtask, so the
/// borrow never meets an update unless a callback keeps it.
#[hook]
pub fn use_signal<T>(signal: &'static Signal<T>) -> Ref<'static, T>
where
    T: 'static,
{
    use_watcher(&signal.watchers);
    signal.read()
}

#[hook]
fn use_watcher(watchers: &'static RefCell<Vec<Weak<UseForceUpdateHandle>>>) {
    let handle = use_force_update();
    use_memo(std::ptr::from_ref(watchers), |_| {
        let handle = Rc::new(handle);
        watchers.borrow_mut().push(Rc::downgrade(&handle));
        handle
    });
}

fn redraw(watchers: &RefCell<Vec<Weak<UseForceUpdateHandle>>>) {
    watchers
        .borrow_mut()
        .retain(|watcher| watcher.upgrade().inspect(|handle| handle.force_update()).is_some());
}
