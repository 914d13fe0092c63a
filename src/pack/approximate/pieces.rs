//! A polynomial for each piece of a curve, as coarse as the intervals and the order allow.
//!
//! The order is kept in two ways. Where two pieces meet, a value is chosen that one stays below and
//! the other above. Within a piece, the sums get as many guard bits as keep their rounding from showing.

use super::interval::Interval;
use super::{Approximation, Approximator, Approximators, Goal};
use crate::pack::ir::{Range, bits_of, index_bits};
use crate::pack::layout::horner::{Horner, Precision, Terms};
use crate::pack::layout::minimax::{Minimax, Polynomial, approximate, outline};
use crate::pack::layout::{Input, Parts, Split};
use crate::pack::specification::Order;
use crate::pack::tuning::{
    BASES_TRIED, FINEST_UNIT, LOOSE_FIT_POINTS, LOOSE_SAMPLE_PIECES, LOOSE_SAMPLE_POINTS,
    MISSES_IN, WIDEST_CURVE,
};
use alloc::{boxed::Box, rc::Rc, vec, vec::Vec};
use core::cell::OnceCell;

struct Pieces {
    /// The base-2 logarithm of the number of entries in a piece.
    bits: u32,
    degree: usize,
    arithmetic: Arithmetic,
    /// The polynomials, which are fitted when first needed. One fit serves every precision.
    fitted: Rc<OnceCell<Fitted>>,
    precision: OnceCell<Option<Precision>>,
}

#[derive(Clone, Copy)]
struct Arithmetic {
    /// The most bits that a product may have.
    word: u32,
    /// The most bits after the binary point. With none, the result needs no last shift.
    most_fraction: u32,
}

const ARITHMETIC: [Arithmetic; 5] = [
    Arithmetic { word: 32, most_fraction: 16 },
    Arithmetic { word: 16, most_fraction: 0 },
    Arithmetic { word: 32, most_fraction: 0 },
    Arithmetic { word: 16, most_fraction: 8 },
    Arithmetic { word: 62, most_fraction: 20 },
];

struct Fitted {
    /// The goal's intervals, narrowed where pieces meet.
    intervals: Vec<Interval>,
    polynomials: Vec<Polynomial>,
}

/// The pieces at one precision.
struct Trial<'a> {
    horner: Horner,
    goal: &'a Goal,
    fitted: &'a Fitted,
    input: &'a Input<'a>,
}

/// One piece at one precision, which lacks only its constant term.
struct Rounded {
    terms: Terms,
    /// The constant terms that keep the piece within its intervals. If there are none, `low` is
    /// above `high`.
    bases: Interval,
    /// The pairs of neighbouring sums that go against the order.
    dips: Vec<[i64; 2]>,
}

pub fn of_degree<const DEGREE: usize>(goal: &Goal, input: &Input) -> Approximators {
    if input.statistics.range().bits() > WIDEST_CURVE {
        return Approximators::new();
    }
    let shapes: Vec<(u32, Rc<OnceCell<Fitted>>)> = lengths(&goal.intervals, DEGREE, input)
        .into_iter()
        .map(|bits| (bits, Rc::default()))
        .collect();
    let mut all = Approximators::new();
    for &arithmetic in if DEGREE == 0 { &ARITHMETIC[2..3] } else { &ARITHMETIC } {
        for (bits, fitted) in shapes.iter().cloned() {
            let precision = OnceCell::new();
            all.push(Box::new(Pieces { bits, degree: DEGREE, arithmetic, fitted, precision }));
        }
    }
    all
}

/// The piece lengths to try, as base-2 logarithms: the longest at which all pieces seem to fit, the
/// next shorter, which can be coarser, and longer ones that leave a few pieces to be corrected.
fn lengths(intervals: &[Interval], degree: usize, input: &Input) -> Vec<u32> {
    let (shortest, mut with_misses) = (bits_of(degree as u64 + 1), Vec::new());
    for bits in (shortest..=index_bits(intervals.len())).rev() {
        let pieces: Vec<&[Interval]> = intervals.chunks(1 << bits).collect();
        let count = pieces.len().min(LOOSE_SAMPLE_PIECES);
        let sample = (0..count).map(|n| pieces[n * (pieces.len() - 1) / (count - 1).max(1)]);
        let is_missed =
            |piece: &&[Interval]| fit(piece, bits, degree, LOOSE_SAMPLE_POINTS, input).error > 1.0;
        let misses = sample.filter(is_missed).take(count / MISSES_IN + 1).count();
        if misses == 0 {
            let shorter = (bits > shortest).then(|| bits - 1);
            return [bits].into_iter().chain(shorter).chain(with_misses).collect();
        } else if misses <= count / MISSES_IN && with_misses.len() < 4 {
            with_misses.push(bits);
        }
    }
    with_misses
}

