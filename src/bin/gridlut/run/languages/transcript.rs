//! A copy of a source, for a compiler that minds its name, its encoding or its neighbours.

use super::{Neighbours, Source};
use crate::shell;
use std::{path::PathBuf, str};

pub struct Transcript {
    of: PathBuf,
    pub name: String,
    pub bytes: Vec<u8>,
    /// Whether the copy leaves out the first three bytes, which are a byte order mark.
    skips_mark: bool,
    /// Whether each byte that is not ASCII becomes a letter. A solver has such bytes only in its
    /// comments, messages and names, so there is no need to guess what they mean.
    is_lettered: bool,
}

impl Transcript {
    pub fn exact(source: &Source, name: &str) -> Self {
        let (of, bytes) = (source.path.clone(), source.bytes.clone());
        Self { of, name: name.into(), bytes, skips_mark: false, is_lettered: false }
    }

    pub fn in_utf8(source: &Source, name: &str) -> Self {
        let unmarked = source.bytes.strip_prefix("\u{feff}".as_bytes());
        let is_lettered = !source.is_utf8();
        let copy = |&byte: &u8| match byte.checked_sub(128) {
            Some(high) if is_lettered => b'A' + high % 26,
            _ => byte,
        };
        let bytes = unmarked.unwrap_or(&source.bytes).iter().map(copy).collect();
        Self { bytes, skips_mark: unmarked.is_some(), is_lettered, ..Self::exact(source, name) }
    }

    /// A line for a shell that makes the same file.
    pub fn shell_line(&self) -> String {
        const TO_LETTERS: &str = r" | LC_ALL=C tr '\200-\377' A-ZA-ZA-ZA-ZA-X";
        let read = if self.skips_mark { "tail -c +4" } else { "cat" };
        let filter = if self.is_lettered { TO_LETTERS } else { "" };
        let [from, to] = [self.of.as_os_str(), self.name.as_ref()].map(shell::word);
        format!("{read} {from}{filter} >{to}")
    }
}

impl Source {
    pub(super) fn is_utf8(&self) -> bool {
        str::from_utf8(&self.bytes).is_ok()
    }

    pub(super) fn is_in_a_class(&self) -> bool {
        self.neighbours == Neighbours::Classmates
    }

    /// The file name for a copy of the source, so that a compiler's messages name the file as its
    /// author does.
    pub(super) fn file_name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into()
    }

    /// The path that the compiler is given: that of the transcript if there is one, or else that of
    /// the source.
    pub(super) fn path_or(&self, transcript: Option<&Transcript>) -> PathBuf {
        transcript.map_or_else(|| self.path.clone(), |copy| format!("./{}", copy.name).into())
    }
}
