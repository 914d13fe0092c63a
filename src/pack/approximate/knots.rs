//! Linear interpolation between stored values, which are moved off the curve where that helps.

use super::interval::Interval;
use super::{Approximation, Approximator, Approximators, Goal};
use crate::pack::ir::{Range, index_bits};
use crate::pack::layout::{Input, Parts, Split};
use crate::pack::specification::Order;
use crate::pack::tuning::{LENGTHS_FOR_KNOTS, TRIAL_PIECES, VALUES_FOR_A_KNOT, WIDEST_CURVE};
use alloc::{boxed::Box, format, vec, vec::Vec};

#[derive(Clone, Copy)]
struct Knots {
    /// The base-2 logarithm of the number of entries from one knot to the next.
    bits: u32,
    /// 1 where the table rises, and -1 where it falls. The product is then kept negated, since
    /// unsigned numbers are cheaper.
    sign: i64,
    /// What is added to the product before it is shifted.
    bias: i64,
    /// Whether no knot may go against the direction of `sign`. The results between the knots then
    /// never do.
    keeps_order: bool,
}

/// A value that a knot can have, and the position of a value of the previous knot that leads to it.
#[derive(Clone, Copy)]
struct Reachable {
    value: i64,
    from: usize,
}

pub fn propose(Goal { intervals, order, .. }: &Goal, input: &Input) -> Approximators {
    if input.statistics.range().bits() > WIDEST_CURVE {
        return Approximators::new();
    }
    let falls = order.map_or(intervals[0].low > intervals[intervals.len() - 1].high, |it| {
        it == Order::NeverRises
    });
    let sign = if falls { -1 } else { 1 };
    let might_fit = |&bits: &u32| {
        let mut starts = (0..intervals.len() - (1 << bits).min(intervals.len())).step_by(1 << bits);
        starts.all(|start| is_nearly_straight(&intervals[start..=start + (1 << bits)]))
    };
    // The longest pieces come first. Each length is tried with the product cut off, and rounded.
    let lengths = (1..=index_bits(intervals.len()).min(16)).rev().filter(might_fit);
    let mut all = Approximators::new();
    for bits in lengths.take(LENGTHS_FOR_KNOTS) {
        for bias in [0, 1 << (bits - 1)] {
            let knots = Knots { bits, sign, bias, keeps_order: order.is_some() };
            // A curve most often fails at its start, where its zeros end or it bends most.
            let start = &intervals[..intervals.len().min(TRIAL_PIECES << bits)];
            if knots.values(start, input).is_some() {
                all.push(Box::new(knots));
            }
        }
    }
    all
}

/// Whether a line between the ends of `piece` can pass its middle, with some room for rounding.
fn is_nearly_straight(piece: &[Interval]) -> bool {
    let [first, middle, last] = [0, piece.len() / 2, piece.len() - 1].map(|at| piece[at]);
    let on_the_line =
        Interval { low: (first.low + last.low) / 2 - 2, high: (first.high + last.high) / 2 + 2 };
    middle.and(on_the_line).is_some()
}

impl Knots {
    /// The values for the next knot that keep `piece` within its intervals, if the piece's first
    /// knot is `start`.
    fn ends(self, start: i64, piece: &[Interval]) -> Option<Interval> {
        let steepest = 1 << (WIDEST_CURVE + 2);
        let mut rises =
            Interval { low: if self.keeps_order { 0 } else { -steepest }, high: steepest };
        for (interval, place) in piece.iter().zip(0..).skip(1) {
            let [a, b] = [interval.low, interval.high].map(|end| self.sign * (end - start));
            let least = (a.min(b) << self.bits) - self.bias;
            let most = ((a.max(b) + 1) << self.bits) - 1 - self.bias;
            if rises.low * place < least || rises.high * place > most {
                rises = rises.and(Interval {
                    low: -(-least).div_euclid(place),
                    high: most.div_euclid(place),
                })?;
            }
        }
        let [a, b] = [rises.low, rises.high].map(|rise| start + self.sign * rise);
        Some(Interval { low: a.min(b), high: a.max(b) })
    }

