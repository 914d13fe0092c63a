//! Values that have names, and the choice of the numbers that stand for them.

use super::cost_model::CostModel;
use super::declared::DeclaredType;
use super::intern::{Interner, hash};
use super::ir::Range;
use super::search::{Problem, search};
use super::tuning::{MOST_SAMPLED_FOR_NUMBERING, WORK_FOR_A_NUMBERING};
use super::{Absent, Error, ErrorKind, Format, Table, Target};
use alloc::collections::BTreeSet;
use alloc::{format, string::String, vec, vec::Vec};
use core::cmp::Reverse;

#[derive(Clone)]
pub struct Names {
    /// The names, in the order of the numbers that the table has for them.
    pub texts: Vec<String>,
    /// The number that the user gave each name.
    pub given: Vec<usize>,
    /// The type of the names, if they are source code. Any other names become an enumeration.
    pub code: Option<DeclaredType>,
    /// For source code, how many of `texts` stand in an array. Any text after those is only the
    /// default.
    pub stored: usize,
}

impl Table {
    /// Makes each value, and the default, the number of one of these names, from 0. C and Rust then get
    /// an enumeration, Python strings, and Verilog numbers that its heading lists. Any text will do.
    ///
    /// ```
    /// let table = gridlut::pack::Table::new([1, 0, 1])?.with_names(["red", "dark green"])?;
    /// assert!(table.pack()?.rust("colour")?.contains("pub enum Colour"));
    /// # Ok::<(), gridlut::pack::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a value has no name, or two names are the same.
    pub fn with_names(self, names: impl IntoIterator<Item: Into<String>>) -> Result<Self, Error> {
        let texts: Vec<String> = names.into_iter().map(Into::into).collect();
        let has_no_name = |value: &i64| !(0..texts.len() as i64).contains(value);
        if let Some(position) = self.values.iter().position(has_no_name) {
            return Err(Error::at(
                position,
                format!("the value {} has no name", self.value(position)),
            ));
        } else if texts.iter().collect::<BTreeSet<_>>().len() < texts.len() {
            return Err(Error::new(ErrorKind::InvalidName, "two of the names are the same"));
        }
        let names =
            Names { given: (0..texts.len()).collect(), stored: texts.len(), texts, code: None };
        Ok(Self { names: Some(names), ..self })
    }

    /// Makes each value, and the default, the number of one of these expressions, from 0. Each is
    /// an expression of `element_type` in C or Rust, such as `Script::Latin`. They are given back
    /// as they are, from an array, so the output must be in that language.
    ///
    /// # Errors
    ///
    /// As for [`Table::with_names`], or if the format is neither of those.
    pub fn with_expressions(
        self,
        format: Format,
        element_type: &str,
        expressions: impl IntoIterator<Item: Into<String>>,
    ) -> Result<Self, Error> {
        if !matches!(format, Format::C | Format::Rust) {
            return Err(Error::of_an_option("only C and Rust take expressions as values"));
        }
        let table = self.with_names(expressions)?;
        let code = Some(DeclaredType { format, name: element_type.into() });
        let names = table.names.map(|names| Names { code, ..names });
        Ok(Self { names, ..table })
    }

    /// The same table, with whichever of a few numberings of its names packs a sample best.
    pub(super) fn renumbered(&self, names: &Names, target: Target) -> Self {
        let (sample, model) = (distinct_blocks(&self.values), CostModel::new(target));
        let size = |order: &Vec<usize>| {
            let numbers = positions_in(order);
            let values: Vec<i64> = sample.iter().map(|&value| numbers[value as usize]).collect();
            let budget = WORK_FOR_A_NUMBERING.min(20_000 * values.len() as u64);
            let problem = Problem {
                values: &values,
                past_the_end: None,
                first_steps: None,
                end_of_keys: None,
                budget,
            };
            search(problem, &model, &mut |_| {}).first().map(|(cost, _)| cost.size)
        };
        let order = orders(names, &sample).into_iter().min_by_key(size).unwrap_or_default();
        let numbers = positions_in(&order);
        let values: Vec<i64> = self.values.iter().map(|&value| numbers[value as usize]).collect();
        Self {
            range: Range::of(values.iter().copied()),
            values,
            absent: match self.absent {
                Absent::Value(value) => Absent::Value(numbers[value as usize].into()),
                other => other,
            },
            names: Some(names.at(&order)),
            ..self.clone()
        }
    }
}

impl Names {
    /// The names that have these `numbers`, in that order. A number may come several times.
    pub fn at(&self, numbers: &[usize]) -> Self {
        Self {
            texts: numbers.iter().map(|&number| self.texts[number].clone()).collect(),
            given: numbers.iter().map(|&number| self.given[number]).collect(),
            code: self.code.clone(),
            stored: numbers.len(),
        }
    }

    /// The stored expressions as the elements of an array, a line each.
    pub fn lines(&self) -> String {
        self.texts[..self.stored].iter().flat_map(|text| ["    ", text, ",\n"]).collect()
    }
}

/// What a trie would keep of `values`: each distinct block once. The numbering matters only there.
fn distinct_blocks(values: &[i64]) -> Vec<i64> {
    let (mut seen, mut kept) = (Interner::new(), Vec::new());
    for block in values.chunks(16) {
        let known = seen.len();
        if seen.number(hash(block)) as usize == known && kept.len() < MOST_SAMPLED_FOR_NUMBERING {
            kept.extend_from_slice(block);
        }
    }
    kept
}

/// The old numbers in each order that is tried: by the text, with the commonest first, and as they
/// first appear.
fn orders(names: &Names, sample: &[i64]) -> Vec<Vec<usize>> {
    let count = names.texts.len();
    let (mut uses, mut first_use) = (vec![0; count], vec![usize::MAX; count]);
    for (at, &value) in sample.iter().enumerate().rev() {
        uses[value as usize] += 1;
        first_use[value as usize] = at;
    }
    let mut orders = vec![(0..count).collect::<Vec<_>>(); 3];
    orders[0].sort_by_key(|&old| &names.texts[old]);
    orders[1].sort_by_key(|&old| Reverse(uses[old]));
    orders[2].sort_by_key(|&old| first_use[old]);
    orders.dedup();
    orders
}

/// For each old number, its position in `order`.
pub fn positions_in(order: &[usize]) -> Vec<i64> {
    let mut places = vec![0; order.len()];
    for (place, &old) in (0..).zip(order) {
        places[old] = place;
    }
    places
}
