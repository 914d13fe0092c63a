//! Stores each distinct value once. This suits a few wide values.

use super::{Steps, listed};
use crate::pack::layout::{Input, Parts, Read, Split, Step};
use crate::pack::{intern::Interner, ir::Expr, ir::index_bits};
use alloc::{vec, vec::Vec};

struct Palette;

pub fn propose(input: &Input) -> Steps {
    listed((input.statistics.spread_bits() > 1).then_some(Palette))
}

impl Step for Palette {
    fn split(&self, input @ &Input { values, statistics, .. }: &Input) -> Option<Split> {
        let (mut seen, mut palette) = (Interner::new(), Vec::new());
        for &value in values {
            if seen.number(value as u64) as usize == palette.len() {
                palette.push(value);
            }
        }
        input.spend(2 * values.len() + 40 * palette.len());
        if index_bits(palette.len()) >= statistics.spread_bits() || palette.len() == values.len() {
            return None;
        }
        // A sorted palette is smooth, and its indices keep whatever shape the values had.
        palette.sort_unstable();
        let mut places = vec![0; palette.len()];
        for (place, &value) in palette.iter().enumerate() {
            places[seen.number(value as u64) as usize] = place as i64;
        }
        let choices = values.iter().map(|&value| places[seen.number(value as u64) as usize]);
        let mut parts = Parts::default();
        let (choice, palette) =
            (parts.add("choice", choices.collect()), parts.add("palette", palette));
        let join = move |index: &Expr, read: &Read| read(palette, &read(choice, index));
        let comment = "Each distinct value is stored once, in a palette.";
        Some(Split::new("a palette", comment, parts, join).bitwise())
    }
}
