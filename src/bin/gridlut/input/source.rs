//! A window of constant size onto a stream, as lines.

use crate::sys::Stream;
use std::io;

/// The longest line, in bytes without its end.
pub const LINE_LIMIT: usize = 64 * 1024;
/// The most bytes asked of the stream at once.
const CHUNK: usize = 256 * 1024;

pub struct Source<'a> {
    pub stream: &'a mut dyn Stream,
    /// The buffer. Each chunk is read to the offset `landing`, and the rest of the previous chunk
    /// is moved to just before it.
    buffer: Vec<u8>,
    landing: usize,
    start: usize,
    end: usize,
    /// Whether the last line ended in CR, so that an LF which comes next belongs to it.
    after_cr: bool,
    pub exhausted: bool,
}

impl<'a> Source<'a> {
    pub fn new(stream: &'a mut dyn Stream) -> Self {
        // The kernel copies faster to the start of a cache line, which has 64 bytes.
        let buffer = vec![0; LINE_LIMIT + 64 + CHUNK];
        let landing = LINE_LIMIT + buffer.as_ptr().addr().wrapping_neg() % 64;
        let (start, end) = (landing, landing);
        Self { stream, buffer, landing, start, end, after_cr: false, exhausted: false }
    }

    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    pub fn skip(&mut self, bytes: usize) {
        self.start += bytes;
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
            None if allowed.len() > LINE_LIMIT => allowed.len(),
            None if self.exhausted && !allowed.is_empty() => allowed.len(),
            None => return None,
        };
        self.start += len;
        self.finish_crlf();
        Some(&self.buffer[start..start + len])
    }

    /// Reads the next chunk. Call it only when [`Source::line`] has no line, so that the unread
    /// rest fits in the buffer.
    pub fn fill(&mut self) -> io::Result<()> {
        let kept = self.landing - self.unread().len();
        self.buffer.copy_within(self.start..self.end, kept);
        (self.start, self.end) = (kept, self.landing);
        let arrived = loop {
            match self.stream.read(&mut self.buffer[self.landing..][..CHUNK]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.end += arrived;
        self.exhausted = arrived == 0;
        self.finish_crlf();
        Ok(())
    }

    fn finish_crlf(&mut self) {
        if let (true, Some(&next)) = (self.after_cr, self.unread().first()) {
            self.start += usize::from(next == b'\n');
            self.after_cr = false;
        }
    }
}
