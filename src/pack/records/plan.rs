//! Chooses a candidate for each column, and whether they share a first stage, by the user's limits.

use super::Records;
use super::stages::{self, Hot, Stages};
use crate::pack::candidates::{estimate_margin, preferred};
use crate::pack::cost::ONE;
use crate::pack::cost_model::CostModel;
use crate::pack::layout::{Assembler, Candidate};
use crate::pack::specification::Specification;
use crate::pack::tuning::{BYTES_TO_FILL_A_FIELD, NEARLY_SMALLEST_PERCENT};
use crate::pack::{Candidates, Error, Estimate, Options};
use alloc::{vec, vec::Vec};
use core::cmp::Reverse;

pub struct Planner<'a> {
    records: &'a Records,
    pub specifications: &'a [Specification<'a>],
    /// For each column, the candidates that were found for it alone.
    apart: &'a [Candidates<'a>],
    /// For each column, the hot array that it has in front of a first stage.
    pub hot: Vec<Option<Hot>>,
    pub options: Options,
}

/// A candidate for each column.
pub struct Plan<'a> {
    pub first_stage: Option<FirstChoice<'a>>,
    pub choices: Vec<Choice<'a>>,
    /// The size of the whole file, as a limit on bytes counts it.
    size: usize,
}

/// A candidate for the first stage.
#[derive(Clone, Copy)]
pub struct FirstChoice<'a> {
    pub stages: &'a Stages<'a>,
    pub candidate: &'a Candidate,
}

/// A candidate for one column.
#[derive(Clone, Copy)]
pub struct Choice<'a> {
    pub among: &'a Candidates<'a>,
    pub candidate: &'a Candidate,
    pub is_a_second_stage: bool,
    /// The estimate for the column's function, without the bytes of a first stage.
    estimate: Estimate,
}

