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

mod harvest;
mod node;
mod trie;

use crate::pack::cost::{Aim, Front, ONE, Pricer, Scores};
use crate::pack::intern::{Interner, hash};
use crate::pack::layout::{Extent, Method, Split, Step, Subject, price_of_joining};
use crate::pack::tuning::*;
use crate::pack::{slack, table::Table};
use alloc::{rc::Rc, vec::Vec};
use core::{cell::Cell, cmp::Reverse};
use node::{Choice, Node};

/// The node of the whole table.
const TOP: usize = 0;

pub struct Explorer<'a> {
    pricer: &'a Pricer,
    table: &'a Table,
    nodes: Vec<Node>,
    /// Numbers the nodes after the top. That one is never shared, since only it may end early.
    by_content: Interner,
    work: &'a Cell<u64>,
    budget: u64,
}

#[derive(Clone, Copy)]
struct Descent {
    aim: Aim,
    depth: usize,
    /// A part that scores no more than this is left as it is, for now.
    floor: u64,
}

/// The best layouts that so much work finds. `progress` hears how much of it is done.
///
/// With an allowed error, only steps that spend it are tried on the whole table.
pub fn search(
    table: &Table,
    max_error: u64,
    pricer: &Pricer,
    budget: u64,
    progress: &mut dyn FnMut(u64),
) -> Front<Method> {
    let work = Cell::new(0);
    let mut explorer = Explorer {
        pricer,
        table,
        nodes: Vec::new(),
        by_content: Interner::new(),
        work: &work,
        budget,
    };
    let subject = explorer.subject(TOP, &table.values);
    explorer.nodes.push(Node::new(&subject, pricer));
    if max_error > 0 {
        explorer.nodes[TOP].try_only(slack::propose(&subject, max_error));
        while work.get() < budget * PERCENT_FOR_SKETCHES / 100 && explorer.try_a_step(TOP, &subject)
        {
        }
    }
    let mut idle = 0;
    for turn in 0.. {
        let before = work.get();
        explorer.descend(TOP, &subject, Descent { aim: explorer.aim(turn), depth: 0, floor: 0 });
        idle = if work.get() == before { idle + 1 } else { 0 };
        if work.get() >= budget || idle > LOADS_AIMED_AT.len() {
            break;
        }
        progress(work.get());
    }
    harvest::layouts(&explorer.nodes, pricer)
}

impl<'a> Explorer<'a> {
    fn aim(&self, turn: usize) -> Aim {
        let (round, place) = (turn / DESCENTS_TO_ONE_FOR_TIME, turn % DESCENTS_TO_ONE_FOR_TIME);
        match place + 1 == DESCENTS_TO_ONE_FOR_TIME && !self.pricer.target.is_logic() {
            // A stride that shares no factor with the ladder spreads the first few weights over it.
            true => Aim::Fast { weight: (3 * round + 2) % WEIGHTS.len() },
            false => Aim::Small { loads: LOADS_AIMED_AT[(turn - round) % LOADS_AIMED_AT.len()] },
        }
    }

