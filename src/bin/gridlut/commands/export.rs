//! `gridlut export`: a table and its look-up, for another language or device.

use super::output::{self, NO_CONST, OUTPUT};
use super::{PUZZLE, SUCCESS, puzzle_of};
use crate::args::{Args, Command, Flag, Takes};
use crate::pack::Format;
use crate::puzzle::{self, BuiltIn, Puzzle};
use crate::{error::Error, export::Export, text};

static FORMAT: Flag = Flag::with(
    "--format",
    "FORMAT",
    Takes::OneOf(formats),
    "What to write, if not what -o ends in",
);
static LAYOUT: Flag = Flag::with(
    "--layout",
    "LAYOUT",
    Takes::OneOf(|| every(|table| table.layout)),
    "How to store it, the first by default",
);
static TABLE: Flag = Flag::with(
    "--table",
    "TABLE",
    Takes::OneOf(|| every(|table| table.content.name)),
    "What to look up, if not the judge's answer",
);
static NAME: Flag =
    Flag::with("--name", "NAME", Takes::Text, "Name the look-up NAME, not gridlut_PUZZLE");
static MAIN: Flag = Flag::switch("--main", "Write a whole C program in the judge's format");
static FLAGS: [&Flag; 7] = [&FORMAT, &LAYOUT, &TABLE, &NAME, &MAIN, &NO_CONST, &OUTPUT];

/// The name of the format that holds the table's bytes and nothing else.
const BARE: &str = "bin";

pub fn command() -> Command {
    Command {
        name: "export",
        summary: "Write a table as C, Rust, Python, Verilog or bare bytes",
        usage: &["PUZZLE --format FORMAT [FLAG...]"],
        details: "The file stands alone. Its look-up takes a 16-bit mask, in which the cell at row r\n\
                  and column c, both from 0, is bit 4r + c.",
        examples: "gridlut export firenet --format c -o firenet.h\n\
                   gridlut export firenet --format c --table placement -o placement.h\n\
                   gridlut export fridge --format c --layout computed --main -o submit.c\n\
                   gridlut export firenet --format bin --layout flat -o firenet.bin"
            .into(),
        flags: &FLAGS,
        operands: [PUZZLE, Takes::Nothing],
        is_complete: |_| false,
        run,
    }
}

fn formats() -> Vec<&'static str> {
    Format::ALL.iter().map(|format| format.name()).chain([BARE]).collect()
}

/// The distinct names that `name` gives to any puzzle's tables.
fn every(name: fn(&BuiltIn) -> &'static str) -> Vec<&'static str> {
    names(&puzzle::ALL.iter().flat_map(|puzzle| puzzle.tables()).collect::<Vec<_>>(), name)
}

fn names(tables: &[BuiltIn], name: fn(&BuiltIn) -> &'static str) -> Vec<&'static str> {
    let mut names: Vec<&str> = tables.iter().map(name).collect();
    names.sort_unstable();
    names.dedup();
    names
}

fn run(args: &Args) -> Result<u8, Error> {
    let puzzle = puzzle_of(args)?;
    let is_bare = output::extension(args).is_some_and(|it| it.eq_ignore_ascii_case(BARE));
    let named = args.choice(&FORMAT)?.or(is_bare.then_some(BARE));
    let format = output::format(args, named);
    let no_format = || Error::Usage(format!("choose a --format: {}", text::one_of(&formats())));
    let format_name = named.or(format.map(Format::name)).ok_or_else(no_format)?;
    let (table, is_the_judges) = chosen_table(args, puzzle)?;
    let (content, layout, has_main) = (table.content.name, table.layout, args.has(&MAIN));
    if has_main && format != Some(Format::C) {
        return Err(Error::Usage(format!("--main goes with --format c, not {format_name}")));
    } else if has_main && !is_the_judges {
        return Err(Error::Usage(format!("--main prints the judge's answer, not the {content}")));
    } else if args.has(&NO_CONST) && format != Some(Format::Rust) {
        return Err(Error::Usage(format!("--no-const is for Rust, not {format_name}")));
    }

    let Some(format) = format else {
        return match table.scheme.stored().filter(|_| is_the_judges) {
            _ if args.has(&NAME) => Err(Error::Usage("a bare table has no --name".into())),
            Some((bytes, _)) => output::write_binary(args, bytes).map(|()| SUCCESS),
            None => Err(Error::Usage(format!(
                "the {layout} {content} table has no fixed bare layout; choose another --format"
            ))),
        };
    };
    let suffix = if is_the_judges { String::new() } else { format!("_{content}") };
    let name = output::name(args.value(&NAME), format)?;
    let name = name.unwrap_or(format!("gridlut_{}{suffix}", puzzle.about().name));
    let (export, command) =
        (Export::new(puzzle.about(), &table)?, output::command_line(args, &FLAGS, false));
    let mut file = export.file(&name, &command, has_main);
    file.functions[0].is_const = !args.has(&NO_CONST);
    output::warn_of_a_clash(&name, file.clash(format));
    output::write(args, &file.write(format))?;
    Ok(SUCCESS)
}

/// The table that the flags name, and whether it holds the answer that the judge asks for.
fn chosen_table(args: &Args, puzzle: &dyn Puzzle) -> Result<(BuiltIn, bool), Error> {
    let mut tables = puzzle.tables();
    let judges = tables[0].content.name;
    let content = args.choice_among(&TABLE, &names(&tables, |table| table.content.name))?;
    tables.retain(|table| table.content.name == content.unwrap_or(judges));
    let layout = args.choice_among(&LAYOUT, &names(&tables, |table| table.layout))?;
    let table = tables.into_iter().find(|table| table.layout == layout.unwrap_or("compact"));
    let table = table.ok_or_else(|| Error::Usage("choose a --layout".into()))?;
    let is_the_judges = table.content.name == judges;
    Ok((table, is_the_judges))
}
