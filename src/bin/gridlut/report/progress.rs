//! A progress bar on standard error, if that is a terminal.

use crate::{console, text};
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

const WIDTH: usize = 24;
const REDRAW: Duration = Duration::from_millis(100);
/// A wait in seconds that is long enough to earn a hint.
const LONG: f64 = 30.0;

pub struct Progress {
    total: usize,
    start: Instant,
    /// `None` where there is no terminal.
    next_draw: Option<Duration>,
    /// The length of the line on the screen.
    drawn: usize,
    has_hinted: bool,
}

impl Progress {
    pub fn new(total: usize) -> Self {
        let next_draw = io::stderr().is_terminal().then_some(2 * REDRAW);
        Self { total, start: Instant::now(), next_draw, drawn: 0, has_hinted: false }
    }

    pub fn show(&mut self, done: usize) {
        let elapsed = self.start.elapsed();
        if self.next_draw.is_none_or(|next| elapsed < next) {
            return;
        }
        self.next_draw = Some(elapsed + REDRAW);
        let rate = done as f64 / elapsed.as_secs_f64();
        let left = (self.total - done) as f64 / rate;
        if done > 0 && left > LONG && elapsed.as_secs() >= 2 && !self.has_hinted {
            self.clear();
            console::note(
                "hint: --sample N checks fewer cases, and --batch N starts the solver less often\n      \
                 if it can read many cases in one run",
            );
            self.has_hinted = true;
        }
        let bar = "#".repeat(WIDTH * done / self.total);
        let mut line =
            format!("[{bar:WIDTH$}] {}/{}", text::number(done), text::number(self.total));
        if done > 0 {
            let rate = if rate < 10.0 { format!("{rate:.1}") } else { text::number(rate as usize) };
            let left = left.ceil() as u64;
            line += &format!("  {rate}/s  {}:{:02} left", left / 60, left % 60);
        }
        console::status(format_args!("\r{line:0$}", self.drawn));
        self.drawn = line.len();
    }

    fn clear(&mut self) {
        if self.drawn > 0 {
            // Two more, for the `^C` that a terminal echoes.
            console::status(format_args!("\r{:1$}\r", "", self.drawn + 2));
        }
        self.drawn = 0;
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.clear();
    }
}
