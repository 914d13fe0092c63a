//! The flags of `pack`, by what they decide, and what they mean to the reader and the packer.

use super::super::output::{self, NO_CONST, OUTPUT};
use crate::args::{Args, Flag, Takes};
use crate::pack::{Format, Options, Storage, Target, Type};
use crate::table_file::{DefaultFlag, Request, Scale};
use crate::{error::Error, text};
use std::ffi::OsStr;

const fn text(name: &'static str, value: &'static str, help: &'static str) -> Flag {
    Flag::with(name, value, Takes::Text, help)
}

static ARRAY: Flag =
    text("--array", "NAME", "Take this one of several arrays or symbols").heading("Reading");
static COLUMN: Flag =
    text("--column", "A,B", "The values' columns or fields: names, numbers from 1, 'all' or 'row'");
static KEY: Flag =
    text("--key", "COLUMN", "Take each row's index from this one; 'row' numbers the rows");
static RANGES: Flag =
    Flag::switch("--ranges", "Each row is a first index, a last, and a value or else 1");
static FLATTEN: Flag =
    Flag::switch("--flatten", "Take every number in reading order, whatever the rows");
static NAMES: Flag = Flag::switch("--names", "The values are names, not numbers");
static UCD: Flag = Flag::switch("--ucd", "FILE is of the Unicode Character Database");
static ONLY: Flag =
    text("--only", "A,B", "With --ucd, the rows whose second field is one of these");
static RADIX: Flag = Flag::with(
    "--radix",
    "BASE",
    Takes::OneOf(|| vec!["2", "10", "16"]),
    "The base of plain numbers that have no prefix",
);
static SCALE: Flag = text("--scale", "N", "Multiply each value by N, and round to the nearest");

static NAME: Flag =
    text("--name", "NAME", "Name the look-up NAME, not look_up; for several, also A,B")
        .heading("The function");
static TYPE: Flag = Flag::with(
    "--type",
    "TYPE",
    Takes::OneOf(|| Type::RESULTS.into_iter().chain([Type::Char]).map(Type::name).collect()),
    "A width like i12, or",
);
static INDEX_TYPE: Flag = Flag::with(
    "--index-type",
    "TYPE",
    Takes::OneOf(|| Type::INDICES.map(Type::name).into()),
    "The type of the index",
);
static DEFAULT: Flag = text(
    "--default",
    "N|index|any",
    "What an index with no entry gives, if not 0; or a name, or A,B",
);
static MAX_ERROR: Flag = text("--max-error", "N", "Let each result be off by up to N");

static TARGET: Flag = Flag::with(
    "--target",
    "TARGET",
    Takes::OneOf(|| Target::ALL.iter().map(|it| it.name()).collect()),
    "The chip to estimate for",
)
.heading("The search");
pub static MAX_BYTES: Flag =
    text("--max-bytes", "N", "Take the quickest look-up within N bytes of code and data");
pub static MAX_CYCLES: Flag =
    text("--max-cycles", "N", "Take the smallest look-up within N cycles");
static MAX_LOADS: Flag =
    text("--max-loads", "N", "Read at most N entries in a look-up (default: 8)");
static HOT: Flag = text("--hot", "N", "Most indices are below N, so give those one load");
static QUICK: Flag = Flag::switch("--quick", "Search for a moment, not for some seconds");

static FORMAT: Flag = Flag::with(
    "--format",
    "FORMAT",
    Takes::OneOf(|| Format::ALL.iter().map(|it| it.name()).collect()),
    "Unless -o ends in one, the first of",
)
.heading("The file");
static STORAGE: Flag = Flag::with(
    "--storage",
    "STORAGE",
    Takes::OneOf(|| Storage::ALL.iter().map(|it| it.name()).collect()),
    "How C keeps its arrays",
);
pub static HEADER: Flag = Flag::with(
    "--header",
    "FILE",
    Takes::File,
    "Make C's function external, and declare it in FILE",
);
pub static CHECK: Flag =
    Flag::switch("--check", "Write nothing; exit with 1 unless the files are up to date");
pub static LIST: Flag = Flag::switch("--list", "Chart size against time, and write no code");
pub static JSON: Flag = Flag::switch("--json", "With --list, print a JSON object on each line");

pub static ALL: &[&Flag] = &[
    &ARRAY,
    &COLUMN,
    &KEY,
    &RANGES,
    &FLATTEN,
    &NAMES,
    &UCD,
    &ONLY,
    &RADIX,
    &SCALE,
    &NAME,
    &TYPE,
    &INDEX_TYPE,
    &DEFAULT,
    &MAX_ERROR,
    &TARGET,
    &MAX_BYTES,
    &MAX_CYCLES,
    &MAX_LOADS,
    &HOT,
    &QUICK,
    &FORMAT,
    &OUTPUT,
    &STORAGE,
    &HEADER,
    &NO_CONST,
    &CHECK,
    &LIST,
    &JSON,
];

static CONFLICTS: &[(&Flag, &Flag)] = &[
    (&FLATTEN, &COLUMN),
    (&FLATTEN, &KEY),
    (&FLATTEN, &RANGES),
    (&KEY, &RANGES),
    (&UCD, &KEY),
    (&UCD, &RANGES),
    (&UCD, &FLATTEN),
    (&UCD, &ARRAY),
    (&NAMES, &SCALE),
    (&NAMES, &TYPE),
    (&NAMES, &MAX_ERROR),
    (&HEADER, &LIST),
    (&NO_CONST, &LIST),
];

