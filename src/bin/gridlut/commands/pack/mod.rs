//! `gridlut pack`: the smallest constant-time look-up for a table of the user's own.

mod summary;

use super::SUCCESS;
use super::output::{self, OUTPUT};
use crate::args::{Args, Command, Flag, Takes};
use crate::pack::emit::{LANGUAGES, Language, c::C};
use crate::pack::{self, Options, Packed, Table, Target, Type, menu::Menu};
use crate::table_file::{self, Reading, Request, Scale};
use crate::{console, error::Error, progress::Bar, shell, sys, text};
use std::io::{IsTerminal, Read};
use std::{ffi::OsStr, fs::File, path::Path};

static ARRAY: Flag = Flag::with("--array", "NAME", Takes::Text, "Take this one of several arrays");
static COLUMN: Flag = Flag::with(
    "--column",
    "NAME",
    Takes::Text,
    "Take the values from one column or field, by name or by number from 1",
);
static KEY: Flag = Flag::with(
    "--key",
    "NAME",
    Takes::Text,
    "Take each row's index from this column or field; 'row' numbers the rows",
);
static FLATTEN: Flag =
    Flag::switch("--flatten", "Take every number in reading order, whatever the rows");
static SCALE: Flag =
    Flag::with("--scale", "N", Takes::Text, "Multiply each value by N, and round to the nearest");
static RADIX: Flag = Flag::with(
    "--radix",
    "BASE",
    Takes::OneOf(|| vec!["2", "10", "16"]),
    "The base of plain numbers that have no prefix",
);
static RANGES: Flag =
    Flag::switch("--ranges", "Each row is a first index, a last, and a value or else 1");
static TYPE: Flag = Flag::with(
    "--type",
    "TYPE",
    Takes::OneOf(|| Type::RESULTS.map(Type::name).into()),
    "The type of the values",
);
static INDEX_TYPE: Flag = Flag::with(
    "--index-type",
    "TYPE",
    Takes::OneOf(|| Type::INDICES.map(Type::name).into()),
    "The type of the index",
);
static FORMAT: Flag = Flag::with(
    "--format",
    "FORMAT",
    Takes::OneOf(|| LANGUAGES.map(|language| language.name).into()),
    "What to write, the first by default",
);
static NAME: Flag = Flag::with("--name", "NAME", Takes::Text, "Name the look-up NAME, not look_up");
static MAX_LOADS: Flag =
    Flag::with("--max-loads", "N", Takes::Text, "Read the table at most N times (default: 8)");
static WORD_BITS: Flag = Flag::with(
    "--word-bits",
    "BITS",
    Takes::OneOf(|| vec!["64", "32", "8"]),
    "Price for x86-64, cortex-m0 or avr",
);
static TARGET: Flag = Flag::with(
    "--target",
    "TARGET",
    Takes::OneOf(|| Target::ALL.map(Target::name).into()),
    "The chip to price for (ice40 for Verilog)",
);
static MAX_BYTES: Flag = Flag::with(
    "--max-bytes",
    "N",
    Takes::Text,
    "Take the quickest look-up within N bytes of code and data",
);
static MAX_CYCLES: Flag =
    Flag::with("--max-cycles", "N", Takes::Text, "Take the smallest look-up within N cycles");
static MAX_ERROR: Flag =
    Flag::with("--max-error", "N", Takes::Text, "Let each result be off by up to N");
static QUICK: Flag = Flag::switch("--quick", "Search for a moment, not for some seconds");
static LIST: Flag = Flag::switch("--list", "Chart size against time, and write no code");
static JSON: Flag = Flag::switch("--json", "With --list, print a JSON object on each line");
static FLAGS: [&Flag; 21] = [
    &ARRAY,
    &COLUMN,
    &KEY,
    &FLATTEN,
    &SCALE,
    &RADIX,
    &RANGES,
    &TYPE,
    &INDEX_TYPE,
    &FORMAT,
    &NAME,
    &OUTPUT,
    &TARGET,
    &MAX_BYTES,
    &MAX_CYCLES,
    &MAX_ERROR,
    &MAX_LOADS,
    &WORD_BITS,
    &QUICK,
    &LIST,
    &JSON,
];

