//! Composes steps, and keeps the smallest layout for each number of loads.
//!
//! Every table that turns up is a node, known by its content. A new node costs what its best plain
//! trie does. To *expand* it is to list the steps that apply to it, each with its parts as further
//! nodes. The search goes down from the top again and again, expands what it meets, and brings the
//! better costs back up. At each node it favours the steps that look best, and in time tries others.
//!
//! It stops by counting its work and knows no limit on loads, so the result depends on neither the
//! machine's speed nor that limit.

mod trie;

use crate::pack::cost::{Front, MOST_LOADS, Machine, NEVER};
use crate::pack::intern::{Interner, hash};
use crate::pack::layout::steps::{self, Step, Subject};
use crate::pack::layout::{Candidate, Extent, Tree};
use crate::pack::table::Table;
use alloc::{rc::Rc, vec::Vec};

/// The loads that descents aim at, in turn.
const AIMS: [usize; 16] = [8, 8, 8, 8, 5, 8, 8, 12, 8, 8, 3, 8, 6, 8, 8, 4];
/// A table that costs no more than this is left as it is, since any step's code would eat the gain.
const NOT_WORTH_A_STEP: u32 = 24;
/// The steps of one kind that a node keeps.
const KEPT_OF_A_KIND: usize = 6;
const DEEPEST: usize = 12;

pub struct Descent<'a> {
    machine: Machine,
    table: &'a Table,
    /// The first is the whole table.
    nodes: Vec<Node>,
    by_content: Interner,
    /// A unit is about a nanosecond in a release build.
    work: u64,
    budget: u64,
}

struct Node {
    trie: Front,
    best: Front,
    choices: Option<Vec<Choice>>,
}

/// A step that applies to a node.
struct Choice {
    step: Rc<dyn Step>,
    code: u32,
    parts: Vec<usize>,
    visits: u32,
}

impl<'a> Descent<'a> {
    pub fn new(machine: Machine, table: &'a Table, is_thorough: bool) -> Self {
        let len = table.shape.len;
        let budget = match is_thorough {
            true => (5_000_000_000 + 4_500 * len as u64).min(1_000_000 * len as u64),
            false => (170_000_000 + 850 * len as u64).min(50_000 * len as u64),
        };
        Self { machine, table, nodes: Vec::new(), by_content: Interner::new(), work: 0, budget }
    }

    pub fn run(&mut self, progress: &mut dyn FnMut(usize, usize)) {
        let values = &self.table.values;
        let root = self.node_for(values);
        for &loads in AIMS.iter().cycle() {
            let before = self.work;
            self.descend(root, values, loads, 0);
            if self.work >= self.budget || (self.work == before && loads == 8) {
                return;
            }
            progress((1000 * self.work / self.budget) as usize, 1000);
        }
    }

    fn node_for(&mut self, values: &[i64]) -> usize {
        self.work += 2 * values.len() as u64;
        let id = self.by_content.number(hash(values)) as usize;
        if id == self.nodes.len() {
            let trie = trie::front(self.machine, values, &mut self.work);
            self.nodes.push(Node { trie, best: trie, choices: None });
        }
        id
    }

    fn descend(&mut self, id: usize, values: &[i64], loads: usize, depth: usize) {
        let is_done = self.nodes[id].best.0[loads] <= NOT_WORTH_A_STEP;
        if is_done || depth == DEEPEST || self.work >= self.budget {
            return;
        }
        if self.nodes[id].choices.is_none() {
            self.nodes[id].choices = Some(self.expand(id, values));
        }
        if let Some(choice) = self.pick(id, loads) {
            let (step, parts) = (choice.step.clone(), choice.parts.clone());
            self.work += 4 * values.len() as u64;
            let tables = step.split(&self.subject(values)).parts;
            // The dearest part goes first, since it has the most to gain from the work that is left.
            let mut order: Vec<usize> = (0..parts.len()).collect();
            order.sort_by_key(|&n| NEVER - self.nodes[parts[n]].best.0[loads]);
            for n in order {
                let share = self.shares(&parts, loads)[n];
                self.descend(parts[n], &tables[n].1, share, depth + 1);
            }
        }
        let fronts = self.choices(id).iter().map(|choice| self.front_of(choice));
        self.nodes[id].best = fronts.fold(self.nodes[id].best, Front::min);
        self.work += 1_000 + 600 * self.choices(id).len() as u64;
    }