/// Fits a polynomial to `piece`. The errors are scaled so that 1 just reaches the ends of the
/// intervals. A result is rounded down, so it may come to just below `high + 1`.
fn fit(piece: &[Interval], bits: u32, degree: usize, most_points: usize, input: &Input) -> Minimax {
    let aim = |it: &Interval| ((it.low + it.high + 1) as f64 / 2.0, (it.width() + 1) as f64 / 2.0);
    let fitted = approximate(&outline(piece, bits, most_points, aim), degree);
    input.spend(fitted.work + 4 * piece.len().min(most_points));
    fitted
}

/// Narrows the intervals on both sides of `start`, so that no result before it is out of order with one
/// after it. `wanted` is the value at which the two pieces would best meet.
fn meet(intervals: &mut [Interval], start: usize, wanted: i64, order: Order) {
    let (before, after) = intervals.split_at_mut(start);
    let (before, after) =
        (&mut before.iter_mut().rev().peekable(), &mut after.iter_mut().peekable());
    let (Some(last), Some(first)) = (before.peek(), after.peek()) else { return };
    let Some(common) = last.and(**first).filter(|it| it.width() > 0) else { return };
    let value = common.nearest_to(wanted);
    let (lower, higher): (&mut dyn Iterator<Item = _>, &mut dyn Iterator<Item = _>) = match order {
        Order::NeverFalls => (before, after),
        Order::NeverRises => (after, before),
    };
    lower.take_while(|it| it.high > value).for_each(|it| it.high = value.max(it.low));
    higher.take_while(|it| it.low < value).for_each(|it| it.low = value.min(it.high));
}

impl Pieces {
    fn fit_all(&self, goal: &Goal, input: &Input) -> Fitted {
        let (mut intervals, len) = (goal.intervals.to_vec(), 1 << self.bits);
        let fit_each = |intervals: &[Interval]| -> Vec<Minimax> {
            let fit = |piece| fit(piece, self.bits, self.degree, LOOSE_FIT_POINTS, input);
            intervals.chunks(len).map(fit).collect()
        };
        let mut fits = fit_each(&intervals);
        if let Some(order) = goal.order.filter(|_| fits.len() > 1) {
            for (pair, start) in fits.windows(2).zip((len..).step_by(len)) {
                let (end, next) = (pair[0].at((len - 1) as f64 / len as f64), pair[1].at(0.0));
                // The piece with more room gives way.
                let [own, other] = [&pair[0], &pair[1]].map(|it| (1.0 - it.error).max(0.0) + 1e-3);
                let wanted = (end * other + next * own) / (own + other);
                if goal.core.contains(&start) && goal.core.contains(&(start - 1)) {
                    meet(&mut intervals, start, floor(wanted), order);
                }
            }
            fits = fit_each(&intervals);
        }
        Fitted { intervals, polynomials: fits.iter().map(|it| it.polynomial).collect() }
    }

    fn trial<'a>(
        &'a self,
        precision: Precision,
        goal: &'a Goal,
        input: &'a Input,
    ) -> Option<Trial<'a>> {
        let fitted = self.fitted.get_or_init(|| self.fit_all(goal, input));
        input.spend(100 * fitted.polynomials.len());
        let len = goal.intervals.len();
        let horner = Horner::new(len, self.bits, self.degree, &fitted.polynomials, precision)?;
        Some(Trial { horner, goal, fitted, input })
    }

    /// The coarsest precision at which as many pieces fit as at the finest.
    fn coarsest(&self, goal: &Goal, input: &Input) -> Option<Precision> {
        let Arithmetic { word, most_fraction } = self.arithmetic;
        // The linear coefficient is a multiple of 2^`unit`, and the others match it.
        let with = |unit: i32, fraction: u32| Precision {
            fraction,
            coarseness: unit + fraction as i32,
            word,
        };
        let Interval { low, high } = Interval::over(&goal.intervals);
        let room = word.saturating_sub(Range::of([low, high]).bits());
        let ample = |unit: i32| {
            let for_the_error = (2 - unit).max(2) as u32;
            let for_the_order = if goal.order.is_some() { room } else { 0 };
            for_the_error.max(for_the_order).min(most_fraction)
        };
        let mut finest = self.trial(with(FINEST_UNIT, ample(FINEST_UNIT)), goal, input)?;
        let count = finest.fitted.polynomials.len();
        let fitting: Vec<usize> = (0..count).filter(|&piece| finest.fits(piece)).collect();
        if count - fitting.len() > count / MISSES_IN {
            return None;
        }
        let is_enough = |precision| {
            self.trial(precision, goal, input)
                .is_some_and(|mut trial| fitting.iter().all(|&piece| trial.fits(piece)))
        };
        let widest = bits_of(goal.intervals[goal.intervals.len() / 2].width() as u64) as i32;
        let units: Vec<i32> = (FINEST_UNIT + 1..=widest).collect();
        let unit =
            FINEST_UNIT + units.partition_point(|&unit| is_enough(with(unit, ample(unit)))) as i32;
        let fractions: Vec<u32> = (0..ample(unit)).collect();
        let too_few = fractions.partition_point(|&fraction| !is_enough(with(unit, fraction)));
        Some(with(unit, too_few as u32))
    }
}

