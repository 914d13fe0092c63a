//! Follows an input from line to line, and tells its boards from all that surrounds them.

use super::boards::Boards;
use super::rows::{is_blank, is_run, is_separator, tokens};
use super::{Event, Sink, diagnosis, epilogue::Epilogue, title};
use crate::diagnostic::{Diagnostic, Place};
use crate::puzzle::{About, Case};
use crate::{error::Error, text};

/// The number of consecutive titles that each get a note.
const NOTED_TITLES: usize = 5;
const UNEVEN: &str =
    "this blank line leaves uneven blocks of rows, so a row may be missing or extra
  help: give each state four rows, with no blank line among them";

/// What the last line that was not blank held.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Last {
    /// Nothing has been read yet, or the line was a horizontal rule or an opening code fence.
    #[default]
    Decoration,
    Title,
    Output,
    Rows,
    /// The line had sixteen cells run together.
    Run,
    /// The line had sixteen plain cells, which may also be a horizontal rule. The fields are its
    /// number and whether a title is above it. The next line decides.
    RunOrRule(u64, bool),
    ClosingFence,
    CtrlZ,
    Zero,
}

pub struct Grammar<'a, 'b> {
    pub about: &'static About,
    pub name: &'a str,
    pub sink: &'a mut Sink<'b>,
    pub boards: Boards,
    seen: Seen,
    epilogue: Epilogue,
}

#[derive(Default)]
struct Seen {
    lines: u64,
    last: Last,
    titles: usize,
    /// The quotation or comment marks that stand before the first board.
    margin: String,
    /// The line and the column just after the last size or row.
    edge: (u64, usize),
    /// Whether the current line is prose in an encoding other than UTF-8.
    is_a_garbled_title: bool,
    /// Whether a board has had rows on adjacent lines.
    is_dense: bool,
    /// The number of the last blank line inside the current board.
    gap: Option<u64>,
}

impl<'a, 'b> Grammar<'a, 'b> {
    pub fn new(about: &'static About, name: &'a str, sink: &'a mut Sink<'b>) -> Self {
        Self {
            about,
            name,
            sink,
            boards: Boards::new(about),
            seen: Seen::default(),
            epilogue: Epilogue::new(about),
        }
    }

    /// Prepares for `text`, which holds only a board.
    pub fn expect_only(&mut self, text: &str) -> Result<(), Error> {
        self.seen.last = Last::Run;
        self.boards.infer_size(text).map_err(|cause| self.fault((1, 1), &cause))
    }

    pub fn is_between_boards(&self) -> bool {
        self.boards.partial.is_none()
            && !matches!(self.seen.last, Last::RunOrRule(..) | Last::ClosingFence | Last::CtrlZ)
    }

    pub fn has_ended(&self) -> bool {
        self.seen.last == Last::Zero
    }

    /// Accepts whole records that a scanner has read, as if their lines had come one by one.
    pub fn records(&mut self, records: Event, lines: usize) -> Result<(), Error> {
        self.seen.margin.truncate(if self.boards.has_one { usize::MAX } else { 0 });
        self.seen.lines += lines as u64;
        self.seen.is_dense |= lines > 1;
        (self.seen.last, self.boards.has_one) = (Last::Rows, true);
        (self.sink)(records)
    }

