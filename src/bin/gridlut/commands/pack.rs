//! `gridlut pack`: the smallest constant-time look-up for a table of the user's own.

use super::SUCCESS;
use super::output::{self, OUTPUT};
use crate::args::{Args, Command, Flag, Takes};
use crate::pack::emit::LANGUAGES;
use crate::pack::{self, Options, Packed, Plan, Table};
use crate::{console, error::Error, progress::Bar, sys, table_file, text};
use std::io::{IsTerminal, Read};
use std::{fs::File, path::Path};

static ARRAY: Flag = Flag::with("--array", "NAME", Takes::Text, "Take this one of several arrays");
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
    "Price the code for such registers, the first by default",
);
static QUICK: Flag = Flag::switch("--quick", "Search for a moment, not for some seconds");
static LIST: Flag = Flag::switch("--list", "Show the size for each number of loads, and no code");
static JSON: Flag = Flag::switch("--json", "With --list, print a JSON object on each line");
static FLAGS: [&Flag; 9] =
    [&ARRAY, &FORMAT, &NAME, &OUTPUT, &MAX_LOADS, &WORD_BITS, &QUICK, &LIST, &JSON];

const LONGEST_BAR: usize = 20;

pub fn command() -> Command {
    Command {
        name: "pack",
        summary: "Shrink a table of your own to a look-up of a few loads",
        usage: &["[FILE] [FLAG...]"],
        details: "FILE, or else standard input, holds integers: plain, or as one bracketed initialiser\n\
                  in C, C++, Rust or Python. The output stands alone, and has given back every value.",
        examples: "gridlut pack sine.txt --name sine -o sine.h\n\
                   gridlut pack sketch.ino --array gamma8 --word-bits 8 -o gamma8.h\n\
                   gridlut pack sine.txt --list"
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
    let mut options = Options::new().thorough(!args.has(&QUICK));
    if let Some(loads) = args.number(&MAX_LOADS, 0..=64)? {
        options = options.max_loads(loads);
    }
    if let Some(bits) = args.choice(&WORD_BITS)?.and_then(|bits| bits.parse().ok()) {
        options = options.word_bits(bits);
    }

    let table = Table::new(read_values(args)?)?;
    let mut bar = Bar::new();
    let plans =
        table.plans(options, &mut |done, total| bar.show(done, total, || "searching".into()))?;
    drop(bar);
    if args.has(&LIST) {
        let list = if args.has(&JSON) { json(&table, &plans) } else { chart(&table, &plans) };
        // Nothing is said of a layout that would fail.
        plans.into_iter().try_for_each(|plan| table.check(plan, options).map(drop))?;
        return output::write(args, list.as_bytes(), false).map(|()| SUCCESS);
    }

    let packed = table.choose(plans, options)?;
    let file = packed.file(language.name, &name);
    output::write(args, (language.write)(&file).as_bytes(), false)?;
    console::note(summary(&table, &packed));
    output::warn_of_a_clash(language, &file);
    Ok(SUCCESS)
}

fn read_values(args: &Args) -> Result<Vec<i64>, Error> {
    let path = args.operands().first().copied().filter(|&path| path != "-").map(Path::new);
    let name = path.map_or("<stdin>".into(), text::path);
    let cannot_read = Error::cannot("read", &name);
    let file = path.map_or_else(sys::stdin, File::open).map_err(&cannot_read)?;
    if file.is_terminal() {
        console::note(format_args!("Type or paste the table; {} ends.", sys::END_OF_INPUT));
    }
    let mut bytes = Vec::new();
    file.take(table_file::LARGEST as u64 + 1).read_to_end(&mut bytes).map_err(&cannot_read)?;
    if bytes.len() > table_file::LARGEST {
        let (size, most) = (table_file::LARGEST >> 20, text::number(Table::MAX_ENTRIES));
        return Err(Error::Other(format!(
            "{name} is over {size} MiB; the limit is {most} entries"
        )));
    }
    let array = args.value(&ARRAY).map(|array| array.to_string_lossy());
    table_file::read(&name, &bytes, array.as_deref(), &mut console::note)
}

fn summary(table: &Table, packed: &Packed) -> String {
    let [before, data, code] =
        [table.plain_bytes(), packed.data_bytes(), packed.code_bytes()].map(text::number);
    let entries =
        if table.len() == 1 { "1 entry".into() } else { text::number(table.len()) + " entries" };
    let loads = text::count(packed.loads(), "load");
    match packed.is_plain() {
        true => format!(
            "{entries}: nothing beats the plain array of {before} bytes, so that is written"
        ),
        false => format!(
            "{entries}: from {before} bytes to {data} of data and about {code} of code, in {loads}\n{}",
            outline(&packed.explanation(), 200)
        ),
    }
}

/// The start of a layout's description, which is ASCII. The generated file has all of it.
fn outline(layout: &str, width: usize) -> String {
    match layout.get(..width).and_then(|start| start.rsplit_once(' ')) {
        Some((words, _)) => format!("{words} ..."),
        None => layout.into(),
    }
}

fn chart(table: &Table, plans: &[Plan]) -> String {
    let largest = plans.iter().map(Plan::bytes).fold(1, usize::max);
    let plain = text::count(table.plain_bytes(), "byte");
    let mut chart =
        format!("The plain array has {plain}. Data is exact, and code is an estimate.\n\n");
    chart += &format!("loads       data   code  {:LONGEST_BAR$}  layout\n", "");
    for plan in plans {
        let bar = "#".repeat((LONGEST_BAR * plan.bytes()).div_ceil(largest));
        let [data, code] = [plan.table.len(), plan.code_bytes].map(text::number);
        chart += &format!(
            "{:5} {data:>10} {code:>6}  {bar:LONGEST_BAR$}  {}\n",
            plan.loads,
            outline(&plan.layout, 50)
        );
    }
    chart
}

fn json(table: &Table, plans: &[Plan]) -> String {
    let line = |plan: &Plan| {
        text::json_object(&[
            ("loads", plan.loads.to_string()),
            ("data_bytes", plan.table.len().to_string()),
            ("code_bytes", plan.code_bytes.to_string()),
            ("plain_bytes", table.plain_bytes().to_string()),
            ("layout", text::json(&plan.layout)),
        ]) + "\n"
    };
    plans.iter().map(line).collect()
}

impl From<pack::Error> for Error {
    fn from(error: pack::Error) -> Self {
        Self::Other(error.to_string())
    }
}
