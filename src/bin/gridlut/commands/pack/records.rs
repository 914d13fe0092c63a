//! `pack` with several columns: the searches on all cores, and a summary with a line for each function.

use super::super::output;
use super::flags::LIST;
use super::{Job, summary};
use crate::pack::{self, Element, Estimate, Format, Packed, PackedRecords, Records};
use crate::table_file::{Column, WholeElement};
use crate::text::{self, count, number};
use crate::{console, error::Error, parallel, progress::Bar};

/// Packs `columns` into one file, and gives the exit code.
pub fn pack(job: &Job, columns: &[(String, Column)], element: WholeElement) -> Result<u8, Error> {
    let has_own_names = job.names.len() > 1;
    if job.args.has(&LIST) {
        return Err(Error::Usage("--list charts one column; choose one with --column".into()));
    } else if has_own_names && job.names.len() != columns.len() {
        let (names, columns) = (job.names.len(), count(columns.len(), "column"));
        return Err(Error::Usage(format!(
            "--name has {names} names, for {columns}; give one for all, or one for each"
        )));
    }
    let (element, remark) = whole_element(job, element);
    let mut records = Records::new(columns.iter().map(for_the_packer))?;
    if let Some(element) = element {
        records = records.with_element(element);
    }
    let packed = records.pack_in_parallel(job.options, &mut run_on_all_cores)?;
    let file = if has_own_names { job.output().function_names(&job.names) } else { job.output() };
    let report = || {
        let mut lines = vec![sizes(columns, &packed), table(&packed, &packed.function_names(file))];
        lines.extend(summary::caveats(packed.columns(), &job.settings, job.format));
        lines.extend(remark);
        console::note(lines.join("\n"));
        output::warn_of_a_clash(job.names[0], packed.clash(file));
    };
    job.deliver(&packed.write(file)?, || packed.c_declaration(file), report)
}

fn for_the_packer((name, column): &(String, Column)) -> pack::Column {
    let plain = pack::Column::new(name, column.table.clone());
    let typed = column.result_type.into_iter().fold(plain, pack::Column::result_type);
    column.bit_field.into_iter().fold(typed, pack::Column::bit_field)
}

fn run_on_all_cores(searches: &mut [pack::Job]) {
    let (mut bar, total) = (Bar::new(), searches.len());
    let show_progress = |done| bar.show(done, total, || format!("{done} of {total} searches"));
    parallel::map(searches.iter_mut(), pack::Job::run, show_progress);
}

/// The whole element, if the output gets a function that returns one, and a sentence about it for
/// the summary.
fn whole_element(job: &Job, element: WholeElement) -> (Option<Element>, Option<String>) {
    let obstacle = match element {
        WholeElement::NotWanted => return (None, None),
        WholeElement::Impossible(obstacle) => obstacle,
        WholeElement::Possible(..) if job.names.len() > 1 => "--name leaves it no name",
        WholeElement::Possible(_, format, _) if format != job.format => {
            "the output is in another language"
        }
        WholeElement::Possible(element, format, type_name) => {
            let need = match (format, job.destination.included_header()) {
                (Format::C, Some(_)) => "defined before both files, as by the compiler's -include",
                (Format::C, None) => "defined before the file is included",
                _ => "in scope where the file is included",
            };
            let (name, type_name) = (job.names[0], text::escape(&type_name));
            return (
                Some(element),
                Some(format!("{name}(index) returns a whole {type_name}, which must be {need}.")),
            );
        }
    };
    (None, Some(format!("No function returns a whole element, since {obstacle}.")))
}

/// The summary's line on the size of all columns together, before and after packing.
fn sizes(columns: &[(String, Column)], packed: &PackedRecords) -> String {
    let all = || columns.iter().map(|(_, column)| column);
    // The columns share their keys, so the keys are counted once.
    let index_bytes = all().filter_map(|it| Some(it.rows?.index_bytes)).max().unwrap_or(0);
    let bytes = index_bytes + all().map(|it| it.value_bytes).sum::<usize>();
    let expressions = all().filter(|it| it.type_of_names.is_some()).count();
    let beside = if expressions > 0 {
        format!(" and {} of names", count(expressions, "column"))
    } else {
        String::new()
    };
    let Estimate { data_bytes, code_bytes, luts, unsized_values, .. } = packed.estimate();
    let mut after = match luts {
        Some(luts) => format!("about {}", count(luts, "LUT")),
        None => format!("{} of data and about {} of code", number(data_bytes), number(code_bytes)),
    };
    if unsized_values > 0 {
        after +=
            &format!(", and {} whose size the compiler chooses", count(unsized_values, "value"));
    }
    format!("{}: from {}{beside} to {after}", count(columns.len(), "column"), count(bytes, "byte"))
}

/// The summary's table, with a line for each function and for any shared first stage.
fn table(packed: &PackedRecords, names: &[String]) -> String {
    const SHARED: &str = "(shared row)";
    let width = names.iter().map(String::len).fold(SHARED.len(), usize::max);
    let line = |[size, cycles, loads, name, layout]: [&str; 5]| {
        format!("{size:>10} {cycles:>6} {loads:>6}  {name:width$}  {layout}")
    };
    let row = |(name, it): (&str, &Packed)| {
        let [size, cycles, loads] = [it.estimate().size(), it.cycles(), it.loads()].map(number);
        line([&size, &cycles, &loads, name, &summary::outline(it.layout(), 50)])
    };
    let unit = if packed.estimate().luts.is_some() { "LUTs" } else { "bytes" };
    let functions = names.iter().map(String::as_str).zip(packed.columns());
    let rows = packed.first_stage().map(|it| (SHARED, it)).into_iter().chain(functions).map(row);
    [line([unit, "cycles", "loads", "function", "layout"])]
        .into_iter()
        .chain(rows)
        .collect::<Vec<_>>()
        .join("\n")
}
