//! A log that is bounded in entries and in bytes, and cheap to clone.

use std::collections::VecDeque;
use std::sync::Arc;

#[derive(Clone, Copy, Debug)]
pub struct Capacity {
    pub entries: usize,
    pub bytes: usize,
}

/// Entries are numbered from 1, and the oldest are dropped a chunk at a time. Clones share the chunks.
#[derive(Debug)]
pub struct Log<T> {
    chunks: VecDeque<Chunk<T>>,
    last_number: u64,
    bytes: usize,
    capacity: Capacity,
}

#[derive(Debug)]
struct Chunk<T> {
    /// The number of the entry before its first.
    after: u64,
    entries: Arc<Vec<Arc<T>>>,
    bytes: usize,
}

impl<T> Log<T> {
    const CHUNK: Capacity = Capacity { entries: 50, bytes: 1 << 20 };

    /// A log that keeps at least the last `capacity.entries`, if they fit in its bytes, and always the very last.
    pub fn new(capacity: Capacity) -> Self {
        Self { chunks: VecDeque::new(), last_number: 0, bytes: 0, capacity }
    }

    /// `bytes` is about how much memory the entry holds.
    pub fn push(&mut self, entry: Arc<T>, bytes: usize) {
        match self.chunks.back_mut() {
            Some(last) if last.entries.len() < Self::CHUNK.entries && last.bytes < Self::CHUNK.bytes => {
                Arc::make_mut(&mut last.entries).push(entry);
                last.bytes += bytes;
            }
            _ => self.chunks.push_back(Chunk { after: self.last_number, entries: vec![entry].into(), bytes }),
        }
        self.last_number += 1;
        self.bytes += bytes;
        while let Some(second) = self.chunks.get(1)
            && (self.last_number - second.after >= self.capacity.entries as u64
                || self.bytes > self.capacity.bytes)
        {
            self.bytes -= self.chunks.pop_front().map_or(0, |oldest| oldest.bytes);
        }
    }

    pub fn last_number(&self) -> u64 {
        self.last_number
    }

    /// The entries that are left of those after number `number`.
    pub fn after(&self, number: u64) -> impl Iterator<Item = &Arc<T>> {
        let first = self.chunks.partition_point(|chunk| chunk.after <= number).saturating_sub(1);
        self.chunks.range(first..).flat_map(move |chunk| {
            let seen = number.saturating_sub(chunk.after).min(chunk.entries.len() as u64);
            chunk.entries.iter().skip(seen as usize)
        })
    }

    /// Drops everything, and numbers the next entry `number + 1`.
    pub fn restart_after(&mut self, number: u64) {
        *self = Self { last_number: number, ..Self::new(self.capacity) };
    }
}

impl<T> Clone for Log<T> {
    fn clone(&self) -> Self {
        let share = |chunk: &Chunk<T>| Chunk { entries: chunk.entries.clone(), ..*chunk };
        Self { chunks: self.chunks.iter().map(share).collect(), ..*self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbers(log: &Log<u64>, after: u64) -> Vec<u64> {
        log.after(after).map(|number| **number).collect()
    }

    #[test]
    fn keeps_the_newest_entries_and_leaves_clones_alone() {
        let mut log = Log::new(Capacity { entries: 100, bytes: 1 << 20 });
        for number in 1..=275 {
            log.push(Arc::new(number), 1);
        }
        let snapshot = log.clone();
        log.push(Arc::new(276), 1);
        assert_eq!(numbers(&log, 273), [274, 275, 276]);
        assert_eq!(numbers(&snapshot, 0), (151..=275).collect::<Vec<_>>());
    }

    #[test]
    fn large_entries_push_out_others_but_the_last_stays() {
        let mut log = Log::new(Capacity { entries: 100, bytes: 5 << 20 });
        for number in 1..=20 {
            log.push(Arc::new(number), 2 << 20);
        }
        assert_eq!(numbers(&log, 0), [19, 20]);
        log.push(Arc::new(21), 9 << 20);
        assert_eq!(numbers(&log, 0), [21]);
    }
}
