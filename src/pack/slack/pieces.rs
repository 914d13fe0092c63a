//! A polynomial for each piece of a curve, as coarse as the bounds allow.

use super::bound::Bound;
use super::{Sketch, Sketcher, Sketchers};
use crate::pack::ir::{bits_of, index_bits};
use crate::pack::layout::horner::{Horner, Precision, Terms};
use crate::pack::layout::minimax::{Approximation, Polynomial, approximate, outline};
use crate::pack::layout::{Split, Subject};
use crate::pack::tuning::{
    FINEST_GRAIN, LOOSE_FIT_POINTS, LOOSE_SAMPLE_PIECES, LOOSE_SAMPLE_POINTS, MISSES_IN,
    WIDEST_CURVE,
};
use alloc::{boxed::Box, rc::Rc, vec, vec::Vec};
use core::cell::OnceCell;

struct Pieces {
    /// A piece has 2^`bits` entries.
    bits: u32,
    degree: usize,
    /// The bits that a product may have.
    word: u32,
    /// The most bits after the point. With none, the result needs no last shift.
    most_fraction: u32,
    /// These are worked out when first needed. The polynomials serve every precision.
    polynomials: Rc<OnceCell<Vec<Polynomial>>>,
    precision: OnceCell<Option<Precision>>,
}

/// The pieces at one precision.
struct Trial<'a> {
    horner: Horner,
    bounds: &'a [Bound],
    polynomials: &'a [Polynomial],
    subject: &'a Subject<'a>,
}

pub fn of_degree<const DEGREE: usize>(bounds: &[Bound], subject: &Subject) -> Sketchers {
    if subject.extent.range().bits() > WIDEST_CURVE {
        return Sketchers::new();
    }
    let fitted: Vec<_> =
        lengths(bounds, DEGREE, subject).into_iter().map(|bits| (bits, Rc::default())).collect();
    let arithmetic: &[(u32, u32)] =
        if DEGREE == 0 { &[(32, 0)] } else { &[(32, 8), (16, 0), (32, 0), (16, 8), (62, 8)] };
    let mut all = Sketchers::new();
    for &(word, most_fraction) in arithmetic {
        for (bits, polynomials) in fitted.iter().cloned() {
            all.push(Box::new(Pieces {
                bits,
                degree: DEGREE,
                word,
                most_fraction,
                polynomials,
                precision: OnceCell::new(),
            }));
        }
    }
    all
}

/// The index bits of the longest pieces that all seem to fit, of the next shorter, which can be
/// coarser, and of longer ones that leave a few pieces to be corrected.
fn lengths(bounds: &[Bound], degree: usize, subject: &Subject) -> Vec<u32> {
    let (shortest, mut with_misses) = (bits_of(degree as u64 + 1), Vec::new());
    for bits in (shortest..=index_bits(bounds.len())).rev() {
        let pieces: Vec<&[Bound]> = bounds.chunks(1 << bits).collect();
        let count = pieces.len().min(LOOSE_SAMPLE_PIECES);
        let sample = (0..count).map(|n| pieces[n * (pieces.len() - 1) / (count - 1).max(1)]);
        let is_missed =
            |piece: &&[Bound]| fit(piece, bits, degree, LOOSE_SAMPLE_POINTS, subject).error > 1.0;
        match sample.filter(is_missed).take(count / MISSES_IN + 1).count() {
            0 => {
                return [bits]
                    .into_iter()
                    .chain((bits > shortest).then(|| bits - 1))
                    .chain(with_misses)
                    .collect();
            }
            misses if misses <= count / MISSES_IN && with_misses.len() < 4 => {
                with_misses.push(bits)
            }
            _ => {}
        }
    }
    with_misses
}

/// An error of 1 just reaches the bounds. A result is rounded down, so it may come to just below `high + 1`.
fn fit(
    piece: &[Bound],
    bits: u32,
    degree: usize,
    most_points: usize,
    subject: &Subject,
) -> Approximation {
    let aim = |bound: &Bound| {
        ((bound.low + bound.high + 1) as f64 / 2.0, (bound.width() + 1) as f64 / 2.0)
    };
    let fitted = approximate(&outline(piece, bits, most_points, aim), degree);
    subject.spend(fitted.work + 4 * piece.len().min(most_points));
    fitted
}

