//! Files of random inputs.

use crate::{measure::Scratch, random::Random};

#[derive(Clone, Copy)]
pub struct Kind {
    pub title: &'static str,
    pub puzzle: &'static str,
    sizes: &'static [usize],
    cells: [u8; 2],
    line_end: &'static str,
    pub flags: &'static [&'static str],
    /// The distance between indented records, which go to the general reader.
    odd_every: usize,
}

pub const FIRENET: Kind = Kind {
    title: "Fire Net, 4×4",
    puzzle: "firenet",
    sizes: &[4],
    cells: *b".X",
    line_end: "\n",
    flags: &[],
    odd_every: usize::MAX,
};
pub const CRLF: Kind = Kind { title: "Fire Net, 4×4, CRLF", line_end: "\r\n", ..FIRENET };
pub const MIXED: Kind = Kind { title: "Fire Net, sizes 1 to 4", sizes: &[1, 2, 3, 4], ..FIRENET };
pub const FRIDGE: Kind = Kind { title: "Fridge", puzzle: "fridge", cells: *b"-+", ..FIRENET };
pub const FEW_ODD: Kind =
    Kind { title: "Fire Net, 1 in 1,000 indented", odd_every: 1000, ..FIRENET };
pub const ALL_ODD: Kind = Kind { title: "Fire Net, all indented", odd_every: 1, ..FIRENET };
pub const ALL_ODD_FRIDGE: Kind = Kind { title: "Fridge, all indented", odd_every: 1, ..FRIDGE };
pub const TRAILING: Kind = Kind { title: "Fire Net, trailing spaces", line_end: " \n", ..FIRENET };
pub const LOWER_CASE: Kind = Kind { title: "Fire Net, lower case", cells: *b".x", ..FIRENET };
pub const SPACED: Kind = Kind { title: "Fire Net, a board on one line", line_end: " ", ..FIRENET };
pub const JSON: Kind = Kind { title: "Fire Net, `--json`", flags: &["--json"], ..FIRENET };
pub const FRIDGE_JSON: Kind = Kind { title: "Fridge, `--json`", flags: &["--json"], ..FRIDGE };

impl Kind {
    pub fn file(self, count: usize) -> Scratch {
        let (mut random, mut bytes) = (Random(1), Vec::new());
        let is_sized = self.puzzle == "firenet";
        for n in 1..=count {
            let (size, mask) = (self.sizes[random.below(self.sizes.len())], random.below(1 << 16));
            let indent = if n % self.odd_every == 0 { " " } else { "" };
            if is_sized {
                bytes.extend(format!("{indent}{size}{}", self.line_end).bytes());
            }
            for row in 0..size {
                bytes.extend(indent.bytes());
                bytes.extend((0..size).map(|column| self.cells[(mask >> (4 * row + column)) & 1]));
                bytes.extend(self.line_end.bytes());
            }
            bytes.extend((!self.line_end.contains('\n')).then_some(b'\n'));
        }
        if is_sized {
            bytes.extend(format!("0{}", self.line_end).bytes());
        }
        Scratch::holding(&format!("{count}.in"), &bytes)
    }
}
