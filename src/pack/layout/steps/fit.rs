//! A polynomial for each piece of a smooth table, and then the residual, which is often nothing.

use super::{Steps, listed, roundest_first};
use crate::pack::ir::{bits_of, index_bits};
use crate::pack::layout::horner::{Horner, Precision};
use crate::pack::layout::minimax::{MOST_DEGREE, Minimax, Polynomial, approximate, outline};
use crate::pack::layout::{Input, Parts, Split, Step};
use crate::pack::tuning::{
    LENGTHS_FOR_A_CURVE, SAMPLE_PIECES, SAMPLE_POINTS, SHORTEST_CURVE, SMOOTHNESS, WIDEST_CURVE,
};
use alloc::{rc::Rc, vec, vec::Vec};
use core::cell::OnceCell;

struct Fit {
    /// The base-2 logarithm of the number of entries in a piece.
    bits: u32,
    degree: usize,
    aim: Aim,
    /// The polynomials, which are fitted when first needed, once for all aims.
    fitted: Rc<OnceCell<Fitted>>,
}

/// What decides the precision.
#[derive(Clone, Copy)]
enum Aim {
    /// Some residual will be left anyway, so few bits will do.
    Rough { fraction: u32, coarseness: i32 },
    /// Half of the pieces should leave no residual.
    HalfExact,
    /// Every piece that can should leave no residual, with `spare` bits to spare.
    Exact { spare: u32 },
}

struct Fitted {
    polynomials: Vec<Polynomial>,
    /// For each piece that can be exact, the bits of fraction that it needs. The fewest come first.
    exact_at: Vec<u32>,
}

const WHOLE: Aim = Aim::Rough { fraction: 0, coarseness: 0 };
const AIMS: [Aim; 6] = [
    Aim::Exact { spare: 0 },
    Aim::Rough { fraction: 3, coarseness: 0 },
    Aim::HalfExact,
    WHOLE,
    Aim::Exact { spare: 2 },
    Aim::Rough { fraction: 1, coarseness: 2 },
];

pub fn bases(input: &Input) -> Steps {
    of_every_length(input, 0, &[WHOLE])
}

pub fn lines(input: &Input) -> Steps {
    of_every_length(input, 1, &AIMS)
}

pub fn curves(input: &Input) -> Steps {
    let mut shapes = Vec::new();
    for degree in (2..=MOST_DEGREE).filter(|_| is_smooth(input)) {
        shapes.extend(
            likeliest_lengths(input, degree)
                .into_iter()
                .take(LENGTHS_FOR_A_CURVE)
                .map(|(size, bits)| (size, bits, degree)),
        );
    }
    shapes.sort_unstable();
    fits(shapes.into_iter().map(|(_, bits, degree)| (bits, degree)), &AIMS)
}

/// Fits with pieces of every length. Bases and lines are quick to look up, so each length may be
/// the best for some limit on bytes.
fn of_every_length(input: &Input, degree: usize, aims: &[Aim]) -> Steps {
    let lengths = match degree {
        _ if !is_smooth(input) => Vec::new(),
        0 => roundest_first(2..index_bits(input.values.len())),
        _ => likeliest_lengths(input, degree).into_iter().map(|(_, bits)| bits).collect(),
    };
    fits(lengths.into_iter().map(|bits| (bits, degree)), aims)
}

/// A step for each of `shapes` and each of `aims`. A shape is the index bits of a piece, and a
/// degree.
fn fits(shapes: impl Iterator<Item = (u32, usize)>, aims: &[Aim]) -> Steps {
    let mut fits = Vec::new();
    for (bits, degree) in shapes {
        let fitted = Rc::new(OnceCell::new());
        fits.extend(aims.iter().map(|&aim| Fit { bits, degree, aim, fitted: fitted.clone() }));
    }
    // A curve that leaves no residual gains most, so each shape gets that chance before any other
    // aim is tried.
    fits.sort_by_key(|fit| !matches!(fit, Fit { degree: 2.., aim: Aim::Exact { spare: 0 }, .. }));
    listed(fits)
}

/// Whether the table bends little from one entry to the next, for the range that it covers.
fn is_smooth(&Input { values, statistics, .. }: &Input) -> bool {
    if values.len() < SHORTEST_CURVE
        || statistics.range().bits() > WIDEST_CURVE
        || statistics.spread_bits() < 3
    {
        return false;
    }
    let stride = values.len().div_ceil(4096) | 1;
    let sample = || values.windows(3).step_by(stride);
    let mean = sample().map(|three| three[1]).sum::<i64>() / sample().len() as i64;
    let bends: u64 = sample().map(|three| (three[0] + three[2]).abs_diff(2 * three[1])).sum();
    SMOOTHNESS * bends < sample().map(|three| three[1].abs_diff(mean)).sum()
}

/// The index bits of each length of piece, each after a guess at the size that it leads to. The
/// least size comes first.
fn likeliest_lengths(input: &Input, degree: usize) -> Vec<(u64, u32)> {
    let lengths = bits_of(2 * degree as u64 + 1)..=index_bits(input.values.len());
    let mut lengths: Vec<(u64, u32)> =
        lengths.map(|bits| (likely_bits(input, bits, degree), bits)).collect();
    lengths.sort_unstable();
    lengths
}

