//! Stores each distinct value once. This suits a few wide values.

use super::{Steps, listed};
use crate::pack::layout::{Split, Step, Subject};
use crate::pack::{intern::Interner, ir::index_bits};
use alloc::{vec, vec::Vec};

struct Palette;

pub fn propose(subject: &Subject) -> Steps {
    listed((subject.extent.spread_bits() > 1).then_some(Palette))
}

impl Step for Palette {
    fn split(&self, subject @ &Subject { values, extent, .. }: &Subject) -> Option<Split> {
        let (mut seen, mut palette) = (Interner::new(), Vec::new());
        for &value in values {
            if seen.number(value as u64) as usize == palette.len() {
                palette.push(value);
            }
        }
        subject.spend(2 * values.len() + 40 * palette.len());
        if index_bits(palette.len()) >= extent.spread_bits() || palette.len() == values.len() {
            return None;
        }
        // In order, the palette is smooth, and the choices keep whatever shape the values had.
        palette.sort_unstable();
        let mut places = vec![0; palette.len()];
        for (place, &value) in palette.iter().enumerate() {
            places[seen.number(value as u64) as usize] = place as i64;
        }
        let choices = values.iter().map(|&value| places[seen.number(value as u64) as usize]);
        let parts = vec![("choice", choices.collect()), ("distinct", palette)];
        Some(Split::new("a palette", parts, |index, part| part("distinct", &part("choice", index))))
    }
}
