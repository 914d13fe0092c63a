//! Composes steps, and finds the layouts that are best in size, time and loads.
//!
//! Every table that turns up is a *node*, known by its content. A new node scores what its best
//! plain trie does. To *expand* it is to try steps on it, and each that applies becomes a *choice*,
//! with its parts as further nodes. A *descent* goes down from the top with one aim in mind, expands
//! what it meets, and brings the better scores back up. At each node it favours the choices that
//! look best, and in time tries others. At the end, `harvest` turns the best choices into layouts.
//!
//! The search stops by counting its work, and knows none of the user's limits. So its result depends
//! on neither the machine's speed nor those limits.

mod front;
mod harvest;
mod node;
mod scores;
mod trie;

use crate::pack::cost::{Cost, ONE};
use crate::pack::cost_model::CostModel;
use crate::pack::intern::{Interner, hash};
use crate::pack::layout::steps::Steps;
use crate::pack::layout::{Input, Layout, Method, Split, Statistics, Step, cost_of_joining};
use crate::pack::tuning::*;
use alloc::{rc::Rc, vec::Vec};
use core::{cell::Cell, cmp::Reverse};
use node::{Choice, Node};
use scores::{Aim, Scores};

#[derive(Clone, Copy)]
pub struct Problem<'a> {
    pub values: &'a [i64],
    /// What an index past the end gives, as in [`Input::past_the_end`].
    pub past_the_end: Option<i64>,
    /// The only steps to try on the whole table, by kind, if not the usual ones.
    pub first_steps: Option<&'a FirstSteps<'a>>,
    /// One more than the last key, if the values are those of keys. Only the first steps then store them.
    pub end_of_keys: Option<i128>,
    /// The most work that the search may do.
    pub budget: u64,
}

pub type FirstSteps<'a> = dyn Fn(&Input) -> Vec<Steps> + 'a;

/// What the search knows of the layouts for one table.
trait Solutions: Clone {
    fn none() -> Self;

    /// Adds each layout that has the step `top`, which costs `own`, above any one layout for each
    /// of `parts`.
    fn add(&mut self, own: Cost, top: impl FnOnce() -> Method, parts: &[&Self]);
}

/// The node of the whole table.
const TOP: usize = 0;

struct Explorer<'a> {
    model: &'a CostModel,
    past_the_end: Option<i64>,
    end_of_keys: Option<i128>,
    has_first_steps: bool,
    nodes: Vec<Node>,
    /// The numbers of the nodes after the top, by their contents. The top node is never shared,
    /// since only it may end early.
    by_content: Interner,
    work: &'a Cell<u64>,
    budget: u64,
}

#[derive(Clone, Copy)]
struct Descent {
    aim: Aim,
    depth: usize,
    /// The score up to which a part is left as it is, for now.
    floor: u64,
}

/// The best layouts that the budget finds, the smallest first. `progress` is told how much work is
/// done.
pub fn search(
    problem: Problem,
    model: &CostModel,
    progress: &mut dyn FnMut(u64),
) -> Vec<(Cost, Rc<Layout>)> {
    let (Problem { values, past_the_end, first_steps, end_of_keys, budget }, work) =
        (problem, Cell::new(0));
    let mut explorer = Explorer {
        model,
        past_the_end,
        end_of_keys,
        has_first_steps: first_steps.is_some(),
        nodes: Vec::new(),
        by_content: Interner::new(),
        work: &work,
        budget,
    };
    let for_first_steps = budget * PERCENT_FOR_FIRST_STEPS / 100;
    let input = explorer.input(TOP, values).with_budget(for_first_steps);
    explorer.nodes.push(if end_of_keys.is_some() {
        Node::of_keys(&input)
    } else {
        Node::new(&input, model)
    });
    if let Some(first_steps) = first_steps {
        explorer.nodes[TOP].try_only(first_steps(&input));
        while explorer.try_a_step(TOP, &input) && !input.is_over_budget() {}
    }
    let mut idle = 0;
    for turn in 0.. {
        let before = work.get();
        explorer.descend(TOP, &input, Descent { aim: explorer.aim(turn), depth: 0, floor: 0 });
        idle = if work.get() == before { idle + 1 } else { 0 };
        if work.get() >= budget || idle > LOADS_AIMED_AT.len() {
            break;
        }
        progress(work.get());
    }
    harvest::layouts(&explorer.nodes, model).0
}

