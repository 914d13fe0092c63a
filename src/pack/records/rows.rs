//! Ways to number the rows of some columns, so that one first stage serves them all.

use super::{Column, Job};
use crate::pack::intern::{Interner, hash};
use crate::pack::ir::Range;
use crate::pack::layout::steps::sparse::{are_scattered, hash::slots};
use crate::pack::names::positions_in;
use crate::pack::specification::Specification;
use crate::pack::tuning::{
    LEAST_PERCENT_FOR_OWN_ROWS, MOST_PERCENT_DISTINCT, USES_OF_A_COMMON_ROW,
};
use crate::pack::{Absent, Options, Table};
use alloc::{vec, vec::Vec};
use core::cmp::Reverse;

/// Some columns, split in two stages.
pub struct Rows {
    /// The number of each index's row.
    pub first_stage: Table,
    /// For each column that takes part, its place among all columns, and its value in each row.
    pub second_stages: Vec<(usize, Table)>,
}

/// Some columns, with the indices at which any of them has an entry.
struct Group<'a> {
    /// Each column's place among all columns, and what its function must do.
    columns: Vec<(usize, &'a Specification<'a>)>,
    indices: Vec<u64>,
    /// Whether the indices that have no entry need a row of their own.
    has_a_default: bool,
}

/// A number for the row of each of a group's indices.
struct Numbering {
    numbers: Vec<i64>,
    /// For each row, the place of an index that has it. A row with none holds the defaults.
    places: Vec<Option<usize>>,
    /// The row of the indices that have no entry.
    default: usize,
}

impl Rows {
    /// The ways to share a first stage that are worth a search.
    pub fn proposals(columns: &[Specification], options: Options) -> Vec<Self> {
        // In logic, each module would have its own copy of the stage. An error is spent on a curve.
        if !options.target.description().is_timed() || options.max_error > 0 {
            return Vec::new();
        }
        let eligible = columns.iter().enumerate().filter(|(_, column)| can_share(column));
        let Some(all) = Group::new(eligible.collect()) else { return Vec::new() };
        let (distinct, len) = (all.by_distinct_rows(), all.indices.len());
        let mut proposals = Vec::new();
        if 100 * distinct.places.len() <= MOST_PERCENT_DISTINCT * len {
            proposals.push(all.split(&distinct));
        }
        if all.has_keys() && 100 * distinct.places.len() >= LEAST_PERCENT_FOR_OWN_ROWS * len {
            proposals.push(all.split(&all.by_places((0..len).map(Some).collect())));
            let slots = are_scattered(&all.indices).then(|| slots(&all.indices)).flatten();
            proposals.extend(slots.map(|slots| all.split(&all.by_places(slots))));
        }
        proposals.extend(all.with_few_values().map(|few| few.split(&few.by_distinct_rows())));
        proposals
    }

    /// The search for the first stage, and then the one for each second stage.
    pub fn jobs(&self, columns: &[Column], options: Options) -> Vec<Job<'_>> {
        // Each function keeps a hot array of its own, so that those indices still take one load.
        let options = Options { hot: None, max_bytes: None, ..options };
        let mut jobs = vec![Job::new(&self.first_stage, Options { result_type: None, ..options })];
        for (place, table) in &self.second_stages {
            let own = columns[*place].options(options);
            jobs.push(Job::new(table, Options { index_type: None, tests_the_index: false, ..own }));
        }
        jobs
    }
}

/// Whether one row can stand for all indices at which a column has no entry.
fn can_share(column: &Specification) -> bool {
    match column.table.absent {
        Absent::Index => false,
        // A list that fills its index type may have a default that its result type does not hold.
        Absent::Value(default) => default == 0 || column.result.range.contains(default),
        Absent::Any => true,
    }
}

impl Numbering {
    /// The same rows, in falling order of the number of runs that each has. Row 0 stays first.
    fn with_the_commonest_first(self) -> Self {
        let mut runs = vec![0_usize; self.places.len()];
        self.numbers.chunk_by(|a, b| a == b).for_each(|run| runs[run[0] as usize] += 1);
        let mut order: Vec<usize> = (0..runs.len()).collect();
        order[1..].sort_by_key(|&row| Reverse(runs[row]));
        let new_numbers = positions_in(&order);
        Self {
            numbers: self.numbers.iter().map(|&row| new_numbers[row as usize]).collect(),
            places: order.iter().map(|&row| self.places[row]).collect(),
            default: new_numbers[self.default] as usize,
        }
    }
}