/// The flags that may be given only once, since a second value would look like a request for both.
static ONCE: [&Flag; 4] = [&ARRAY, &COLUMN, &KEY, &ONLY];

/// What the flags of `pack` ask for.
pub struct Settings<'a> {
    pub request: Request<'a>,
    /// The packer's options, except for the target and the storage, which also depend on the input
    /// file.
    pub options: Options,
    pub target: Target,
    /// The storage, if the user has chosen one.
    pub storage: Option<Storage>,
}

impl<'a> Settings<'a> {
    pub fn of(args: &'a Args) -> Result<Self, Error> {
        if args.has(&JSON) && !args.has(&LIST) {
            return Err(Error::Usage("--json goes with --list".into()));
        } else if let Some((a, b)) = CONFLICTS.iter().find(|(a, b)| args.has(a) && args.has(b)) {
            return Err(Error::Usage(format!("choose {} or {}, not both", a.name, b.name)));
        }
        if args.has(&ONLY) && !args.has(&UCD) {
            return Err(Error::Usage("--only goes with --ucd".into()));
        } else if let Some(flag) = ONCE.iter().find(|flag| args.has_two_values(flag)) {
            return Err(Error::Usage(format!("{} is given twice; give it once", flag.name)));
        }
        let request = request(args)?;
        let for_the_format =
            if request.format == Some(Format::Verilog) { Target::Ice40 } else { Target::X86_64 };
        let target = request.target.unwrap_or(for_the_format);
        let (storage, options) = (args.parsed(&STORAGE)?, options(args, request)?);
        Ok(Self { request, options, target, storage })
    }
}

/// The output's format. The flags decide it, or else the language of the `source` whose names it
/// returns, or else it is C.
pub fn format(args: &Args, request: Request, source: Option<Format>) -> Result<Format, Error> {
    let format = request.format.or(source).unwrap_or(Format::C);
    let of_one_language =
        [(&STORAGE, Format::C, "C"), (&HEADER, Format::C, "C"), (&NO_CONST, Format::Rust, "Rust")];
    match of_one_language.iter().find(|(flag, own, _)| args.has(flag) && format != *own) {
        Some((flag, _, language)) => {
            Err(Error::Usage(format!("{} is for {language}, not {}", flag.name, format.name())))
        }
        None => Ok(format),
    }
}

/// The names that `--name` gives: one, or for records perhaps one for each column.
pub fn names(args: &Args, format: Format) -> Result<Vec<&str>, Error> {
    let list = words(args, &NAME)?.unwrap_or("look_up");
    let names: Vec<&str> =
        if list.contains(',') { list.split(',').map(str::trim).collect() } else { vec![list] };
    names.iter().try_for_each(|name| format.validate_name(name))?;
    Ok(names)
}

/// The flags that a generated file's heading records.
pub fn recorded() -> Vec<&'static Flag> {
    ALL.iter().copied().filter(|flag| flag.name != CHECK.name).collect()
}

fn request(args: &Args) -> Result<Request<'_>, Error> {
    let scale = |text: &str| {
        let refusal = || format!("--scale takes a number above 0, not {}", text::quote(text));
        Scale::parse(text).ok_or_else(|| Error::Usage(refusal()))
    };
    Ok(Request {
        array: words(args, &ARRAY)?,
        column: words(args, &COLUMN)?,
        is_of_records: false,
        key: words(args, &KEY)?,
        is_of_ranges: args.has(&RANGES),
        is_flattened: args.has(&FLATTEN),
        radix: args.parsed(&RADIX)?,
        scale: words(args, &SCALE)?.map(scale).transpose()?,
        chosen: result_type(args)?,
        index_type: args.parsed(&INDEX_TYPE)?,
        target: args.parsed(&TARGET)?,
        format: output::format(args, args.choice(&FORMAT)?),
        has_names: args.has(&NAMES),
        is_ucd: args.has(&UCD),
        only: words(args, &ONLY)?,
        default: words(args, &DEFAULT)?.map(DefaultFlag::parse),
        allows_an_error: args.whole::<u64>(&MAX_ERROR)?.is_some_and(|error| error > 0),
    })
}

fn result_type(args: &Args) -> Result<Option<Type>, Error> {
    match words(args, &TYPE)?.and_then(|word| word.parse().ok()) {
        other @ Some(Type::Other { .. }) => Ok(other),
        _ => args.parsed(&TYPE),
    }
}

fn words<'a>(args: &'a Args, flag: &Flag) -> Result<Option<&'a str>, Error> {
    let refusal = || Error::Usage(format!("the value of {} is not UTF-8", flag.name));
    args.value(flag).map(|value| OsStr::to_str(value).ok_or_else(refusal)).transpose()
}

fn options(args: &Args, request: Request) -> Result<Options, Error> {
    fn set<T>(options: &mut Options, with: fn(Options, T) -> Options, value: Option<T>) {
        if let Some(value) = value {
            *options = with(*options, value);
        }
    }
    let mut options = Options::new();
    set(&mut options, Options::max_loads, args.number(&MAX_LOADS, 0..=64)?);
    set(&mut options, Options::max_bytes, args.whole(&MAX_BYTES)?);
    set(&mut options, Options::max_cycles, args.whole(&MAX_CYCLES)?);
    set(&mut options, Options::max_error, args.whole(&MAX_ERROR)?);
    set(&mut options, Options::hot, args.whole(&HOT)?);
    set(&mut options, Options::result_type, request.chosen);
    set(&mut options, Options::index_type, request.index_type);
    Ok(options.thorough(!args.has(&QUICK)))
}
