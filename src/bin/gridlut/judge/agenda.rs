//! What is known of each case, and which are still to be tried.
//!
//! A case goes by its *place* in [`Plan::cases`](super::Plan), so a lower place is a smaller case.

use super::pace::Pace;
use std::collections::VecDeque;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Unknown,
    Passes,
    FailsAlone,
    /// The case passes alone, and fails at the end of some longer input.
    FailsAfterOthers,
    /// The case's answer was wrong in a batch, and the case has not been run alone.
    WrongInBatch,
}

impl Outcome {
    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Unknown | Self::Passes)
    }
}

pub struct Agenda {
    pub queue: VecDeque<usize>,
    pub pace: Pace,
    outcomes: Vec<Outcome>,
    known: usize,
}

impl Agenda {
    pub fn new(cases: usize, pace: Pace) -> Self {
        let outcomes = vec![Outcome::Unknown; cases];
        Self { queue: (0..cases).collect(), pace, outcomes, known: 0 }
    }

    pub fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }

    pub fn known(&self) -> usize {
        self.known
    }

    pub fn record(&mut self, places: &[usize], outcome: Outcome) {
        for &place in places {
            self.known -= usize::from(self.outcomes[place] != Outcome::Unknown);
            self.known += usize::from(outcome != Outcome::Unknown);
            self.outcomes[place] = outcome;
        }
    }

    /// Takes the next batch off the queue. It is empty if the queue is.
    pub fn claim(&mut self) -> Vec<usize> {
        self.queue.drain(..self.pace.size.min(self.queue.len())).collect()
    }

    /// Returns the cases at `places` to the front of the queue.
    pub fn put_back(&mut self, places: &[usize]) {
        places.iter().rev().for_each(|&place| self.queue.push_front(place));
    }

    /// Moves to the front of the queue those of `places` that are in it.
    pub fn bring_forward(&mut self, places: &[usize]) {
        let waiting: Vec<usize> =
            places.iter().copied().filter(|place| self.queue.contains(place)).collect();
        self.queue.retain(|place| !waiting.contains(place));
        self.put_back(&waiting);
    }

    /// Forgets the passes below `end`, and queues those cases again.
    pub fn reopen(&mut self, end: usize) {
        let passed: Vec<usize> =
            (0..end).filter(|&place| self.outcomes[place] == Outcome::Passes).collect();
        self.record(&passed, Outcome::Unknown);
        self.put_back(&passed);
    }
}
