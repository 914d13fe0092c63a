//! The result of packing records, and the file that it makes.

use super::Records;
use super::plan::{Plan, Planner};
use super::stages::FirstStage;
use crate::pack::emit::identifiers::{as_a_suffix, distinct};
use crate::pack::emit::{ElementFunction, Field, Fields, File, c, is_an_identifier};
use crate::pack::output::Named;
use crate::pack::specification::Specification;
use crate::pack::{Element, Error, ErrorKind, Estimate, Format, Options, Output, Packed};
use alloc::{collections::BTreeSet, format, string::String, vec::Vec};

/// A look-up for each column of some [`Records`]. Each has been checked against its column, together
/// with any first stage.
#[derive(Clone, Debug)]
pub struct PackedRecords {
    columns: Vec<Packed>,
    /// What is known of the field that each column comes from.
    fields: Vec<Field>,
    first_stage: Option<Packed>,
    element: Option<Element>,
    /// The estimated code of the function that returns the whole element.
    element_bytes: usize,
}

impl PackedRecords {
    /// Checks each look-up of `plan`.
    pub(super) fn new(records: &Records, planner: &Planner, plan: &Plan) -> Result<Self, Error> {
        let mut first_stage = None;
        if let Some(chosen) = plan.first_stage {
            let options = Options { result_type: None, ..planner.options };
            let table = Specification::new(&chosen.stages.rows.first_stage, options)?;
            first_stage =
                Some(FirstStage::new(chosen.stages.first.check(chosen.candidate)?, &table)?);
        }
        let (mut columns, mut fields) = (Vec::new(), Vec::new());
        for (place, (choice, column)) in plan.choices.iter().zip(&records.columns).enumerate() {
            let (packed, specification) =
                (choice.among.check(choice.candidate)?, &planner.specifications[place]);
            columns.push(match first_stage.as_ref().filter(|_| choice.is_a_second_stage) {
                Some(first_stage) => {
                    first_stage.before(packed, specification, planner.hot[place])?
                }
                None => packed,
            });
            let is_named = column.table.names.is_some();
            let (range, is_typed) =
                (specification.result.range, column.table.declared_type.is_some());
            fields.push(Field {
                name: column.name.clone(),
                has_its_type: is_named || is_typed || column.result_type.is_some(),
                bits: column
                    .bit_field
                    .filter(|&bits| is_named || (!range.is_signed() && range.bits() <= bits)),
            });
        }
        let (first_stage, element) = (first_stage.map(|it| it.packed), records.element.clone());
        Ok(Self { columns, fields, first_stage, element, element_bytes: planner.element_bytes() })
    }

    /// The look-up for each column. Its cycles and loads include those of any first stage that it
    /// calls, but its bytes do not.
    #[must_use]
    pub fn columns(&self) -> &[Packed] {
        &self.columns
    }

    /// The look-up that turns an index into the number of a row, if some columns share one.
    #[must_use]
    pub fn first_stage(&self) -> Option<&Packed> {
        self.first_stage.as_ref()
    }

    /// The size of the whole file, with the cycles and the loads of its slowest look-up.
    #[must_use]
    pub fn estimate(&self) -> Estimate {
        let all = || self.columns.iter().chain(&self.first_stage).map(Packed::estimate);
        let of_columns = || self.columns.iter().map(Packed::estimate);
        Estimate {
            data_bytes: all().map(|it| it.data_bytes).sum(),
            unsized_values: all().map(|it| it.unsized_values).sum(),
            code_bytes: all().map(|it| it.code_bytes).sum::<usize>() + self.element_bytes,
            luts: all().map(|it| it.luts).sum(),
            cycles: of_columns().map(|it| it.cycles).fold(0, usize::max),
            cold_cycles: of_columns().filter_map(|it| it.cold_cycles).max(),
            loads: of_columns().map(|it| it.loads).fold(0, usize::max),
        }
    }

    /// The name of each column's function: the output's name, an underscore and the column's name,
    /// unless [`Output::function_names`] gives them.
    #[must_use]
    pub fn function_names(&self, output: Output) -> Vec<String> {
        if let Some(names) = output.function_names {
            return names.iter().map(|&name| name.into()).collect();
        }
        let columns: Vec<String> = self.fields.iter().map(|field| field.name.clone()).collect();
        distinct(&columns, |column| format!("{}_{}", output.name, as_a_suffix(column)), |_| false)
    }

    /// One file with a function for each column. In the language of the records' [`Element`], it also
    /// has a function with the output's own name, which returns that.
    ///
    /// # Errors
    ///
    /// If a name cannot be used in the output's language, or two things would have the same name.
    pub fn write(&self, output: Output) -> Result<String, Error> {
        Ok(self.file(output)?.write(output.format))
    }

    /// A header that declares [external](Output::external) look-ups, for C and C++.
    ///
    /// # Errors
    ///
    /// As for [`PackedRecords::write`].
    pub fn c_declaration(&self, mut output: Output) -> Result<String, Error> {
        output.format = Format::C;
        Ok(c::declaration(&self.file(output)?))
    }

    /// Why the name of some function, though it is valid, will trouble some of the language's tools.
    #[must_use]
    pub fn clash(&self, output: Output) -> Option<&'static str> {
        self.file(output).ok()?.clash(output.format)
    }

    fn file<'a>(&'a self, output: Output<'a>) -> Result<File<'a>, Error> {
        let (names, table) = (self.function_names(output), output.subject());
        let element = self.element.as_ref().filter(|it| it.format == output.format);
        if names.len() != self.columns.len() {
            let (names, columns) = (names.len(), self.columns.len());
            return Err(invalid(format!(
                "{columns} columns need a name each, and {names} are given"
            )));
        }
        output
            .function_names
            .unwrap_or_default()
            .iter()
            .try_for_each(|it| output.format.validate_name(it))?;
        let named = |((packed, field), name): ((_, &Field), &String)| {
            let subject = format!("the column `{}` of {table}", as_a_suffix(&field.name));
            Named { packed, name: name.clone(), subject }
        };
        let mut file =
            output.file(self.columns.iter().zip(&self.fields).zip(&names).map(named).collect())?;
        file.element = element.map(|element| self.element_function(element, output)).transpose()?;

        let mut identifiers = [names, file.enumerations(output.format)].concat();
        identifiers
            .extend(element.into_iter().flat_map(|it| [output.name.into(), it.type_name.clone()]));
        let mut seen = BTreeSet::new();
        match identifiers.iter().find(|&identifier| !seen.insert(identifier)) {
            Some(twice) => {
                Err(invalid(format!("two things would be named {twice:?}; choose other names")))
            }
            None => Ok(file),
        }
    }

    fn element_function<'a>(
        &'a self,
        element: &'a Element,
        output: Output<'a>,
    ) -> Result<ElementFunction<'a>, Error> {
        let is_no_label = |it: &&Field| element.fields != Fields::InOrder && !is_a_label(&it.name);
        if let Some(Field { name, .. }) = self.fields.iter().find(is_no_label) {
            return Err(invalid(format!("{name:?} cannot name a field")));
        }
        Ok(ElementFunction {
            name: output.name,
            summary: format!("The whole element at `index` of {}.", output.subject()),
            element,
            fields: &self.fields,
        })
    }
}

/// Whether `name` can stand for a field in C or Rust, whose own identifiers need not be ASCII.
fn is_a_label(name: &str) -> bool {
    is_an_identifier(
        &name.trim_start_matches("r#").replace(|c: char| !c.is_ascii() && c.is_alphanumeric(), "_"),
    )
}

fn invalid(message: String) -> Error {
    Error::new(ErrorKind::InvalidName, message)
}
