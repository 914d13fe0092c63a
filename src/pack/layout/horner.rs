//! A polynomial for each piece of a table, in fixed point, worked out by Horner's rule.
//!
//! With `x` the place in a piece, the highest coefficient is the first sum. Each later sum is the
//! next coefficient plus or minus `sum * x >> shift`. Every sum has a binary point of its own, so
//! that its product can be kept within a word.

use super::minimax::{MOST_DEGREE, Polynomial};
use super::{Part, Parts, Read};
use crate::pack::ir::{Expr, Range, bits_of};
use alloc::{format, string::String, vec::Vec};

/// The names of the tables of coefficients, and of the sums that start with each.
const NAMES: [&str; MOST_DEGREE + 1] =
    ["base", "slope", "quadratic", "cubic", "quartic", "quintic"];
const SUMS: [&str; MOST_DEGREE + 1] =
    ["curve", "slope_sum", "quadratic_sum", "cubic_sum", "quartic_sum", "quintic_sum"];
/// The number of bits after the binary point with which the size of a product is judged.
const GUARD_BITS: i32 = 4;

/// Chebyshev's polynomials on the interval from 0 to 1. Of all polynomials with the same leading
/// term, they stay nearest to zero, so they are the way to change that term with the least harm.
const CHEBYSHEV: [Polynomial; MOST_DEGREE + 1] = [
    [1.0, 0.0, 0.0, 0.0, 0.0, 0.0],
    [-1.0, 2.0, 0.0, 0.0, 0.0, 0.0],
    [1.0, -8.0, 8.0, 0.0, 0.0, 0.0],
    [-1.0, 18.0, -48.0, 32.0, 0.0, 0.0],
    [1.0, -32.0, 160.0, -256.0, 128.0, 0.0],
    [-1.0, 50.0, -400.0, 1120.0, -1280.0, 512.0],
];

/// One piece's coefficients, from the constant up.
pub type Terms = [i64; MOST_DEGREE + 1];

/// How finely the sums are kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Precision {
    /// The number of bits after the binary point.
    pub fraction: u32,
    /// The bits by which the coefficients are rounded more coarsely than the sums can bear unharmed.
    pub coarseness: i32,
    /// The most bits that a product may have. A sum keeps less of its fraction where it must.
    pub word: u32,
}

#[derive(Clone)]
pub struct Horner {
    /// The base-2 logarithm of the number of entries in a piece.
    pub bits: u32,
    pub degree: usize,
    precision: Precision,
    /// For each power's sum, the number of bits after the binary point.
    points: [i32; MOST_DEGREE + 1],
    /// For each power's sum, -1 if it is never positive and otherwise 1. Such a sum is kept
    /// negated, since unsigned numbers are cheaper.
    signs: [i64; MOST_DEGREE + 1],
    /// The least and the greatest product of each power's sum so far.
    products: [(i64, i64); MOST_DEGREE + 1],
}

/// `2^power`, with no `powi`, which `core` lacks.
fn two_to(power: i32) -> f64 {
    f64::from_bits(((1023 + power) as u64) << 52)
}

impl Horner {
    /// The scheme for a table of `len` entries, with a polynomial for each piece. It is `None` if
    /// the numbers are too large.
    pub fn new(
        len: usize,
        bits: u32,
        degree: usize,
        polynomials: &[Polynomial],
        precision: Precision,
    ) -> Option<Self> {
        const PLACES: u32 = 8;
        let (mut lows, mut highs, mut largest) =
            ([0.0; MOST_DEGREE + 1], [0.0; MOST_DEGREE + 1], [0.0; MOST_DEGREE + 1]);
        for (piece, polynomial) in polynomials.iter().enumerate() {
            let span = span(len - (piece << bits), bits);
            for x in (0..=PLACES).map(|n| span * f64::from(n) / f64::from(PLACES)) {
                let mut sum = 0.0;
                for power in (0..=degree).rev() {
                    sum = polynomial[power] + sum * x;
                    (lows[power], highs[power]) = (sum.min(lows[power]), sum.max(highs[power]));
                    largest[power] = (sum * x).abs().max(largest[power]);
                }
            }
        }

        let Precision { fraction, coarseness, word } = precision;
        let (mut points, mut signs) = ([fraction as i32; MOST_DEGREE + 1], [1; MOST_DEGREE + 1]);
        for power in 1..=degree {
            signs[power] = if highs[power] <= 0.0 && lows[power] < 0.0 { -1 } else { 1 };
            let sign_bit = u32::from(lows[power] < 0.0 && highs[power] > 0.0);
            let product = (largest[power] * two_to(bits as i32 + GUARD_BITS)) as u64;
            let product_bits = (bits_of(product) + sign_bit) as i32 - GUARD_BITS;
            let room = word as i32 - product_bits;
            let wanted =
                fraction as i32 - if power == degree { spare_bits(power, coarseness) } else { 0 };
            points[power] = wanted.min(room).max(points[power - 1] - bits as i32);
        }
        // Each sum must fit an `i64`, with room for coefficients that cancel each other.
        let magnitude = lows.iter().chain(&highs).fold(1024.0_f64, |most, it| most.max(it.abs()));
        let fits = bits_of(magnitude as u64) + 6 + fraction + bits <= 62;
        fits.then_some(Self {
            bits,
            degree,
            precision,
            points,
            signs,
            products: [(0, 0); MOST_DEGREE + 1],
        })
    }

