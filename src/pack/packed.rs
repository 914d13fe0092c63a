//! The result of packing.

use super::emit::{File, LANGUAGES, Language, Signature};
use super::{
    Error, Options, Table, Target, Type,
    cost::Cost,
    ir::{LookUp, Range},
    layout::Candidate,
    slack::Accuracy,
};
use alloc::{format, string::String};
use core::fmt;

/// A look-up that has been run at every index, and gave the table's value, or one within the allowed error.
///
/// Unless the [`Options`] choose, its function takes the narrowest unsigned type that holds every
/// index, and returns the narrowest type that holds every value. An index past the end gives 0.
pub struct Packed {
    look_up: LookUp,
    cost: Cost,
    accuracy: Accuracy,
    /// That of the table, which an error may keep the results from filling.
    range: Range,
    pub(crate) target: Target,
    /// In words.
    pub(crate) layout: String,
    pub(crate) is_plain: bool,
    index_type: Option<Type>,
    options: Options,
}

impl Packed {
    /// Runs `candidate` at every index, and fails unless it keeps every promise.
    pub(crate) fn new(
        candidate: Candidate,
        table: &Table,
        options: Options,
    ) -> Result<Self, Error> {
        let Candidate { graph, data, shape, cost, words: layout, is_plain, .. } = candidate;
        let fault = |why| Error(format!("a fault in gridlut: the layout '{layout}' fails: {why}"));
        let (look_up, results) = LookUp::run(graph, data, shape).map_err(fault)?;
        let accuracy =
            Accuracy::of(&results, look_up.results(), table, options.max_error).map_err(fault)?;
        let (target, index_type) = (options.priced_for()?, options.index_type_for(table));
        Ok(Self {
            look_up,
            cost,
            accuracy,
            range: table.range,
            target,
            layout,
            is_plain,
            index_type,
            options,
        })
    }

    /// The size of the look-up's table.
    #[must_use]
    pub fn data_bytes(&self) -> usize {
        self.look_up.data.len()
    }

    /// An estimate of the size of the look-up's machine code. For an FPGA it is 0.
    #[must_use]
    pub fn code_bytes(&self) -> usize {
        if self.target.is_logic() { 0 } else { self.cost.whole_size() - self.data_bytes() }
    }

    /// For an FPGA, an estimate of its 4-input LUTs, with no block RAM.
    #[must_use]
    pub fn luts(&self) -> Option<usize> {
        self.target.is_logic().then_some(self.cost.whole_size())
    }

    /// An estimate of the mean cycles for one look-up, without the call.
    #[must_use]
    pub fn cycles(&self) -> usize {
        self.cost.cycles()
    }

    /// The reads from the table in one look-up.
    #[must_use]
    pub fn loads(&self) -> usize {
        self.cost.loads
    }

    /// The furthest that any result is from the table's value.
    #[must_use]
    pub fn max_error(&self) -> u64 {
        self.accuracy.worst
    }

    /// The error in words, if one was allowed.
    pub(crate) fn error_report(&self) -> Option<String> {
        (self.options.max_error > 0).then(|| self.accuracy.describe())
    }

    /// A C header.
    ///
    /// # Errors
    ///
    /// Here and in each other language, if `name` cannot name a function.
    pub fn c(&self, name: &str) -> Result<String, Error> {
        self.write("c", name)
    }

    /// A `const fn` and its table, for `include!` or as a module. It needs only `core`.
    pub fn rust(&self, name: &str) -> Result<String, Error> {
        self.write("rust", name)
    }

    /// A module for CPython and MicroPython.
    pub fn python(&self, name: &str) -> Result<String, Error> {
        self.write("python", name)
    }

    /// A Verilog-2005 module whose answer follows its index by one clock.
    pub fn verilog(&self, name: &str) -> Result<String, Error> {
        self.write("verilog", name)
    }

    fn write(&self, format: &str, name: &str) -> Result<String, Error> {
        let language = LANGUAGES.into_iter().find(|language| language.name == format);
        let language: &Language = language.ok_or_else(|| Error(format!("no format {format}")))?;
        match language.objection(name) {
            Some(why) => Err(Error(format!("{name:?} is not a valid name in {format}: {why}"))),
            None => Ok((language.write)(&self.file(format, name, ""))),
        }
    }

    /// `source` is the part of the command that says where the table is, with a space before it.
    pub(crate) fn file<'a>(&'a self, format: &str, name: &'a str, source: &str) -> File<'a> {
        let (parameters, gives): (&[&str], _) = match self.look_up.shape.columns {
            None => (&["index"], "the value at `index`, or 0 past the end"),
            Some(_) => {
                (&["row", "column"], "the value at `row` and `column`, or 0 past either end")
            }
        };
        let signature = Signature {
            parameters,
            index: self.index_type,
            result: self
                .options
                .result_type
                .or((self.max_error() > 0).then(|| Type::narrowest(self.range))),
            c_result: None,
        };
        let command = format!(
            "gridlut pack{source} --format {format} --name {name} {}",
            self.options.flags(),
        );
        File {
            look_up: &self.look_up,
            name,
            signature,
            heading: self.heading(format, &command),
            gives: gives.into(),
            layout: self.explanation(),
            complaint: None,
            too_large: "allow more loads or cycles, or pack it in parts",
            may_be_for_avr: self.options.may_be_for_avr(),
            shuns_16_bits: self.target == Target::X86_64,
        }
    }

    fn heading(&self, format: &str, command: &str) -> String {
        let indices = match self.look_up.shape.ends()[..] {
            [rows, columns] => {
                format!("Row: from 0 to {}. Column: from 0 to {}", rows - 1, columns - 1)
            }
            _ => format!("Index: from 0 to {}", self.look_up.shape.len - 1),
        };
        let narrowing = match format {
            "c" => " C cuts a wider argument down to that type first; --index-type makes it wider.",
            "verilog" => " A wider signal is cut down to the port; --index-type makes that wider.",
            _ => "",
        };
        let range = self.look_up.results();
        let error = self.error_report().map(|words| words + "\n").unwrap_or_default();
        format!(
            "Generated by gridlut {}: {command}\n\n\
             {indices}. Any other value of the parameter's type reads nothing and gives 0.{narrowing}\n\
             Result: from {} to {}.\n\
             {error}Bytes in the table: {}. Loads in a look-up: {}.",
            env!("CARGO_PKG_VERSION"),
            range.min,
            range.max,
            self.data_bytes(),
            self.loads(),
        )
    }

    pub(crate) fn explanation(&self) -> String {
        format!("Layout: {}.", self.layout)
    }

    pub(crate) fn into_look_up(self) -> LookUp {
        self.look_up
    }
}

impl fmt::Debug for Packed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Packed");
        fields.field("data_bytes", &self.data_bytes()).field("loads", &self.loads());
        fields.field("layout", &self.layout).finish_non_exhaustive()
    }
}
