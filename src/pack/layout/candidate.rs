//! A layout that has been filled with a table's values and priced as a whole, and not yet checked.

use super::flat::{Flat, Style};
use super::split::Join;
use super::{Extent, Layout, Method, Split, Subject};
use crate::pack::cost::{Cost, Pricer};
use crate::pack::ir::{Array, Expr, Graph, Range, Shape, Type, array::span};
use crate::pack::table::Table;
use alloc::{format, rc::Rc, string::String, vec::Vec};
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

/// A layout with its values. Layouts that start alike share them.
enum Filled {
    Flat { flat: Flat, values: Rc<Vec<i64>>, array: Option<Array> },
    Split { words: String, join: Rc<Join>, end: Option<usize>, parts: Vec<Part> },
}

struct Part {
    name: &'static str,
    range: Range,
    filled: Filled,
}

impl Candidate {
    /// One for each of `layouts`.
    pub fn all(
        layouts: &[&Layout],
        table: &Table,
        index: Option<Type>,
        pricer: &Pricer,
    ) -> Vec<Self> {
        let (_, filled) = Filled::all(layouts, table.values.clone(), table.shape.columns.is_none());
        filled.into_iter().map(|filled| Self::of(filled, table, index, pricer)).collect()
    }

    /// An array of the narrowest integer type.
    pub fn plain(table: &Table, index: Option<Type>, pricer: &Pricer) -> Self {
        let filled = Filled::Flat {
            flat: Flat::plain(table.range.int().bits),
            values: Rc::new(table.values.clone()),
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
    /// The range of `values`, and each of `layouts` filled with them. A step that several of the
    /// layouts start with is taken only once.
    fn all(layouts: &[&Layout], values: Vec<i64>, is_the_list: bool) -> (Range, Vec<Self>) {
        let (values, work) = (Rc::new(values), Cell::new(0));
        let subject = Subject::new(&values, is_the_list, &work);
        let mut filled: Vec<Option<Self>> = layouts.iter().map(|_| None).collect();
        for (n, layout) in layouts.iter().enumerate() {
            let (Method::Step(step), None) = (&layout.top, &filled[n]) else { continue };
            let Some(split) = step.split(&subject) else { continue };
            let starts_alike =
                |&n: &usize| matches!(&layouts[n].top, Method::Step(it) if Rc::ptr_eq(it, step));
            let places: Vec<usize> = (n..layouts.len()).filter(starts_alike).collect();
            let alike: Vec<&Layout> = places.iter().map(|&place| layouts[place]).collect();
            for (place, one) in places.into_iter().zip(Self::of_split(split, &alike)) {
                filled[place] = Some(one);
            }
        }
        let or_flat = |(filled, layout): (Option<Self>, &&Layout)| {
            let flat = || flat_for(layout, subject.extent);
            filled.unwrap_or_else(|| Self::Flat {
                flat: flat(),
                values: values.clone(),
                array: None,
            })
        };
        (subject.extent.range(), filled.into_iter().zip(layouts).map(or_flat).collect())
    }

    /// Each of `layouts` starts with the step that gave `split`.
    fn of_split(Split { words, parts, join, end }: Split, layouts: &[&Layout]) -> Vec<Self> {
        let mut parts_of_each: Vec<Vec<Part>> = layouts.iter().map(|_| Vec::new()).collect();
        for (n, (name, values)) in parts.into_iter().enumerate() {
            let below: Vec<&Layout> = layouts.iter().map(|layout| &*layout.parts[n]).collect();
            let (range, filled) = Self::all(&below, values, false);
            for (parts, filled) in parts_of_each.iter_mut().zip(filled) {
                parts.push(Part { name, range, filled });
            }
        }
        let join: Rc<Join> = join.into();
        let whole = |parts| Self::Split { words: words.clone(), join: join.clone(), end, parts };
        parts_of_each.into_iter().map(whole).collect()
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
    /// padding. Next go those whose last read runs on past their end. Parts that are alike are stored once.
    fn store(&mut self) -> Vec<u8> {
        let mut flats = self.flats();
        flats.retain(|(flat, ..)| flat.entry_bits().is_some());
        flats.sort_by_key(|(flat, ..)| {
            let bits = flat.entry_bits().unwrap_or_default();
            Reverse((bits > 8 && bits == 8 * span(bits), span(bits)))
        });
        let (mut data, mut reach) = (Vec::new(), 0);
        let mut stored: Vec<(_, Option<Array>)> = Vec::new();
        for (flat, values, array) in flats {
            *array = match stored.iter().find(|(twin, _)| *twin == (flat, values)) {
                Some((_, array)) => array.clone(),
                None => {
                    let new = flat.store(values, &format!("table{}", stored.len() + 1), &mut data);
                    stored.push(((flat, values), new.clone()));
                    new
                }
            };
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

/// A trie's layout is chosen from counts that may be off by one. So its step or its style may turn
/// out not to apply, and a plain array then stands in.
fn flat_for(layout: &Layout, extent: Extent) -> Flat {
    let style = match layout.top {
        _ if extent.slope == Some(0) => Style::Line,
        Method::Flat(style) => style,
        Method::Step(_) => Style::Plain,
    };
    Flat::new(style, extent).unwrap_or(Flat::plain(extent.range().int().bits))
}
