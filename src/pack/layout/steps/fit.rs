//! A fixed-point polynomial for each block, and then what is left, which is often nothing.

use super::minimax::{Approximation, MOST_DEGREE, Point, Polynomial, approximate};
use super::{Part, Split, Step, Subject, listed};
use crate::pack::ir::{Expr, bits_of, index_bits};
use crate::pack::layout::Extent;
use alloc::{format, rc::Rc, string::String, vec, vec::Vec};

const NAMES: [&str; MOST_DEGREE + 1] = ["constant", "linear", "square", "cube", "fourth", "fifth"];
/// The blocks that are fitted to judge a block size, and the most points that are taken from each.
const SAMPLES: usize = 8;
const SAMPLE_POINTS: usize = 256;

/// Chebyshev's polynomials for places from 0 to 1. Of all with the same leading term, they stay
/// nearest to zero, so they are the way to change that term with the least harm.
const CHEBYSHEV: [Polynomial; MOST_DEGREE + 1] = [
    [1.0, 0.0, 0.0, 0.0, 0.0, 0.0],
    [-1.0, 2.0, 0.0, 0.0, 0.0, 0.0],
    [1.0, -8.0, 8.0, 0.0, 0.0, 0.0],
    [-1.0, 18.0, -48.0, 32.0, 0.0, 0.0],
    [1.0, -32.0, 160.0, -256.0, 128.0, 0.0],
    [-1.0, 50.0, -400.0, 1120.0, -1280.0, 512.0],
];

struct Fit {
    /// A block has 2^`bits` entries.
    bits: u32,
    degree: usize,
    fraction_bits: u32,
    polynomials: Rc<[Polynomial]>,
}

pub fn propose(&Subject { values, extent, .. }: &Subject, work: &mut u64) -> Vec<Rc<dyn Step>> {
    if !is_smooth(values, extent) {
        return Vec::new();
    }
    let mut fits = Vec::new();
    for degree in 1..=MOST_DEGREE {
        let sizes = bits_of(2 * degree as u64 + 1)..=index_bits(values.len());
        let mut sizes: Vec<(u64, u32)> =
            sizes.map(|bits| (likely_bits(values, bits, degree, work), bits)).collect();
        sizes.sort_unstable();
        for &(_, bits) in sizes.iter().take(2) {
            let fitted: Vec<Approximation> = values
                .chunks(1 << bits)
                .map(|block| fit(block, bits, degree, usize::MAX))
                .collect();
            *work += fitted.iter().map(|fitted| fitted.work).sum::<u64>();
            // Trying a fit takes a pass over the table for each of its terms.
            *work += (6 * degree * values.len()) as u64;
            let polynomials: Rc<[Polynomial]> = fitted.iter().map(|it| it.polynomial).collect();
            // Each product must fit an `i64`, with room for coefficients that cancel each other.
            let largest = polynomials.iter().flatten().fold(0.0_f64, |most, it| most.max(it.abs()));
            let magnitude = bits_of(largest as u64).max(extent.range().bits()).max(10) + 4;
            for fraction_bits in precisions(&fitted) {
                if magnitude + fraction_bits + bits <= 62 {
                    fits.push(Fit {
                        bits,
                        degree,
                        fraction_bits,
                        polynomials: polynomials.clone(),
                    });
                }
            }
        }
    }
    listed(fits)
}

/// Whether the table bends little from one entry to the next, for the range that it covers.
fn is_smooth(values: &[i64], extent: Extent) -> bool {
    if values.len() < 16 || extent.range().bits() > 44 || extent.spread_bits() < 3 {
        return false;
    }
    let mean = values.iter().map(|&value| i128::from(value)).sum::<i128>() / values.len() as i128;
    let (mut bends, mut spread) = (0, 0);
    for three in values.windows(3) {
        bends += u128::from((three[0] + three[2]).abs_diff(2 * three[1]));
        spread += i128::from(three[1]).abs_diff(mean);
    }
    4 * bends < spread
}

fn fit(block: &[i64], bits: u32, degree: usize, most_points: usize) -> Approximation {
    // Within a run of one value, only the ends can be furthest from a smooth curve.
    let (scale, last) = (1.0 / (1 << bits) as f64, block.len() - 1);
    let mut points: Vec<Point> = Vec::new();
    for (at, &value) in block.iter().enumerate() {
        if at == 0 || at == last || block[at - 1] != value || block[at + 1] != value {
            points.push((at as f64 * scale, value as f64));
        }
    }
    if points.len() > most_points {
        // An odd stride takes both ends of runs.
        points = points.iter().copied().step_by((points.len() / most_points) | 1).collect();
    }
    if points.len() == 1 {
        points.push((1.0, block[0] as f64));
    }
    let fitted = approximate(&points, degree);
    Approximation { work: fitted.work + 2 * block.len() as u64, ..fitted }
}

/// The bits of fraction with which an approximation is still within a half of every entry.
fn exact_at(fitted: &Approximation) -> Option<u32> {
    let margin = 0.5 - fitted.error;
    (margin > 1e-7).then(|| bits_of((1.0 / margin) as u64))
}

