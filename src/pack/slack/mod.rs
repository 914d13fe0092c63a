//! Spends an allowed error: chooses exact values within the bounds that are cheap to look up.
//!
//! Slack can be spent only once, so it is spent at the top. The bounds are first *folded* by any
//! symmetry and flat ends. A [`Sketcher`] then comes as near to them as it can, and a [`Fence`] and a
//! table of corrections mend what it misses. Together these are one step, whose parts are exact
//! tables that are searched like any others.

mod accuracy;
mod bound;
mod fence;
mod fold;
mod knots;
mod levels;
mod pieces;

pub use accuracy::Accuracy;

use crate::pack::layout::{Split, Step, Subject, steps::Steps};
use alloc::{boxed::Box, rc::Rc, vec::Vec};
use bound::Bound;
use fence::Fence;
use fold::Folded;

/// A way to come near to a table.
trait Sketcher {
    /// `None` if it cannot stay within most of the bounds.
    fn sketch(&self, bounds: &[Bound], subject: &Subject) -> Option<Sketch>;
}

struct Sketch {
    split: Split,
    /// What the split gives at each index.
    results: Vec<i64>,
}

type Sketchers = Vec<Box<dyn Sketcher>>;

/// Lists the sketchers of one kind that are worth trying, the likeliest first.
type Propose = fn(&[Bound], &Subject) -> Sketchers;

const KINDS: [Propose; 8] = [
    levels::propose,
    pieces::of_degree::<2>,
    knots::propose,
    pieces::of_degree::<3>,
    pieces::of_degree::<5>,
    pieces::of_degree::<4>,
    pieces::of_degree::<1>,
    pieces::of_degree::<0>,
];

struct Approximate {
    folded: Rc<Folded>,
    /// What the sketcher aims at: the folded bounds, or looser ones that leave work to the fence.
    aimed_at: Rc<[Bound]>,
    sketcher: Box<dyn Sketcher>,
}

/// The steps of each kind that keep `subject` within `max_error`.
pub fn propose(subject: &Subject, max_error: u64) -> Vec<Steps> {
    let max_error = max_error.min(subject.extent.max.abs_diff(subject.extent.min)) as i64;
    let mut aims = Vec::new();
    for folded in fold::foldings(bound::around(subject, max_error), subject) {
        aims.push((folded.clone(), folded.bounds.clone()));
        aims.push((folded.clone(), fence::loosened(&folded.bounds, max_error).into()));
    }
    let of_kind = |propose: Propose| {
        let mut ranked = Vec::new();
        for (place, (folded, aimed_at)) in aims.iter().enumerate() {
            for (rank, sketcher) in propose(aimed_at, subject).into_iter().enumerate() {
                let step =
                    Approximate { folded: folded.clone(), aimed_at: aimed_at.clone(), sketcher };
                ranked.push((rank + place, Rc::new(step) as Rc<dyn Step>));
            }
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        ranked.into_iter().map(|(_, step)| step).collect()
    };
    KINDS.into_iter().map(of_kind).collect()
}

impl Step for Approximate {
    fn split(&self, subject: &Subject) -> Option<Split> {
        let Sketch { split, mut results } = self.sketcher.sketch(&self.aimed_at, subject)?;
        let (Split { words, mut parts, join, .. }, folded) = (split, self.folded.clone());
        let fence = Fence::put_around(&mut results, &folded.bounds);
        for (result, bound) in results.iter_mut().zip(&*folded.bounds) {
            *result = bound.nearest_to(*result) - *result;
        }
        subject.spend(4 * results.len());
        let needs_mending = results.iter().any(|&correction| correction != 0);
        parts.extend(needs_mending.then_some(("correction", results)));

        Some(Split::new(folded.describe() + &words, parts, move |index, part| {
            folded.look_up(index, &|index| {
                let fenced = fence.look_up(index, join(index, part));
                if needs_mending { fenced + part("correction", index) } else { fenced }
            })
        }))
    }
}