    fn subject<'b>(&self, id: usize, values: &'b [i64]) -> Subject<'b>
    where
        'a: 'b,
    {
        Subject::new(values, id == TOP && self.table.shape.columns.is_none(), self.work)
    }

    fn descend(
        &mut self,
        id: usize,
        subject: &Subject,
        Descent { aim, depth, mut floor }: Descent,
    ) {
        let is_done = self.nodes[id].best.at(aim) <= floor.max(NOT_WORTH_A_STEP * ONE);
        if is_done || depth == DEEPEST || self.work.get() >= self.budget {
            return;
        }
        self.expand(id, subject);
        subject.spend(2_000 + 150 * self.nodes[id].choices.len());
        let Some(picked) = self.pick(id, aim) else { return };

        let choice = self.nodes[id].choices[picked].clone();
        if id == TOP {
            let visits = u64::from(choice.visits);
            floor =
                choice.scores(&self.nodes).at(aim) / (FIRST_VISIT_TAKES_ONE_IN * visits * visits);
        }
        let tables = self.split(&*choice.step, subject).map_or(Vec::new(), |split| split.parts);
        // The dearest part goes first, since it has the most to gain from the work that is left.
        let mut order: Vec<usize> = (0..tables.len()).collect();
        order.sort_by_key(|&n| Reverse(self.nodes[choice.parts[n]].best.at(aim)));
        for n in order {
            let (part, aim) = (choice.parts[n], choice.aim_for_part(n, aim, &self.nodes));
            let onward = Descent { aim, depth: depth + 1, floor };
            self.descend(part, &self.subject(part, &tables[n].1), onward);
        }
        let scores = choice.scores(&self.nodes);
        self.nodes[id].learn(choice.kind, &scores);
    }

    /// Tries more of a node's steps, as far as its share of the work goes.
    fn expand(&mut self, id: usize, subject: &Subject) {
        let (start, size) = (self.work.get(), self.nodes[id].least_size());
        let share = self.budget / SHARE_OF_THE_BUDGET + start / SHARE_OF_THE_WORK;
        let worth = size / ONE * WORK_FOR_A_BYTE + subject.values.len() as u64 * WORK_FOR_AN_ENTRY;
        let allowed = worth.min(share.saturating_sub(self.nodes[id].spent));
        while self.work.get() < self.budget.min(start + allowed) && self.try_a_step(id, subject) {}
        self.nodes[id].spent += self.work.get() - start;
    }

    /// Whether there was one that is worth trying now.
    fn try_a_step(&mut self, id: usize, subject: &Subject) -> bool {
        let next = self.nodes[id].next_step(subject);
        next.map(|(kind, step)| self.offer(id, kind, step, subject)).is_some()
    }

    /// Makes `step` one of a node's choices, if it applies.
    fn offer(&mut self, id: usize, kind: usize, step: Rc<dyn Step>, subject: &Subject) {
        let Some(Split { parts: tables, join, .. }) = self.split(&*step, subject) else { return };
        let parts: Vec<usize> = tables.iter().map(|(_, values)| self.node_for(values)).collect();
        if parts.contains(&id) {
            return;
        }
        let extents: Vec<(&str, Extent)> = tables
            .iter()
            .zip(&parts)
            .map(|((name, _), &part)| (*name, self.nodes[part].trie.extent))
            .collect();
        let code = price_of_joining(subject.extent, &join, &extents, self.pricer);
        subject.spend(3_000 + 3_000 * parts.len());
        let choice = Choice { kind, step, code, parts, visits: 0 };
        let scores = choice.scores(&self.nodes);
        self.nodes[id].learn(kind, &scores);
        self.nodes[id].choices.push(choice);
    }

    fn split(&self, step: &dyn Step, subject: &Subject) -> Option<Split> {
        subject.spend(500 + 3 * subject.values.len());
        step.split(subject)
    }

    fn node_for(&mut self, values: &[i64]) -> usize {
        self.work.set(self.work.get() + 2 * values.len() as u64);
        let id = 1 + self.by_content.number(hash(values)) as usize;
        if id == self.nodes.len() {
            self.nodes.push(Node::new(&self.subject(id, values), self.pricer));
        }
        id
    }

    /// The choice to visit next. One that ranks lower gets fewer visits.
    fn pick(&mut self, id: usize, aim: Aim) -> Option<usize> {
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
        let mut rivals = [0; Node::KINDS];
        ranked.retain(|&n| {
            rivals[choices[n].kind] += 1;
            rivals[choices[n].kind] <= RIVALS_OF_A_KIND
        });
        // The top looks more widely, since its choice matters most and its scores are roughest.
        let handicap = |rank: u32| if id == TOP { rank } else { rank * rank.isqrt() };
        let urgency = |&(rank, n): &(u32, usize)| (choices[n].visits + 1) * handicap(rank);
        let (_, picked) = (1..).zip(ranked).min_by_key(urgency)?;
        choices[picked].visits += 1;
        Some(picked)
    }
}
