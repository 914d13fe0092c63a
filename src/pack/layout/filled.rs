//! A layout with a table's values in it, and the expression and arrays that it comes to.

use super::leaf::{Leaf, Style};
use super::split::Join;
use super::{Input, Layout, Method, Part, Split, Statistics};
use crate::pack::ir::{Array, Expr, Range, Signedness, Stage};
use alloc::{
    boxed::Box, collections::BTreeSet, format, rc::Rc, string::String, sync::Arc, vec::Vec,
};
use core::cell::{Cell, OnceCell, RefCell};

/// A layout with the values of each of its leaves. Layouts that start alike share those values.
pub enum Filled {
    Leaf { leaf: Leaf, values: Rc<[i64]> },
    Split { step: Rc<Joint>, parts: Vec<FilledPart> },
}

/// A [`Split`] without its parts.
pub struct Joint {
    description: String,
    comment: String,
    join: Box<Join>,
    pub end: Option<usize>,
    is_bitwise: bool,
    main_part: Option<Part>,
    unsigned_part: Option<Part>,
}

pub struct FilledPart {
    /// The name that the step gives the part.
    name: &'static str,
    /// The part's name in the generated code, which it gets when it is first read.
    path: OnceCell<String>,
    range: Range,
    filled: Filled,
}

/// The arrays of one look-up, and the names of its parts. Parts that are alike are stored once.
pub struct Arrays {
    is_of_bytes: bool,
    stored: RefCell<Vec<Stored>>,
    /// The names that parts have been given.
    names: RefCell<BTreeSet<String>>,
}

struct Stored {
    leaf: Leaf,
    values: Rc<[i64]>,
    signedness: Signedness,
    array: Arc<Array>,
}

/// Where a table lies in its layout.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    /// The table's name in the generated code. It is empty at the top.
    pub path: &'a str,
    /// The number of parts with names of their own that lead to the table.
    pub level: usize,
    pub signedness: Signedness,
    pub arrays: &'a Arrays,
}

impl Filled {
    /// The range of `values`, and each of `layouts` filled with them. A step that several of the
    /// layouts start with is taken only once.
    pub fn all(
        layouts: &[&Layout],
        values: Rc<[i64]>,
        past_the_end: Option<i64>,
    ) -> (Range, Vec<Self>) {
        let work = Cell::new(0);
        let input = Input::new(&values, past_the_end, &work);
        let mut filled: Vec<Option<Self>> = layouts.iter().map(|_| None).collect();
        for (n, layout) in layouts.iter().enumerate() {
            let (Method::Step(step), None) = (&layout.top, &filled[n]) else { continue };
            let Some(split) = step.split(&input) else { continue };
            let starts_alike =
                |&n: &usize| matches!(&layouts[n].top, Method::Step(it) if Rc::ptr_eq(it, step));
            let places: Vec<usize> = (n..layouts.len()).filter(starts_alike).collect();
            let alike: Vec<&Layout> = places.iter().map(|&place| layouts[place]).collect();
            for (place, one) in places.into_iter().zip(Self::of_split(split, &alike)) {
                filled[place] = Some(one);
            }
        }
        let or_a_leaf = |(filled, layout): (Option<Self>, &&Layout)| {
            let leaf =
                || Self::Leaf { leaf: leaf_for(layout, input.statistics), values: values.clone() };
            filled.unwrap_or_else(leaf)
        };
        (input.statistics.range(), filled.into_iter().zip(layouts).map(or_a_leaf).collect())
    }

    /// Fills each of `layouts`, all of which start with the step that gave `split`.
    fn of_split(split: Split, layouts: &[&Layout]) -> Vec<Self> {
        let Split {
            description,
            comment,
            parts,
            join,
            end,
            is_bitwise,
            main_part,
            unsigned_part,
            ..
        } = split;
        let mut parts_of_each: Vec<Vec<FilledPart>> = layouts.iter().map(|_| Vec::new()).collect();
        for (n, (name, values)) in parts.0.into_iter().enumerate() {
            let below: Vec<&Layout> = layouts.iter().map(|layout| &*layout.parts[n]).collect();
            let (range, filled) = Self::all(&below, values.into(), None);
            for (parts, filled) in parts_of_each.iter_mut().zip(filled) {
                parts.push(FilledPart { name, path: OnceCell::new(), range, filled });
            }
        }
        let step = Rc::new(Joint {
            description,
            comment,
            join,
            end,
            is_bitwise,
            main_part,
            unsigned_part,
        });
        parts_of_each.into_iter().map(|parts| Self::Split { step: step.clone(), parts }).collect()
    }