impl<'a> Planner<'a> {
    pub fn new(
        records: &'a Records,
        specifications: &'a [Specification<'a>],
        apart: &'a [Candidates<'a>],
        options: Options,
    ) -> Self {
        let model = CostModel::new(options.target);
        let hot = |column: &Specification| {
            let assembler = Assembler::new(column, options, &model);
            Some(Hot {
                len: column.table.shape().len.min(options.hot? as i128) as usize,
                estimate: assembler.hot_alone()?,
                holds_expressions: assembler.are_hot_values_expressions(),
            })
        };
        Self {
            records,
            specifications,
            apart,
            hot: specifications.iter().map(hot).collect(),
            options,
        }
    }

    /// The estimated code of the function that returns a whole element, if there is one.
    pub fn element_bytes(&self) -> usize {
        let has_one =
            self.records.element.is_some() && self.options.target.description().is_timed();
        if has_one { BYTES_TO_FILL_A_FIELD * self.apart.len() } else { 0 }
    }

    /// The size of the smallest plan that has one of these first `stages`, or with `None` that shares nothing.
    pub fn least_size(&self, stages: Option<&Stages>) -> usize {
        let sizes: Vec<usize> = match stages {
            Some(stages) => self.sharing(stages).iter().map(|plan| plan.size).collect(),
            None => self.smallest(None).iter().map(|plan| plan.size).collect(),
        };
        sizes.into_iter().min().unwrap_or(usize::MAX)
    }

    /// The plan that suits the limits best, by the rule of [`Candidates::best`].
    pub fn best(&'a self, stages: &'a [Stages<'a>]) -> Result<Plan<'a>, Error> {
        let mut plans: Vec<Plan> = stages.iter().flat_map(|it| self.sharing(it)).collect();
        match self.smallest(None) {
            Ok(apart) => {
                // With a limit on bytes, a larger plan may still be the quickest that fits.
                let is_limited = self.options.max_bytes.is_some();
                plans.retain(|plan| is_limited || plan.size + plan.margin() < apart.size);
                plans.insert(0, apart);
            }
            Err(error) if plans.is_empty() => return Err(error),
            Err(_) => {}
        }
        let least = plans.iter().map(|plan| plan.size).min().unwrap_or(0);
        let most = match (self.options.max_bytes, self.options.max_cycles) {
            (Some(most), _) => most,
            (None, Some(_)) => least,
            (None, None) => least * (100 + NEARLY_SMALLEST_PERCENT as usize) / 100,
        };
        plans.retain(|plan| plan.size <= most);
        if self.options.max_bytes.is_some() {
            plans.iter_mut().for_each(|plan| self.speed_up(plan, most));
        }
        let quickest = plans.into_iter().min_by_key(|plan| (plan.time(), plan.size));
        quickest.ok_or_else(|| Error::too_many_bytes(self.options.target.name(), most, least))
    }

    /// For each candidate for the first of these `stages`, the smallest plan in which some column
    /// uses it.
    fn sharing<'b>(&'b self, stages: &'b Stages<'b>) -> Vec<Plan<'b>> {
        let limits = Options { max_bytes: None, max_cycles: None, ..self.options };
        let plan = |candidate| self.smallest(Some(FirstChoice { stages, candidate })).ok();
        let plans = stages.first.within(limits).unwrap_or_default().into_iter().filter_map(plan);
        plans.filter(|plan| plan.choices.iter().any(|it| it.is_a_second_stage)).collect()
    }

    /// The plan in which each column takes the smaller of its own look-up and one behind `first_stage`.
    fn smallest<'b>(&'b self, first_stage: Option<FirstChoice<'b>>) -> Result<Plan<'b>, Error> {
        // With a limit on bytes, the plan starts from the very smallest, as it does with one on cycles.
        let is_limited = self.options.max_bytes.or(self.options.max_cycles).is_some();
        let rule = Options {
            max_bytes: None,
            max_cycles: is_limited.then_some(usize::MAX),
            ..self.options
        };
        let mut choices = Vec::new();
        for place in 0..self.apart.len() {
            let all = self.choices(place, first_stage)?;
            let of_a_kind = |is_a_second_stage: bool| {
                let alike =
                    || all.iter().filter(move |it| it.is_a_second_stage == is_a_second_stage);
                let best = preferred(&alike().map(|it| it.candidate).collect::<Vec<_>>(), rule)?;
                alike().find(|it| core::ptr::eq(it.candidate, best)).copied()
            };
            choices.extend(
                [false, true].into_iter().filter_map(of_a_kind).min_by_key(|it| self.size(it)),
            );
        }
        let shared_size = first_stage.map_or(0, |it| it.candidate.estimate().size());
        let size = choices.iter().map(|it| self.size(it)).sum::<usize>()
            + shared_size
            + self.element_bytes();
        Ok(Plan { first_stage, choices, size })
    }

    /// Every way to look up the column at `place` within the limits on one function. There is at
    /// least one.
    fn choices<'b>(
        &'b self,
        place: usize,
        first_stage: Option<FirstChoice<'b>>,
    ) -> Result<Vec<Choice<'b>>, Error> {
        let Options { max_loads, max_cycles, .. } = self.options;
        let limits = Options { max_bytes: None, ..self.options };
        let mut choices = vec![];
        if let Some((first, among)) =
            first_stage.and_then(|it| Some((it.candidate, it.stages.second(place)?)))
        {
            let behind = |candidate: &'b Candidate| {
                let estimate =
                    stages::estimate(first.estimate(), candidate.estimate(), self.hot[place]);
                Choice { among, candidate, is_a_second_stage: true, estimate }
            };
            let second = among.within(Options { max_cycles: None, ..limits }).unwrap_or_default();
            choices.extend(second.into_iter().map(behind));
            choices.retain(|it| {
                it.estimate.loads <= max_loads
                    && max_cycles.is_none_or(|most| it.estimate.cycles <= most)
            });
        }
        let among = &self.apart[place];
        let alone = |candidate: &'b Candidate| Choice {
            among,
            candidate,
            is_a_second_stage: false,
            estimate: candidate.estimate(),
        };
        match among.within(limits) {
            Ok(candidates) => choices.extend(candidates.into_iter().map(alone)),
            Err(error) if choices.is_empty() => {
                return Err(error.in_column(&self.records.columns[place].name));
            }
            Err(_) => {}
        }
        Ok(choices)
    }

    /// Spends the bytes that `plan` has left of `most`, each time on what saves the most cycles for
    /// a byte.
    fn speed_up<'b>(&'b self, plan: &mut Plan<'b>, most: usize) {
        let all = |place| self.choices(place, plan.first_stage).unwrap_or_default();
        let rivals: Vec<(usize, Choice)> = (0..plan.choices.len())
            .flat_map(|place| all(place).into_iter().map(move |it| (place, it)))
            .collect();
        loop {
            let size_with = |&(place, rival): &(usize, Choice)| {
                plan.size - self.size(&plan.choices[place]) + self.size(&rival)
            };
            let gain = |&(place, rival): &(usize, Choice)| {
                plan.choices[place].time().saturating_sub(rival.time())
            };
            let gain_per_byte = |it: &(usize, Choice)| {
                (gain(it) << 32) / (1 + size_with(it).saturating_sub(plan.size)) as u64
            };
            let affordable = rivals.iter().filter(|it| gain(it) > 0 && size_with(it) <= most);
            let Some(best) = affordable.min_by_key(|it| Reverse(gain_per_byte(it))) else { break };
            (plan.size, plan.choices[best.0]) = (size_with(best), best.1);
        }
        if let Some(unused) =
            plan.first_stage.take_if(|_| plan.choices.iter().all(|it| !it.is_a_second_stage))
        {
            plan.size -= unused.candidate.estimate().size();
        }
    }

    fn size(&self, choice: &Choice) -> usize {
        choice.estimate.size_to_limit(self.options.target)
    }
}

impl Plan<'_> {
    /// The cycles of one call of each function.
    fn time(&self) -> u64 {
        self.choices.iter().map(Choice::time).sum()
    }

    /// How much larger than its estimate the first stage may turn out.
    fn margin(&self) -> usize {
        self.first_stage.map_or(0, |it| (estimate_margin(it.candidate) / ONE) as usize)
    }
}

impl Choice<'_> {
    /// The cycles for an index that is not hot.
    fn time(&self) -> u64 {
        self.estimate.cold_cycles.unwrap_or(self.estimate.cycles) as u64
    }
}
