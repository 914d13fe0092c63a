//! The best that a table can do for each of a few aims. The search steers by these, since the scores
//! of parts simply add.

use super::Solutions;
use crate::pack::tuning::{MOST_LOADS, WEIGHTS};
use crate::pack::{cost::Cost, layout::Method};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// The least size within `loads` loads.
    Small { loads: usize },
    /// The least size plus time, where a cycle counts as the bytes at this place in [`WEIGHTS`].
    Fast { weight: usize },
}

#[derive(Clone, Copy)]
pub struct Scores {
    /// For each number of loads, the least size with that many or fewer. The sizes never rise.
    small: [u64; MOST_LOADS + 1],
    fast: [u64; WEIGHTS.len()],
}

impl Aim {
    pub const SMALLEST: Self = Self::Small { loads: MOST_LOADS };

    pub fn all() -> impl Iterator<Item = Self> {
        let small = (0..=MOST_LOADS).map(|loads| Self::Small { loads });
        small.chain((0..WEIGHTS.len()).map(|weight| Self::Fast { weight }))
    }
}

impl Scores {
    /// The score of what cannot be done. Many such scores can be added without overflow.
    pub const NEVER: u64 = 1 << 56;

    /// The scores of one layout, which has this `cost`.
    pub fn of(cost: Cost) -> Self {
        let mut scores = Self { small: [cost.size; MOST_LOADS + 1], fast: WEIGHTS };
        scores.small[..cost.loads.min(MOST_LOADS + 1)].fill(Self::NEVER);
        for score in &mut scores.fast {
            *score = cost.size + *score * cost.time;
        }
        scores
    }

    pub fn at(&self, aim: Aim) -> u64 {
        match aim {
            Aim::Small { loads } => self.small[loads],
            Aim::Fast { weight } => self.fast[weight],
        }
    }

    /// The combined scores of two parts, for the best division of the loads between them.
    pub fn and(mut self, other: &Self) -> Self {
        let mut small = [Self::NEVER; MOST_LOADS + 1];
        for (own, &size) in self.small.iter().enumerate() {
            // A load that gains nothing is better left to the other part.
            if size < Self::NEVER && (own == 0 || size < self.small[own - 1]) {
                keep_the_least(&mut small[own..], &other.small, size);
            }
        }
        for (score, other) in self.fast.iter_mut().zip(other.fast) {
            *score = (*score + other).min(Self::NEVER);
        }
        Self { small, ..self }
    }

    /// How many of `loads` this part should take, if `other` gets the rest.
    pub fn share(&self, other: &Self, loads: usize) -> usize {
        (0..=loads).min_by_key(|&own| self.small[own] + other.small[loads - own]).unwrap_or(0)
    }

    pub fn improve(&mut self, other: &Self) {
        keep_the_least(&mut self.small, &other.small, 0);
        keep_the_least(&mut self.fast, &other.fast, 0);
    }
}

#[inline(always)]
fn keep_the_least(scores: &mut [u64], others: &[u64], extra: u64) {
    let mut n = 0;
    // A build script runs this unoptimised, where an iterator costs several times as much.
    while n < scores.len() {
        scores[n] = if others[n] + extra < scores[n] { others[n] + extra } else { scores[n] };
        n += 1;
    }
}

impl Solutions for Scores {
    fn none() -> Self {
        Self { small: [Self::NEVER; MOST_LOADS + 1], fast: [Self::NEVER; WEIGHTS.len()] }
    }

    fn add(&mut self, own: Cost, _: impl FnOnce() -> Method, parts: &[&Self]) {
        self.improve(&parts.iter().fold(Self::of(own), |all, part| all.and(part)));
    }
}
