//! A map and a set in a sorted vector.
//!
//! Each key and value type of a `BTreeMap` brings its own six kilobytes of tree balancing into the
//! wasm. These cost a tenth of that, and suit what is small or filled in order. Both read as slices.

use std::borrow::Borrow;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SortedMap<K, V>(Vec<(K, V)>);

impl<K, V> Default for SortedMap<K, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: Ord, V> SortedMap<K, V> {
    pub fn get<Q: Ord + ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        Some(&self.0[self.position(key).ok()?].1)
    }

    pub fn get_mut(&mut self, key: &K) -> Option<&mut V> {
        let position = self.position(key).ok()?;
        Some(&mut self.0[position].1)
    }

    pub fn contains_key<Q: Ord + ?Sized>(&self, key: &Q) -> bool
    where
        K: Borrow<Q>,
    {
        self.position(key).is_ok()
    }

    pub fn insert(&mut self, key: K, value: V) {
        match self.position(&key) {
            Ok(position) => self.0[position].1 = value,
            Err(position) => self.0.insert(position, (key, value)),
        }
    }

    /// The value of `key`, which starts as the default.
    pub fn slot(&mut self, key: K) -> &mut V
    where
        V: Default,
    {
        let position = self.position(&key).unwrap_or_else(|position| {
            self.0.insert(position, (key, V::default()));
            position
        });
        &mut self.0[position].1
    }

    pub fn remove<Q: Ord + ?Sized>(&mut self, key: &Q) -> Option<V>
    where
        K: Borrow<Q>,
    {
        Some(self.0.remove(self.position(key).ok()?).1)
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&K, &mut V) -> bool) {
        self.0.retain_mut(|(key, value)| keep(key, value));
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&K, &mut V)> {
        self.0.iter_mut().map(|(key, value)| (&*key, value))
    }

    /// The entries from `start` on.
    pub fn iter_from(&self, start: &K) -> std::slice::Iter<'_, (K, V)> {
        self.0[self.position(start).unwrap_or_else(|next| next)..].iter()
    }

    pub fn keys(&self) -> impl Iterator<Item = &K> {
        self.0.iter().map(|(key, _)| key)
    }

    pub fn values(&self) -> impl ExactSizeIterator<Item = &V> {
        self.0.iter().map(|(_, value)| value)
    }

    fn position<Q: Ord + ?Sized>(&self, key: &Q) -> Result<usize, usize>
    where
        K: Borrow<Q>,
    {
        self.0.binary_search_by(|(other, _)| other.borrow().cmp(key))
    }
}

impl<K, V> std::ops::Deref for SortedMap<K, V> {
    type Target = [(K, V)];

    fn deref(&self) -> &[(K, V)] {
        &self.0
    }
}

impl<K, V> IntoIterator for SortedMap<K, V> {
    type Item = (K, V);
    type IntoIter = std::vec::IntoIter<(K, V)>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SortedSet<T>(Vec<T>);

impl<T> Default for SortedSet<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Ord> SortedSet<T> {
    pub fn insert(&mut self, item: T) {
        if let Err(position) = self.0.binary_search(&item) {
            self.0.insert(position, item);
        }
    }

    pub fn remove(&mut self, item: &T) {
        if let Ok(position) = self.0.binary_search(item) {
            self.0.remove(position);
        }
    }

    pub fn retain(&mut self, keep: impl FnMut(&T) -> bool) {
        self.0.retain(keep);
    }

    /// The items from `start` on.
    pub fn iter_from(&self, start: &T) -> std::slice::Iter<'_, T> {
        self.0[self.0.binary_search(start).unwrap_or_else(|next| next)..].iter()
    }
}

impl<T> std::ops::Deref for SortedSet<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T: Ord> Extend<T> for SortedSet<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        items.into_iter().for_each(|item| self.insert(item));
    }
}

impl<T: Ord> FromIterator<T> for SortedSet<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut set = Self::default();
        set.extend(items);
        set
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_stay_in_order_and_distinct() {
        let mut map = SortedMap::default();
        [3, 1, 2, 1].into_iter().for_each(|key| *map.slot(key) += 1);
        map.insert(3, 7);
        assert_eq!((map.remove(&2), map.remove(&2)), (Some(1), None));
        assert_eq!(map.iter_from(&0).collect::<Vec<_>>(), [&(1, 2), &(3, 7)]);

        let set: SortedSet<_> = [5, 1, 5, 3].into_iter().collect();
        assert_eq!(set.iter_from(&2).collect::<Vec<_>>(), [&3, &5]);
    }
}
