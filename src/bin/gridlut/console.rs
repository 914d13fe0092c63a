//! Standard output and standard error, without the panics of `println!`.

use crate::{error::Error, sys};
use std::io::{self, Write};
use std::{env, fmt};

/// Standard output, unbuffered.
pub struct Stdout(Box<dyn Write>);

impl Stdout {
    pub fn open() -> Result<Self, Error> {
        sys::stdout().map(Self).map_err(write_error)
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.0.write_all(bytes).and_then(|()| self.0.flush()).map_err(write_error)
    }
}

fn write_error(cause: io::Error) -> Error {
    match cause.kind() {
        io::ErrorKind::BrokenPipe => Error::ClosedPipe,
        _ => Error::cannot("write to", "standard output")(cause),
    }
}

/// Prints a command's whole result. A closed pipe is no error, so it cannot change a verdict.
pub fn print(result: impl AsRef<[u8]>) -> Result<(), Error> {
    match Stdout::open()?.write(result.as_ref()) {
        Err(Error::ClosedPipe) => Ok(()),
        other => other,
    }
}

/// Prints a line on standard error.
pub fn note(line: impl fmt::Display) {
    status(format_args!("{line}\n"));
}

/// Prints on standard error, in one write. If that fails, there is nowhere left to say so.
pub fn status(text: impl fmt::Display) {
    let _ = io::stderr().write_all(text.to_string().as_bytes());
}

/// Whether text for standard output may be coloured.
#[derive(Clone, Copy)]
pub struct Palette {
    coloured: bool,
}

impl Palette {
    pub const PLAIN: Self = Self { coloured: false };

    pub fn for_stdout() -> Self {
        let declined = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
            || env::var_os("TERM").is_some_and(|term| term == "dumb");
        if declined { Self::PLAIN } else { Self { coloured: sys::stdout_takes_escapes() } }
    }

    pub fn good(self, text: impl fmt::Display) -> String {
        self.paint("1;32", text)
    }

    pub fn bad(self, text: impl fmt::Display) -> String {
        self.paint("1;31", text)
    }

    pub fn accent(self, text: impl fmt::Display) -> String {
        self.paint("36", text)
    }

    fn paint(self, code: &str, text: impl fmt::Display) -> String {
        if self.coloured { format!("\x1b[{code}m{text}\x1b[0m") } else { text.to_string() }
    }
}