/// A guess at the size of a fit, from a few of its pieces.
fn likely_bits(input: &Input, bits: u32, degree: usize) -> u64 {
    let pieces = input.values.len().div_ceil(1 << bits);
    let stride = pieces.div_ceil(SAMPLE_PIECES);
    let mut sizes = Vec::new();
    for piece in input.values.chunks(1 << bits).skip(stride / 2).step_by(stride) {
        let fitted = fit(input, piece, bits, degree, SAMPLE_POINTS);
        let fraction = exact_at(&fitted).unwrap_or(4);
        let term = |power: usize| {
            let whole = bits_of(fitted.polynomial[power].abs() as u64);
            u64::from((whole + fraction + 1).saturating_sub(2 * power as u32))
        };
        // A fit that only just misses leaves few entries wrong, and those can be stored sparsely.
        let dense = f64::from(bits_of((2.0 * fitted.error) as u64));
        let left = dense.min(30.0 * (fitted.error - 0.5).max(0.0)) * piece.len() as f64;
        sizes.push((0..=degree).map(term).sum::<u64>() + left as u64);
    }
    sizes.iter().sum::<u64>() * pieces as u64 / sizes.len() as u64
}

/// The polynomial that is nearest to `piece`, judged by about `most_points` of it at most.
fn fit(input: &Input, piece: &[i64], bits: u32, degree: usize, most_points: usize) -> Minimax {
    let fitted =
        approximate(&outline(piece, bits, most_points, |&value| (value as f64, 1.0)), degree);
    input.spend(fitted.work + 2 * piece.len());
    fitted
}

/// The bits of fraction with which an approximation is still within a half of every entry, if it
/// ever is.
fn exact_at(fitted: &Minimax) -> Option<u32> {
    let margin = 0.5 - fitted.error;
    (margin > 1e-7).then(|| bits_of((1.0 / margin) as u64))
}

impl Fit {
    fn fitted(&self, input: &Input) -> Fitted {
        let pieces = input.values.chunks(1 << self.bits);
        if self.degree == 0 {
            return Fitted {
                polynomials: vec![Polynomial::default(); pieces.len()],
                exact_at: Vec::new(),
            };
        }
        let all: Vec<Minimax> =
            pieces.map(|piece| fit(input, piece, self.bits, self.degree, usize::MAX)).collect();
        let mut exact_at: Vec<u32> = all.iter().filter_map(exact_at).collect();
        exact_at.sort_unstable();
        Fitted { polynomials: all.iter().map(|it| it.polynomial).collect(), exact_at }
    }

    fn precision(&self, Fitted { polynomials, exact_at }: &Fitted) -> Option<Precision> {
        let (fraction, coarseness) = match self.aim {
            Aim::Rough { fraction, coarseness } => (fraction, coarseness),
            _ if 2 * exact_at.len() < polynomials.len() => return None,
            Aim::HalfExact => (exact_at[exact_at.len() / 2] + 1, 0),
            Aim::Exact { spare } => (exact_at.last()? + spare, 0),
        };
        Some(Precision { fraction, coarseness, word: 62 })
    }
}

impl Step for Fit {
    fn split(&self, input @ &Input { values, .. }: &Input) -> Option<Split> {
        let fitted = self.fitted.get_or_init(|| self.fitted(input));
        let mut horner = Horner::new(
            values.len(),
            self.bits,
            self.degree,
            &fitted.polynomials,
            self.precision(fitted)?,
        )?;
        input.spend(2 * self.degree * values.len() + 60 * fitted.polynomials.len());

        let (mut residuals, mut pieces) = (Vec::with_capacity(values.len()), Vec::new());
        let mut sums = vec![0; values.len().min(1 << self.bits)];
        for (piece, polynomial) in values.chunks(1 << self.bits).zip(&fitted.polynomials) {
            let (mut terms, sums) =
                (horner.rounded(polynomial, piece.len()), &mut sums[..piece.len()]);
            horner.sums(&terms, sums);
            let fraction = horner.fraction();
            terms[0] = highest_base(piece, sums, fraction);
            let residual = |(value, sum): (&i64, &i64)| value - ((terms[0] + sum) >> fraction);
            residuals.extend(piece.iter().zip(&*sums).map(residual));
            pieces.push(terms);
        }
        let mut parts = Parts::default();
        let curve = horner.stored(&pieces, &mut parts);
        let residual = parts.add("residual", residuals);
        Some(Split::new(curve.description(), curve.comment(), parts, move |index, read| {
            let residual = read(residual, index).explained("What that leaves over.", index);
            curve.look_up(index, read) + residual
        }))
    }
}

/// The largest constant term that leaves the curve, rounded down, nowhere above `piece`.
fn highest_base(piece: &[i64], sums: &[i64], fraction: u32) -> i64 {
    let mut base = i64::MAX;
    for (value, sum) in piece.iter().zip(sums) {
        let room = ((value + 1) << fraction) - 1 - sum;
        base = if room < base { room } else { base };
    }
    base
}
