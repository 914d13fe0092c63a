//! The encodings that input may come in.

use std::{borrow::Cow, str};

pub enum Encoding {
    /// Too little has arrived to tell whether it starts with UTF-16's byte order mark.
    Unknown,
    Utf8,
    /// With the way to read a unit, and the bytes that make no whole character yet.
    Utf16(fn([u8; 2]) -> u16, Vec<u8>),
}

impl Encoding {
    pub fn of(start: &[u8]) -> Self {
        match start {
            [0xFF, 0xFE, ..] => Self::Utf16(u16::from_le_bytes, Vec::new()),
            [0xFE, 0xFF, ..] => Self::Utf16(u16::from_be_bytes, Vec::new()),
            [0xFF | 0xFE] => Self::Unknown,
            _ => Self::Utf8,
        }
    }

    /// The next chunk as UTF-8, unless it can stay as it is.
    pub fn transcode(&mut self, chunk: &[u8], is_last: bool) -> Option<String> {
        let Self::Utf16(unit, undecoded) = self else { return None };
        undecoded.extend(chunk);
        let mut units: Vec<u16> = undecoded.chunks_exact(2).map(|b| unit([b[0], b[1]])).collect();
        if !is_last && matches!(units.last(), Some(0xD800..0xDC00)) {
            units.pop(); // the other half of this surrogate pair is still to come
        }
        undecoded.drain(..2 * units.len());
        // Half a unit at the end is damage, unless it is a Ctrl-Z that DOS appended.
        let is_damaged = is_last && undecoded.iter().any(|&byte| byte != 0x1A);
        Some(String::from_utf16_lossy(&units) + if is_damaged { "\u{fffd}" } else { "" })
    }
}

/// A line as text, without a byte order mark.
///
/// Bytes that are not UTF-8 are read as Windows writes Western text. That is enough to skip a
/// title, and the ellipsis and dashes are the same bytes in all of Windows' 125x code pages.
pub fn decode(line: &[u8]) -> Cow<'_, str> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    if let Ok(text) = str::from_utf8(line) {
        return text.into();
    }
    let legacy = |&byte: &u8| match byte {
        0x85 => '…',
        0x96 => '–',
        0x97 => '—',
        _ => char::from(byte),
    };
    line.utf8_chunks()
        .flat_map(|c| c.valid().chars().chain(c.invalid().iter().map(legacy)))
        .collect()
}
