//! The polynomial whose largest error on some points is least, by Remez's exchange of one point.
//!
//! Least squares would not do: a table that is a rounded curve has a polynomial within a half of
//! every entry, and only this finds it. It uses just the four operations, which every machine
//! rounds alike.

use alloc::vec::Vec;

pub const MOST_DEGREE: usize = 5;
const MOST_EXCHANGES: usize = 40;
/// The most unknowns in a fit: the coefficients, and the error.
const SIZE: usize = MOST_DEGREE + 2;

/// A polynomial's coefficients, from the constant term up.
pub type Polynomial = [f64; MOST_DEGREE + 1];

#[derive(Clone, Copy)]
pub struct Point {
    /// The point's position in its piece, from 0 to 1.
    place: f64,
    value: f64,
    /// The factor by which an error at this point is multiplied.
    weight: f64,
}

pub struct Minimax {
    pub polynomial: Polynomial,
    /// The largest weighted error at any point.
    pub error: f64,
    /// A measure of the time that the fit took.
    pub work: usize,
}

impl Minimax {
    /// The polynomial's value at `place`, which is from 0 to 1.
    pub fn at(&self, place: f64) -> f64 {
        self.polynomial.iter().rev().fold(0.0, |sum, term| sum * place + term)
    }
}

/// The points that matter for a piece of up to 2^`bits` entries, or about `most` of them. `aim` gives
/// an entry's value, and the error that counts as 1 there.
pub fn outline<T: PartialEq>(
    piece: &[T],
    bits: u32,
    most: usize,
    aim: impl Fn(&T) -> (f64, f64),
) -> Vec<Point> {
    let (scale, last) = (1.0 / (1_u64 << bits) as f64, piece.len() - 1);
    let point = |at: usize| {
        let (value, unit) = aim(&piece[at]);
        Point { place: at as f64 * scale, value, weight: 1.0 / unit }
    };
    // Within a run of one value, only the ends can be furthest from a smooth curve. An odd stride
    // takes both ends of runs.
    let is_inside = |at: usize| at > 0 && piece[at - 1] == piece[at] && piece[at + 1] == piece[at];
    let ends: Vec<usize> = (0..last).filter(|&at| !is_inside(at)).collect();
    let stride = (ends.len() / most) | 1;
    ends.into_iter().step_by(stride).chain([last]).map(point).collect()
}

/// The polynomial of this `degree` with the least greatest error at `points`, which are in the
/// order of their positions.
pub fn approximate(points: &[Point], degree: usize) -> Minimax {
    if points.len() <= 2 {
        return Minimax { polynomial: through(points), error: 0.0, work: 150 };
    }
    let degree = degree.min(points.len() - 2);
    let last = degree + 1;
    let mut reference: [usize; SIZE] =
        core::array::from_fn(|n| n.min(last) * (points.len() - 1) / last);
    let mut best = Minimax { polynomial: [0.0; MOST_DEGREE + 1], error: f64::MAX, work: 0 };
    for _ in 0..MOST_EXCHANGES {
        let (polynomial, level) = levelled(points, &reference[..=last]);
        let (mut worst, mut error) = (0, 0.0_f64);
        for (n, &Point { place, value, weight }) in points.iter().enumerate() {
            let [c0, c1, c2, c3, c4, c5] = polynomial;
            let curve = c0 + place * (c1 + place * (c2 + place * (c3 + place * (c4 + place * c5))));
            let miss = (value - curve) * weight;
            if miss * miss > error * error {
                (worst, error) = (n, miss);
            }
        }
        best.work += 150 + 3 * points.len();
        if error.abs() < best.error {
            (best.polynomial, best.error) = (polynomial, error.abs());
        }
        if error.abs() <= level.abs() + 1e-7 || reference[..=last].contains(&worst) {
            break;
        }
        exchange(&mut reference[..=last], worst, (error < 0.0) == (level < 0.0));
    }
    best
}

/// The line through the ends, for a piece that is too short to fit.
fn through(points: &[Point]) -> Polynomial {
    let (first, last) = (points[0], points[points.len() - 1]);
    let slope = if points.len() > 1 {
        (last.value - first.value) / (last.place - first.place)
    } else {
        0.0
    };
    [first.value - slope * first.place, slope, 0.0, 0.0, 0.0, 0.0]
}

/// The polynomial that misses the reference points by one amount, with alternating signs, and its
/// miss at the first of them.
fn levelled(points: &[Point], reference: &[usize]) -> (Polynomial, f64) {
    // Newton's divided differences, of the values and of the alternating signs.
    let count = reference.len();
    let (mut places, mut values, mut signs) = ([0.0; SIZE], [0.0; SIZE], [0.0; SIZE]);
    for (n, &at) in reference.iter().enumerate() {
        (places[n], values[n]) = (points[at].place, points[at].value);
        signs[n] = if n % 2 == 0 { 1.0 } else { -1.0 } / points[at].weight;
    }
    for order in 1..count {
        for n in (order..count).rev() {
            let step = places[n] - places[n - order];
            values[n] = (values[n] - values[n - 1]) / step;
            signs[n] = (signs[n] - signs[n - 1]) / step;
        }
    }
    let level = values[count - 1] / signs[count - 1];
    let mut polynomial = [0.0; MOST_DEGREE + 1];
    for n in (0..count - 1).rev() {
        for power in (1..=MOST_DEGREE).rev() {
            polynomial[power] = polynomial[power - 1] - places[n] * polynomial[power];
        }
        polynomial[0] = values[n] - level * signs[n] - places[n] * polynomial[0];
    }
    (polynomial, level)
}

/// Puts `worst` into the reference, so that the signs of the misses still alternate.
fn exchange(reference: &mut [usize], worst: usize, is_like_the_first: bool) {
    let is_like = |n: usize| (n % 2 == 0) == is_like_the_first;
    let (after, last) = (reference.partition_point(|&at| at < worst), reference.len() - 1);
    if after <= last && is_like(after) {
        reference[after] = worst;
    } else if after > 0 && is_like(after - 1) {
        reference[after - 1] = worst;
    } else if after == 0 {
        reference.rotate_right(1);
        reference[0] = worst;
    } else {
        reference.rotate_left(1);
        reference[last] = worst;
    }
}
