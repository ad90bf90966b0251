//! The allocator: talc, which is smaller and faster than the standard one, over memory that grows by a quarter.
//!
//! Each growth makes V8 collect garbage, so growing a page at a time would take a third of a large run.

#![allow(unsafe_code)]

use core::alloc::Layout;
use core::arch::wasm32::{memory_grow, memory_size};

use talc::base::Talc;
use talc::base::binning::Binning;
use talc::cell::TalcSyncCell;
use talc::source::Source;
use talc::wasm::WasmBinning;

const PAGE: usize = 1 << 16;
const FIRST_PAGES: usize = 64;

#[global_allocator]
static ALLOCATOR: TalcSyncCell<Growing, WasmBinning> = TalcSyncCell::new_wasm(Growing);

#[derive(Debug)]
struct Growing;

// SAFETY: `acquire` allocates nothing itself.
unsafe impl Source for Growing {
    fn acquire<B: Binning>(talc: &mut Talc<Self, B>, layout: Layout) -> Result<(), ()> {
        let needed = (layout.size() + layout.align()) / PAGE + 2;
        let pages = needed.max(memory_size(0) / 4).max(FIRST_PAGES);
        let start = memory_grow(0, pages).checked_mul(PAGE).ok_or(())?;
        // SAFETY: the pages are new, so nothing else refers to them. A failed growth has overflowed above.
        unsafe { talc.claim(core::ptr::with_exposed_provenance_mut(start), pages * PAGE) }.map(drop).ok_or(())
    }
}