    fn subject<'b>(&self, values: &'b [i64]) -> Subject<'b> {
        Subject { values, extent: Extent::of(values), machine: self.machine }
    }

    fn expand(&mut self, id: usize, values: &[i64]) -> Vec<Choice> {
        let subject = self.subject(values);
        let mut choices = Vec::new();
        for propose in steps::KINDS {
            let mut kind = Vec::new();
            for step in propose(&subject, &mut self.work) {
                if self.work >= self.budget {
                    break;
                }
                self.work += 500 + 4 * values.len() as u64;
                let split = step.split(&subject);
                if !split.parts.is_empty() {
                    let parts = split.parts.iter().map(|(_, part)| self.node_for(part)).collect();
                    kind.push(Choice { step, code: split.code, parts, visits: 0 });
                }
            }
            kind.retain(|choice| !choice.parts.contains(&id));
            choices.extend(self.most_promising(kind));
        }
        choices
    }

    /// The best for each of several numbers of loads, then the second best, and so on.
    fn most_promising(&self, mut choices: Vec<Choice>) -> Vec<Choice> {
        let mut fronts: Vec<Front> = choices.iter().map(|choice| self.front_of(choice)).collect();
        let mut kept = Vec::new();
        for loads in [8, 4, 2, 8, 5, 3].into_iter().cycle().take(KEPT_OF_A_KIND) {
            let cost = |&n: &usize| (fronts[n].0[loads], fronts[n].0[8]);
            let Some(best) = (0..fronts.len()).min_by_key(cost) else { break };
            fronts.remove(best);
            kept.push(choices.remove(best));
        }
        kept
    }

    /// The step to visit next. One that ranks lower gets fewer visits.
    fn pick(&mut self, id: usize, loads: usize) -> Option<&Choice> {
        let costs = self.choices(id).iter().map(|choice| self.front_of(choice).0[loads]);
        let mut ranked: Vec<(u32, usize)> =
            costs.zip(0..).filter(|&(cost, _)| cost < NEVER).collect();
        ranked.sort_unstable();
        let choices = self.nodes[id].choices.as_mut()?;
        let urgency =
            |&(rank, n): &(u32, usize)| (choices[n].visits + 1) * rank * rank.isqrt().max(1);
        let (_, n) = (1..).zip(ranked.iter().map(|&(_, n)| n)).min_by_key(urgency)?;
        choices[n].visits += 1;
        Some(&choices[n])
    }

    fn choices(&self, id: usize) -> &[Choice] {
        self.nodes[id].choices.as_deref().unwrap_or_default()
    }

    fn front_of(&self, choice: &Choice) -> Front {
        let together = self.together(&choice.parts);
        Front(together.0.map(|cost| (cost + choice.code).min(NEVER)))
    }

    fn together(&self, parts: &[usize]) -> Front {
        let fronts = parts.iter().map(|&part| self.nodes[part].best);
        fronts.reduce(Front::and).unwrap_or(Front::constant(0))
    }

    /// How the parts had best share `loads`. Each may also have what the others leave unused.
    fn shares(&self, parts: &[usize], mut loads: usize) -> Vec<usize> {
        let mut shares = Vec::new();
        for (n, &part) in parts.iter().enumerate() {
            let share = self.nodes[part].best.share(&self.together(&parts[n + 1..]), loads);
            shares.push(share);
            loads -= share;
        }
        shares.iter().map(|share| share + loads).collect()
    }

    /// The smallest plan for each number of loads, where that is smaller than with fewer.
    pub fn plans(&self) -> Vec<Candidate> {
        let Table { values, range, .. } = self.table;
        let (frame, best) = (self.machine.frame(values.len()), self.nodes[0].best.0);
        let plain = Extent::of(values).array(self.machine, 0, 0, range.int().bits);
        let plain = Tree::Flat(plain, values.clone());
        let mut plans = Vec::from([Candidate::new(&plain, self.table, frame, true)]);
        for loads in 0..=MOST_LOADS {
            if best[loads] < loads.checked_sub(1).map_or(NEVER, |fewer| best[fewer]) {
                let tree = self.tree(0, values.clone(), loads);
                plans.push(Candidate::new(&tree, self.table, frame, false));
            }
        }
        plans.sort_by_key(|plan| (plan.loads, plan.bytes()));
        let mut smallest = usize::MAX;
        plans.retain(|plan| {
            let is_smaller = plan.bytes() < smallest;
            smallest = smallest.min(plan.bytes());
            is_smaller
        });
        plans
    }

    /// The best way known to store a node's values.
    fn tree(&self, id: usize, values: Vec<i64>, loads: usize) -> Tree {
        let subject = self.subject(&values);
        let cost = |choice: &&Choice| self.front_of(choice).0[loads];
        let beats_the_trie = |choice: &&Choice| cost(choice) < self.nodes[id].trie.0[loads];
        let choice = self.choices(id).iter().filter(beats_the_trie).min_by_key(cost);
        if let Some(Choice { step, parts, .. }) = choice {
            let (mut left, split) = (loads, step.split(&subject));
            return Tree::split(step.clone(), split, |n, part| {
                let share = self.nodes[parts[n]].best.share(&self.together(&parts[n + 1..]), left);
                left -= share;
                self.tree(parts[n], part, share)
            });
        }
        trie::tree(self.machine, values, loads)
    }
}