    /// The rounded coefficients for a piece of `len` entries, without the constant. The rounding of
    /// each is made up for by those below it, so the higher ones can end in zero bits, which need
    /// no storing.
    pub fn rounded(&self, polynomial: &Polynomial, len: usize) -> Terms {
        let (mut exact, mut terms) = (*polynomial, [0; MOST_DEGREE + 1]);
        let span = span(len, self.bits).max(0.5);
        for power in (1..=self.degree).rev() {
            let point = self.points[power];
            let unit_bits = (point - self.precision.fraction as i32
                + spare_bits(power, self.precision.coarseness))
            .max(0);
            let units = exact[power] * two_to(point - unit_bits);
            let term = ((units + if units < 0.0 { -0.5 } else { 0.5 }) as i64) << unit_bits;
            terms[power] = term * self.signs[power];
            let mut change =
                (term as f64 * two_to(-point) - exact[power]) / CHEBYSHEV[power][power];
            for lower in (0..power).rev() {
                change *= span;
                exact[lower] += change * CHEBYSHEV[power][lower];
            }
        }
        terms
    }

    /// Writes to `sums` the polynomial's value at each position of a piece, without its constant
    /// term.
    pub fn sums(&mut self, terms: &Terms, sums: &mut [i64]) {
        sums.fill(0);
        for power in (1..=self.degree).rev() {
            let (shift, sign, term) =
                (self.shift(power), self.signs[power] * self.signs[power - 1], terms[power]);
            let (mut least, mut most) = self.products[power];
            let mut place = 0;
            // A build script runs this unoptimised, where an iterator costs several times as much.
            while place < sums.len() {
                let product = (term + sums[place]) * place as i64;
                least = if product < least { product } else { least };
                most = if product > most { product } else { most };
                sums[place] = sign * (product >> shift);
                place += 1;
            }
            self.products[power] = (least, most);
        }
    }

    pub fn fraction(&self) -> u32 {
        self.precision.fraction
    }

    /// How far the product of a power's sum is shifted.
    fn shift(&self, power: usize) -> u32 {
        (self.bits as i32 + self.points[power] - self.points[power - 1]) as u32
    }

    /// Adds a table for each power to `parts`, from each piece's coefficients.
    pub fn stored(self, pieces: &[Terms], parts: &mut Parts) -> Piecewise {
        let is_used = |&power: &usize| pieces.iter().any(|terms| terms[power] != 0);
        let degree = (1..=self.degree).rfind(is_used).unwrap_or(0);
        let add =
            |power: usize| parts.add(NAMES[power], pieces.iter().map(|it| it[power]).collect());
        let coefficients = (0..=degree).map(add).collect();
        Piecewise { horner: Self { degree, ..self }, coefficients, is_one_piece: pieces.len() == 1 }
    }
}

/// The polynomials as a look-up has them. Their degree is that of the highest coefficient that is
/// not 0.
pub struct Piecewise {
    horner: Horner,
    coefficients: Vec<Part>,
    is_one_piece: bool,
}

impl Piecewise {
    pub fn look_up(&self, index: &Expr, read: &Read) -> Expr {
        let Horner { bits, degree, signs, products, .. } = self.horner;
        let (piece, place) = match self.is_one_piece {
            true => (Expr::from(0), index.clone()),
            false => ((index >> bits).named("piece"), index.low(bits).named("place")),
        };
        let mut sum = read(self.coefficients[degree], &piece);
        for power in (1..=degree).rev() {
            let (least, most) = products[power];
            let scaled =
                (sum * &place).within(Range::of([least, most])) >> self.horner.shift(power);
            let term = read(self.coefficients[power - 1], &piece);
            sum = if signs[power] == signs[power - 1] { term + scaled } else { term - scaled };
            sum = sum.named(SUMS[power - 1]);
        }
        sum >> self.horner.fraction()
    }

    pub fn description(&self) -> String {
        let kind =
            ["constant", "linear", "quadratic", "cubic", "quartic", "quintic"][self.horner.degree];
        match self.is_one_piece {
            true => format!("one {kind} polynomial"),
            false => format!("piecewise {kind}, {} entries a piece", 1 << self.horner.bits),
        }
    }

    pub fn comment(&self) -> String {
        let curve = match self.horner.degree {
            0 => "A base".into(),
            1 => "A straight line".into(),
            degree => format!("A {} polynomial, by Horner's rule in fixed point,", NAMES[degree]),
        };
        match self.is_one_piece {
            true => format!("{}.", curve.trim_end_matches(',')),
            false => format!("{curve} for each {} entries.", 1 << self.horner.bits),
        }
    }
}

/// The position of a piece's last entry, on a scale from 0 to 1, where `len` entries of the table
/// are left.
fn span(len: usize, bits: u32) -> f64 {
    (len.min(1 << bits) - 1) as f64 * two_to(-(bits as i32))
}

/// The number of low bits of a coefficient that can be dropped. Chebyshev's leading terms grow by
/// two bits with each power.
fn spare_bits(power: usize, coarseness: i32) -> i32 {
    2 * power as i32 - 2 + coarseness
}