impl<'a> Explorer<'a> {
    fn aim(&self, turn: usize) -> Aim {
        let (round, place) = (turn / DESCENTS_TO_ONE_FOR_TIME, turn % DESCENTS_TO_ONE_FOR_TIME);
        match place + 1 == DESCENTS_TO_ONE_FOR_TIME && self.model.target.is_timed() {
            true => Aim::Fast { weight: WEIGHTS_AIMED_AT[round % WEIGHTS_AIMED_AT.len()] },
            false => Aim::Small { loads: LOADS_AIMED_AT[(turn - round) % LOADS_AIMED_AT.len()] },
        }
    }

    fn input<'b>(&self, id: usize, values: &'b [i64]) -> Input<'b>
    where
        'a: 'b,
    {
        Input::new(values, self.past_the_end.filter(|_| id == TOP), self.work)
    }

    fn descend(&mut self, id: usize, input: &Input, Descent { aim, depth, mut floor }: Descent) {
        let is_done = self.nodes[id].best.at(aim) <= floor.max(NOT_WORTH_A_STEP * ONE);
        if is_done || depth == DEEPEST || self.work.get() >= self.budget {
            return;
        }
        if !self.is_polishing(id) {
            self.expand(id, input);
        }
        input.spend(2_000 + 150 * self.nodes[id].choices.len());
        let Some(picked) = self.new_reduction(id).or_else(|| self.pick(id, aim)) else { return };
        self.nodes[id].choices[picked].visits += 1;

        let choice = self.nodes[id].choices[picked].clone();
        if id == TOP {
            let visits = u64::from(choice.visits);
            floor = choice.scores(&self.nodes).at(aim) / (FLOOR_DIVISOR * visits * visits);
        }
        let tables = self.split(&*choice.step, input).map_or(Vec::new(), |split| split.parts.0);
        // The costliest part goes first, since it has the most to gain from the work that is left.
        let mut order: Vec<usize> = (0..tables.len()).collect();
        order.sort_by_key(|&n| Reverse(self.nodes[choice.parts[n]].best.at(aim)));
        for n in order {
            let (part, aim) = (choice.parts[n], choice.aim_for_part(n, aim, &self.nodes));
            let onward = Descent { aim, depth: depth + 1, floor };
            self.descend(part, &self.input(part, &tables[n].1), onward);
        }
        let scores = choice.scores(&self.nodes);
        self.nodes[id].learn(choice.kind, &scores);
    }

    fn is_at_the_first_steps(&self, id: usize) -> bool {
        id == TOP && self.has_first_steps
    }

    /// Whether the top node now stays with its best choice. It does toward the end, when a new
    /// choice could no longer catch up.
    fn is_polishing(&self, id: usize) -> bool {
        id == TOP && self.work.get() > self.budget * PERCENT_FOR_EXPLORING / 100
    }

    /// A choice that leaves only a much shorter table, as a symmetry does, and has had no visit.
    /// Every step that suits the whole table suits the shorter one too, so its first score is no
    /// guide.
    fn new_reduction(&self, id: usize) -> Option<usize> {
        if self.is_at_the_first_steps(id) {
            return None;
        }
        let len = |id: usize| self.nodes[id].trie.statistics.len;
        let is_a_reduction = |choice: &Choice| match choice.parts[..] {
            [part] => 100 * len(part) <= PERCENT_LEFT_BY_A_REDUCTION * len(id),
            _ => false,
        };
        self.nodes[id].choices.iter().position(|it| it.visits == 0 && is_a_reduction(it))
    }

    /// Tries more of a node's steps, as far as its share of the work goes, or up to a reduction.
    fn expand(&mut self, id: usize, input: &Input) {
        let (start, size) = (self.work.get(), self.nodes[id].least_size());
        let share = self.budget / SHARE_OF_THE_BUDGET + start / SHARE_OF_THE_WORK;
        let worth = size / ONE * WORK_FOR_A_BYTE + input.values.len() as u64 * WORK_FOR_AN_ENTRY;
        let allowed = worth.min(share.saturating_sub(self.nodes[id].spent));
        while self.work.get() < self.budget.min(start + allowed) && self.try_a_step(id, input) {
            if self.new_reduction(id).is_some() {
                break;
            }
        }
        self.nodes[id].spent += self.work.get() - start;
    }

    /// Tries a node's next step, and says whether there was one that is worth trying now.
    fn try_a_step(&mut self, id: usize, input: &Input) -> bool {
        let may_wait = !self.is_at_the_first_steps(id);
        let next = self.nodes[id].next_step(input, may_wait);
        next.map(|(kind, step)| self.offer(id, kind, step, input)).is_some()
    }

    /// Makes `step` one of a node's choices, if it applies.
    fn offer(&mut self, id: usize, kind: usize, step: Rc<dyn Step>, input: &Input) {
        let Some(Split { parts, join, error, .. }) = self.split(&*step, input) else { return };
        // A step that leaves the whole table as a part has done nothing, unless it has stored the keys.
        let has_keys = id == TOP && self.end_of_keys.is_some();
        if !has_keys && parts.0.iter().any(|(_, values)| values == input.values) {
            return;
        }
        let parts: Vec<usize> = parts.0.iter().map(|(_, values)| self.node_for(values)).collect();
        let statistics: Vec<Statistics> =
            parts.iter().map(|&part| self.nodes[part].trie.statistics).collect();
        let whole = input.statistics.range();
        let end = self.end_of_keys.filter(|_| id == TOP).unwrap_or(input.values.len() as i128);
        let code = cost_of_joining(whole, end, &join, &statistics, self.model);
        input.spend(3_000 + 3_000 * parts.len());
        let choice = Choice { kind, step, code, parts, error, visits: 0 };
        let scores = choice.scores(&self.nodes);
        self.nodes[id].learn(kind, &scores);
        self.nodes[id].choices.push(choice);
    }

    fn split(&self, step: &dyn Step, input: &Input) -> Option<Split> {
        input.spend(500 + 3 * input.values.len());
        step.split(input)
    }

    fn node_for(&mut self, values: &[i64]) -> usize {
        self.work.set(self.work.get() + 2 * values.len() as u64);
        let id = 1 + self.by_content.number(hash(values)) as usize;
        if id == self.nodes.len() {
            self.nodes.push(Node::new(&self.input(id, values), self.model));
        }
        id
    }

    /// The choice to visit next. A choice that ranks lower gets fewer visits.
    fn pick(&mut self, id: usize, aim: Aim) -> Option<usize> {
        let is_polishing = self.is_polishing(id);
        let all: Vec<Scores> =
            self.nodes[id].choices.iter().map(|choice| choice.scores(&self.nodes)).collect();
        let Node { choices, best, .. } = &mut self.nodes[id];
        all.iter().for_each(|scores| best.improve(scores));
        // A choice whose own code costs more than the best so far cannot win, whatever its parts do.
        let has_hope = |&n: &usize| {
            all[n].at(aim) < Scores::NEVER && Scores::of(choices[n].code).at(aim) < best.at(aim)
        };
        let mut ranked: Vec<usize> = (0..all.len()).filter(has_hope).collect();
        ranked.sort_by_key(|&n| all[n].at(aim));
        if is_polishing {
            return ranked.first().copied();
        }
        let mut rivals = [0; Node::KINDS];
        ranked.retain(|&n| {
            rivals[choices[n].kind] += 1;
            rivals[choices[n].kind] <= RIVALS_OF_A_KIND
        });
        // The top looks more widely, since its choice matters most and its scores are roughest.
        let handicap = |rank: u32| if id == TOP { rank } else { rank * rank.isqrt() };
        let urgency = |&(rank, n): &(u32, usize)| (choices[n].visits + 1) * handicap(rank);
        (1..).zip(ranked).min_by_key(urgency).map(|(_, picked)| picked)
    }
}
