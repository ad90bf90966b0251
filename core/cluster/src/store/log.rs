//! A bounded log that is cheap to clone.

use std::collections::VecDeque;
use std::sync::Arc;

/// Entries are numbered from 1, and the oldest are dropped a chunk at a time. Clones share the chunks.
#[derive(Debug)]
pub struct Log<T> {
    chunks: VecDeque<Arc<Vec<Arc<T>>>>,
    dropped: u64,
    length: usize,
    capacity: usize,
}

impl<T> Log<T> {
    const CHUNK: usize = 50;

    /// A log that keeps at least the last `capacity` entries.
    pub fn new(capacity: usize) -> Self {
        Self { chunks: VecDeque::new(), dropped: 0, length: 0, capacity }
    }

    pub fn push(&mut self, entry: Arc<T>) {
        match self.chunks.back_mut().filter(|chunk| chunk.len() < Self::CHUNK) {
            Some(chunk) => Arc::make_mut(chunk).push(entry),
            None => self.chunks.push_back(Arc::new(vec![entry])),
        }
        self.length += 1;
        if self.length >= self.capacity + Self::CHUNK {
            self.chunks.pop_front();
            self.length -= Self::CHUNK;
            self.dropped += Self::CHUNK as u64;
        }
    }

    pub fn last_number(&self) -> u64 {
        self.dropped + self.length as u64
    }

    /// The number of the last entry that is gone.
    pub fn dropped(&self) -> u64 {
        self.dropped
    }

    /// The entries that are left of those after number `number`.
    pub fn after(&self, number: u64) -> impl Iterator<Item = &Arc<T>> {
        let skipped = number.saturating_sub(self.dropped).min(self.length as u64) as usize;
        self.chunks
            .iter()
            .skip(skipped / Self::CHUNK)
            .flat_map(|chunk| chunk.iter())
            .skip(skipped % Self::CHUNK)
    }

    /// Drops everything, and numbers the next entry `number + 1`.
    pub fn restart_after(&mut self, number: u64) {
        *self = Self { dropped: number, ..Self::new(self.capacity) };
    }
}

impl<T> Clone for Log<T> {
    fn clone(&self) -> Self {
        Self { chunks: self.chunks.clone(), ..*self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_the_newest_entries_and_leaves_clones_alone() {
        let mut log = Log::new(100);
        (1..=275_u64).for_each(|n| log.push(Arc::new(n)));
        let snapshot = log.clone();
        log.push(Arc::new(276));
        assert_eq!(log.after(273).map(|n| **n).collect::<Vec<_>>(), [274, 275, 276]);
        assert_eq!(snapshot.after(0).map(|n| **n).collect::<Vec<_>>(), (151..=275).collect::<Vec<_>>());
    }
}
