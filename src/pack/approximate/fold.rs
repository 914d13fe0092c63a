//! Makes the intervals fewer, where one result can serve several indices.

use super::interval::{self, Interval};
use crate::pack::ir::{Expr, Range};
use crate::pack::layout::Input;
use crate::pack::layout::steps::{Pairing, Symmetry, Trim};
use crate::pack::specification::Order;
use crate::pack::tuning::{LIKELY_FLAT_END_IN, MOST_FOLDS, SHORTEST_FLAT_END_IN};
use alloc::{rc::Rc, string::String, vec, vec::Vec};

#[derive(Clone, Copy)]
enum Fold {
    Symmetry(Symmetry),
    Trim(Trim),
}

pub struct Folded {
    /// The folds, the outermost first.
    folds: Vec<Fold>,
    pub intervals: Rc<[Interval]>,
}

/// The ways to fold the intervals, the likeliest first: with every fold, with only the symmetries,
/// and with none, since folds take time.
pub fn foldings(intervals: Vec<Interval>, order: Option<Order>, input: &Input) -> Vec<Rc<Folded>> {
    input.spend(20 * intervals.len());
    let mut all = vec![Rc::new(Folded { folds: Vec::new(), intervals: intervals.into() })];
    let mut latest = all[0].clone();
    for _ in 0..MOST_FOLDS {
        let Some((symmetry, half)) = roomiest_symmetry(&latest.intervals, order) else { break };
        latest = latest.and(Fold::Symmetry(symmetry), half);
    }
    all.extend((!latest.folds.is_empty()).then(|| latest.clone()));
    all.reverse();
    if let Some((trim, middle)) = trimmed(&latest.intervals) {
        let is_likely =
            (latest.intervals.len() - middle.len()) * LIKELY_FLAT_END_IN >= latest.intervals.len();
        all.insert(if is_likely { 0 } else { all.len() }, latest.and(Fold::Trim(trim), middle));
    }
    all
}

/// The symmetry that leaves the most of the allowed error. A table may be only nearly symmetric,
/// and the fold then uses up some of that error.
fn roomiest_symmetry(
    intervals: &[Interval],
    order: Option<Order>,
) -> Option<(Symmetry, Vec<Interval>)> {
    let symmetries = Pairing::all(intervals.len())
        .into_iter()
        .filter(|it| 4 * it.kept() <= 3 * intervals.len())
        .flat_map(|pairing| {
            let opposite =
                total(intervals, pairing).map(|total| Symmetry { pairing, total: Some(total) });
            opposite.into_iter().chain([Symmetry { pairing, total: None }])
        });
    let room = |half: &[Interval]| {
        half.iter().map(|interval| i128::from(interval.width())).sum::<i128>() * 16
            / half.len() as i128
    };
    let halves = symmetries.filter_map(|symmetry| {
        Some((symmetry, in_order(halved(intervals, symmetry)?, symmetry, order)?))
    });
    halves.max_by_key(|(_, half)| room(half))
}

/// The interval of totals that every pair of mirrored entries could add up to.
fn total(intervals: &[Interval], pairing: Pairing) -> Option<i64> {
    let narrow = |totals: Interval, at: usize| {
        let (own, partner) = (intervals[at], intervals[pairing.partner(at)]);
        totals.and(Interval { low: own.low + partner.low, high: own.high + partner.high })
    };
    (pairing.kept()..intervals.len()).try_fold(Interval::ANYTHING, narrow).map(Interval::middle)
}

fn halved(intervals: &[Interval], Symmetry { pairing, total }: Symmetry) -> Option<Vec<Interval>> {
    let mut half = intervals[..pairing.kept()].to_vec();
    for (at, &interval) in intervals.iter().enumerate().skip(pairing.kept()) {
        let opposite = |total| Interval { low: total - interval.high, high: total - interval.low };
        let partner = &mut half[pairing.partner(at)];
        *partner = partner.and(total.map_or(interval, opposite))?;
    }
    Some(half)
}

