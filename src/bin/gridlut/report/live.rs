//! What standard error says while a verification goes on.

use super::advice;
use crate::judge::{Failure, Notice, Observer};
use crate::{console, progress::Bar, puzzle::About, text};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// The forecast time from which the user is told how long the run will take.
const LONG: Duration = Duration::from_secs(30);
/// How long it takes to know the speed.
const SETTLING: Duration = Duration::from_secs(3);

pub struct Live<'a> {
    about: &'a About,
    total: usize,
    /// The text that goes before each note, to say which of several sources it is about.
    label: &'a str,
    /// The flags that would shorten a long run.
    shortcuts: String,
    start: Instant,
    screen: Mutex<Screen>,
}

struct Screen {
    bar: Bar,
    has_warned: bool,
}

impl<'a> Live<'a> {
    pub fn new(about: &'a About, total: usize, label: &'a str, shortcuts: String) -> Self {
        let screen = Mutex::new(Screen { bar: Bar::new(), has_warned: false });
        Self { about, total, label, shortcuts, start: Instant::now(), screen }
    }

    fn screen(&self) -> MutexGuard<'_, Screen> {
        self.screen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn note(&self, screen: &mut Screen, note: &str) {
        screen.bar.clear();
        console::note(format_args!("{}{note}", self.label));
    }

    fn describe(&self, failure: &Failure) -> String {
        let (mistake, input) = (failure.fault.first(), advice::input(self.about, failure));
        let next = if failure.is_single() { "a smaller" } else { "a shorter" };
        let verdict = mistake.verdict.name();
        format!("found {verdict} on {input}: {}; looking for {next} one", mistake.message)
    }
}

impl Observer for Live<'_> {
    fn progress(&self, known: usize) {
        let elapsed = self.start.elapsed();
        let left = elapsed.mul_f64((self.total - known) as f64 / known.max(1) as f64);
        let mut screen = self.screen();
        if elapsed >= SETTLING && left > LONG && !screen.has_warned {
            screen.has_warned = true;
            let warning = format!(
                "this is a long run: about {} left\n  hint: {}",
                span(left),
                self.shortcuts
            );
            self.note(&mut screen, &warning);
        }
        screen.bar.show(known, self.total, || {
            let rate = known as f64 / elapsed.as_secs_f64();
            let rate = if rate < 10.0 { format!("{rate:.1}") } else { text::number(rate as usize) };
            let [known, total] = [known, self.total].map(text::number);
            format!("{known}/{total}  {rate}/s  {} left", span(left))
        });
    }

    fn notice(&self, notice: Notice) {
        let note = match notice {
            Notice::Failed(failure) => &self.describe(failure),
            Notice::FailsInCompany => {
                "note: it failed beside its own copies and passes alone, so one job goes on; \
                 does it use a file of a fixed name?"
            }
            Notice::WarmDiffers => "note: a warm start and a cold one differ, so the rest is cold",
            Notice::WarmIsNoUse => "note: warm starts come too near a limit, so the rest is cold",
        };
        self.note(&mut self.screen(), note);
    }
}

/// A time in words, such as `2 h 5 min`, `7 min` or `40 s`.
fn span(time: Duration) -> String {
    let seconds = time.as_secs_f64().ceil() as u64;
    match (seconds, (seconds + 30) / 60) {
        (..60, _) => format!("{seconds} s"),
        (_, minutes @ ..60) => format!("{minutes} min"),
        (_, minutes) => format!("{} h {} min", minutes / 60, minutes % 60),
    }
}

#[test]
fn time_left_is_in_hours_and_minutes() {
    let spans = [59, 60, 449, 3_590, 11_100].map(|seconds| span(Duration::from_secs(seconds)));
    assert_eq!(spans, ["59 s", "1 min", "7 min", "1 h 0 min", "3 h 5 min"]);
}