    /// The expression for the true value at `index`.
    pub fn look_up(&self, index: &Expr, place: Place) -> Expr {
        let (value, comment, is_decoded) = match self {
            Self::Leaf { leaf, values } => {
                let array = place.arrays.store(*leaf, values, place);
                let is_decoded = array.as_ref().is_some_and(|array| array.bits == 64);
                let index = index.clone().within(Range::below(values.len()));
                (leaf.look_up(values, array.as_ref(), &index), None, is_decoded)
            }
            Self::Split { step, parts } => {
                let read = |part: Part, index: &Expr| {
                    let signedness = match step.is_bitwise {
                        _ if step.unsigned_part == Some(part) => Signedness::Unsigned,
                        true => place.signedness,
                        false => Signedness::Signed,
                    };
                    let whole = Place { signedness, ..place };
                    parts[part.place()].look_up(index, whole, step.main_part == Some(part))
                };
                let comment = (!step.comment.is_empty()).then(|| step.comment.clone());
                ((step.join)(index, &read), comment, step.is_bitwise)
            }
        };
        let value = if is_decoded { value } else { place.signedness.decode(value) };
        value.in_stage(Stage { path: place.path.into(), comment }, index)
    }

    pub fn describe(&self) -> Option<String> {
        let (description, parts) = match self {
            Self::Leaf { leaf, values } => return leaf.describe(values.len()),
            Self::Split { step, parts } => (&step.description, parts),
        };
        let describe =
            |part: &FilledPart| Some(format!("{}: {}", part.name, part.filled.describe()?));
        Some(match &parts.iter().filter_map(describe).collect::<Vec<_>>()[..] {
            [] => description.clone(),
            parts => format!("{description} ({})", parts.join("; ")),
        })
    }
}

impl FilledPart {
    fn look_up(&self, index: &Expr, whole: Place, is_the_main_part: bool) -> Expr {
        let own_path = || self.path.get_or_init(|| whole.arrays.new_name(self.name, whole)).clone();
        let path = if is_the_main_part { whole.path.into() } else { own_path() };
        let level = whole.level + usize::from(!is_the_main_part);
        let signedness = whole.signedness.within(self.range);
        let value = self.filled.look_up(index, Place { path: &path, level, signedness, ..whole });
        let value = if signedness == Signedness::Signed { value.within(self.range) } else { value };
        match is_the_main_part {
            true => value,
            false => value.named("").in_stage(Stage { path, comment: None }, index),
        }
    }
}

impl Arrays {
    /// An empty set of arrays. With `is_of_bytes`, every array will be one of bytes.
    pub fn new(is_of_bytes: bool) -> Self {
        Self { is_of_bytes, stored: RefCell::default(), names: RefCell::default() }
    }

    /// A name for a `part` of the table at `whole`: `block` at the top, `residual_block` just below that,
    /// and otherwise `level3_block`.
    fn new_name(&self, part: &str, whole: Place) -> String {
        let short = match whole.level {
            0 => Some(part.into()),
            1 if whole.path != part && !whole.path.contains('_') => {
                Some(format!("{}_{part}", whole.path))
            }
            _ => None,
        };
        let levels = (2.max(whole.level + 1)..).map(|level| format!("level{level}_{part}"));
        let mut names = self.names.borrow_mut();
        short.into_iter().chain(levels).find(|name| names.insert(name.clone())).unwrap_or_default()
    }

    /// The array that holds a leaf's `values`, unless the leaf needs none.
    fn store(&self, leaf: Leaf, values: &Rc<[i64]>, place: Place) -> Option<Arc<Array>> {
        let (signedness, mut stored) = (place.signedness, self.stored.borrow_mut());
        let is_a_twin =
            |it: &&Stored| (it.leaf, it.signedness) == (leaf, signedness) && it.values == *values;
        if let Some(twin) = stored.iter().find(is_a_twin) {
            return Some(twin.array.clone());
        }
        let mut entries = leaf.entries(values)?;
        if leaf.bits() == 64 {
            entries.iter_mut().for_each(|entry| *entry = signedness.value(*entry as i64));
        }
        let name = if place.path.is_empty() { "values" } else { place.path };
        let array = Array::new(name, leaf.bits(), &entries, self.is_of_bytes);
        stored.push(Stored { leaf, values: values.clone(), signedness, array: array.clone() });
        Some(array)
    }
}

/// The leaf that stores a table with these statistics. A trie's layout is chosen from counts that
/// may be off by one, so its step or its style may turn out not to apply. A plain array then stands
/// in.
fn leaf_for(layout: &Layout, statistics: Statistics) -> Leaf {
    let style = match layout.top {
        _ if statistics.slope == Some(0) => Style::Line,
        Method::Leaf(style) => style,
        Method::Step(_) => Style::Plain,
    };
    Leaf::new(style, statistics).unwrap_or(Leaf::plain(statistics.range().int().bits))
}
