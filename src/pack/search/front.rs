//! The Pareto front: the layouts for a table that no other beats in size, time and loads all at once.

use super::Solutions;
use crate::pack::cost::Cost;
use crate::pack::layout::{Layout, Method};
use crate::pack::tuning::{LEAST_SPEED_UP, MOST_LOADS};
use alloc::{rc::Rc, vec, vec::Vec};
use core::slice;

/// The layouts that no other beats in size, time and loads at once. The smallest comes first. Of
/// two that cost the same, the front keeps the one that was added first.
#[derive(Clone)]
pub struct ParetoFront(pub Vec<(Cost, Rc<Layout>)>);

/// Sorts `solutions` by size, and drops each that is hardly quicker than a smaller one with no more loads.
fn prune<T>(solutions: &mut Vec<(Cost, T)>) {
    solutions.sort_by_key(|&(cost, _)| cost);
    let mut to_beat = [u64::MAX; MOST_LOADS + 1];
    solutions.retain(|&(Cost { time, loads, .. }, _)| {
        let is_kept = loads <= MOST_LOADS && time < to_beat[loads];
        for limit in to_beat.iter_mut().skip(loads).filter(|_| is_kept) {
            *limit = (*limit).min(time - time * LEAST_SPEED_UP / 100);
        }
        is_kept
    });
}

impl Solutions for ParetoFront {
    fn none() -> Self {
        Self(Vec::new())
    }

    fn add(&mut self, own: Cost, top: impl FnOnce() -> Method, parts: &[&Self]) {
        // Each sum has the solutions that it takes for the parts so far.
        let mut sums = vec![(own, Vec::new())];
        for Self(part) in parts {
            let mut pairs = Vec::with_capacity(sums.len() * part.len());
            for (n, &(so_far, _)) in sums.iter().enumerate() {
                pairs.extend(part.iter().map(|(cost, layout)| (so_far + *cost, (n, layout))));
            }
            prune(&mut pairs);
            let longer = |(cost, (n, layout)): (Cost, (usize, &Rc<Layout>))| {
                (cost, [&sums[n].1[..], slice::from_ref(layout)].concat())
            };
            sums = pairs.into_iter().map(longer).collect();
        }
        let top = top();
        self.0.extend(
            sums.into_iter()
                .map(|(cost, parts)| (cost, Rc::new(Layout { top: top.clone(), parts }))),
        );
        prune(&mut self.0);
    }
}
