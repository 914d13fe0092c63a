//! The commands, a file each, and the choice among them.

mod check;
mod completions;
mod export;
mod generate;
mod info;
mod look_up;
mod output;
mod pack;
mod sampling;
mod selftest;
mod survey;
mod verify;

use crate::args::{self, Args, Command, HELP, Takes, help};
use crate::puzzle::{self, Puzzle};
use crate::{console, error::Error, text};
use std::ffi::OsString;

const SUCCESS: u8 = 0;
/// The exit code that says that the solver, output or file under test is wrong.
const WRONG: u8 = 1;
/// The exit code for bad usage, bad input or an I/O error.
const TROUBLE: u8 = 2;

const VERSION: &str = concat!("gridlut ", env!("CARGO_PKG_VERSION"));
const PUZZLE: Takes = Takes::OneOf(puzzle::names);

fn all() -> Vec<Command> {
    let others = [
        verify::command,
        check::command,
        generate::command,
        export::command,
        pack::command,
        survey::command,
        info::command,
        selftest::command,
        completions::command,
    ];
    let look_ups = puzzle::ALL.iter().map(|puzzle| look_up::command(puzzle.about()));
    look_ups.chain(others.map(|command| command())).collect()
}

/// Runs a command line, given without the program's name, and returns the exit code.
pub fn run(mut words: impl Iterator<Item = OsString>) -> u8 {
    let commands = all();
    let Some(name) = words.next() else {
        console::note(help::overview(&commands).trim_end());
        return TROUBLE;
    };
    let show = |text: String| console::print(text).map(|()| SUCCESS);
    let name = name.to_string_lossy();
    let result = match &*name {
        "--version" | "-V" => show(format!("{VERSION}\n")),
        "--help" | "-h" | "help" => match words.next() {
            Some(topic) => {
                find(&commands, &topic.to_string_lossy()).and_then(|c| show(help::of(c)))
            }
            None => show(help::overview(&commands)),
        },
        _ => find(&commands, &name).and_then(|command| match Args::parse(command, words)? {
            args if args.has(&HELP) => show(help::of(command)),
            args => (command.run)(&args),
        }),
    };
    result.unwrap_or_else(|error| {
        match error {
            Error::ClosedPipe => return SUCCESS,
            _ if name == check::NAME => return check::fail(&error),
            Error::Input(_) => console::note(error),
            Error::Other(_) => console::note(format_args!("gridlut: {error}")),
            Error::Usage(_) => {
                let topic =
                    find(&commands, &name).map_or(String::new(), |c| format!("{} ", c.name));
                console::note(format_args!("gridlut: {error}\n  help: gridlut {topic}--help"));
            }
        }
        TROUBLE
    })
}

fn find<'a>(commands: &'a [Command], name: &str) -> Result<&'a Command, Error> {
    commands.iter().find(|command| command.name == name).ok_or_else(|| {
        let known = commands.iter().map(|command| command.name).chain(["--help", "--version"]);
        let advice = args::suggestion(name, known).unwrap_or_default();
        Error::Usage(format!("unknown command {}{advice}", text::quote(name)))
    })
}

/// The puzzle that the command, or else its first operand, names.
fn puzzle_of(args: &Args) -> Result<&'static dyn Puzzle, Error> {
    let names = puzzle::names();
    let name =
        if names.contains(&args.command) { args.command } else { args.first_of("puzzle", &names)? };
    puzzle::named(name).ok_or_else(|| Error::Usage(format!("unknown puzzle '{name}'")))
}
