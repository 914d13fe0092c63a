//! What the search knows of one table.

use super::trie::Trie;
use crate::pack::cost::{Aim, Cost, Pricer, Scores};
use crate::pack::layout::steps::{KINDS, Steps};
use crate::pack::layout::{Step, Subject};
use alloc::{collections::VecDeque, rc::Rc, vec::Vec};

pub struct Node {
    pub trie: Trie,
    pub best: Scores,
    pub choices: Vec<Choice>,
    /// The work that has gone into expanding it.
    pub spent: u64,
    /// The kinds that have been asked for their steps.
    kinds_asked: usize,
    /// For each of those kinds in turn, the steps that are yet to be tried, the next one last.
    untried: VecDeque<(usize, Steps)>,
}

/// A step that applies to a node.
#[derive(Clone)]
pub struct Choice {
    /// Its place in [`KINDS`].
    pub kind: usize,
    pub step: Rc<dyn Step>,
    pub code: Cost,
    pub parts: Vec<usize>,
    pub visits: u32,
}

impl Node {
    pub const KINDS: usize = KINDS.len();

    pub fn new(subject: &Subject, pricer: &Pricer) -> Self {
        let trie = Trie::of(subject, pricer);
        Self {
            best: trie.ways(pricer),
            trie,
            choices: Vec::new(),
            spent: 0,
            kinds_asked: 0,
            untried: VecDeque::new(),
        }
    }

    /// Takes these kinds of step in place of the usual ones.
    pub fn try_only(&mut self, kinds: Vec<Steps>) {
        self.kinds_asked = KINDS.len();
        self.untried =
            kinds.into_iter().map(|steps| steps.into_iter().rev().collect()).enumerate().collect();
    }

    /// One step of each kind in turn, so that all kinds get a hearing even if the work runs out.
    pub fn next_step(&mut self, subject: &Subject) -> Option<(usize, Rc<dyn Step>)> {
        loop {
            let (kind, mut steps) = match KINDS.get(self.kinds_asked) {
                Some(propose) => {
                    subject.spend(subject.values.len() / 2);
                    self.kinds_asked += 1;
                    (self.kinds_asked - 1, propose(subject).into_iter().rev().collect())
                }
                None => self.untried.pop_front()?,
            };
            if let Some(step) = steps.pop() {
                self.untried.push_back((kind, steps));
                return Some((kind, step));
            }
        }
    }
}

impl Choice {
    pub fn scores(&self, nodes: &[Node]) -> Scores {
        self.parts.iter().fold(Scores::of(self.code), |all, &part| all.and(&nodes[part].best))
    }

    /// A part has the loads that the others can best spare.
    pub fn aim_for_part(&self, n: usize, aim: Aim, nodes: &[Node]) -> Aim {
        let Aim::Small { loads } = aim else { return aim };
        let mut others = self.clone();
        let part = others.parts.remove(n);
        Aim::Small { loads: loads - others.scores(nodes).share(&nodes[part].best, loads) }
    }
}
