//! Runs the searches that suit a table, and makes a candidate of each layout that they find.

use super::cost::CostModel;
use super::keyed::Keys;
use super::layout::{Assembler, Candidate, Input, Layout};
use super::search::{Problem, search};
use super::specification::Specification;
use super::tuning::{
    MOST_FOR_APPROXIMATION, PERCENT_FOR_APPROXIMATION, PERCENT_FOR_SPARSE, QUICK, THOROUGH,
};
use super::{Absent, Options, approximate};
use alloc::vec::Vec;

/// Every candidate, and the plain array if the table can be one. `progress` hears how much is done.
pub fn find(
    specification: &Specification,
    options: Options,
    progress: &mut dyn FnMut(f64),
) -> (Vec<Candidate>, Option<Candidate>) {
    let (table, model) = (specification.table, CostModel::new(options.target));
    let assembler = Assembler::new(specification, options, &model);
    let budget_for = |len| if options.is_thorough { THOROUGH } else { QUICK }.for_entries(len);
    let (dense, keys) = (specification.dense_values(), Keys::of(specification));
    let approximating = |input: &Input| approximate::propose(specification, input);
    let filling = |_: &Input| keys.as_ref().map_or(Vec::new(), Keys::dense_steps);
    let sparse = |_: &Input| keys.as_ref().map_or(Vec::new(), Keys::sparse_steps);
    let of_keys = Problem {
        values: &table.values,
        past_the_end: None,
        first_steps: Some(&filling),
        end_of_keys: Some(table.shape().len),
        budget: budget_for(keys.as_ref().map_or(0, |keys| keys.window_len())),
    };

    // Each problem, and whether its layouts are exact.
    let mut problems = Vec::new();
    match dense.as_deref().filter(|_| keys.is_none() || table.absent != Absent::Any) {
        Some(values) => {
            let (past_the_end, budget) = (assembler.past_the_end(), budget_for(values.len()));
            let exact =
                Problem { values, past_the_end, first_steps: None, end_of_keys: None, budget };
            // The exact search runs in any case, so an allowed error can only gain.
            problems.push((exact, true));
            if options.max_error > 0 && table.range.bits() <= approximate::WIDEST_VALUE {
                let budget = (budget * PERCENT_FOR_APPROXIMATION / 100).min(MOST_FOR_APPROXIMATION);
                problems
                    .push((Problem { first_steps: Some(&approximating), budget, ..exact }, false));
            }
        }
        None => problems.extend((of_keys.budget > 0).then_some((of_keys, true))),
    }
    if keys.as_ref().is_some_and(|keys| keys.are_sparse()) {
        let (budget, least_for_dense) = (budget_for(table.entries()), budget_for(1 << 16));
        // A dense table's search would otherwise grow with the gaps between the keys.
        problems
            .iter_mut()
            .for_each(|(it, _)| it.budget = it.budget.min(budget.max(least_for_dense)));
        problems.push((Problem { first_steps: Some(&sparse), budget, ..of_keys }, true));
        problems.iter_mut().for_each(|(it, _)| it.budget = it.budget * PERCENT_FOR_SPARSE / 100);
    }

    let (mut done, total) = (0, problems.iter().map(|(it, _)| it.budget).sum::<u64>());
    let mut all = Vec::new();
    for (problem, is_exact) in problems {
        let front =
            search(problem, &model, &mut |work| progress((done + work) as f64 / total as f64));
        let layouts: Vec<&Layout> = front.iter().map(|(_, layout)| &**layout).collect();
        let found = assembler.all(&layouts, problem.values).into_iter();
        all.extend(found.map(|it| if is_exact { it } else { it.approximate() }));
        done += problem.budget;
    }
    let mut array = dense.as_deref().map(|values| assembler.plain(values));
    let is_practical = |it: &Candidate| !model.swamps_synthesis(&it.look_up);
    if all.iter().any(|it| is_practical(it) && it.cost.loads <= options.max_loads) {
        all.retain(is_practical);
        array = array.filter(is_practical);
    }
    (all, array)
}
