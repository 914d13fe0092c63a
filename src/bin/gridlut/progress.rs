//! A progress bar on standard error, if that is a terminal.

use crate::console;
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

const WIDTH: usize = 24;
const REDRAW: Duration = Duration::from_millis(100);

/// A progress bar. It is wiped off the screen when it is dropped.
pub struct Bar {
    /// When the bar may be drawn next. It is `None` where there is no terminal.
    next_draw: Option<Instant>,
    /// The length of the line on the screen.
    drawn: usize,
}

impl Bar {
    pub fn new() -> Self {
        let next_draw = io::stderr().is_terminal().then(|| Instant::now() + 2 * REDRAW);
        Self { next_draw, drawn: 0 }
    }

    pub fn show(&mut self, done: usize, total: usize, caption: impl FnOnce() -> String) {
        if self.next_draw.is_some_and(|next| Instant::now() >= next) {
            self.next_draw = Some(Instant::now() + REDRAW);
            let bar = "#".repeat(WIDTH * done.min(total) / total);
            let line = format!("[{bar:WIDTH$}] {}", caption());
            console::status(format_args!("\r{line:0$}", self.drawn));
            self.drawn = line.len();
        }
    }

    /// Wipes the bar off the screen, to make way for other text.
    pub fn clear(&mut self) {
        if self.drawn > 0 {
            // Two more columns are wiped, for the `^C` that a terminal echoes.
            console::status(format_args!("\r{:1$}\r", "", self.drawn + 2));
        }
        self.drawn = 0;
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.clear();
    }
}
