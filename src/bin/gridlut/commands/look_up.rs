//! `gridlut firenet`, `gridlut fridge`: answers each input as it arrives.

use super::{SUCCESS, puzzle_of};
use crate::args::{Args, Command, Flag, Takes};
use crate::console::{self, Palette, Stdout};
use crate::input::{self, Event, MOST_CLEAN, Scanner};
use crate::puzzle::{About, Puzzle, ROOM_PER_ANSWER, Syntax};
use crate::{draw, error::Error, files, json_line, sys, text};
use std::fs::{self, File, Metadata};
use std::io::{self, IsTerminal};
use std::{
    ffi::{OsStr, OsString},
    path::Path,
};

static BOARD: Flag = Flag {
    is_a_stray_value: |word| word.len() > 3 && !word.contains(char::is_alphanumeric),
    ..Flag::with(
        "--board",
        "ROWS",
        Takes::Text,
        "Look up these rows, with / between them; repeatable",
    )
};
static EXPLAIN: Flag = Flag::switch("--explain", "Draw each answer and show why it is right");
static JSON: Flag = Flag::switch("--json", "Print each answer as a JSON object on one line");
static FLAGS: [&Flag; 3] = [&BOARD, &EXPLAIN, &JSON];

pub fn command(about: &About) -> Command {
    let About { name, example, .. } = *about;
    Command {
        name,
        summary: about.summary,
        usage: &["[FILE...] [--board ROWS]... [--explain | --json]"],
        details: "Reads the judge's format, or what blogs and editors make of it, and prints what the\n\
                  judge expects. With no FILE and no --board, or where FILE is -, reads standard input.",
        examples: format!(
            "gridlut {name} --board {example}\n\
             gridlut {name} --board {example} --explain\n\
             gridlut {name} input.txt > output.txt"
        ),
        flags: &FLAGS,
        operands: [Takes::File, Takes::File],
        is_complete: |_| false,
        run,
    }
}

fn run(args: &Args) -> Result<u8, Error> {
    let style = match (args.has(&EXPLAIN), args.has(&JSON)) {
        (true, true) => return Err(Error::Usage("choose --explain or --json, not both".into())),
        (true, false) => Style::Explain(Palette::for_stdout()),
        (false, true) => Style::Json,
        (false, false) => Style::Judge,
    };
    let mut printer = Printer::new(puzzle_of(args)?, style)?;
    let mut inputs: Vec<(bool, OsString)> = Vec::new();
    for (flag, word) in &args.items {
        match flag {
            None => inputs.extend(sys::expand(word).into_iter().map(|path| (false, path))),
            Some(flag) if *flag == BOARD.name => inputs.push((true, word.clone())),
            Some(_) => {}
        }
    }
    if inputs.is_empty() {
        inputs.push((false, "-".into()));
    }
    let stdout = sys::stdout_metadata();
    let mut paths = inputs.iter().filter(|(is_board, _)| !is_board).map(|(_, path)| path);
    if paths.any(|path| files::would_overwrite(&stdout, &metadata(path))) {
        return Err(Error::overwriting("standard output"));
    }
    for (is_board, word) in inputs {
        let result = match is_board {
            true => input::read_argument(printer.puzzle, word.as_encoded_bytes(), &mut |event| {
                printer.take(event)
            }),
            false => read_file(word.as_ref(), &mut printer),
        };
        // The answers so far are written before any error is, and before opening the next file,
        // which may block.
        printer.flush()?;
        result?;
    }
    Ok(SUCCESS)
}

fn metadata(path: &OsStr) -> io::Result<Metadata> {
    if path == "-" { sys::stdin()?.metadata() } else { fs::metadata(path) }
}

