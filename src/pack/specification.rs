//! What a look-up must do, and the one check that holds it to that.

use super::ir::{LookUp, Otherwise, Range, Signedness, Type};
use super::result_type::{ResultType, is_of_characters};
use super::{Absent, Error, Options, Table, Target};
use alloc::{format, string::String, vec::Vec};

/// What a look-up must do: which indices have entries, the interval that each may give, what any
/// other index gives, and the types.
pub struct Specification<'a> {
    pub(super) table: &'a Table,
    pub(super) max_error: u64,
    /// The direction in which the results must go, if an error is allowed and the table goes only
    /// one way.
    pub(super) order: Option<Order>,
    /// The number of entries at the start that are given exactly, from a plain array.
    hot: usize,
    /// The index's type. With `None`, it is the narrowest that will do.
    pub(super) index_type: Option<Type>,
    pub(super) result: ResultType,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    NeverFalls,
    NeverRises,
}

/// How far a look-up's results are from the table's values.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Accuracy {
    pub worst: u64,
    pub mean: f64,
}

impl<'a> Specification<'a> {
    /// The specification for `table`. Fails unless the types and the error in `options` suit it.
    pub fn new(table: &'a Table, options: Options) -> Result<Self, Error> {
        let max_error = options.max_error;
        if max_error > 0 && table.keys.is_some() {
            let cause = "an allowed error makes no sense for a table of ranges or keys";
            return Err(Error::of_an_option(cause));
        } else if table.absent == Absent::Index && table.columns.is_some() {
            let cause = "a table of rows and columns has no one index to give by default";
            return Err(Error::of_an_option(cause));
        }
        let index_type = index_type(table, options);
        index_type.map_or(Ok(()), |chosen| validate_index(table, chosen, options.target))?;
        let result = ResultType::new(table, options, index_type)?;
        let order = if max_error > 0 { Order::of(table) } else { None };
        let hot = options.hot.unwrap_or(0);
        Ok(Self { table, max_error, order, hot, index_type, result })
    }

    /// The results that are allowed for an entry: near its value, within the table's range, exact at
    /// both ends, in order after the hot entries, and where no value is negative, 0 for 0 alone.
    pub(super) fn interval(&self, entry: usize) -> Range {
        let (value, whole) = (self.table.value(entry), self.table.range);
        let is_an_end = entry == 0 || entry == self.table.entries() - 1;
        if self.max_error == 0 || is_an_end || (value == 0 && !whole.is_signed()) {
            return Range { min: value, max: value };
        }
        let (least, error) =
            (if whole.min == 0 { 1 } else { whole.min }, i128::from(self.max_error));
        let (min, max) = (least.max(value - error), whole.max.min(value + error));
        let last_hot = (1..=entry).contains(&self.hot).then(|| self.table.value(self.hot - 1));
        match self.order.zip(last_hot) {
            Some((Order::NeverFalls, last_hot)) => Range { min: min.max(last_hot), max },
            Some((Order::NeverRises, last_hot)) => Range { min, max: max.min(last_hot) },
            None => Range { min, max },
        }
    }

    /// What a look-up gives for an index that fails its test.
    pub(super) fn otherwise(&self) -> Otherwise {
        match self.table.absent {
            Absent::Value(value) => Otherwise::Value(value),
            Absent::Index => Otherwise::Index,
            Absent::Any => Otherwise::Value(0.clamp(self.result.range.min, self.result.range.max)),
        }
    }

    /// Runs `look_up` at every index, or else bounds it, which also gives its types.
    /// It fails unless every promise holds.
    pub fn check(&self, look_up: &mut LookUp) -> Result<Accuracy, String> {
        let (table, shape) = (self.table, self.table.shape());
        let is_free = table.absent == Absent::Any;
        if look_up.shape.ends() != shape.ends() || look_up.shape.live > shape.len {
            return Err("it has another shape than the table".into());
        } else if look_up.otherwise != self.otherwise() && !is_free {
            return Err("it is wrong past the end".into());
        }
        if look_up.can_try_every_index() {
            return self.compare((0..).zip(look_up.measure()?));
        }
        look_up.bound()?;
        let (probes, bounds) = (self.probes(), look_up.graph.range(look_up.graph.result));
        if self.result.range.union(bounds) != self.result.range {
            return Err(format!("it may give {bounds}"));
        }
        self.compare(probes.iter().copied().zip(look_up.results_at(&probes)?))
    }