/// A guess at the size of a fit, from a few of its blocks.
fn likely_bits(values: &[i64], bits: u32, degree: usize, work: &mut u64) -> u64 {
    let blocks = values.len().div_ceil(1 << bits);
    let stride = blocks.div_ceil(SAMPLES);
    let mut sizes = Vec::new();
    for block in values.chunks(1 << bits).skip(stride / 2).step_by(stride) {
        let fitted = fit(block, bits, degree, SAMPLE_POINTS);
        *work += fitted.work;
        let fraction = exact_at(&fitted).unwrap_or(4);
        let term = |power: usize| {
            let whole = bits_of(fitted.polynomial[power].abs() as u64);
            u64::from((whole + fraction + 1).saturating_sub(2 * power as u32))
        };
        // A fit that only just misses leaves few entries wrong, and those can be stored sparsely.
        let dense = f64::from(bits_of((2.0 * fitted.error) as u64));
        let left = dense.min(30.0 * (fitted.error - 0.5).max(0.0)) * block.len() as f64;
        sizes.push((0..=degree).map(term).sum::<u64>() + left as u64);
    }
    sizes.iter().sum::<u64>() * blocks as u64 / sizes.len() as u64
}

/// Few bits, for a fit that leaves something anyway, and enough for most or all blocks to be exact.
fn precisions(fitted: &[Approximation]) -> Vec<u32> {
    let mut exact: Vec<u32> = fitted.iter().filter_map(exact_at).collect();
    exact.sort_unstable();
    let mut precisions = vec![3];
    if let (Some(median), Some(most)) = (exact.get(exact.len() / 2), exact.last()) {
        precisions.extend([*median + 1, *most, most + 2]);
    }
    precisions.sort_unstable();
    precisions.dedup();
    precisions
}

impl Fit {
    /// The terms in fixed point. The rounding of each is made up for by those below it, so the
    /// higher ones can end in zero bits, which need not be stored.
    fn rounded(&self, polynomial: &Polynomial) -> [i64; MOST_DEGREE + 1] {
        let mut exact = polynomial.map(|term| term * (1_u64 << self.fraction_bits) as f64);
        let mut terms = [0; MOST_DEGREE + 1];
        for power in (1..=self.degree).rev() {
            let unit = CHEBYSHEV[power][power] / 2.0;
            let half = if exact[power] < 0.0 { -0.5 } else { 0.5 };
            terms[power] = (exact[power] / unit + half) as i64 * unit as i64;
            let change = (terms[power] as f64 - exact[power]) / CHEBYSHEV[power][power];
            (0..power).for_each(|lower| exact[lower] += change * CHEBYSHEV[power][lower]);
        }
        terms
    }
}

impl Step for Fit {
    fn split(&self, &Subject { values, extent, machine }: &Subject) -> Split {
        let Self { bits, degree, fraction_bits, .. } = *self;
        let mut parts: Vec<_> = NAMES[..=degree].iter().map(|&name| (name, Vec::new())).collect();
        let mut rest = vec![0; values.len()];
        let mut largest = [0; MOST_DEGREE + 1];
        let blocks = values.chunks(1 << bits).zip(rest.chunks_mut(1 << bits));
        for ((block, rest), polynomial) in blocks.zip(&*self.polynomials) {
            let mut terms = self.rounded(polynomial);
            // The constant is the largest that leaves the curve nowhere above the table.
            let mut constant = i64::MAX;
            for (at, &value) in block.iter().enumerate() {
                let (mut sum, mut power) = (0, degree);
                while power > 0 {
                    sum = ((sum + terms[power]) * at as i64) >> bits;
                    power -= 1;
                }
                rest[at] = ((value + 1) << fraction_bits) - 1 - sum;
                constant = if rest[at] < constant { rest[at] } else { constant };
            }
            for left in rest {
                *left = (*left - constant) >> fraction_bits;
            }
            terms[0] = constant;
            for (power, (_, column)) in parts.iter_mut().enumerate() {
                column.push(terms[power]);
                largest[power] = terms[power].unsigned_abs().max(largest[power]);
            }
        }
        parts.push(("rest", rest));

        let sum = extent.range().bits() + fraction_bits;
        let mut code = machine.cut(index_bits(values.len()), bits)
            + machine.shift(sum, fraction_bits)
            + 2 * machine.op(sum);
        for power in 1..=degree {
            let product = bits_of(largest[power..].iter().sum()) + bits + 1;
            code += machine.multiply(product) + machine.shift(product, bits) + machine.op(product);
        }
        Split { parts, code }
    }

    fn join(&self, index: &Expr, part: &mut Part) -> Expr {
        let (block, place) =
            ((index >> self.bits).named("piece"), index.low(self.bits).named("place"));
        let mut sum = part(self.degree, &block);
        for power in (0..self.degree).rev() {
            sum = (part(power, &block) + ((sum * &place) >> self.bits)).named("sum");
        }
        (sum >> self.fraction_bits) + part(self.degree + 1, index)
    }

    fn describe(&self) -> String {
        format!("a polynomial of degree {} for each {}", self.degree, 1 << self.bits)
    }
}
