//! An allocator that counts for each thread, and so for each test.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

thread_local! {
    static LIVE: Cell<isize> = const { Cell::new(0) };
    static PEAK: Cell<isize> = const { Cell::new(0) };
    static TOTAL: Cell<usize> = const { Cell::new(0) };
}

/// In bytes, beyond what was allocated before.
pub struct Usage {
    pub retained: usize,
    pub peak: usize,
    /// Freed or not.
    pub allocated: usize,
}

pub fn measure(act: impl FnOnce()) -> Usage {
    let live = LIVE.get();
    let total = TOTAL.get();
    PEAK.set(live);
    act();
    let growth = |bytes: isize| usize::try_from(bytes - live).unwrap_or(0);
    Usage { retained: growth(LIVE.get()), peak: growth(PEAK.get()), allocated: TOTAL.get() - total }
}

struct Counting;

// SAFETY: the system's allocator does the work, and the counters allocate nothing.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        LIVE.set(LIVE.get() + layout.size().cast_signed());
        PEAK.set(PEAK.get().max(LIVE.get()));
        TOTAL.set(TOTAL.get() + layout.size());
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE.set(LIVE.get() - layout.size().cast_signed());
        // SAFETY: the caller's promises are passed on.
        unsafe { System.dealloc(pointer, layout) }
    }
}