    pub fn line(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.seen.lines += 1;
        let line =
            String::from_utf8_lossy(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes));
        self.seen.is_a_garbled_title = title::is_a_garbled_title(&self.about.syntax, bytes, &line);
        let place = Place { name: self.name, number: self.seen.lines, line: &line };
        if let Some(fault) = diagnosis::not_text(bytes, &line).filter(|_| !self.has_ended()) {
            return Err(Error::Input(place.error(&fault)));
        }
        for (ctrl_zs, text) in line.split('\x1a').enumerate() {
            if ctrl_zs > 0 && !self.has_ended() {
                self.settle(None)?;
                self.seen.last = Last::CtrlZ;
            }
            self.text(text.trim_matches(is_blank), &place)?;
        }
        Ok(())
    }

    fn text(&mut self, whole: &str, place: &Place) -> Result<(), Error> {
        let (has_one, is_within) = (self.boards.has_one, self.boards.partial.is_some());
        if !has_one && !is_within && !matches!(self.seen.last, Last::Run | Last::Zero) {
            self.seen.margin = title::margin(whole).into();
        }
        let text = title::without_a_closer(whole);
        let text = text.strip_prefix(&self.seen.margin).unwrap_or(text).trim_matches(is_blank);
        if tokens(text).next().is_none() {
            return Ok(());
        }
        if self.has_ended() && (!title::is_fence(text) || self.epilogue.warning.is_some()) {
            return self.epilogue.read(text, place);
        }
        self.settle(Some(text))?;
        let last = self.seen.last;
        if let Some(what) = self.skippable(text).filter(|_| !is_within) {
            return self.skip(whole, what, place);
        } else if let Last::ClosingFence | Last::CtrlZ = last {
            let end = if last == Last::CtrlZ { "Ctrl-Z" } else { "closing code fence" };
            let fault = Diagnostic::new(text, format!("there is more after the {end}"));
            return Err(Error::Input(place.error(&fault.remedy("remove one or the other"))));
        } else if !has_one && matches!(self.boards.partial, Some((_, 0))) && title::is_size(text) {
            return Err(self.fault((self.seen.edge.0, 1), &diagnosis::count(self.about)));
        }

        let read = self.boards.read(text);
        self.seen.last = if is_run(&self.about.syntax, text, 4) { Last::Run } else { Last::Rows };
        self.pass_on(is_within, place.column(&text[text.len()..]))?;
        let is_first = !has_one && (!is_within || last == Last::Run);
        let read = read.map_err(|fault| diagnosis::cause(self.about, text, is_first, fault));
        let Some(rest) = read.map_err(|it| Error::Input(place.error(&it)))? else { return Ok(()) };
        self.seen.last = Last::Zero;
        self.text(rest.trim_start_matches(is_separator), place)
    }

    /// The kind of `text`, which stands between boards, and its name in a note. It is `None` unless
    /// the text is to be skipped.
    fn skippable(&self, text: &str) -> Option<(Last, &'static str)> {
        let (syntax, last, has_a_board) = (&self.about.syntax, self.seen.last, self.boards.has_one);
        let follows_cells = matches!(last, Last::Rows | Last::Run);
        // With no final 0 to end it, an input may be followed by its sample output.
        let may_be_prose = if has_a_board { !syntax.sized } else { !follows_cells };
        let (is_fence, is_titled) = (title::is_fence(text), last == Last::Title);
        let is_prose = self.seen.is_a_garbled_title || title::is_title(syntax, text);
        let is_title = may_be_prose && !is_fence && is_prose;
        let is_doubtful = title::is_rule(text, is_titled) && is_run(syntax, text, 4);
        Some(match last {
            Last::Zero => (last, "a code fence"),
            Last::CtrlZ => return None,
            _ if is_title => (Last::Title, "a title"),
            Last::ClosingFence => return None,
            _ if is_fence && follows_cells => (Last::ClosingFence, "a code fence"),
            _ if is_fence => (Last::Decoration, "a code fence"),
            Last::Run if is_doubtful => return None,
            _ if is_doubtful && !has_a_board => (Last::RunOrRule(self.seen.lines, is_titled), ""),
            _ if title::is_rule(text, is_titled) => (Last::Decoration, "a rule"),
            _ if follows_cells || !has_a_board || !may_be_prose => return None,
            _ if title::is_output(text) => (Last::Output, "the sample output"),
            _ => return None,
        })
    }

    /// Skips `line`, and gives a note on it unless there have been enough notes.
    fn skip(&mut self, line: &str, (kind, name): (Last, &str), place: &Place) -> Result<(), Error> {
        let last = std::mem::replace(&mut self.seen.last, kind);
        self.seen.titles = if kind == last { self.seen.titles.saturating_add(1) } else { 1 };
        let note = format!("note: skipped {name}: {}", text::quote(line));
        let note = match kind {
            Last::RunOrRule(..) => return Ok(()),
            Last::Output if kind == last => return Ok(()),
            Last::Title if self.seen.titles > NOTED_TITLES => return Ok(()),
            Last::Title if self.seen.titles == NOTED_TITLES => &(note + " (more get no note)"),
            _ => &note,
        };
        (self.sink)(Event::Note(place.note(&Diagnostic::new(line, note))))
    }

    /// Decides on a line that may be a grid or a rule, by the `next` one or by the end of the input.
    fn settle(&mut self, next: Option<&str>) -> Result<(), Error> {
        let Last::RunOrRule(line, is_under_a_title) = self.seen.last else { return Ok(()) };
        let goes_on = |next| is_run(&self.about.syntax, next, 4) || title::is_fence(next);
        if next.is_none_or(|next| !is_under_a_title && goes_on(next)) {
            (self.seen.last, self.boards.has_one) = (Last::Run, true);
            return (self.sink)(Event::Case(Case::at(0)));
        }
        self.seen.last = Last::Decoration;
        (self.sink)(Event::Note(format!("{}:{line}:1: note: skipped a rule", self.name)))
    }

    /// Updates the state after a line of sizes or rows, which ends before `column` and may have
    /// continued a board.
    fn pass_on(&mut self, was_within: bool, column: usize) -> Result<(), Error> {
        let seen = &mut self.seen;
        let (last_row, _) = std::mem::replace(&mut seen.edge, (seen.lines, column));
        seen.is_dense |= was_within && last_row + 1 == seen.lines;
        let is_after_a_gap = last_row + 1 < seen.lines && !self.about.syntax.sized;
        seen.gap = is_after_a_gap.then_some(last_row + 1).or(seen.gap).filter(|_| was_within);
        if let Some(line) = seen.gap.filter(|_| seen.is_dense) {
            return Err(self.fault((line, 1), UNEVEN));
        }
        self.boards.completed.drain(..).try_for_each(|case| (self.sink)(Event::Case(case)))
    }

    pub fn finish(mut self) -> Result<(), Error> {
        if self.has_ended() {
            return self.epilogue.warning.map_or(Ok(()), |it| (self.sink)(Event::Note(it)));
        }
        self.settle(None)?;
        let Seen { edge, lines, .. } = self.seen;
        let (place, cause) = match self.boards.partial {
            Some((it, n)) => (edge, format!("ends after {n} of {}", text::count(it.size, "row"))),
            None if self.boards.has_one => return Ok(()),
            None => ((lines.max(1), 1), format!("holds no {}", self.about.noun)),
        };
        Err(self.fault(place, &format!("the input {cause}")))
    }

    fn fault(&self, (line, column): (u64, usize), cause: &str) -> Error {
        Error::Input(format!("{}:{line}:{column}: {cause}", self.name))
    }
}
