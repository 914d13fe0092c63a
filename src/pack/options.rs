//! What the user asks of a look-up.

use super::{Error, Table, Target, Type};
use alloc::{format, string::String};

/// What the search may do. The same table, options and version give the same bytes everywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Options {
    pub(super) max_loads: usize,
    pub(super) max_bytes: Option<usize>,
    pub(super) max_cycles: Option<usize>,
    pub(crate) max_error: u64,
    chip: Chip,
    pub(super) is_thorough: bool,
    index_type: Option<Type>,
    pub(super) result_type: Option<Type>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Chip {
    Named(Target),
    /// Any with registers of so many bits. The code stays ready for every chip.
    WordBits(u32),
}

impl Options {
    /// The smallest for a PC within eight loads, by a quick search, with the narrowest types.
    pub const fn new() -> Self {
        Self {
            max_loads: 8,
            max_bytes: None,
            max_cycles: None,
            max_error: 0,
            chip: Chip::WordBits(64),
            is_thorough: false,
            index_type: None,
            result_type: None,
        }
    }

    /// What size and time are priced for. Unless it is an AVR, C then has no macros for one.
    pub const fn target(self, target: Target) -> Self {
        Self { chip: Chip::Named(target), ..self }
    }

    /// Asks for the quickest look-up within so many bytes of code and data, and not the smallest.
    pub const fn max_bytes(self, max_bytes: usize) -> Self {
        Self { max_bytes: Some(max_bytes), ..self }
    }

    /// The most cycles that a look-up may take on average, without the call.
    pub const fn max_cycles(self, max_cycles: usize) -> Self {
        Self { max_cycles: Some(max_cycles), ..self }
    }

    /// Lets each result be off by so much. Results still stay within the table's least and greatest
    /// values, and the first and the last entry stay as they are. It is not for ranges or `bool`.
    ///
    /// ```
    /// use gridlut::pack::{Options, Table};
    ///
    /// let curve = Table::new((0..4096).map(|n| (f64::from(n) / 500.0).exp().round() as u16))?;
    /// let near = curve.pack_with(Options::new().max_error(2))?;
    /// assert!(near.max_error() <= 2 && near.data_bytes() < curve.pack()?.data_bytes());
    /// # Ok::<(), gridlut::pack::Error>(())
    /// ```
    pub const fn max_error(self, max_error: u64) -> Self {
        Self { max_error, ..self }
    }

    /// The most reads from the table in one look-up. More never give a larger result.
    pub const fn max_loads(self, max_loads: usize) -> Self {
        Self { max_loads, ..self }
    }

    /// Chooses the target by the width of its registers: 8, 32 or 64.
    pub const fn word_bits(self, word_bits: u32) -> Self {
        Self { chip: Chip::WordBits(word_bits), ..self }
    }

    /// Whether to search up to twenty times as long.
    pub const fn thorough(self, is_thorough: bool) -> Self {
        Self { is_thorough, ..self }
    }

    /// What the look-up takes: an unsigned integer, `usize` or `char`. It must hold every index.
    pub const fn index_type(self, index_type: Type) -> Self {
        Self { index_type: Some(index_type), ..self }
    }

    /// What the look-up returns: an integer of a fixed width, or `bool`. It must hold every value.
    pub const fn result_type(self, result_type: Type) -> Self {
        Self { result_type: Some(result_type), ..self }
    }

    /// Fails if the width of a word is none that a target has, or if the limits make no sense for it.
    pub(crate) fn priced_for(self) -> Result<Target, Error> {
        let target = match self.chip {
            Chip::Named(target) => target,
            Chip::WordBits(bits) => Target::for_word_bits(bits)
                .ok_or_else(|| Error("a word has 8, 32 or 64 bits".into()))?,
        };
        if target.is_logic() && (self.max_bytes.is_some() || self.max_cycles.is_some()) {
            return Err(Error(format!(
                "{} is priced in LUTs, so it takes no limit in bytes or cycles",
                target.name()
            )));
        }
        Ok(target)
    }

    pub(super) fn may_be_for_avr(self) -> bool {
        matches!(self.chip, Chip::Named(Target::Avr) | Chip::WordBits(_))
    }

    pub(super) fn index_type_for(self, table: &Table) -> Option<Type> {
        self.index_type.or(table.is_of_ranges.then_some(Type::U32))
    }

    /// Fails if an error is allowed where no value is near another.
    pub(crate) fn vet_the_error(
        self,
        is_of_ranges: bool,
        result: Option<Type>,
    ) -> Result<(), Error> {
        let kind = if is_of_ranges {
            Some("ranges or keys")
        } else {
            (result == Some(Type::Bool)).then_some("bool")
        };
        match kind.filter(|_| self.max_error > 0) {
            Some(kind) => {
                Err(Error(format!("an allowed error makes no sense for a table of {kind}")))
            }
            None => Ok(()),
        }
    }

    /// Fails unless the types and the error suit `table`.
    pub(super) fn vet(self, table: &Table) -> Result<(), Error> {
        self.vet_the_error(table.is_of_ranges, self.result_type)?;
        let last = table.shape.ends().into_iter().fold(0, usize::max) as i128 - 1;
        let uses = [
            (self.index_type, &Type::INDICES[..], "index", [0, last]),
            (self.result_type, &Type::RESULTS[..], "value", [table.range.min, table.range.max]),
        ];
        for (chosen, allowed, noun, extremes) in uses {
            let Some(chosen) = chosen else { continue };
            let name = chosen.name();
            if !allowed.contains(&chosen) {
                return Err(Error(format!("{name} is no type for a look-up's {noun}")));
            } else if let Some(extreme) = extremes.into_iter().find(|&it| !chosen.holds(it)) {
                return Err(Error(format!("the {noun} {extreme} does not fit the type {name}")));
            }
        }
        Ok(())
    }

    /// The same, as the command takes them.
    pub(super) fn flags(self) -> String {
        let mut flags = match self.chip {
            Chip::Named(target) => {
                format!("--max-loads {} --target {}", self.max_loads, target.name())
            }
            Chip::WordBits(bits) => format!("--max-loads {} --word-bits {bits}", self.max_loads),
        };
        flags.extend(self.max_bytes.map(|most| format!(" --max-bytes {most}")));
        flags.extend(self.max_cycles.map(|most| format!(" --max-cycles {most}")));
        flags.extend((self.max_error > 0).then(|| format!(" --max-error {}", self.max_error)));
        flags.extend(self.result_type.map(|it| format!(" --type {}", it.name())));
        flags.extend(self.index_type.map(|it| format!(" --index-type {}", it.name())));
        flags + if self.is_thorough { "" } else { " --quick" }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}