pub fn command() -> Command {
    Command {
        name: "pack",
        summary: "Shrink a table of your own to a look-up of a few loads",
        usage: &["[FILE] [FLAG...]"],
        details: "FILE, or else standard input, holds integers: as a sheet of plain numbers, or as an\n\
                  array in C, C++, Rust or Python. The output stands alone, and is checked at every index.",
        examples: "gridlut pack sine.txt --name sine -o sine.h\n\
                   gridlut pack sketch.ino --array gamma8 --target avr --max-cycles 60 -o gamma8.h\n\
                   gridlut pack letters.csv --ranges --type bool --index-type char --format rust\n\
                   gridlut pack sine.txt --target cortex-m0 --max-error 1 --list"
            .into(),
        flags: &FLAGS,
        operands: [Takes::File, Takes::Nothing],
        is_complete: |_| false,
        run,
    }
}

fn run(args: &Args) -> Result<u8, Error> {
    if args.has(&JSON) && !args.has(&LIST) {
        return Err(Error::Usage("--json goes with --list".into()));
    }
    let format = args.choice(&FORMAT)?;
    let language = LANGUAGES.into_iter().find(|it| Some(it.name) == format).unwrap_or(LANGUAGES[0]);
    let name = output::name(args.value(&NAME), language)?.unwrap_or_else(|| "look_up".into());
    let options = options(args, language)?;

    let Reading { table, declared, declared_in_c, summary: taken } = read(args, language)?;
    console::note(taken);
    options.vet_the_error(false, declared).map_err(usage)?;
    let mut bar = Bar::new();
    let menu = Menu::new(&table, options, &mut |done, total| {
        bar.show(done, total, || "searching".into())
    })?;
    drop(bar);
    if args.has(&LIST) {
        // Nothing is said of a layout that would fail.
        let checked =
            menu.list()?.into_iter().map(|candidate| Packed::new(candidate, &table, options));
        let rows = checked.collect::<Result<Vec<_>, _>>()?;
        let list =
            if args.has(&JSON) { summary::json(&table, &rows) } else { summary::chart(&rows) };
        return output::write(args, list.as_bytes(), false).map(|()| SUCCESS);
    }

    let plain = menu.plain;
    let packed = Packed::new(menu.choose()?, &table, options)?;
    let mut file = packed.file(language.name, &name, &source_words(args));
    if language.name == C.name && !args.has(&TYPE) {
        file.signature.result = declared.or(file.signature.result);
        file.signature.c_result = declared_in_c.as_deref();
    }
    output::write(args, (language.write)(&file).as_bytes(), false)?;
    console::note(summary::of_the_result(&table, &packed, plain));
    output::warn_of_a_clash(language, &file);
    Ok(SUCCESS)
}

fn options(args: &Args, language: &Language) -> Result<Options, Error> {
    let mut options = Options::new().thorough(!args.has(&QUICK));
    let named = args.choice(&TARGET)?;
    let named = Target::ALL.into_iter().find(|target| Some(target.name()) == named);
    let word_bits = args.choice(&WORD_BITS)?.and_then(|bits| bits.parse().ok());
    options = match (named, word_bits) {
        (Some(target), Some(bits)) if Target::for_word_bits(bits) != named => {
            return Err(Error::Usage(format!(
                "--word-bits {bits} means another target than {}",
                target.name()
            )));
        }
        (Some(target), _) => options.target(target),
        (None, Some(bits)) => options.word_bits(bits),
        (None, None) if language.name == "verilog" => options.target(Target::Ice40),
        (None, None) => options,
    };
    options = args.number(&MAX_LOADS, 0..=64)?.into_iter().fold(options, Options::max_loads);
    options = args.whole(&MAX_BYTES)?.into_iter().fold(options, Options::max_bytes);
    options = args.whole(&MAX_CYCLES)?.into_iter().fold(options, Options::max_cycles);
    options =
        chosen_type(args, &TYPE, &Type::RESULTS)?.into_iter().fold(options, Options::result_type);
    options = chosen_type(args, &INDEX_TYPE, &Type::INDICES)?
        .into_iter()
        .fold(options, Options::index_type);
    options = args.whole(&MAX_ERROR)?.into_iter().fold(options, Options::max_error);
    options
        .vet_the_error(args.has(&RANGES), chosen_type(args, &TYPE, &Type::RESULTS)?)
        .map_err(usage)?;
    options.priced_for().map_err(usage)?;
    Ok(options)
}

