//! What stops a command short of its result.

use crate::text;
use std::{fmt, io, path::Path};

#[derive(Debug)]
pub enum Error {
    /// The command line makes no sense.
    Usage(String),
    /// Bad input, in a message that begins with its place.
    Input(String),
    /// The system refused something, or the request cannot be met.
    Other(String),
    /// The program that was reading our standard output has closed it. This is not reported.
    ClosedPipe,
}

impl Error {
    /// A function for `map_err`, whose error says "cannot `verb` `path`" and gives the system's
    /// reason.
    pub fn cannot(verb: &str, path: impl AsRef<Path>) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Other(format!("cannot {verb} {}: {cause}", text::path(path.as_ref())))
    }

    /// The refusal to write to `output`, since the command reads it.
    pub fn overwriting(output: &str) -> Self {
        Self::Other(format!(
            "{output} is a file that this command reads, so nothing was written\n  \
             help: write to another file"
        ))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Usage(message) | Self::Input(message) | Self::Other(message) => message.fmt(f),
            Self::ClosedPipe => "standard output is closed".fmt(f),
        }
    }
}
