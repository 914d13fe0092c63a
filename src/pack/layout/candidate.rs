//! A layout that has been filled with a table's values and priced as a whole, and not yet checked.

use super::flat::{Flat, Style};
use super::split::Join;
use super::{Layout, Method, Split, Subject};
use crate::pack::cost::{Cost, Pricer};
use crate::pack::ir::{Array, Expr, Graph, Range, Shape, Type, array::span};
use crate::pack::table::Table;
use alloc::{boxed::Box, format, string::String, vec::Vec};
use core::{cell::Cell, cmp::Reverse};

pub struct Candidate {
    pub graph: Graph,
    pub data: Vec<u8>,
    pub shape: Shape,
    /// Of its code and its data.
    pub cost: Cost,
    /// The layout, in words.
    pub words: String,
    pub is_plain: bool,
    /// Whether it comes from the search that allows an error.
    pub may_be_off: bool,
}

/// A layout with its values.
enum Filled {
    Flat { flat: Flat, values: Vec<i64>, array: Option<Array> },
    Split { words: String, join: Box<Join>, end: Option<usize>, parts: Vec<Part> },
}

struct Part {
    name: &'static str,
    range: Range,
    filled: Filled,
}

impl Candidate {
    pub fn new(layout: &Layout, table: &Table, index: Option<Type>, pricer: &Pricer) -> Self {
        let filled = Filled::new(layout, table.values.clone(), table.shape.columns.is_none());
        Self::of(filled, table, index, pricer)
    }

    /// An array of the narrowest integer type.
    pub fn plain(table: &Table, index: Option<Type>, pricer: &Pricer) -> Self {
        let filled = Filled::Flat {
            flat: Flat::plain(table.range.int().bits),
            values: table.values.clone(),
            array: None,
        };
        let plain = Self::of(filled, table, index, pricer);
        Self { words: format!("a plain array, {}", plain.words), is_plain: true, ..plain }
    }

    fn of(mut filled: Filled, table: &Table, index: Option<Type>, pricer: &Pricer) -> Self {
        let data = filled.store();
        let mut shape = table.shape;
        if let Filled::Split { end: Some(end), .. } = filled {
            shape.live = end;
        }
        let value = filled.look_up(&shape.index().named("index")).named("value");
        let value = if table.is_wrapped() { value & u64::MAX } else { value };
        let graph =
            Graph::new(&value.within(table.range), &shape.limits(), pricer.target.shifter());

        let counts = pricer.count_whole(&graph, &data, shape, index);
        let stored = Cost::of_data(if pricer.target.is_logic() { 0 } else { data.len() });
        let cost = pricer.total(&counts, graph.loads()).rounded_up() + stored;
        let words = filled.describe().unwrap_or("one value".into());
        Self { graph, data, shape, cost, words, is_plain: false, may_be_off: false }
    }
}

impl Filled {
    /// A trie's layout is chosen from counts that may be off by one, so each part has a way out.
    fn new(layout: &Layout, values: Vec<i64>, is_the_list: bool) -> Self {
        let work = Cell::new(0);
        let subject = Subject::new(&values, is_the_list, &work);
        let style = match &layout.top {
            Method::Flat(style) => *style,
            Method::Step(step) => match step.split(&subject) {
                Some(split) => return Self::of_split(split, layout),
                None => Style::Plain,
            },
        };
        let line =
            Flat::new(Style::Line, subject.extent).filter(|_| subject.extent.slope == Some(0));
        let flat = line.or(Flat::new(style, subject.extent));
        Self::Flat {
            flat: flat.unwrap_or(Flat::plain(subject.extent.range().int().bits)),
            values,
            array: None,
        }
    }

    fn of_split(Split { words, parts, join, end }: Split, layout: &Layout) -> Self {
        let fill = |((name, values), layout): ((_, Vec<i64>), _)| Part {
            name,
            range: Range::of(values.iter().copied()),
            filled: Self::new(layout, values, false),
        };
        let parts =
            parts.into_iter().zip(layout.parts.iter().map(|part| &**part)).map(fill).collect();
        Self::Split { words, join, end, parts }
    }

    fn flats(&mut self) -> Vec<(Flat, &[i64], &mut Option<Array>)> {
        match self {
            Self::Flat { flat, values, array } => Vec::from([(*flat, &values[..], array)]),
            Self::Split { parts, .. } => {
                parts.iter_mut().flat_map(|part| part.filled.flats()).collect()
            }
        }
    }

    /// Lays the arrays out. Whole words go first, the widest leading, so that each is aligned with no
    /// padding. Next go those whose last read runs on past their end.
    fn store(&mut self) -> Vec<u8> {
        let mut flats = self.flats();
        flats.retain(|(flat, ..)| flat.entry_bits().is_some());
        flats.sort_by_key(|(flat, ..)| {
            let bits = flat.entry_bits().unwrap_or_default();
            Reverse((bits > 8 && bits == 8 * span(bits), span(bits)))
        });
        let (mut data, mut reach) = (Vec::new(), 0);
        for (number, (flat, values, array)) in (1..).zip(flats) {
            *array = flat.store(values, &format!("table{number}"), &mut data);
            reach = array.iter().map(Array::reach).fold(reach, usize::max);
        }
        data.resize(reach.max(data.len()), 0);
        data
    }

    fn look_up(&self, index: &Expr) -> Expr {
        match self {
            Self::Flat { flat, values, array } => flat.look_up(
                values,
                array.as_ref(),
                &index.clone().within(Range::below(values.len())),
            ),
            Self::Split { join, parts, .. } => join(index, &|name, index| {
                let part = parts.iter().find(|part| part.name == name).unwrap_or(&parts[0]);
                part.filled.look_up(index).within(part.range).named(name)
            }),
        }
    }

    fn describe(&self) -> Option<String> {
        let (words, parts) = match self {
            Self::Flat { flat, values, .. } => return flat.describe(values.len()),
            Self::Split { words, parts, .. } => (words, parts),
        };
        let describe = |part: &Part| Some(format!("{}: {}", part.name, part.filled.describe()?));
        Some(match &parts.iter().filter_map(describe).collect::<Vec<_>>()[..] {
            [] => words.clone(),
            parts => format!("{words} ({})", parts.join("; ")),
        })
    }
}
