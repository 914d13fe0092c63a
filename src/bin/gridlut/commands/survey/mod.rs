//! `gridlut survey`: the tables in a compiled program that would shrink, and by how much.

mod report;
mod trial;

use super::SUCCESS;
use crate::args::{Args, Command, Flag, Takes};
use crate::pack::Target;
use crate::table_file::compiled::{self, Catalogue, Symbol};
use crate::{console, error::Error, files, sys, text};
use report::Row;
use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::{fs::File, io::Read, path::Path};
use trial::Subject;

/// The size of the smallest table that is tried. A smaller table cannot pay for the code that
/// unpacks it.
const LEAST_BYTES: usize = 128;

static TARGET: Flag = Flag::with(
    "--target",
    "TARGET",
    Takes::OneOf(|| {
        Target::ALL.iter().filter(|&&it| it != Target::Ice40).map(|it| it.name()).collect()
    }),
    "The chip to estimate for, if not the file's",
);
static JSON: Flag = Flag::switch("--json", "Print a JSON object for each table");
static FLAGS: [&Flag; 2] = [&TARGET, &JSON];

pub fn command() -> Command {
    Command {
        name: "survey",
        summary: "List the tables in a compiled program that would shrink",
        usage: &["FILE... [FLAG...]"],
        details: "Each FILE is an ELF program, an object file or an archive of those. Every constant of 128\n\
                  bytes or more is packed on trial, as each type of integer. No file is written.",
        examples: "gridlut survey firmware.elf\n\
                   gridlut survey build/*.o --target cortex-m0 --json"
            .into(),
        flags: &FLAGS,
        operands: [Takes::File, Takes::File],
        is_complete: |_| false,
        run,
    }
}

/// A constant symbol that is large enough to try.
struct Found<'a> {
    file: &'a OsStr,
    /// The name by which `pack --array` chooses the symbol in its file.
    name: String,
    subject: Subject<'a>,
}

fn run(args: &Args) -> Result<u8, Error> {
    let (target, paths) = (args.parsed(&TARGET)?, paths(args)?);
    let contents: Vec<Vec<u8>> =
        paths.iter().map(|path| read(path.as_ref())).collect::<Result<_, _>>()?;
    let catalogue =
        |(path, bytes): (&OsString, _)| compiled::catalogue(&text::path(path.as_ref()), bytes);
    let catalogues: Vec<Catalogue> = paths
        .iter()
        .zip(contents.iter().map(Vec::as_slice))
        .map(catalogue)
        .collect::<Result<_, _>>()?;

    let mut found: Vec<Found> =
        paths.iter().zip(&catalogues).flat_map(|(path, it)| tables(path, it, target)).collect();
    // Duplicates are dropped, since a table stands both in its object and in the program, and a
    // header's static stands in many objects.
    let mut seen = HashSet::new();
    found.retain(|it| seen.insert((it.name.clone(), it.subject)));

    let outcomes = trial::best_of_each(&found.iter().map(|it| it.subject).collect::<Vec<_>>())?;
    let row = |(it, outcome): (&Found, Option<_>)| {
        Some(Row::new(it.file, &it.name, it.subject, outcome?))
    };
    let mut rows: Vec<Row> = found.iter().zip(outcomes).filter_map(row).collect();
    rows.sort_by_key(|row| std::cmp::Reverse(row.saving()));
    let report =
        if args.has(&JSON) { report::json(&rows) } else { report::text(&rows, found.len()) };
    console::print(report).map(|()| SUCCESS)
}

fn paths(args: &Args) -> Result<Vec<OsString>, Error> {
    let paths: Vec<OsString> = args.operands().into_iter().flat_map(sys::expand).collect();
    match paths.is_empty() {
        true => Err(Error::Usage("name a compiled file, such as firmware.elf".into())),
        false => Ok(paths),
    }
}

fn read(path: &Path) -> Result<Vec<u8>, Error> {
    if files::would_overwrite(&sys::stdout_metadata(), &path.metadata()) {
        return Err(Error::overwriting("standard output"));
    }
    let (cannot_read, mut bytes) = (Error::cannot("read", path), Vec::new());
    let mut file = File::open(path).map_err(&cannot_read)?;
    // A file that is not compiled is refused by its first bytes, since it may be an endless stream.
    (&mut file).take(64).read_to_end(&mut bytes).map_err(&cannot_read)?;
    if compiled::is_compiled(&bytes) {
        file.read_to_end(&mut bytes).map_err(&cannot_read)?;
    }
    Ok(bytes)
}

fn tables<'a>(
    file: &'a OsStr,
    catalogue: &Catalogue<'a>,
    target: Option<Target>,
) -> Vec<Found<'a>> {
    let subject = |(place, symbol): (usize, &Symbol<'a>)| {
        let data = symbol.contents.ok().filter(|data| data.bytes.len() >= LEAST_BYTES)?;
        Some((place, Subject { data, target: target.unwrap_or(symbol.machine.target()) }))
    };
    let (places, subjects): (Vec<usize>, Vec<Subject>) =
        catalogue.symbols.iter().enumerate().filter_map(subject).unzip();
    let named = catalogue.names(&places).into_iter().zip(subjects);
    named.map(|(name, subject)| Found { file, name, subject }).collect()
}
