//! Makes the bounds fewer, where one result can serve several indices.

use super::bound::{self, Bound};
use crate::pack::ir::{Expr, Range};
use crate::pack::layout::Subject;
use crate::pack::layout::steps::{Pairing, Symmetry, Trim};
use crate::pack::tuning::{LIKELY_FLAT_END_IN, MOST_FOLDS, SHORTEST_FLAT_END_IN};
use alloc::{rc::Rc, string::String, vec, vec::Vec};

#[derive(Clone, Copy)]
enum Fold {
    Symmetry(Symmetry),
    Trim(Trim),
}

pub struct Folded {
    /// The outermost is first.
    folds: Vec<Fold>,
    pub bounds: Rc<[Bound]>,
}

/// The bounds with every fold, with only the symmetries, and as they are, since folds take time.
/// The likeliest comes first.
pub fn foldings(bounds: Vec<Bound>, subject: &Subject) -> Vec<Rc<Folded>> {
    subject.spend(20 * bounds.len());
    let mut all = vec![Rc::new(Folded { folds: Vec::new(), bounds: bounds.into() })];
    let mut latest = all[0].clone();
    for _ in 0..MOST_FOLDS {
        let Some((symmetry, half)) = roomiest_symmetry(&latest.bounds) else { break };
        latest = latest.and(Fold::Symmetry(symmetry), half);
    }
    all.extend((!latest.folds.is_empty()).then(|| latest.clone()));
    all.reverse();
    if let Some((trim, middle)) = trimmed(&latest.bounds) {
        let is_likely =
            (latest.bounds.len() - middle.len()) * LIKELY_FLAT_END_IN >= latest.bounds.len();
        all.insert(if is_likely { 0 } else { all.len() }, latest.and(Fold::Trim(trim), middle));
    }
    all
}

/// A table may be only nearly symmetric, and the fold then uses up some of the slack.
fn roomiest_symmetry(bounds: &[Bound]) -> Option<(Symmetry, Vec<Bound>)> {
    let symmetries = Pairing::all(bounds.len())
        .into_iter()
        .filter(|it| 4 * it.kept() <= 3 * bounds.len())
        .flat_map(|pairing| {
            let opposite =
                total(bounds, pairing).map(|total| Symmetry { pairing, total: Some(total) });
            opposite.into_iter().chain([Symmetry { pairing, total: None }])
        });
    let room = |half: &[Bound]| {
        half.iter().map(|bound| i128::from(bound.width())).sum::<i128>() * 16 / half.len() as i128
    };
    let halves = symmetries.filter_map(|symmetry| Some((symmetry, halved(bounds, symmetry)?)));
    halves.max_by_key(|(_, half)| room(half))
}

/// What all partners could add up to.
fn total(bounds: &[Bound], pairing: Pairing) -> Option<i64> {
    let narrow = |totals: Bound, at: usize| {
        let (own, partner) = (bounds[at], bounds[pairing.partner(at)]);
        totals.and(Bound { low: own.low + partner.low, high: own.high + partner.high })
    };
    (pairing.kept()..bounds.len()).try_fold(Bound::ANYTHING, narrow).map(Bound::middle)
}

fn halved(bounds: &[Bound], Symmetry { pairing, total }: Symmetry) -> Option<Vec<Bound>> {
    let mut half = bounds[..pairing.kept()].to_vec();
    for (at, &bound) in bounds.iter().enumerate().skip(pairing.kept()) {
        let opposite = |total| Bound { low: total - bound.high, high: total - bound.low };
        let partner = &mut half[pairing.partner(at)];
        *partner = partner.and(total.map_or(bound, opposite))?;
    }
    Some(half)
}

fn trimmed(bounds: &[Bound]) -> Option<(Trim, Vec<Bound>)> {
    let len = bounds.len();
    let is_long = |&(run, _): &(usize, Bound)| run > 2 + len / SHORTEST_FLAT_END_IN;
    let head = Some(bound::run(bounds.iter())).filter(is_long);
    let tail = Some(bound::run(bounds.iter().rev())).filter(is_long);
    let trim =
        Trim { first: head.map_or(0, |(run, _)| run - 1), last: tail.map(|(run, _)| len - run) };
    let last = trim.last.unwrap_or(len - 1);
    if trim.first >= last || head.or(tail).is_none() {
        return None;
    }
    let mut middle = bounds[trim.first..=last].to_vec();
    for (at, run) in [(0, head), (last - trim.first, tail)] {
        middle[at] = run.map_or(middle[at], |(_, common)| common);
    }
    Some((trim, middle))
}

impl Folded {
    fn and(&self, fold: Fold, bounds: Vec<Bound>) -> Rc<Self> {
        Rc::new(Self { folds: [&self.folds[..], &[fold]].concat(), bounds: bounds.into() })
    }

    /// `inner` looks up a result within the folded bounds.
    pub fn look_up(&self, index: &Expr, inner: &dyn Fn(&Expr) -> Expr) -> Expr {
        let Bound { low, high } = Bound::over(&self.bounds);
        unfolded(&self.folds, index, &|index| inner(index).within(Range::of([low, high])))
    }

    /// The words that go before those for the sketch.
    pub fn describe(&self) -> String {
        let describe = |fold: &Fold| match fold {
            Fold::Symmetry(symmetry) => symmetry.describe() + ", ",
            Fold::Trim(trim) => trim.describe() + ", ",
        };
        self.folds.iter().map(describe).collect()
    }
}

fn unfolded(folds: &[Fold], index: &Expr, inner: &dyn Fn(&Expr) -> Expr) -> Expr {
    match folds {
        [] => inner(index),
        [Fold::Trim(trim), rest @ ..] => unfolded(rest, &trim.clamped(index), inner),
        [Fold::Symmetry(symmetry), rest @ ..] => {
            symmetry.look_up(index, |index| unfolded(rest, index, inner).named("half"))
        }
    }
}
