//! Runs the searches that suit a table, and makes a candidate of each layout that they find.

use super::cost_model::CostModel;
use super::keyed::Keyed;
use super::layout::steps::sparse::are_scattered;
use super::layout::{Assembler, Candidate, Input, Layout};
use super::search::{Problem, search};
use super::specification::Specification;
use super::tuning::{
    ENTRIES_FOR_SCATTERED_KEYS, MOST_FOR_APPROXIMATION, PERCENT_FOR_APPROXIMATION,
    PERCENT_FOR_SPARSE, QUICK, THOROUGH,
};
use super::{Absent, Options, approximate};
use alloc::{vec, vec::Vec};

/// What one search starts from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Start {
    /// The search starts from a list with a value for every index, and takes the ordinary steps.
    List,
    /// The search starts from the list, and takes the steps that spend an allowed error.
    Approximation,
    /// The search starts from the keys, and first makes them into a list.
    Filling,
    /// The search starts from the keys, and stores them in a bitmap or a hash.
    Sparse,
}

/// The searches for a table, each with its budget. `list_len` is the length of its list, if it is
/// searched as one.
fn plan(
    specification: &Specification,
    options: Options,
    list_len: Option<usize>,
    keyed: Option<&Keyed>,
) -> Vec<(Start, u64)> {
    let table = specification.table;
    let has_scattered_keys = table.keys.as_deref().is_some_and(are_scattered);
    // A search must not grow with the gaps between scattered keys.
    let most_entries = if has_scattered_keys {
        table.entries().max(ENTRIES_FOR_SCATTERED_KEYS)
    } else {
        usize::MAX
    };
    let effort = if options.is_thorough { THOROUGH } else { QUICK };
    let budget_for = |len: usize| effort.for_entries(len.min(most_entries));
    let Some(len) = list_len else {
        let filling = keyed.and_then(Keyed::window_len).map(|len| (Start::Filling, len));
        let sparse =
            keyed.is_some_and(Keyed::need_sparse_steps).then_some((Start::Sparse, table.entries()));
        let percent = if filling.is_some() && sparse.is_none() { 100 } else { PERCENT_FOR_SPARSE };
        let with_its_budget = |(start, len)| (start, budget_for(len) * percent / 100);
        return filling.into_iter().chain(sparse).map(with_its_budget).collect();
    };
    // The exact search runs in any case, so an allowed error can only gain.
    let mut searches = vec![(Start::List, budget_for(len))];
    if options.max_error > 0 && table.range.bits() <= approximate::WIDEST_VALUE {
        let share = budget_for(len) * PERCENT_FOR_APPROXIMATION / 100;
        searches.push((Start::Approximation, share.min(MOST_FOR_APPROXIMATION)));
    }
    searches
}

/// Every candidate, and the plain array if the table can be one. `progress` is told how much is
/// done.
pub fn find(
    specification: &Specification,
    options: Options,
    progress: &mut dyn FnMut(f64),
) -> (Vec<Candidate>, Option<Candidate>) {
    let (table, model) = (specification.table, CostModel::new(options.target));
    let assembler = Assembler::new(specification, options, &model);
    let dense = specification.dense_values();
    let list = dense.as_deref().filter(|_| table.keys.is_none() || table.absent != Absent::Any);
    let keyed = list.is_none().then(|| Keyed::of(specification)).flatten();
    let searches = plan(specification, options, list.map(<[i64]>::len), keyed.as_ref());

    let (mut done, total) = (0, searches.iter().map(|&(_, budget)| budget).sum::<u64>());
    let mut all = Vec::new();
    for (start, budget) in searches {
        let first_steps = |input: &Input| match (start, &keyed) {
            (Start::Filling, Some(keyed)) => keyed.dense_steps(),
            (Start::Sparse, Some(keyed)) => keyed.sparse_steps(),
            _ => approximate::propose(specification, input),
        };
        let problem = Problem {
            values: list.unwrap_or(&table.values),
            past_the_end: list.and(assembler.past_the_end()),
            first_steps: if start == Start::List { None } else { Some(&first_steps) },
            end_of_keys: list.is_none().then_some(table.shape().len),
            budget,
        };
        let front =
            search(problem, &model, &mut |work| progress((done + work) as f64 / total as f64));
        let layouts: Vec<&Layout> = front.iter().map(|(_, layout)| &**layout).collect();
        let found = assembler.all(&layouts, problem.values).into_iter();
        all.extend(
            found.map(|it| if start == Start::Approximation { it.approximate() } else { it }),
        );
        done += budget;
    }
    let mut array = dense.as_deref().map(|values| assembler.plain(values));
    let is_practical = |it: &Candidate| !model.swamps_synthesis(&it.look_up);
    if all.iter().any(|it| is_practical(it) && it.cost.loads <= options.max_loads) {
        all.retain(is_practical);
        array = array.filter(is_practical);
    }
    (all, array)
}
