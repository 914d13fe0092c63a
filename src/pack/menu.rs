//! The layouts that are on offer for a table, and the choice among them by the user's limits.

use super::cost::{Cost, ONE, Pricer, Target};
use super::layout::{Candidate, Layout};
use super::tuning::{
    DOUBT_AT_LEAST, DOUBT_PERCENT, MOST_FOR_SLACK, PERCENT_FOR_SLACK, QUICK, THOROUGH,
};
use super::{Error, Options, Table, search::search};
use alloc::{format, vec, vec::Vec};

pub(crate) struct Menu {
    /// The cost of the plain array, whether or not it is allowed.
    pub plain: Cost,
    /// Within the limit on loads. The smallest is first.
    pub candidates: Vec<Candidate>,
    options: Options,
    target: Target,
}

impl Menu {
    /// Searches. `progress` hears how much work is done, and how much there is.
    pub fn new(
        table: &Table,
        options: Options,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Result<Self, Error> {
        let target = options.priced_for()?;
        options.vet(table)?;
        let (pricer, index) = (Pricer::new(target), options.index_type_for(table));
        let budget =
            if options.is_thorough { THOROUGH } else { QUICK }.for_entries(table.shape.len);
        // The exact search runs in any case, so an allowed error can only gain.
        let mut searches = vec![(0, budget)];
        if options.max_error > 0 && table.range.bits() <= 60 {
            searches
                .push((options.max_error, MOST_FOR_SLACK.min(budget * PERCENT_FOR_SLACK / 100)));
        }
        let (mut done, total) = (0, searches.iter().map(|(_, budget)| budget).sum::<u64>());
        let mut candidates = Vec::new();
        for (max_error, budget) in searches {
            let mut report = |work| progress((1000 * (done + work) / total) as usize, 1000);
            let layouts = search(table, max_error, &pricer, budget, &mut report);
            let allowed = layouts.0.iter().filter(|(cost, _)| cost.loads <= options.max_loads);
            let allowed: Vec<&Layout> = allowed.map(|(_, layout)| &**layout).collect();
            let filled = Candidate::all(&allowed, table, index, &pricer).into_iter();
            candidates.extend(filled.map(|it| Candidate { may_be_off: max_error > 0, ..it }));
            done += budget;
        }

        let plain = Candidate::plain(table, index, &pricer);
        let plain_cost = plain.cost;
        if plain_cost.loads <= options.max_loads
            && options.max_cycles.is_none_or(|most| plain_cost.cycles() <= most)
        {
            candidates.retain(|it| it.cost.size + doubt(it, target) < plain_cost.size);
        }
        candidates.push(plain);
        candidates.retain(|it| it.cost.loads <= options.max_loads);
        candidates.sort_by_key(|it| it.cost);
        match candidates.is_empty() {
            true => Err(Error("this table needs one load at least".into())),
            false => Ok(Self { plain: plain_cost, candidates, options, target }),
        }
    }

    /// The quickest within a limit on bytes, or else the smallest.
    pub fn choose(mut self) -> Result<Candidate, Error> {
        self.apply_the_limits()?;
        let merit = |&n: &usize| match &self.candidates[n] {
            it if self.options.max_bytes.is_some() => it.cost.time,
            // An error is not worth a gain that may be none once it is compiled.
            it if it.may_be_off => it.cost.size + doubt(it, self.target) / 2,
            it => it.cost.size,
        };
        let best = (0..self.candidates.len()).min_by_key(merit).unwrap_or(0);
        Ok(self.candidates.swap_remove(best))
    }

    /// The trade of size against time, from the plain array to the smallest. Logic trades it against loads.
    pub fn list(mut self) -> Result<Vec<Candidate>, Error> {
        self.apply_the_limits()?;
        let mut to_beat = usize::MAX;
        self.candidates.retain(|it| {
            let slowness = if self.target.is_logic() { it.cost.loads } else { it.cost.cycles() };
            let is_quicker = slowness < to_beat;
            to_beat = to_beat.min(slowness);
            is_quicker || it.is_plain
        });
        self.candidates.reverse();
        Ok(self.candidates)
    }

    /// Fails with the nearest limit that can be met, if these cannot.
    fn apply_the_limits(&mut self) -> Result<(), Error> {
        let Options { max_bytes, max_cycles, .. } = self.options;
        let on = self.target.name();
        let smallest = self.candidates[0].cost.whole_size();
        if let Some(most) = max_bytes.filter(|&most| most < smallest) {
            return Err(Error(format!(
                "no look-up fits in {most} bytes on {on}; the smallest takes {smallest}"
            )));
        }
        self.candidates.retain(|it| max_bytes.is_none_or(|most| it.cost.whole_size() <= most));
        let quickest = self.candidates.iter().map(|it| it.cost.cycles()).min().unwrap_or_default();
        if let Some(most) = max_cycles.filter(|&most| most < quickest) {
            let within = max_bytes.map(|most| format!(" within {most} bytes")).unwrap_or_default();
            return Err(Error(format!(
                "no look-up{within} is as quick as {most} cycles on {on}; the quickest takes {quickest}"
            )));
        }
        self.candidates.retain(|it| max_cycles.is_none_or(|most| it.cost.cycles() <= most));
        Ok(())
    }
}

/// How much larger than its estimate a candidate may turn out. Its data is exact.
fn doubt(candidate: &Candidate, target: Target) -> u64 {
    let estimated =
        candidate.cost.size - if target.is_logic() { 0 } else { candidate.data.len() as u64 * ONE };
    (estimated * DOUBT_PERCENT / 100).max(DOUBT_AT_LEAST * ONE)
}
