//! Sketches for a table that is no curve.

use super::bound::{self, Bound};
use super::{Sketch, Sketcher, Sketchers};
use crate::pack::layout::{Split, Subject};
use alloc::{boxed::Box, format, vec, vec::Vec};

/// Rounds each value to a multiple of 2^`bits`. This is all that can be done for noise.
struct Coarse {
    bits: u32,
}

/// Keeps one result for as long as the bounds allow, so that jitter about a level goes.
struct Runs;

pub fn propose(bounds: &[Bound], _: &Subject) -> Sketchers {
    let widest = bounds.iter().map(|bound| bound.width()).max().unwrap_or(0);
    vec![Box::new(Coarse { bits: (widest + 1).ilog2() }), Box::new(Runs)]
}

impl Sketcher for Coarse {
    fn sketch(&self, bounds: &[Bound], _: &Subject) -> Option<Sketch> {
        // The steps start from the least value, and never go below it.
        let (bits, base) = (self.bits, Bound::over(bounds).low);
        let level = |bound: &Bound| (bound.high - base) >> bits;
        let levels: Vec<i64> = bounds.iter().map(level).collect();
        let results = levels.iter().map(|level| (level << bits) + base).collect();
        let split = Split::new(
            format!("steps of {}", 1_u64 << bits),
            vec![("level", levels)],
            move |index, part| (part("level", index) << bits) + base,
        );
        Some(Sketch { split, results })
    }
}

impl Sketcher for Runs {
    fn sketch(&self, bounds: &[Bound], _: &Subject) -> Option<Sketch> {
        let mut results = Vec::with_capacity(bounds.len());
        while results.len() < bounds.len() {
            let (len, common) = bound::run(bounds[results.len()..].iter());
            results.resize(results.len() + len, common.middle());
        }
        let parts = vec![("level", results.clone())];
        Some(Sketch {
            split: Split::new("runs made level", parts, |index, part| part("level", index)),
            results,
        })
    }
}
