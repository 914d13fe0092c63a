//! A window of constant size onto a stream, as lines of UTF-8.

use crate::remark::Remark;
use crate::sys;
use std::io::{self, Read};
use std::{borrow::Cow, fs::File, str};

/// The longest line, in bytes without its end.
pub const LINE_LIMIT: usize = 64 * 1024;
/// The most bytes asked of the stream at once.
const CHUNK: usize = 256 * 1024;

pub trait Stream: Read {
    /// Whether a read is sure not to wait.
    fn is_ready(&self) -> bool;
}

impl Stream for File {
    fn is_ready(&self) -> bool {
        sys::is_ready(self)
    }
}

impl Stream for &[u8] {
    fn is_ready(&self) -> bool {
        true
    }
}

enum Encoding {
    /// Too little has arrived to tell whether it starts with UTF-16's byte order mark.
    Unknown,
    Utf8,
    Utf16 {
        unit: fn([u8; 2]) -> u16,
        undecoded: Vec<u8>,
    },
}

pub struct Source<'a> {
    stream: &'a mut dyn Stream,
    encoding: Encoding,
    /// Each chunk lands at `landing`, and what was left of the one before is moved up against it.
    buffer: Vec<u8>,
    landing: usize,
    start: usize,
    end: usize,
    /// The last line ended in CR, so an LF that comes next belongs to it.
    after_cr: bool,
    exhausted: bool,
}

impl<'a> Source<'a> {
    pub fn new(stream: &'a mut dyn Stream) -> Self {
        const CACHE_LINE: usize = 64;
        let buffer = vec![0; LINE_LIMIT + CACHE_LINE + CHUNK];
        // The kernel copies faster to an aligned address.
        let landing = LINE_LIMIT + buffer.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        let (encoding, start, end) = (Encoding::Unknown, landing, landing);
        Self { stream, encoding, buffer, landing, start, end, after_cr: false, exhausted: false }
    }

    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    pub fn skip(&mut self, bytes: usize) {
        self.start += bytes;
    }

    pub fn is_exhausted(&self) -> bool {
        self.exhausted
    }

    /// The next line, if all of it has arrived. One that is too long is cut a byte past the limit.
    pub fn line(&mut self) -> Option<&[u8]> {
        let (start, unread) = (self.start, self.unread());
        let allowed = &unread[..unread.len().min(LINE_LIMIT + 1)];
        let len = match allowed.iter().position(|byte| matches!(byte, b'\n' | b'\r')) {
            Some(len) => {
                self.after_cr = allowed[len] == b'\r';
                self.start += 1;
                len
            }
            None if allowed.len() > LINE_LIMIT || (self.exhausted && !allowed.is_empty()) => {
                allowed.len()
            }
            None => return None,
        };
        self.start += len;
        self.finish_crlf();
        Some(&self.buffer[start..start + len])
    }

    /// Reads once more. Call it only when there is no [`Source::line`], so that the rest fits.
    pub fn fill(&mut self) -> io::Result<()> {
        let kept = self.landing - self.unread().len();
        self.buffer.copy_within(self.start..self.end, kept);
        (self.start, self.end) = (kept, self.landing);
        // UTF-16 grows by half at most as it becomes UTF-8.
        let room = if matches!(self.encoding, Encoding::Utf8) { CHUNK } else { CHUNK / 2 };
        let arrived = loop {
            match self.stream.read(&mut self.buffer[self.landing..][..room]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.end += arrived;
        self.exhausted = arrived == 0;
        self.transcode();
        self.finish_crlf();
        Ok(())
    }

    /// Like [`Source::fill`], but takes a stream that would wait, or that fails, to have ended.
    pub fn fill_without_waiting(&mut self) {
        if !self.stream.is_ready() || self.fill().is_err() {
            self.exhausted = true;
        }
    }

    fn finish_crlf(&mut self) {
        if let (true, Some(&next)) = (self.after_cr, self.unread().first()) {
            self.start += usize::from(next == b'\n');
            self.after_cr = false;
        }
    }

    /// Turns the chunk that has just landed into UTF-8, if it is UTF-16.
    fn transcode(&mut self) {
        let mut from = self.landing;
        if let Encoding::Unknown = self.encoding {
            let utf16 = |unit| Encoding::Utf16 { unit, undecoded: Vec::new() };
            self.encoding = match self.unread() {
                [0xFF, 0xFE, ..] => utf16(u16::from_le_bytes),
                [0xFE, 0xFF, ..] => utf16(u16::from_be_bytes),
                [0xFF | 0xFE] => Encoding::Unknown,
                _ => Encoding::Utf8,
            };
            from = self.start;
        }
        let Encoding::Utf16 { unit, undecoded } = &mut self.encoding else { return };
        undecoded.extend(&self.buffer[from..self.end]);
        self.end = from;

        let mut units: Vec<u16> = undecoded.chunks_exact(2).map(|b| unit([b[0], b[1]])).collect();
        if !self.exhausted && matches!(units.last(), Some(0xD800..0xDC00)) {
            units.pop(); // the other half of this surrogate pair is still to come
        }
        undecoded.drain(..2 * units.len());
        let mut text = String::from_utf16_lossy(&units);
        // Half a unit at the end is damage, unless it is a Ctrl-Z that DOS appended.
        if self.exhausted && undecoded.iter().any(|&byte| byte != 0x1A) {
            text.push(char::REPLACEMENT_CHARACTER);
        }
        self.end += text.len();
        self.buffer[from..self.end].copy_from_slice(text.as_bytes());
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

/// Why `bytes`, decoded as `line`, cannot be a line of any input.
pub fn objection<'a>(bytes: &[u8], line: &'a str) -> Option<Remark<'a>> {
    let is_utf8 = bytes.ends_with(line.as_bytes());
    // One stray control in good UTF-8 is better reported as an unknown cell.
    let is_binary = |c: char| c == '\0' || (c < ' ' && !"\t\x1A\x1B".contains(c) && !is_utf8);
    if let Some(at) = line.matches(is_binary).next() {
        let remedy = "if it is text, save it as UTF-8, or as UTF-16 with a byte order mark";
        return Some(Remark::new(at, "this is binary data, not text").remedy(remedy));
    }
    (bytes.len() > LINE_LIMIT).then(|| {
        Remark::new(line, "the line is longer than 64 KiB").remedy("put each row on its own line")
    })
}
