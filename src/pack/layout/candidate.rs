//! A layout that has been put together, and not yet checked.

use super::steps::{Split, Step};
use crate::pack::ir::{Array, Expr};
use crate::pack::layout::Flat;
use crate::pack::table::Table;
use alloc::{format, rc::Rc, string::String, vec::Vec};

pub struct Candidate {
    pub expr: Expr,
    pub table: Vec<u8>,
    pub loads: usize,
    /// An estimate.
    pub code_bytes: usize,
    /// In words.
    pub layout: String,
    /// Whether it is an array of the narrowest integer type, and no more.
    pub is_plain: bool,
}

/// How one table is stored, all the way down.
pub enum Tree {
    Flat(Flat, Vec<i64>),
    /// A step with its code bytes, and a name and a tree for each of its parts.
    Split(Rc<dyn Step>, u32, Vec<(&'static str, Tree)>),
}

impl Tree {
    pub fn split(
        step: Rc<dyn Step>,
        Split { parts, code }: Split,
        mut grow: impl FnMut(usize, Vec<i64>) -> Self,
    ) -> Self {
        let parts =
            parts.into_iter().enumerate().map(|(n, (name, values))| (name, grow(n, values)));
        Self::Split(step, code, parts.collect())
    }

    fn code_bytes(&self) -> u32 {
        match self {
            Self::Flat(flat, _) => flat.code_bytes,
            Self::Split(_, code, parts) => {
                code + parts.iter().map(|(_, part)| part.code_bytes()).sum::<u32>()
            }
        }
    }

    fn describe(&self) -> Option<String> {
        let (step, parts) = match self {
            Self::Flat(flat, values) => return flat.describe(values.len()),
            Self::Split(step, _, parts) => (step, parts),
        };
        let describe = |(name, part): &(_, Self)| Some(format!("{name}: {}", part.describe()?));
        Some(match &parts.iter().filter_map(describe).collect::<Vec<_>>()[..] {
            [] => step.describe(),
            parts => format!("{} ({})", step.describe(), parts.join("; ")),
        })
    }

    fn build(&self, name: &str, index: &Expr, built: &mut Built) -> Expr {
        match self {
            Self::Flat(flat, values) => {
                let array_name = format!("table{}", built.arrays.len() + 1);
                let (expr, array) = flat.build(values, index, &array_name, &mut built.table);
                built.arrays.extend(array);
                expr
            }
            Self::Split(step, _, parts) => step.join(index, &mut |n, index| {
                let (name, part) = &parts[n];
                part.build(name, index, built)
            }),
        }
        .named(name)
    }
}

#[derive(Default)]
struct Built {
    table: Vec<u8>,
    arrays: Vec<Array>,
}

impl Candidate {
    /// `frame` is the code that any look-up needs.
    pub fn new(tree: &Tree, whole: &Table, frame: u32, is_plain: bool) -> Self {
        let mut built = Built::default();
        let expr = tree.build("value", &whole.shape.index().named("index"), &mut built);
        let expr = if whole.is_wrapped() { expr & u64::MAX } else { expr };
        let Built { mut table, arrays } = built;
        table.resize(arrays.iter().map(Array::reach).fold(table.len(), usize::max), 0);
        let layout = match tree.describe() {
            None => "one value".into(),
            Some(words) if is_plain => format!("a plain array, {words}"),
            Some(words) => words,
        };
        let code_bytes = (frame + tree.code_bytes()) as usize;
        Self { expr, table, loads: arrays.len(), code_bytes, layout, is_plain }
    }

    pub fn bytes(&self) -> usize {
        self.table.len() + self.code_bytes
    }
}
