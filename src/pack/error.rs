//! Why a table cannot be packed or written.

use alloc::{format, string::String};
use core::fmt;

/// Why a table cannot be packed or written. It displays as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The cause of an [`Error`]. A limit that cannot be met carries the nearest that can.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The values, pairs or ranges make no table.
    InvalidTable {
        /// The position of the value, pair or range at which the fault shows, counted from 0.
        position: usize,
        /// The position of an earlier pair or range that gives the same index another value.
        conflict: Option<usize>,
    },
    /// An option does not suit the table, or another option.
    InvalidOption,
    /// A name cannot be used in the output's language.
    InvalidName,
    /// No look-up fits in the bytes that are allowed.
    MaxBytes {
        /// The size of the smallest look-up.
        nearest: usize,
    },
    /// No look-up within the other limits is quick enough.
    MaxCycles {
        /// The cycles of the quickest look-up.
        nearest: usize,
    },
    /// No look-up keeps within the loads that are allowed.
    MaxLoads {
        /// The fewest loads that any look-up needs.
        nearest: usize,
    },
    /// The target cannot hold the data of any look-up.
    TooLarge {
        /// The fewest bytes of data that any look-up needs.
        nearest: usize,
    },
    /// A layout failed its check, which is a fault in gridlut.
    Internal,
}

impl Error {
    pub(super) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    pub(super) fn at(position: usize, message: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidTable { position, conflict: None }, message)
    }

    pub(super) fn of_an_option(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidOption, message)
    }

    pub(super) fn too_many_bytes(target: &str, most: usize, nearest: usize) -> Self {
        let refusal = format!("no look-up fits in {most} bytes on {target}");
        Self::new(
            ErrorKind::MaxBytes { nearest },
            format!("{refusal}; the smallest takes {nearest}"),
        )
    }

    /// This error, with the name of the column in which it arose.
    pub(super) fn in_column(self, name: &str) -> Self {
        Self { message: format!("in the column {name:?}, {}", self.message), ..self }
    }

    /// The cause, for a program to act on.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(f)
    }
}

impl core::error::Error for Error {}
