//! `gridlut pack`: a small constant-time look-up for a table of the user's own.
//!
//! It packs through the library's public interface. Only the reading of files is its own.

mod destination;
mod flags;
mod records;
mod summary;

use super::output;
use crate::args::{Args, Command, Takes};
use crate::pack::{self, ErrorKind, Format, Options, Output, Table};
use crate::table_file::{self, Column, Contents, Reading, Request, compiled};
use crate::{console, error::Error, progress::Bar, sys, text};
use destination::Destination;
use flags::{JSON, LIST, Settings};
use std::io::{IsTerminal, Read};
use std::{fs::File, path::Path};
use summary::Summary;

/// The settings of a `pack` run, as they stand once the input file has been read.
struct Job<'a> {
    args: &'a Args,
    settings: Settings<'a>,
    destination: Destination<'a>,
    options: Options,
    format: Format,
    /// The look-up's name, or one for each column.
    names: Vec<&'a str>,
    /// The command line that the generated file's heading records.
    command: String,
}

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
                   gridlut pack props.c --column all --names --name props -o props.h --check\n\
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
    // A bad name is refused before the input is read, which a user may be typing. It is checked
    // again later, since the input may change the format.
    flags::names(args, flags::format(args, settings.request, None)?)?;
    let reading = read(args, settings.request, &destination)?;
    console::note(&reading.summary);
    settings.target = reading.target.unwrap_or(settings.target);
    let format = flags::format(args, settings.request, reading.format)?;
    // The look-up replaces the array, so its data goes into the same kind of memory.
    let (options, storage) =
        (settings.options.target(settings.target), settings.storage.or(reading.storage));
    let job = Job {
        args,
        settings,
        destination,
        options: storage.map_or(options, |storage| options.storage(storage)),
        format,
        names: flags::names(args, format)?,
        command: output::command_line(args, &flags::recorded(), true),
    };
    match reading.contents {
        Contents::One(column) => job.pack(&column),
        Contents::Records(columns, element) => records::pack(&job, &columns, element),
    }
}

impl Job<'_> {
    /// Packs one table, and gives the exit code.
    fn pack(&self, column: &Column) -> Result<u8, Error> {
        if self.names.len() > 1 {
            return Err(Error::Usage("--name has several names, and there is one table".into()));
        }
        let options = column.result_type.map_or(self.options, |it| self.options.result_type(it));
        let mut bar = Bar::new();
        let mut progress =
            |share: f64| bar.show((1000.0 * share) as usize, 1000, || "searching".into());
        let candidates = column.table.search(options, &mut progress)?;
        drop(bar);
        let summary = Summary { column, settings: &self.settings, plain: candidates.plain() };
        if self.args.has(&LIST) {
            let rows = candidates.layouts()?;
            let list =
                if self.args.has(&JSON) { summary.json(&rows) } else { summary.chart(&rows) };
            return self.destination.deliver(&list, "");
        }
        let much_quicker = candidates.much_quicker();
        let (packed, output) = (candidates.best()?, self.output());
        let mut lines = summary.of_the_result(&packed, self.format);
        lines.extend(much_quicker.and_then(|it| summary::of_a_quicker_layout(it, self.args)));
        let report = || {
            console::note(lines.join("\n"));
            output::warn_of_a_clash(self.names[0], packed.clash(output));
        };
        self.deliver(&packed.write(output)?, || packed.c_declaration(output), report)
    }

    /// The description of the output file that the flags ask for.
    fn output(&self) -> Output<'_> {
        let mut file = Output::new(self.format, self.names[0]);
        // The heading can name only a stored file, since input from a pipe cannot be read again.
        let path = input_path(self.args).filter(|&path| output::is_a_stored_file(path));
        if let Some(source) = path.and_then(Path::file_name) {
            file = file.command(&self.command).source(source.to_str().unwrap_or("?"));
        }
        if let Some(header) = self.destination.included_header() {
            file = file.header(header);
        }
        if self.args.has(&output::NO_CONST) { file.without_const() } else { file }
    }

    /// Writes or checks `code` and any header, and returns the exit code. On success it calls
    /// `report`.
    fn deliver(
        &self,
        code: &str,
        declaration: impl FnOnce() -> Result<String, pack::Error>,
        report: impl FnOnce(),
    ) -> Result<u8, Error> {
        let declaration = self.destination.included_header().map(|_| declaration()).transpose()?;
        let exit_code = self.destination.deliver(code, &declaration.unwrap_or_default())?;
        if exit_code == super::SUCCESS {
            report();
        }
        Ok(exit_code)
    }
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
