//! Generated journeys of authors and learners through the real engine.
//!
//! `SEED=7` runs that seed alone, and `SEEDS=500` that many.

extern crate crd_playground_replay as replay;

mod author;
mod lessons;
mod sharing;
mod translations;
mod visit;
mod writing;

fn seeds(count: u64) -> std::ops::Range<u64> {
    let number = |name| std::env::var(name).ok().map(|value| value.parse::<u64>().expect("a number"));
    match number("SEED") {
        Some(seed) => seed..seed + 1,
        None => 0..number("SEEDS").unwrap_or(count),
    }
}
