//! Takes the one symbol that `pack` is asked for as its table.

use super::super::{Column, Contents, Reading, Request, list, too_many};
use super::{Machine, Symbol, Unfit, catalogue, element_len, refusal};
use crate::pack::{Absent, Format, Table, Type};
use crate::{error::Error, text};

/// Reads the table that `request` asks for from the compiled file in `bytes`. `name` is the file's
/// name, for messages.
pub fn read(name: &str, bytes: &[u8], request: Request) -> Result<Reading, Error> {
    let catalogue = catalogue(name, bytes)?;
    if let Some(flag) = request.flag_for_text() {
        let cause =
            format!("{flag} is not for a compiled file, whose symbols are flat lists of numbers");
        return Err(refusal(name, &cause, "leave it out, or pack the source file"));
    }
    let symbol =
        catalogue.choose(request.array).map_err(|it| refusal(name, &it.cause, &it.remedy))?;
    let refuse = |why: &str, remedy: &str| {
        refusal(name, &format!("{} {why}", text::quote(&symbol.name)), remedy)
    };
    let contents = symbol.contents.map_err(|unfit| {
        let (why, remedy) = explain(unfit, symbol.machine);
        refuse(why, remedy)
    })?;
    let has_bytes = format!("has {}", text::count(contents.bytes.len(), "byte"));
    let element = request.chosen.ok_or_else(|| {
        refuse(
            &format!("{has_bytes}, and a symbol has no type"),
            "give the type of its elements, as in --type i16",
        )
    })?;
    if contents.bytes.len() % element_len(element) != 0 {
        let why = format!("{has_bytes}, which is no multiple of the size of {}", element.name());
        return Err(refuse(&why, "give the --type of its elements"));
    }

    if contents.bytes.len() / element_len(element) > Table::MAX_ENTRIES {
        return Err(Error::Input(format!("{name}: {}", too_many())));
    }
    let values: Vec<i128> = contents.values(element).collect();
    if let Some(index) = values.iter().position(|&value| !element.holds(value)) {
        let why = format!("has {} at index {index}, which is no {}", values[index], element.name());
        return Err(refuse(&why, "give the --type of its elements"));
    }
    let absent = request
        .default
        .map_or(Ok(Absent::Value(0)), |it| it.among_numbers())
        .map_err(Error::Usage)?;
    let table = list(&values).and_then(|table| table.with_default(absent));
    // Verilog runs on no processor, so the file's machine suggests no target for it.
    let is_open = request.target.is_none() && request.format != Some(Format::Verilog);
    let target = is_open.then(|| symbol.machine.target());
    let mut summary = summary(symbol, &values, element);
    summary.extend(catalogue.namesakes_of(symbol).map(|sentence| format!("\n{sentence}")));
    summary.extend(
        target.map(|it| format!("\nThe nearest target to the file's machine is {}.", it.name())),
    );
    let table = table.map_err(|error| Error::Input(format!("{name}: {error}")))?;
    let column = Column {
        table,
        result_type: None,
        type_of_names: None,
        bit_field: None,
        value_bytes: contents.bytes.len(),
        rows: None,
    };
    Ok(Reading {
        contents: Contents::One(Box::new(column)),
        format: None,
        storage: symbol.storage(),
        target,
        summary,
    })
}

/// Why a symbol is refused, and what to do about it.
fn explain(unfit: Unfit, machine: Machine) -> (&'static str, &'static str) {
    match unfit {
        Unfit::Writable if machine.number == Machine::AVR => (
            "is writable, as an AVR's constants in RAM are once they are linked",
            "make it const and PROGMEM, or name the object file",
        ),
        Unfit::Writable => ("is writable, so the program may change it", "make it const"),
        Unfit::ZeroFilled => (
            "is zero-filled, so it gets its values as the program runs",
            "make it const or constexpr, or have the program print it",
        ),
        Unfit::Addresses => (
            "holds addresses, which a relocation fills in",
            "for a table of pointers, pack its source with --names",
        ),
        Unfit::NotLoaded => ("is not part of the running program", "choose another with --array"),
    }
}

fn summary(symbol: &Symbol, values: &[i128], element: Type) -> String {
    let [least, most] =
        [values.iter().min(), values.iter().max()].map(|it| it.copied().unwrap_or(0));
    format!(
        "Read the symbol '{}'{}: {} from {least} to {most}, of type {}.",
        text::escape(&symbol.name),
        symbol.in_its_member(),
        text::count(values.len(), "value"),
        element.name()
    )
}
