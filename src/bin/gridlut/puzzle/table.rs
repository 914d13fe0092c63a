//! A table as `info` lists it and `export` writes it.

/// How answers are packed. `docs/embedding.md` specifies each, and `src/layout.rs` reads it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scheme {
    Nibbles,
    Words,
    Halves,
    Rows,
}

pub struct Table {
    /// `flat` and `compact` are the layouts that can be exported.
    pub name: &'static str,
    pub scheme: Scheme,
    pub bytes: Vec<u8>,
    /// The library's look-up in this table.
    pub look_up: fn(u16) -> u16,
}

impl Table {
    /// A flat table, read out through the library's look-up, which keeps its tables private.
    pub fn flat(name: &'static str, scheme: Scheme, look_up: fn(u16) -> u16) -> Self {
        let indices = 0..=u16::MAX;
        let bytes = if scheme == Scheme::Nibbles {
            indices
                .step_by(2)
                .map(|even| (look_up(even) | (look_up(even + 1) << 4)) as u8)
                .collect()
        } else {
            indices.flat_map(|index| look_up(index).to_le_bytes()).collect()
        };
        Self { name, scheme, bytes, look_up }
    }

    /// A compact table, from the same generated file as the library's.
    pub fn compact(scheme: Scheme, bytes: &[u8], look_up: fn(u16) -> u16) -> Self {
        Self { name: "compact", scheme, bytes: bytes.to_vec(), look_up }
    }

    /// How many values are stored.
    pub fn entries(&self) -> usize {
        match self.scheme {
            Scheme::Nibbles => self.bytes.len() * 2,
            Scheme::Words | Scheme::Rows => self.bytes.len() / 2,
            Scheme::Halves => {
                let last_class = self.bytes[..256].iter().map(|half| half >> 2).max();
                256 + (1..=usize::from(last_class.unwrap_or(0)) + 1).sum::<usize>()
            }
        }
    }
}

/// The CRC-32 of zip and PNG, so that common tools can check an exported table.
pub fn crc32(bytes: &[u8]) -> u32 {
    let shift = |crc: u32, _| (crc >> 1) ^ (0xEDB8_8320 * (crc & 1));
    !bytes.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift))
}