fn usage(error: pack::Error) -> Error {
    Error::Usage(error.to_string())
}

fn chosen_type(args: &Args, flag: &Flag, types: &[Type]) -> Result<Option<Type>, Error> {
    let name = args.choice(flag)?;
    Ok(types.iter().copied().find(|it| Some(it.name()) == name))
}

fn input_path(args: &Args) -> Option<&Path> {
    args.operands().first().copied().filter(|&path| path != "-").map(Path::new)
}

/// The file without its folder, and the flags that say how to read it, as a shell takes them.
fn source_words(args: &Args) -> String {
    let mut words = String::new();
    if let Some(file) = input_path(args).and_then(Path::file_name) {
        let folder = if file.as_encoded_bytes().starts_with(b"-") { "./" } else { "" };
        words += &format!(" {folder}{}", shell::word(file));
    }
    for flag in [&ARRAY, &COLUMN, &KEY, &RADIX, &SCALE] {
        words
            .extend(args.value(flag).map(|value| format!(" {} {}", flag.name, shell::word(value))));
    }
    for flag in [&FLATTEN, &RANGES].into_iter().filter(|flag| args.has(flag)) {
        words += &format!(" {}", flag.name);
    }
    words
}

fn read(args: &Args, language: &Language) -> Result<Reading, Error> {
    for (flag, other) in
        [(&FLATTEN, &COLUMN), (&FLATTEN, &KEY), (&FLATTEN, &RANGES), (&KEY, &RANGES)]
    {
        if args.has(flag) && args.has(other) {
            return Err(Error::Usage(format!("choose {} or {}, not both", flag.name, other.name)));
        }
    }
    let [array, column, key, scale] =
        [&ARRAY, &COLUMN, &KEY, &SCALE].map(|flag| args.value(flag).map(OsStr::to_string_lossy));
    let no_scale = |text: &str| {
        Error::Usage(format!("--scale takes a number above 0, not {}", text::quote(text)))
    };
    let target = args.choice(&TARGET)?;
    let request = Request {
        array: array.as_deref(),
        column: column.as_deref(),
        key: key.as_deref(),
        is_of_ranges: args.has(&RANGES),
        is_flattened: args.has(&FLATTEN),
        radix: args.choice(&RADIX)?.and_then(|radix| radix.parse().ok()),
        scale: scale.map(|it| Scale::parse(&it).ok_or_else(|| no_scale(&it))).transpose()?,
        chosen: chosen_type(args, &TYPE, &Type::RESULTS)?,
        target: Target::ALL.into_iter().find(|it| Some(it.name()) == target),
        is_for_c: language.name == C.name,
        allows_an_error: args.whole::<u64>(&MAX_ERROR)?.is_some_and(|error| error > 0),
    };
    let path = input_path(args);
    let name = path.map_or("<stdin>".into(), text::path);
    let cannot_read = Error::cannot("read", &name);
    let file = path.map_or_else(sys::stdin, File::open).map_err(&cannot_read)?;
    if file.is_terminal() {
        console::note(format_args!("Type or paste the table; {} ends.", sys::END_OF_INPUT));
    }
    let mut bytes = Vec::new();
    (&file).take(table_file::LARGEST as u64 + 1).read_to_end(&mut bytes).map_err(&cannot_read)?;
    output::spare_the_input(args, &file, &bytes)?;
    if bytes.len() > table_file::LARGEST {
        let (size, most) = (table_file::LARGEST >> 20, text::number(Table::MAX_ENTRIES));
        return Err(Error::Other(format!(
            "{name} is over {size} MiB; the limit is {most} entries"
        )));
    }
    table_file::read(&name, &bytes, request, &mut console::note)
}

impl From<pack::Error> for Error {
    fn from(error: pack::Error) -> Self {
        Self::Other(error.to_string())
    }
}