    /// A value for each knot. It goes forward with all that each knot can be, and then back along
    /// one path that got through.
    fn values(self, intervals: &[Interval], input: &Input) -> Option<Vec<i64>> {
        let mut rows: Vec<Vec<Reachable>> =
            vec![tried(intervals[0]).map(|value| Reachable { value, from: 0 }).collect()];
        for (n, piece) in intervals.chunks(1 << self.bits).enumerate() {
            input.spend(rows[n].len() * (60 + 4 * piece.len()));
            let ends: Vec<Option<Interval>> =
                rows[n].iter().map(|start| self.ends(start.value, piece)).collect();
            let reach = |value| {
                let from =
                    ends.iter().position(|ends| ends.is_some_and(|ends| ends.allows(value)))?;
                Some(Reachable { value, from })
            };
            rows.push(match intervals.get((n + 1) << self.bits) {
                Some(&next) => tried(next).filter_map(reach).collect(),
                // The last knot is past the end, and is best kept near the one before.
                None => {
                    let nearest = |(ends, start): (&Option<Interval>, &Reachable)| {
                        reach(ends.as_ref()?.nearest_to(start.value))
                    };
                    ends.iter().zip(&rows[n]).filter_map(nearest).collect()
                }
            });
            if rows[n + 1].is_empty() {
                return None;
            }
        }
        let (mut values, mut place) = (Vec::new(), 0);
        for row in rows.iter().rev() {
            values.push(row[place].value);
            place = row[place].from;
        }
        values.reverse();
        Some(values)
    }
}

/// The values to try for a knot, spread evenly over its interval, from the middle out.
fn tried(interval: Interval) -> impl Iterator<Item = i64> {
    let gap = (interval.width() as u64).div_ceil(VALUES_FOR_A_KNOT - 1).max(1) as i64;
    let offsets =
        (1..=VALUES_FOR_A_KNOT as i64).map(move |n| n / 2 * gap * if n % 2 == 0 { 1 } else { -1 });
    offsets
        .map(move |offset| interval.middle() + offset)
        .filter(move |&value| interval.allows(value))
}

/// Stores the last knot wrapped round, and returns the mask that undoes this in a difference. In a
/// curve that reaches full scale, the knot past the end would otherwise widen all knots.
fn wrap_the_last(knots: &mut [i64]) -> Option<i64> {
    let (last, others) = knots.split_last_mut()?;
    let Range { min, max } = Range::of(others.iter().copied()).int().range();
    let (mask, step) = (max - min, last.abs_diff(*others.last()?));
    if (min..=max).contains(&(*last).into()) || i128::from(step) > mask {
        return None;
    }
    *last = (min + ((i128::from(*last) - min) & mask)) as i64;
    Some(mask as i64)
}

impl Approximator for Knots {
    fn approximate(&self, Goal { intervals, .. }: &Goal, input: &Input) -> Option<Approximation> {
        let (Self { bits, sign, bias, .. }, mut knots) = (*self, self.values(intervals, input)?);
        let rise = |pair: &[i64]| sign * (pair[1] - pair[0]);
        let result = |at: usize| {
            let (pair, place) = (&knots[at >> bits..], at as i64 & ((1 << bits) - 1));
            pair[0] + sign * ((rise(pair) * place + bias) >> bits)
        };
        let results = (0..intervals.len()).map(result).collect();
        let rises = Range::of(knots.windows(2).map(rise));
        let mask = if rises.is_signed() { None } else { wrap_the_last(&mut knots) };
        let description = format!("interpolation over each {}", 1 << bits);
        let comment =
            format!("Linear interpolation between knots that are {} entries apart.", 1 << bits);
        let mut parts = Parts::default();
        let knot = parts.add("knot", knots);
        let split = Split::new(description, comment, parts, move |index, read| {
            let piece = (index >> bits).named("piece");
            let (start, end) = (
                read(knot, &piece).named("left_knot"),
                read(knot, &(&piece + 1)).named("right_knot"),
            );
            let rise = if sign < 0 { &start - end } else { end - &start };
            let rise = mask.into_iter().fold(rise, |rise, mask| rise & mask);
            let rise = rise.within(rises).named("rise");
            let share = (rise * index.low(bits).named("place") + bias) >> bits;
            if sign < 0 { start - share } else { start + share }
        });
        Some(Approximation { split: Split { main_part: None, ..split }, results })
    }
}