/// The largest integer that is not above `value`. `core` has no `floor`.
fn floor(value: f64) -> i64 {
    let toward_zero = value as i64;
    toward_zero.saturating_sub((toward_zero as f64 > value).into())
}

impl Trial<'_> {
    fn fits(&mut self, piece: usize) -> bool {
        let len =
            (self.fitted.intervals.len() - (piece << self.horner.bits)).min(1 << self.horner.bits);
        let rounded = self.round(piece, &mut vec![0; len]);
        self.base(&rounded, 0).is_some()
    }

    /// Rounds the coefficients of `piece` to this precision, and writes the piece's value at each
    /// index to `sums`.
    fn round(&mut self, piece: usize, sums: &mut [i64]) -> Rounded {
        self.input.spend(100 + (3 + 2 * self.horner.degree) * sums.len());
        let (start, terms) = (
            piece << self.horner.bits,
            self.horner.rounded(&self.fitted.polynomials[piece], sums.len()),
        );
        self.horner.sums(&terms, sums);
        let (fraction, mut bases) = (self.horner.fraction(), Interval::ANYTHING);
        for (interval, sum) in self.fitted.intervals[start..].iter().zip(&*sums) {
            bases.low = bases.low.max((interval.low << fraction) - sum);
            bases.high = bases.high.min(((interval.high + 1) << fraction) - 1 - sum);
        }
        let Some(order) = self.goal.order.filter(|_| bases.low <= bases.high) else {
            return Rounded { terms, bases, dips: Vec::new() };
        };
        let [first, end] = [self.goal.core.start, self.goal.core.end]
            .map(|at| at.saturating_sub(start).min(sums.len()));
        let pairs = sums[first..end].windows(2).map(|pair| [pair[0], pair[1]]);
        Rounded {
            terms,
            bases,
            dips: pairs.filter(|&[before, after]| !order.allows(before, after)).collect(),
        }
    }

    /// A constant term whose lowest `zero_bits` bits are zero, and with which no dip shows in the
    /// results.
    fn base(&self, Rounded { bases, dips, .. }: &Rounded, zero_bits: u32) -> Option<i64> {
        let result = |sum: i64| self.goal.limits.nearest_to(sum >> self.horner.fraction());
        let hides_the_dips = |base: &i64| {
            let shown = dips
                .iter()
                .position(|[before, after]| result(base + before) != result(base + after));
            self.input.spend(3 * shown.unwrap_or(dips.len()));
            shown.is_none()
        };
        let middle = (bases.low <= bases.high).then(|| bases.rounded(zero_bits))?;
        let gap = ((bases.width() / BASES_TRIED) >> zero_bits).max(1) << zero_bits;
        let offsets = (1..=BASES_TRIED).map(|n| n / 2 * if n % 2 == 0 { gap } else { -gap });
        offsets
            .map(|offset| middle + offset)
            .filter(|&base| bases.allows(base))
            .find(hides_the_dips)
    }
}

impl Approximator for Pieces {
    fn approximate(&self, goal: &Goal, input: &Input) -> Option<Approximation> {
        let precision = (*self.precision.get_or_init(|| self.coarsest(goal, input)))?;
        let (mut trial, mut results) =
            (self.trial(precision, goal, input)?, vec![0; goal.intervals.len()]);
        let chunks = results.chunks_mut(1 << self.bits).enumerate();
        let rounded: Vec<Rounded> = chunks.map(|(piece, sums)| trial.round(piece, sums)).collect();

        // Low bits that are zero in every constant term need no storing.
        let fitting: Vec<&Rounded> =
            rounded.iter().filter(|it| trial.base(it, 0).is_some()).collect();
        let can_spare = |&bits: &u32| fitting.iter().all(|it| trial.base(it, bits).is_some());
        let most = if rounded.len() > 1 { precision.fraction + 8 } else { 0 };
        let spare = (1..=most).rev().find(can_spare).unwrap_or(0);
        let mut pieces = Vec::new();
        for (piece, sums) in rounded.iter().zip(results.chunks_mut(1 << self.bits)) {
            let mut terms = piece.terms;
            terms[0] = trial.base(piece, spare).unwrap_or(piece.bases.rounded(spare));
            sums.iter_mut().for_each(|sum| *sum = (*sum + terms[0]) >> precision.fraction);
            pieces.push(terms);
        }
        let mut parts = Parts::default();
        let curve = trial.horner.stored(&pieces, &mut parts);
        let split = Split::new(curve.description(), curve.comment(), parts, move |index, read| {
            curve.look_up(index, read)
        });
        Some(Approximation { split, results })
    }
}
