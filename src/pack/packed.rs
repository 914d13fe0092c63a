//! The result of packing.

use super::ir::{Graph, LookUp, Otherwise, Shifter};
use super::layout::Candidate;
use super::names::Names;
use super::result_type::ResultType;
use super::specification::{Accuracy, Specification};
use super::{Absent, Error, ErrorKind, Options, Target, Type};
use alloc::{format, string::String, vec::Vec};
use core::fmt;

/// A look-up that has been checked against its table.
///
/// Unless the [`Options`] choose, its function takes the narrowest unsigned type that holds every
/// index, and returns the narrowest type that holds every value. In C, it takes an `unsigned` at least,
/// unless the table fills that narrowest type.
#[derive(Clone)]
pub struct Packed {
    pub(super) look_up: LookUp,
    pub(super) options: Options,
    pub(super) index_type: Option<Type>,
    pub(super) result: ResultType,
    pub(super) absent: Absent,
    pub(super) has_keys: bool,
    pub(super) names: Option<Names>,
    pub(super) estimate: Estimate,
    accuracy: Accuracy,
    pub(super) layout: String,
    pub(super) is_plain: bool,
}

/// The size and time of a look-up. Its data and loads are exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Estimate {
    /// The size in bytes of the look-up's arrays, without the `unsized_values`.
    pub data_bytes: usize,
    /// The number of [expressions](super::Table::with_expressions) in the arrays whose size only
    /// the compiler knows, as with an enum.
    pub unsized_values: usize,
    /// The size in bytes of the look-up's machine code. For an FPGA it is 0.
    pub code_bytes: usize,
    /// For an FPGA, the number of 4-input LUTs, with no block RAM.
    pub luts: Option<usize>,
    /// The mean cycles for one look-up, without the call. If some indices are hot, it is the mean
    /// for those.
    pub cycles: usize,
    /// If some indices are hot, the mean cycles for the others.
    pub cold_cycles: Option<usize>,
    /// The most entries that one look-up reads.
    pub loads: usize,
}

impl Estimate {
    /// The size in bytes of data and code, or for an FPGA in LUTs.
    #[must_use]
    pub fn size(&self) -> usize {
        self.luts.unwrap_or(self.data_bytes + self.code_bytes)
    }

    /// The size that a limit on bytes counts. Each value of unknown size counts as a pointer, since
    /// few such types are wider.
    pub(super) fn size_to_limit(&self, target: Target) -> usize {
        self.size() + self.unsized_values * target.description().pointer_bits as usize / 8
    }
}

impl Packed {
    pub(super) fn new(
        candidate: Candidate,
        specification: &Specification,
        options: Options,
    ) -> Result<Self, Error> {
        let estimate = candidate.estimate();
        let Candidate { mut look_up, description: layout, is_plain, .. } = candidate;
        let fault = |why| {
            let message = format!("a fault in gridlut: the layout '{layout}' fails: {why}");
            Error::new(ErrorKind::Internal, message)
        };
        let accuracy = specification.check(&mut look_up).map_err(fault)?;
        let table = specification.table;
        let mut names = table.names.clone();
        if let Some(names) = names.as_mut().filter(|names| is_plain && names.code.is_some()) {
            *names = spell_out(&mut look_up, names).map_err(fault)?;
        }
        Ok(Self {
            look_up,
            options,
            index_type: specification.index_type,
            result: specification.result.clone(),
            absent: table.absent,
            names,
            has_keys: table.keys.is_some(),
            estimate,
            accuracy,
            layout,
            is_plain,
        })
    }

    /// What the look-up gives at `index`. Rows and columns are counted in reading order, and a name
    /// has the number that it had in the table.
    #[must_use]
    pub fn get(&self, index: u64) -> i128 {
        // The check has shown that no index makes the look-up fail.
        self.as_given(self.look_up.results_at(&[index]).map_or(0, |results| results[0]))
    }

    /// One of the look-up's results as the table had it, which for a name is its first number.
    pub(super) fn as_given(&self, result: i128) -> i128 {
        self.names.as_ref().map_or(result, |names| names.given[result as usize] as i128)
    }

    /// Whether the look-up was run at every index up to the last entry's. If the keys lie too far
    /// apart for that, it was run at each key and near it, and shown to stay within its arrays and
    /// types at any index.
    #[must_use]
    pub fn was_run_at_every_index(&self) -> bool {
        self.look_up.can_try_every_index()
    }

    /// How the table is stored, in words. Another version may use other words.
    #[must_use]
    pub fn layout(&self) -> &str {
        &self.layout
    }

    /// Whether the look-up is the plain array.
    #[must_use]
    pub fn is_plain(&self) -> bool {
        self.is_plain
    }

    /// The look-up's size and time. [`Self::data_bytes`] and the methods after it give the same
    /// figures one by one.
    #[must_use]
    pub fn estimate(&self) -> Estimate {
        self.estimate
    }

    /// The size of the look-up's arrays.
    #[must_use]
    pub fn data_bytes(&self) -> usize {
        self.estimate.data_bytes
    }

    /// An estimate of the size of the look-up's machine code. For an FPGA it is 0.
    #[must_use]
    pub fn code_bytes(&self) -> usize {
        self.estimate.code_bytes
    }

    /// For an FPGA, an estimate of its 4-input LUTs, with no block RAM.
    #[must_use]
    pub fn luts(&self) -> Option<usize> {
        self.estimate.luts
    }

    /// An estimate of the mean cycles for one look-up, without the call.
    #[must_use]
    pub fn cycles(&self) -> usize {
        self.estimate.cycles
    }

    /// The most entries that one look-up reads.
    #[must_use]
    pub fn loads(&self) -> usize {
        self.estimate.loads
    }

    /// The furthest that any result is from the table's value.
    #[must_use]
    pub fn max_error(&self) -> u64 {
        self.accuracy.worst
    }

    /// How far the results are from the table's values, on average.
    #[must_use]
    pub fn mean_error(&self) -> f64 {
        self.accuracy.mean
    }
}

/// Turns a plain array of the numbers of `names` into a plain array of the names themselves. The result
/// has a name for each index, and then the default. `look_up` gives places in that list from then on.
fn spell_out(look_up: &mut LookUp, names: &Names) -> Result<Names, String> {
    let mut numbers: Vec<usize> = look_up.measure()?.iter().map(|&it| it as usize).collect();
    let (stored, default) = (numbers.len(), look_up.otherwise.at(0) as usize);
    let place = numbers.iter().position(|&it| it == default).unwrap_or(stored);
    numbers.push(default);
    look_up.otherwise = Otherwise::Value(place as i128);
    look_up.graph = Graph::new(&look_up.shape.index(), &look_up.shape.limits(), Shifter::Barrel);
    look_up.measure()?;
    Ok(Names { stored, ..names.at(&numbers) })
}

/// The expression behind a look-up.
pub fn look_up_of(packed: &Packed) -> &LookUp {
    &packed.look_up
}

impl fmt::Debug for Packed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Packed");
        fields.field("data_bytes", &self.data_bytes()).field("loads", &self.loads());
        fields.field("layout", &self.layout).finish_non_exhaustive()
    }
}
