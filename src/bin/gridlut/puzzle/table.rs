//! A table as `info` lists it and `export` writes it.

/// What a look-up gives, whatever its layout.
pub struct Content {
    /// The table's name, as `--table` takes it.
    pub name: &'static str,
    /// What the table gives, in a phrase.
    pub gives: &'static str,
    /// The library's answer at an index.
    pub answer: fn(u16) -> u16,
}

/// How answers are stored. `docs/embedding.md` specifies the fixed layouts, which `src/layout.rs`
/// reads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scheme {
    Nibbles(&'static [u8]),
    Words(&'static [u8]),
    Halves(&'static [u8]),
    Rows(&'static [u8]),
    /// The fridge's parity rule, which needs no table.
    Parity,
    /// Whatever layout `pack` finds.
    Searched,
}

pub struct BuiltIn {
    pub content: &'static Content,
    /// The layout's name, as `--layout` takes it.
    pub layout: &'static str,
    pub scheme: Scheme,
}

impl Scheme {
    /// The bytes of a fixed layout, and how many values they hold.
    pub fn stored(self) -> Option<(&'static [u8], usize)> {
        match self {
            Self::Nibbles(bytes) => Some((bytes, bytes.len() * 2)),
            Self::Words(bytes) | Self::Rows(bytes) => Some((bytes, bytes.len() / 2)),
            Self::Halves(bytes) => {
                let classes = usize::from(bytes[..256].iter().max()? >> 2) + 1;
                Some((bytes, 256 + classes * (classes + 1) / 2))
            }
            Self::Parity | Self::Searched => None,
        }
    }
}