impl<'a> Group<'a> {
    /// The group of `columns`. It is `None` if there are fewer than two, or too many indices for a
    /// table.
    fn new(columns: Vec<(usize, &'a Specification<'a>)>) -> Option<Self> {
        let mut indices = Vec::new();
        for (_, Specification { table, .. }) in &columns {
            indices.extend((0..table.entries()).map(|entry| table.key(entry)));
            indices.sort();
            indices.dedup();
        }
        let has_a_default = columns.iter().any(|(_, column)| column.table.absent != Absent::Any);
        let has_room = indices.len() < Table::MAX_ENTRIES / 100 * 98;
        (columns.len() > 1 && has_room).then_some(Self { columns, indices, has_a_default })
    }

    fn has_keys(&self) -> bool {
        self.columns[0].1.table.keys.is_some()
    }

    /// One row that every index has, and that holds the defaults if they need a row.
    fn as_one_row(&self) -> Numbering {
        Numbering { numbers: vec![0; self.indices.len()], places: vec![None], default: 0 }
    }

    /// A number for each distinct row, of which the defaults' row is 0.
    ///
    /// Rows that seldom recur are numbered as they first appear, so that their numbers mostly rise.
    /// Otherwise the commonest get the smallest numbers, whose high bits are alike.
    fn by_distinct_rows(&self) -> Numbering {
        let add = |so_far, (_, column): &(usize, &Specification)| self.refined(&so_far, column);
        let as_they_appear = self.columns.iter().fold(self.as_one_row(), add);
        match self.do_rows_recur_often(&as_they_appear) {
            true => as_they_appear.with_the_commonest_first(),
            false => as_they_appear,
        }
    }

    fn do_rows_recur_often(&self, numbering: &Numbering) -> bool {
        USES_OF_A_COMMON_ROW * numbering.places.len() <= self.indices.len()
    }

    /// The distinct rows once one more `column` is added to those that are numbered `so_far`.
    fn refined(&self, so_far: &Numbering, column: &Specification) -> Numbering {
        let (mut rows, mut numbers, mut places) = (Interner::new(), Vec::new(), Vec::new());
        if self.has_a_default {
            rows.number(hash(&[0, column.otherwise().at(0) as i64]));
            places.push(None);
        }
        for (place, value) in column.values_at(&self.indices).enumerate() {
            numbers.push(rows.number(hash(&[so_far.numbers[place], value as i64])).into());
            places.extend((rows.len() > places.len()).then_some(Some(place)));
        }
        Numbering { numbers, places, default: 0 }
    }

    /// A row for each index, in the order of `places`, and then one for the defaults if they need it.
    fn by_places(&self, mut places: Vec<Option<usize>>) -> Numbering {
        while places.last() == Some(&None) {
            places.pop();
        }
        let mut numbers = vec![0; self.indices.len()];
        for (row, place) in (0..).zip(&places) {
            place.iter().for_each(|&place| numbers[place] = row);
        }
        let default = places.len();
        places.extend(self.has_a_default.then_some(None));
        Numbering { numbers, places, default }
    }

    /// The group of the columns with the fewest values: as many as still have few distinct rows. It
    /// is `None` if that is all the columns.
    fn with_few_values(&self) -> Option<Self> {
        let mut columns = self.columns.clone();
        columns.sort_by_cached_key(|(_, column)| {
            self.refined(&self.as_one_row(), column).places.len()
        });
        let mut so_far = self.as_one_row();
        columns.retain(|(_, column)| {
            let wider = self.refined(&so_far, column);
            let is_kept = self.do_rows_recur_often(&wider);
            if is_kept {
                so_far = wider;
            }
            is_kept
        });
        Self::new(columns).filter(|few| few.columns.len() < self.columns.len())
    }

    fn split(&self, Numbering { numbers, places, default }: &Numbering) -> Rows {
        let first_stage = Table {
            values: numbers.clone(),
            range: Range::of(numbers.iter().copied()),
            keys: self.has_keys().then(|| self.indices.clone()),
            columns: None,
            absent: if self.has_a_default { Absent::Value(*default as i128) } else { Absent::Any },
            declared_type: None,
            names: None,
        };
        let second_stage = |&(place, column): &(usize, &Specification)| {
            let by_index: Vec<i128> = column.values_at(&self.indices).collect();
            let by_row =
                || places.iter().map(|it| it.map_or(column.otherwise().at(0), |it| by_index[it]));
            let table = Table {
                values: by_row().map(|value| value as i64).collect(),
                range: Range::of(by_row()),
                keys: None,
                columns: None,
                absent: Absent::Any,
                declared_type: column.table.declared_type.clone(),
                names: column.table.names.clone(),
            };
            (place, table)
        };
        Rows { first_stage, second_stages: self.columns.iter().map(second_stage).collect() }
    }
}
