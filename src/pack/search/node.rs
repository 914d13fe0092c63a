//! What the search knows of one table.

use super::scores::{Aim, Scores};
use super::trie::Trie;
use crate::pack::cost::{Cost, ONE};
use crate::pack::cost_model::CostModel;
use crate::pack::layout::steps::{KINDS, Propose, Steps};
use crate::pack::layout::{Input, Step};
use crate::pack::tuning::{TRIES_FOR_A_VISIT, UNPROVEN};
use alloc::{rc::Rc, vec::Vec};

pub struct Node {
    pub trie: Trie,
    pub best: Scores,
    pub choices: Vec<Choice>,
    /// The work that has gone into expanding the node.
    pub spent: u64,
    /// A queue for each kind of step that has been asked for its steps.
    queues: Vec<Queue>,
    /// The kinds of step that are yet to be asked.
    unasked: &'static [Propose],
}

/// The steps of one kind.
struct Queue {
    /// The steps that have not been tried, with the next one last.
    untried: Steps,
    tried: u64,
    /// The least size that a step of this kind has come to.
    least: Option<u64>,
}

/// A step that applies to a node.
#[derive(Clone)]
pub struct Choice {
    /// The position of the step's kind in [`KINDS`].
    pub kind: usize,
    pub step: Rc<dyn Step>,
    pub code: Cost,
    pub parts: Vec<usize>,
    /// The sum of the step's errors over all entries.
    pub error: u64,
    pub visits: u32,
}

impl Node {
    pub const KINDS: usize = KINDS.len();

    pub fn new(input: &Input, model: &CostModel) -> Self {
        let trie = Trie::of(input, model);
        Self::with(trie.solutions(model), trie)
    }

    /// The node for values that have keys, and so have no layout except by a step. Until there is
    /// one, the node scores as a list of pairs that is read from end to end.
    pub fn of_keys(input: &Input) -> Self {
        let pairs = input.values.len() + 100;
        let cost = Cost { time: pairs as u64 * ONE, ..Cost::of_data(16 * pairs) };
        Self::with(Scores::of(cost), Trie::none(input.statistics))
    }

    fn with(best: Scores, trie: Trie) -> Self {
        Self { best, trie, choices: Vec::new(), spent: 0, queues: Vec::new(), unasked: &KINDS }
    }

    pub fn least_size(&self) -> u64 {
        self.best.at(Aim::SMALLEST)
    }

    /// Takes these kinds of step in place of the usual ones.
    pub fn try_only(&mut self, kinds: Vec<Steps>) {
        (self.queues, self.unasked) = (kinds.into_iter().map(Queue::new).collect(), &[]);
    }

    /// The next step to try, with its kind. Each kind gets one try first, in case the work runs
    /// out. After that it is stride scheduling: a kind that has come to half the size gets twice
    /// the tries. It is also `None` if the rest `may_wait` for another visit, and this visit has
    /// had its share.
    pub fn next_step(&mut self, input: &Input, may_wait: bool) -> Option<(usize, Rc<dyn Step>)> {
        while let [propose, rest @ ..] = self.unasked {
            input.spend(input.values.len() / 2);
            self.unasked = rest;
            self.queues.push(Queue::new(propose(input)));
            if self.queues.last().is_some_and(|queue| !queue.untried.is_empty()) {
                break;
            }
        }
        let best = self.least_size();
        let pass = |queue: &Queue| queue.tried * queue.least.unwrap_or(UNPROVEN * best);
        let waiting = self.queues.iter_mut().enumerate().filter(|(_, it)| !it.untried.is_empty());
        let (kind, queue) = waiting.min_by_key(|(_, queue)| pass(queue))?;
        let visits: u64 = self.choices.iter().map(|choice| u64::from(choice.visits)).sum();
        if may_wait && pass(queue) > TRIES_FOR_A_VISIT * (1 + visits) * best {
            return None;
        }
        queue.tried += 1;
        Some((kind, queue.untried.pop()?))
    }

    /// Records the `scores` that one of the node's choices now has.
    pub fn learn(&mut self, kind: usize, scores: &Scores) {
        self.best.improve(scores);
        let (size, least) = (scores.at(Aim::SMALLEST), &mut self.queues[kind].least);
        if size < least.unwrap_or(Scores::NEVER) {
            *least = Some(size.max(1));
        }
    }
}

impl Queue {
    fn new(mut untried: Steps) -> Self {
        untried.reverse();
        Self { untried, tried: 0, least: None }
    }
}

impl Choice {
    pub fn scores(&self, nodes: &[Node]) -> Scores {
        self.parts.iter().fold(Scores::of(self.code), |all, &part| all.and(&nodes[part].best))
    }

    /// The aim for part `n`, which gets the loads that the other parts can best spare.
    pub fn aim_for_part(&self, n: usize, aim: Aim, nodes: &[Node]) -> Aim {
        let Aim::Small { loads } = aim else { return aim };
        let mut others = self.clone();
        let part = others.parts.remove(n);
        Aim::Small { loads: loads - others.scores(nodes).share(&nodes[part].best, loads) }
    }
}
