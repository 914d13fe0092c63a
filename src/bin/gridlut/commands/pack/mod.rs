//! `gridlut pack`: a small constant-time look-up for a table of the user's own.
//!
//! It uses only the library's public interface, so a build script can do all that it can.

mod destination;
mod flags;
mod summary;

use super::SUCCESS;
use super::output;
use crate::args::{Args, Command, Takes};
use crate::pack::{self, ErrorKind, Options, Output, Packed, Table};
use crate::table_file::{self, Reading, Request, compiled};
use crate::{console, error::Error, progress::Bar, sys, text};
use destination::Destination;
use flags::{JSON, LIST, NAME, Settings};
use std::io::{IsTerminal, Read};
use std::{fs::File, path::Path};
use summary::Summary;

pub fn command() -> Command {
    Command {
        name: "pack",
        summary: "Shrink a table of your own to a look-up of a few loads",
        usage: &["[FILE] [FLAG...]"],
        details: "FILE, or else standard input, holds the table: a sheet of plain numbers, an array in C, C++, Rust\n\
                  or Python, or a symbol in an ELF file. The output stands alone, and is checked against it.",
        examples: "gridlut pack sine.txt --name sine -o sine.h\n\
                   gridlut pack sketch.ino --array gamma8 --target avr --max-cycles 60 -o gamma8.h\n\
                   gridlut pack firmware.elf --array sine --type i16 --name sine -o sine.h\n\
                   gridlut pack letters.csv --ranges --type bool --index-type char --hot 128 -o letters.rs\n\
                   gridlut pack sine.txt --target cortex-m0 --max-error 1 --list"
            .into(),
        flags: flags::ALL,
        operands: [Takes::File, Takes::Nothing],
        is_complete: |_| false,
        run,
    }
}

fn run(args: &Args) -> Result<u8, Error> {
    let mut settings = Settings::of(args)?;
    let destination = Destination::of(args)?;
    // A bad name is refused before anyone has typed a table. The file may still change the format.
    output::name(args.value(&NAME), flags::format(args, settings.request, None)?)?;
    let reading = read(args, settings.request, &destination)?;
    console::note(&reading.summary);
    settings.target = reading.target.unwrap_or(settings.target);
    let format = flags::format(args, settings.request, reading.format)?;
    let name = output::name(args.value(&NAME), format)?.unwrap_or("look_up".into());

    let mut bar = Bar::new();
    let mut progress =
        |share: f64| bar.show((1000.0 * share) as usize, 1000, || "searching".into());
    let candidates = reading.table.search(options_for(&reading, &settings), &mut progress)?;
    drop(bar);
    let summary = Summary { reading: &reading, settings: &settings, plain: candidates.plain() };
    if args.has(&LIST) {
        let rows = candidates.layouts()?;
        let list = if args.has(&JSON) { summary.json(&rows) } else { summary.chart(&rows) };
        return destination.write(&list, "").map(|()| SUCCESS);
    }
    let packed = candidates.best()?;
    let clash = write(args, &packed, Output::new(format, &name), &destination)?;
    console::note(summary.of_the_result(&packed, format));
    output::warn_of_a_clash(&name, clash);
    Ok(SUCCESS)
}

/// The look-up stands in for the array, so it has the array's type and lies where that did.
fn options_for(reading: &Reading, settings: &Settings) -> Options {
    let options = settings.options.target(settings.target);
    let options = reading.result_type.map_or(options, |it| options.result_type(it));
    let storage = settings.storage.or(reading.storage);
    storage.map_or(options, |storage| options.storage(storage))
}

/// Gives the reason why the name will clash, if there is one.
fn write(
    args: &Args,
    packed: &Packed,
    file: Output,
    destination: &Destination,
) -> Result<Option<&'static str>, Error> {
    // What came down a pipe cannot be read again.
    let path = input_path(args).filter(|&path| output::is_a_stored_file(path));
    let (command, source) =
        (output::command_line(args, flags::ALL, true), path.and_then(Path::file_name));
    let (mut file, mut declaration) = (file, String::new());
    if let Some(source) = source {
        file = file.command(&command).source(source.to_str().unwrap_or("?"));
    }
    if let Some(header) = destination.included_header() {
        file = file.header(header);
        declaration = packed.c_declaration(file)?;
    }
    destination.write(&packed.write(file)?, &declaration)?;
    Ok(packed.clash(file))
}

fn input_path(args: &Args) -> Option<&Path> {
    args.operands().first().copied().filter(|&path| path != "-").map(Path::new)
}

fn read(args: &Args, request: Request, destination: &Destination) -> Result<Reading, Error> {
    let path = input_path(args);
    let name = path.map_or("<stdin>".into(), text::path);
    let cannot_read = Error::cannot("read", &name);
    let file = path.map_or_else(sys::stdin, File::open).map_err(&cannot_read)?;
    destination.spare_the_input(&file)?;
    destination.spare_the_users_files()?;
    if file.is_terminal() {
        console::note(format_args!("Type or paste the table; {} ends.", sys::END_OF_INPUT));
    }
    let mut bytes = Vec::new();
    (&file).take(table_file::LARGEST as u64 + 1).read_to_end(&mut bytes).map_err(&cannot_read)?;
    if compiled::is_compiled(&bytes) {
        // Debugging information can make a program far larger than any table.
        (&file).read_to_end(&mut bytes).map_err(&cannot_read)?;
    } else if bytes.len() > table_file::LARGEST {
        let (size, most) = (table_file::LARGEST >> 20, text::number(Table::MAX_ENTRIES));
        return Err(Error::Other(format!(
            "{name} is over {size} MiB; the limit is {most} entries"
        )));
    }
    table_file::read(&name, &bytes, request, &mut console::note)
}

impl From<pack::Error> for Error {
    fn from(error: pack::Error) -> Self {
        match error.kind() {
            ErrorKind::InvalidOption | ErrorKind::InvalidName => Self::Usage(error.to_string()),
            _ => Self::Other(error.to_string()),
        }
    }
}
