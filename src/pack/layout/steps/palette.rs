//! Stores each distinct value once. This suits a few wide values.

use super::{Part, Split, Step, Subject, listed};
use crate::pack::intern::Interner;
use crate::pack::ir::{Expr, index_bits};
use alloc::{rc::Rc, string::String, vec, vec::Vec};

struct Palette;

pub fn propose(subject: &Subject, _: &mut u64) -> Vec<Rc<dyn Step>> {
    listed((subject.extent.spread_bits() > 1).then_some(Palette))
}

impl Step for Palette {
    fn split(&self, &Subject { values, extent, .. }: &Subject) -> Split {
        let (mut seen, mut palette) = (Interner::new(), Vec::new());
        for &value in values {
            if seen.number(value as u64) as usize == palette.len() {
                palette.push(value);
            }
        }
        if index_bits(palette.len()) >= extent.spread_bits() || palette.len() == values.len() {
            return Split::default();
        }
        // In order, the palette is smooth, and the choices keep whatever shape the values had.
        palette.sort_unstable();
        let mut places = vec![0; palette.len()];
        for (place, &value) in palette.iter().enumerate() {
            places[seen.number(value as u64) as usize] = place as i64;
        }
        let choices = values.iter().map(|&value| places[seen.number(value as u64) as usize]);
        Split { parts: vec![("choice", choices.collect()), ("distinct", palette)], code: 1 }
    }

    fn join(&self, index: &Expr, part: &mut Part) -> Expr {
        let choice = part(0, index);
        part(1, &choice)
    }

    fn describe(&self) -> String {
        "a palette".into()
    }
}
