//! A transformer decoder's keys and values.
//!
//! Each token, of source or target, has one slot in a pool, and a row of the batch is a list of
//! slots. So rows are added, reordered and dropped without moving a tensor.

use std::sync::Arc;

use burn::tensor::{Device, Tensor};

use crate::backend::{Window, write_rows};

/// Enough for most single sentences.
const MIN_SLOTS: usize = 96;

#[derive(Clone)]
struct Row {
    source: Arc<[u32]>,
    target: Vec<u32>,
}

pub struct KeyValueCache {
    /// For each layer `[slots, width]`, once there are slots.
    pools: Vec<Option<Tensor<2>>>,
    width: usize,
    slots: usize,
    free: Vec<u32>,
    rows: Vec<Row>,
    device: Device,
}

impl KeyValueCache {
    /// `width` is that of a key and a value together, or [half of it](write_rows).
    pub fn new(layers: usize, width: usize, device: Device) -> Self {
        Self {
            pools: vec![None; layers],
            width,
            slots: 0,
            free: vec![],
            rows: vec![],
            device,
        }
    }

    /// Adds a row for each source, and gives the slots of all their tokens.
    pub fn add_rows(&mut self, source_lengths: &[usize]) -> Vec<u32> {
        let slots = self.allocate(source_lengths.iter().sum());
        let mut unassigned = slots.iter().copied();
        for &length in source_lengths {
            let source = unassigned.by_ref().take(length).collect();
            self.rows.push(Row {
                source,
                target: vec![],
            });
        }
        slots
    }

    /// Lengthens each row's target by its count, and gives the slots of all the new tokens.
    pub fn extend_rows(&mut self, counts: &[usize]) -> Vec<u32> {
        assert_eq!(counts.len(), self.rows.len());
        let slots = self.allocate(counts.iter().sum());
        let mut unassigned = slots.iter().copied();
        for (row, &count) in self.rows.iter_mut().zip(counts) {
            row.target.extend(unassigned.by_ref().take(count));
        }
        slots
    }

    /// Keeps these rows, in this order. A row may be named more than once.
    pub fn select_rows(&mut self, rows: &[usize]) {
        self.rows = rows.iter().map(|&row| self.rows[row].clone()).collect();
    }

    /// What the newest tokens of each row attend to: in the target, and in the source.
    pub fn windows(&self, counts: &[usize]) -> (Vec<Window>, Vec<Window>) {
        let windows = |(row, &queries): (&Row, &usize)| {
            [&row.target[..], &row.source]
                .map(|keys| Window {
                    queries,
                    keys: keys.to_vec(),
                })
                .into()
        };
        self.rows
            .iter()
            .zip(counts)
            .map::<(Window, Window), _>(windows)
            .unzip()
    }

    /// Fills slots of one layer with `[slots, width]`, and gives that layer's whole pool.
    pub fn write(&mut self, layer: usize, slots: &[u32], values: Tensor<2>) -> Tensor<2> {
        let pool = self.pools[layer].take().expect("slots were allocated");
        self.pools[layer]
            .insert(write_rows(pool, slots, values))
            .clone()
    }

    /// `[slots, width]`
    pub fn pool(&self, layer: usize) -> Tensor<2> {
        self.pools[layer].clone().expect("slots were allocated")
    }

    fn allocate(&mut self, count: usize) -> Vec<u32> {
        if self.free.len() < count {
            self.reclaim();
            // A quarter stays free, so that reclaiming is rare.
            let needed = self.slots - self.free.len() + count;
            if needed + needed / 4 > self.slots {
                self.grow((needed + needed / 2).max(MIN_SLOTS));
            }
        }
        self.free.drain(self.free.len() - count..).rev().collect()
    }

    /// Frees every slot that no row names.
    fn reclaim(&mut self) {
        let mut used = vec![false; self.slots];
        for row in &self.rows {
            row.source
                .iter()
                .chain(&row.target)
                .for_each(|&slot| used[slot as usize] = true);
        }
        self.free = (0..self.slots as u32)
            .rev()
            .filter(|&slot| !used[slot as usize])
            .collect();
    }

    fn grow(&mut self, slots: usize) {
        for pool in &mut self.pools {
            let added = Tensor::zeros([slots - self.slots, self.width], &self.device);
            *pool = Some(match pool.take() {
                Some(pool) => Tensor::cat(vec![pool, added], 0),
                None => added,
            });
        }
        self.free
            .splice(..0, (self.slots as u32..slots as u32).rev());
        self.slots = slots;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slots_of_dropped_rows_are_used_again() {
        let mut cache = KeyValueCache::new(1, 2, Device::flex());
        let kept = cache.add_rows(&[5]);
        for _ in 0..1000 {
            let added = [cache.add_rows(&[20]), cache.extend_rows(&[0, 10])].concat();
            assert!(added.iter().all(|slot| !kept.contains(slot)));
            cache.select_rows(&[0]);
        }
        assert_eq!(cache.slots, MIN_SLOTS);
    }
}