    /// Compares each result with what its index must give. The indices rise, and include every
    /// entry's.
    pub(super) fn compare(
        &self,
        results: impl Iterator<Item = (u64, i128)>,
    ) -> Result<Accuracy, String> {
        let table = self.table;
        let (mut entry, mut previous) = (0, None);
        let (mut worst_error, mut total_error) = (0, 0);
        for (index, result) in results {
            let is_an_entry = entry < table.entries() && table.key(entry) == index;
            let allowed = match is_an_entry {
                true => self.interval(entry),
                false if table.absent == Absent::Any => self.result.range,
                false => Range::of([self.otherwise().at(index)]),
            };
            if !allowed.contains(result) {
                return Err(format!("index {index} gives {result}, not {allowed}"));
            } else if !is_an_entry {
                continue;
            } else if self
                .order
                .zip(previous)
                .is_some_and(|(it, before)| !it.allows(before, result))
            {
                return Err(format!("it steps the wrong way at index {index}"));
            }
            let error = result.abs_diff(table.value(entry));
            (worst_error, total_error) = (error.max(worst_error), total_error + error);
            (entry, previous) = (entry + 1, Some(result));
        }
        Ok(Accuracy { worst: worst_error as u64, mean: total_error as f64 / entry as f64 })
    }

    /// The indices to try where not all can be: each key and its neighbours, and for some of the keys,
    /// each index that differs in one bit. They rise, and end at the last key.
    pub(super) fn probes(&self) -> Vec<u64> {
        const KEYS_WITH_FLIPS: usize = 1024;
        let keys = self.table.keys.as_deref().unwrap_or_default();
        let mut probes = alloc::vec![0];
        probes.extend(
            keys.iter().flat_map(|&key| [key.saturating_sub(1), key, key.saturating_add(1)]),
        );
        let some = keys.iter().step_by(keys.len().div_ceil(KEYS_WITH_FLIPS));
        probes.extend(some.flat_map(|key| (0..64).map(move |bit| key ^ (1 << bit))));
        probes.retain(|probe| Some(probe) <= keys.last());
        probes.sort_unstable();
        probes.dedup();
        probes
    }

    /// A value for each index up to the last entry's, stored as the table's values are, unless that
    /// is too many.
    pub(super) fn dense_values(&self) -> Option<Vec<i64>> {
        let Some(keys) = &self.table.keys else { return Some(self.table.values.clone()) };
        if !self.table.fits_an_array() {
            return None;
        }
        let all = 0..=keys[keys.len() - 1];
        let mut values: Vec<i64> = all.map(|index| self.otherwise().at(index) as i64).collect();
        for (&key, &value) in keys.iter().zip(&self.table.values) {
            values[key as usize] = value;
        }
        Some(values)
    }

    /// The true values at the first `len` indices, or as far as the last entry.
    pub(super) fn first_values(&self, len: usize) -> Vec<i128> {
        let len = self.table.shape().len.min(len as i128) as u64;
        self.values_at(&(0..len).collect::<Vec<_>>()).collect()
    }

    /// The true value at each of `indices`, which rise and skip no entry.
    pub(super) fn values_at(&self, indices: &[u64]) -> impl Iterator<Item = i128> {
        let mut entries = (0..self.table.entries()).peekable();
        indices.iter().map(move |&index| match entries.next_if(|&it| self.table.key(it) == index) {
            Some(entry) => self.table.value(entry),
            None => self.otherwise().at(index),
        })
    }

    /// How the results are stored, which a default above `i64::MAX` can decide too.
    pub(super) fn signedness(&self) -> Signedness {
        Signedness::of(self.result.range)
    }
}

impl Order {
    fn of(table: &Table) -> Option<Self> {
        let holds = |order: &Self| {
            (1..table.entries())
                .all(|entry| order.allows(table.value(entry - 1), table.value(entry)))
        };
        [Self::NeverFalls, Self::NeverRises].into_iter().find(holds)
    }

    pub fn allows<T: Ord>(self, before: T, after: T) -> bool {
        if self == Self::NeverFalls { before <= after } else { before >= after }
    }
}

/// The index's type, unless it is to be the narrowest that will do.
fn index_type(table: &Table, options: Options) -> Option<Type> {
    let returns_its_index = table.absent == Absent::Index && is_of_characters(table, options);
    let for_keys = if Type::U32.holds(table.shape().len - 1) { Type::U32 } else { Type::U64 };
    let usual = table.keys.as_ref().map(|_| for_keys);
    options.index_type.or(returns_its_index.then_some(Type::Char)).or(usual)
}

/// Fails unless a caller on `target` can reach every entry with an index of the `chosen` type.
fn validate_index(table: &Table, chosen: Type, target: Target) -> Result<(), Error> {
    let (name, last) = (chosen.name(), table.shape().ends().into_iter().fold(0, i128::max) - 1);
    let cause = if !Type::INDICES.contains(&chosen) {
        format!("{name} is no type for a look-up's index")
    } else if !chosen.holds(last) {
        format!("the index {last} does not fit the type {name}")
    } else if chosen == Type::Usize && last >> target.description().pointer_bits > 0 {
        format!("the index {last} does not fit the type {name} on {}", target.name())
    } else {
        return Ok(());
    };
    Err(Error::of_an_option(cause))
}