/// Narrows `half`, so that results which keep the order there keep it in the whole table too. Only
/// point symmetry can keep an order, and then no result of the half may pass the middle.
fn in_order(
    mut half: Vec<Interval>,
    symmetry: Symmetry,
    order: Option<Order>,
) -> Option<Vec<Interval>> {
    let Some(order) = order else { return Some(half) };
    let Symmetry { pairing: Pairing::Mirrored { .. }, total: Some(total) } = symmetry else {
        return None;
    };
    let side = match order {
        Order::NeverFalls => Interval { high: total.div_euclid(2), ..Interval::ANYTHING },
        Order::NeverRises => Interval { low: total - total.div_euclid(2), ..Interval::ANYTHING },
    };
    for interval in &mut half {
        *interval = interval.and(side)?;
    }
    let is_in_order =
        |a: &Interval, b: &Interval| order.allows(a.low, b.low) && order.allows(a.high, b.high);
    half.is_sorted_by(is_in_order).then_some(half)
}

fn trimmed(intervals: &[Interval]) -> Option<(Trim, Vec<Interval>)> {
    let len = intervals.len();
    let is_long = |&(run, _): &(usize, Interval)| run > 2 + len / SHORTEST_FLAT_END_IN;
    let head = Some(interval::run(intervals.iter())).filter(is_long);
    let tail = Some(interval::run(intervals.iter().rev())).filter(is_long);
    let trim =
        Trim { first: head.map_or(0, |(run, _)| run - 1), last: tail.map(|(run, _)| len - run) };
    let last = trim.last.unwrap_or(len - 1);
    if trim.first >= last || head.or(tail).is_none() {
        return None;
    }
    let mut middle = intervals[trim.first..=last].to_vec();
    for (at, run) in [(0, head), (last - trim.first, tail)] {
        middle[at] = run.map_or(middle[at], |(_, common)| common);
    }
    Some((trim, middle))
}

impl Folded {
    fn and(&self, fold: Fold, intervals: Vec<Interval>) -> Rc<Self> {
        Rc::new(Self { folds: [&self.folds[..], &[fold]].concat(), intervals: intervals.into() })
    }

    /// The look-up of the whole table, where `inner` looks up a result within the folded intervals.
    pub fn look_up(&self, index: &Expr, inner: &dyn Fn(&Expr) -> Expr) -> Expr {
        let Interval { low, high } = Interval::over(&self.intervals);
        unfolded(&self.folds, index, &|index| inner(index).within(Range::of([low, high])))
    }

    /// The words on the folds, which go before the description of the approximation.
    pub fn description(&self) -> String {
        let description = |fold: &Fold| match fold {
            Fold::Symmetry(symmetry) => symmetry.description() + ", ",
            Fold::Trim(trim) => trim.description() + ", ",
        };
        self.folds.iter().map(description).collect()
    }

    /// How far `results` are from the middles of the intervals, scaled to a table of `len` entries.
    pub fn total_error(&self, results: &[i64], len: usize) -> u64 {
        let error =
            |(result, interval): (&i64, &Interval)| u128::from(result.abs_diff(interval.middle()));
        let sum: u128 = results.iter().zip(&*self.intervals).map(error).sum();
        u64::try_from(sum * len as u128 / results.len() as u128).unwrap_or(u64::MAX)
    }
}

fn unfolded(folds: &[Fold], index: &Expr, inner: &dyn Fn(&Expr) -> Expr) -> Expr {
    match folds {
        [] => inner(index),
        [Fold::Trim(trim), rest @ ..] => {
            unfolded(rest, &trim.clamped(index), inner).explained(trim.comment(), index)
        }
        [Fold::Symmetry(symmetry), rest @ ..] => {
            let whole = symmetry.look_up(index, |index| unfolded(rest, index, inner));
            whole.explained(symmetry.comment(), index)
        }
    }
}
