//! The fast path: records in the judge's exact format, each checked whole against a template.
//!
//! A scanner never reports an error. It stops before the first record that does not match, and
//! the general reader takes that one.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
#[allow(unsafe_code)]
mod neon;
mod template;
mod words;

pub use template::Templates;
use template::{BySize, Template, WINDOW, Window};

/// A way to scan that works on this processor.
#[derive(Clone, Copy)]
pub struct Scanner {
    pub name: &'static str,
    /// The scanning function. It writes to its last argument the table indices of the clean records
    /// at the front of its second argument.
    pub scan: fn(&Templates, &[u8], &mut [u16]) -> Scanned,
}

impl Scanner {
    /// Every scanner that this processor can run, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        [
            #[cfg(target_arch = "x86_64")]
            avx2::detect(),
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            ))]
            Some(neon::SCANNER),
            Some(words::SCANNER),
        ]
        .into_iter()
        .flatten()
    }

    pub fn fastest() -> Self {
        Self::available().next().unwrap_or(words::SCANNER)
    }
}

/// How far a scanner got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scanned {
    pub records: usize,
    pub bytes: usize,
    pub lines: usize,
}

/// The number of 4×4 records that are checked with a single branch.
const BLOCK: usize = 16;
/// The number of records that are taken one by one before a block is tried again.
const SINGLES: usize = 256;

/// The part of a scanner that depends on the processor.
trait Matcher: Copy {
    /// The table index of the record at the front of `window`, if it matches.
    fn one(self, template: &Template, window: &Window) -> Option<u16>;

    /// Whether [`BLOCK`] 4×4 records match, and if so their indices. `bytes` holds them and a
    /// window more.
    #[inline(always)]
    fn block(self, template: &Template, bytes: &[u8], indices: &mut [u16; BLOCK]) -> bool {
        for (n, index) in indices.iter_mut().enumerate() {
            let window = bytes[n * template.len..].first_chunk();
            let Some(window) = window else { return false };
            let Some(found) = self.one(template, window) else { return false };
            *index = found;
        }
        true
    }
}

/// The scanning loop. It is inlined into each scanner, so that it is compiled with that scanner's
/// instructions.
#[inline(always)]
fn scan(
    matcher: impl Matcher,
    templates: &Templates,
    input: &[u8],
    indices: &mut [u16],
) -> Scanned {
    let templates = templates.for_line_end_in(input);
    let mut cursor = Cursor { rest: input, indices, records: 0, lines: 0 };
    loop {
        cursor.take_blocks(matcher, templates.starting_with(b'4'));
        if cursor.take_singles(matcher, templates) < SINGLES {
            break;
        }
    }
    let mut bytes = input.len() - cursor.rest.len();
    // The last records get zeros to fill their windows. No template holds a zero, so a record
    // that is cut off cannot match.
    let mut padded = [0; 2 * WINDOW];
    if cursor.rest.len() < WINDOW {
        padded[..cursor.rest.len()].copy_from_slice(cursor.rest);
        cursor.rest = &padded;
        cursor.take_singles(matcher, templates);
        bytes += padded.len() - cursor.rest.len();
    }
    Scanned { records: cursor.records, bytes, lines: cursor.lines }
}

struct Cursor<'a> {
    rest: &'a [u8],
    indices: &'a mut [u16],
    records: usize,
    lines: usize,
}

impl Cursor<'_> {
    #[inline(always)]
    fn take_blocks(&mut self, matcher: impl Matcher, template: &Template) {
        while let (Some(bytes), Some(indices)) = (
            self.rest.get(..BLOCK * template.len + WINDOW),
            self.indices[self.records..].first_chunk_mut(),
        ) {
            if !matcher.block(template, bytes, indices) {
                return;
            }
            self.rest = &self.rest[BLOCK * template.len..];
            self.records += BLOCK;
            self.lines += BLOCK * template.lines;
        }
    }

    /// Takes records of any size one by one, and returns their number. The template is looked up
    /// without a branch, so mixed sizes cause no mispredictions.
    #[inline(always)]
    fn take_singles(&mut self, matcher: impl Matcher, templates: &BySize) -> usize {
        let mut taken = 0;
        for index in self.indices[self.records..].iter_mut().take(SINGLES) {
            let Some(window) = self.rest.first_chunk::<WINDOW>() else { break };
            let (template, len) = templates.with_len(window[0]);
            let Some(found) = matcher.one(template, window) else { break };
            *index = found;
            self.rest = &self.rest[len..];
            self.lines += template.lines;
            taken += 1;
        }
        self.records += taken;
        taken
    }
}