fn read_file(path: &Path, printer: &mut Printer) -> Result<(), Error> {
    let (puzzle, about) = (printer.puzzle, printer.puzzle.about());
    let is_stdin = path.as_os_str() == "-";
    let name = if is_stdin { "<stdin>".into() } else { text::path(path) };
    let mut file = (if is_stdin { sys::stdin() } else { File::open(path) }).map_err(|cause| {
        let is_of_board =
            |byte: u8| [about.syntax.marked, about.syntax.plain, b'/'].contains(&byte);
        let advice = if name.bytes().all(is_of_board) {
            "\n  help: to look it up, put --board before it"
        } else {
            ""
        };
        Error::Other(format!("{}{advice}", Error::cannot("read", &name)(cause)))
    })?;
    if file.is_terminal() {
        let About { noun, example, .. } = about;
        let (size, end) = if about.syntax.sized { ("4 ", "0") } else { ("", sys::END_OF_INPUT) };
        console::note(format_args!(
            "Type a {noun}, such as {size}{example} or a row a line; {end} ends."
        ));
    }
    // A scanner gives only a table index, which is not enough to draw or name a board.
    let scanner = matches!(printer.style, Style::Judge).then(Scanner::fastest);
    input::read(puzzle, scanner, &name, &mut file, &mut |event| printer.take(event))
}

#[derive(Clone, Copy)]
enum Style {
    Judge,
    Explain(Palette),
    Json,
}

/// Collects answers, and writes them out when there are many or when the input pauses.
struct Printer {
    puzzle: &'static dyn Puzzle,
    syntax: &'static Syntax,
    style: Style,
    stdout: Stdout,
    buffer: Vec<u8>,
    len: usize,
    /// Table indices that arrived one by one. They are collected, since it is far quicker to answer
    /// many at once.
    pending: Vec<u16>,
    is_first: bool,
}

/// The number of bytes of output that are collected before a write, which is the capacity of a
/// pipe. A buffer this large is also mapped by the allocator and need not be cleared, which helps a
/// short run.
const FLUSH_AT: usize = 64 * 1024;

impl Printer {
    fn new(puzzle: &'static dyn Puzzle, style: Style) -> Result<Self, Error> {
        let buffer = vec![0; FLUSH_AT + 2 * MOST_CLEAN * ROOM_PER_ANSWER];
        let syntax = &puzzle.about().syntax;
        Ok(Self {
            puzzle,
            syntax,
            style,
            stdout: Stdout::open()?,
            buffer,
            len: 0,
            pending: Vec::new(),
            is_first: true,
        })
    }

    fn take(&mut self, event: Event) -> Result<(), Error> {
        match (event, self.style) {
            (Event::Clean(indices), _) => self.answer(indices),
            (Event::Case(case), Style::Judge) => self.pending.push(case.index()),
            (Event::Case(case), Style::Json) => {
                let (answer, room) = (self.puzzle.solve(case), &mut self.buffer[self.len..]);
                self.len += json_line::write(self.syntax, case, answer, room);
            }
            (Event::Case(case), Style::Explain(palette)) => {
                self.push(if self.is_first { "" } else { "\n" });
                self.push(&draw::explanation(&self.puzzle.explain(case), palette));
                self.is_first = false;
            }
            (Event::Note(note), _) => {
                self.flush()?;
                console::note(note);
            }
            (Event::Waiting, _) => self.flush()?,
        }
        if self.pending.len() == MOST_CLEAN {
            self.answer(&[]);
        }
        if self.len >= FLUSH_AT { self.flush() } else { Ok(()) }
    }

    /// Answers the pending indices, and then `indices`.
    fn answer(&mut self, indices: &[u16]) {
        for indices in [&self.pending, indices] {
            self.len += self.puzzle.print(indices, &mut self.buffer[self.len..]);
        }
        self.pending.clear();
    }

    fn push(&mut self, text: &str) {
        self.buffer[self.len..][..text.len()].copy_from_slice(text.as_bytes());
        self.len += text.len();
    }

    fn flush(&mut self) -> Result<(), Error> {
        self.answer(&[]);
        let len = std::mem::take(&mut self.len);
        self.stdout.write(&self.buffer[..len])
    }
}