impl Pieces {
    fn trial<'a>(
        &'a self,
        precision: Precision,
        bounds: &'a [Bound],
        subject: &'a Subject,
    ) -> Option<Trial<'a>> {
        let fit = |piece| fit(piece, self.bits, self.degree, LOOSE_FIT_POINTS, subject).polynomial;
        let polynomials =
            self.polynomials.get_or_init(|| bounds.chunks(1 << self.bits).map(fit).collect());
        subject.spend(100 * polynomials.len());
        let horner = Horner::new(bounds.len(), self.bits, self.degree, polynomials, precision)?;
        Some(Trial { horner, bounds, polynomials, subject })
    }

    /// The coarsest with which as many pieces fit as with the finest.
    fn coarsest(&self, bounds: &[Bound], subject: &Subject) -> Option<Precision> {
        // The linear coefficient is a multiple of 2^`grain`, and the others match it.
        let with = |grain: i32, fraction: u32| Precision {
            fraction,
            coarseness: grain + fraction as i32,
            word: self.word,
        };
        let ample = |grain: i32| ((2 - grain).max(2) as u32).min(self.most_fraction);
        let mut finest = self.trial(with(FINEST_GRAIN, ample(FINEST_GRAIN)), bounds, subject)?;
        let count = finest.polynomials.len();
        let fitting: Vec<usize> = (0..count).filter(|&piece| finest.fits(piece)).collect();
        if count - fitting.len() > count / MISSES_IN {
            return None;
        }
        let is_enough = |precision| {
            self.trial(precision, bounds, subject)
                .is_some_and(|mut trial| fitting.iter().all(|&piece| trial.fits(piece)))
        };
        let widest = bits_of(bounds[bounds.len() / 2].width() as u64) as i32;
        let grains: Vec<i32> = (FINEST_GRAIN + 1..=widest).collect();
        let grain = FINEST_GRAIN
            + grains.partition_point(|&grain| is_enough(with(grain, ample(grain)))) as i32;
        let fraction = (0..ample(grain)).find(|&fraction| is_enough(with(grain, fraction)));
        Some(with(grain, fraction.unwrap_or(ample(grain))))
    }
}

impl Trial<'_> {
    fn fits(&mut self, piece: usize) -> bool {
        let len = (self.bounds.len() - (piece << self.horner.bits)).min(1 << self.horner.bits);
        let (_, constants) = self.round(piece, &mut vec![0; len]);
        constants.low <= constants.high
    }

    /// A piece's coefficients, and the constants that would keep it within bounds. If there are none,
    /// their `low` is above their `high`. This fills in the piece's `sums`.
    fn round(&mut self, piece: usize, sums: &mut [i64]) -> (Terms, Bound) {
        self.subject.spend(100 + (2 + 2 * self.horner.degree) * sums.len());
        let terms = self.horner.rounded(&self.polynomials[piece], sums.len());
        self.horner.sums(&terms, sums);
        let (fraction, mut constants) = (self.horner.fraction(), Bound::ANYTHING);
        for (bound, sum) in self.bounds[piece << self.horner.bits..].iter().zip(&*sums) {
            constants.low = constants.low.max((bound.low << fraction) - sum);
            constants.high = constants.high.min(((bound.high + 1) << fraction) - 1 - sum);
        }
        (terms, constants)
    }
}

impl Sketcher for Pieces {
    fn sketch(&self, bounds: &[Bound], subject: &Subject) -> Option<Sketch> {
        let precision = (*self.precision.get_or_init(|| self.coarsest(bounds, subject)))?;
        let (mut trial, mut results) =
            (self.trial(precision, bounds, subject)?, vec![0; bounds.len()]);
        let (mut pieces, constants): (Vec<Terms>, Vec<Bound>) = results
            .chunks_mut(1 << self.bits)
            .enumerate()
            .map(|(piece, sums)| trial.round(piece, sums))
            .unzip();

        // Low bits that are zero in every constant need no storing.
        let can_spare = |&bits: &u32| {
            constants.iter().all(|it| it.low > it.high || it.allows(it.rounded(bits)))
        };
        let spare = (1..WIDEST_CURVE)
            .take_while(can_spare)
            .last()
            .filter(|_| pieces.len() > 1)
            .unwrap_or(0);
        for ((terms, constants), sums) in
            pieces.iter_mut().zip(constants).zip(results.chunks_mut(1 << self.bits))
        {
            terms[0] = constants.rounded(spare);
            sums.iter_mut().for_each(|sum| *sum = (*sum + terms[0]) >> precision.fraction);
        }
        let horner = trial.horner;
        let split = Split::new(horner.describe(), horner.parts(&pieces), move |index, part| {
            horner.look_up(index, part)
        });
        Some(Sketch { split, results })
    }
}
