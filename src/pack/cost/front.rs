//! The ways to store a table that no other way beats in size, time and loads all at once.

use super::{Cost, Ways};
use crate::pack::tuning::{LEAST_SPEED_UP, MOST_LOADS};
use alloc::{rc::Rc, vec, vec::Vec};
use core::slice;

/// A `T`, above a tree for each of its parts.
pub struct Tree<T> {
    pub top: T,
    pub parts: Vec<Rc<Tree<T>>>,
}

/// The smallest comes first.
#[derive(Clone)]
pub struct Front<T>(pub Vec<(Cost, Rc<Tree<T>>)>);

/// Sorts `ways` by size, and drops each that is hardly quicker than a smaller one with no more loads.
fn prune<T>(ways: &mut Vec<(Cost, T)>) {
    ways.sort_by_key(|&(cost, _)| cost);
    let mut to_beat = [u64::MAX; MOST_LOADS + 1];
    ways.retain(|&(Cost { time, loads, .. }, _)| {
        let is_kept = loads <= MOST_LOADS && time < to_beat[loads];
        for limit in to_beat.iter_mut().skip(loads).filter(|_| is_kept) {
            *limit = (*limit).min(time - time * LEAST_SPEED_UP / 100);
        }
        is_kept
    });
}

impl<T: Clone> Ways<T> for Front<T> {
    fn none() -> Self {
        Self(Vec::new())
    }

    fn add(&mut self, own: Cost, top: impl FnOnce() -> T, parts: &[&Self]) {
        // Each sum has the ways that it takes for the parts so far.
        let mut sums = vec![(own, Vec::new())];
        for Self(part) in parts {
            let mut pairs = Vec::with_capacity(sums.len() * part.len());
            for (n, &(so_far, _)) in sums.iter().enumerate() {
                pairs.extend(part.iter().map(|(cost, way)| (so_far + *cost, (n, way))));
            }
            prune(&mut pairs);
            let longer = |(cost, (n, way)): (Cost, (usize, &Rc<Tree<T>>))| {
                (cost, [&sums[n].1[..], slice::from_ref(way)].concat())
            };
            sums = pairs.into_iter().map(longer).collect();
        }
        let top = top();
        self.0.extend(
            sums.into_iter().map(|(cost, parts)| (cost, Rc::new(Tree { top: top.clone(), parts }))),
        );
        prune(&mut self.0);
    }
}
