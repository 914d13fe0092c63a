//! The result of packing.

use super::ir::{LookUp, Range};
use super::layout::Candidate;
use super::names::Names;
use super::specification::{Accuracy, Specification};
use super::{Absent, Error, ErrorKind, Format, Options, Type};
use alloc::{format, string::String};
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
    /// What the result's type must hold.
    pub(super) results: Range,
    pub(super) declared_type: Option<(Format, String)>,
    pub(super) absent: Absent,
    pub(super) has_keys: bool,
    pub(super) names: Option<Names>,
    estimate: Estimate,
    accuracy: Accuracy,
    layout: String,
    is_plain: bool,
}

/// The size and time of a look-up. Its data and loads are exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Estimate {
    /// The size of its arrays.
    pub data_bytes: usize,
    /// The size of its machine code. For an FPGA it is 0.
    pub code_bytes: usize,
    /// For an FPGA, its 4-input LUTs, with no block RAM.
    pub luts: Option<usize>,
    /// The mean for one look-up, without the call. If some indices are hot, it is for those.
    pub cycles: usize,
    /// If some indices are hot, the mean for the others.
    pub cold_cycles: Option<usize>,
    /// The most entries that one look-up reads.
    pub loads: usize,
}

impl Estimate {
    /// Bytes of data and code, or for an FPGA, LUTs.
    #[must_use]
    pub fn size(&self) -> usize {
        self.luts.unwrap_or(self.data_bytes + self.code_bytes)
    }
}

impl Packed {
    pub(super) fn new(
        candidate: Candidate,
        specification: &Specification,
        options: Options,
    ) -> Result<Self, Error> {
        let estimate = candidate.estimate();
        let Candidate { mut look_up, words: layout, is_plain, .. } = candidate;
        let accuracy = specification.check(&mut look_up).map_err(|why| {
            let message = format!("a fault in gridlut: the layout '{layout}' fails: {why}");
            Error::new(ErrorKind::Internal, message)
        })?;
        let &Specification { table, index_type, results, .. } = specification;
        Ok(Self {
            look_up,
            options,
            index_type,
            results,
            declared_type: table.declared_type.clone(),
            absent: table.absent,
            names: table.names.clone(),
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
        // The check has shown that no index makes it fail.
        let result = self.look_up.results_at(&[index]).map_or(0, |results| results[0]);
        self.names.as_ref().map_or(result, |names| names.given[result as usize] as i128)
    }

    /// Whether it was run at every index up to the last entry's. If the keys lie too far apart for that,
    /// it was run at each key and near it, and shown to stay within its arrays and types at any index.
    #[must_use]
    pub fn was_run_at_every_index(&self) -> bool {
        self.look_up.can_try_every_index()
    }

    /// How the table is stored, in words. Another version may use other words.
    #[must_use]
    pub fn layout(&self) -> &str {
        &self.layout
    }

    /// Whether it is the plain array.
    #[must_use]
    pub fn is_plain(&self) -> bool {
        self.is_plain
    }

    /// Its size and time, which the next five methods give one by one.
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
