//! What a look-up returns. The table and the options each have a say, and it is settled here, once.

use super::declared::DeclaredType;
use super::ir::{Range, Type};
use super::{Absent, Error, Format, Options, Table};
use alloc::{format, string::String};

#[derive(Clone)]
pub struct ResultType {
    /// The range of every result, with the default. For names, the results are their numbers.
    pub range: Range,
    /// The type that the options ask for. With none, it is the narrowest that holds `range`.
    chosen: Option<Type>,
    /// A type that takes the place of `chosen` in its own language.
    declared: Option<DeclaredType>,
}

/// A result's type in one language.
pub enum Spelling<'a> {
    Narrowest,
    Chosen(Type),
    Declared(&'a str),
}

/// Whether the look-up returns characters, in Rust at least.
pub fn is_of_characters(table: &Table, options: Options) -> bool {
    options.result_type == Some(Type::Char)
        || table.declared_type.as_ref().is_some_and(DeclaredType::is_rusts_char)
}

impl ResultType {
    /// The result type for `table`. Fails unless it holds every value, and whatever an index with
    /// no entry gives.
    pub fn new(table: &Table, options: Options, index_type: Option<Type>) -> Result<Self, Error> {
        let defaults = defaults(table, index_type);
        let result = Self {
            range: table.range.union(defaults),
            chosen: options.result_type,
            declared: table.declared_type.clone(),
        };
        let refusal = result.conflict(table, options).map(String::from);
        let refusal = refusal.or_else(|| result.misfit(table, options, defaults));
        let refusal = refusal.or_else(|| {
            is_of_characters(table, options).then(|| no_character(table, defaults, index_type))?
        });
        refusal.map_or(Ok(result), |cause| Err(Error::of_an_option(cause)))
    }

    pub fn is_bool(&self) -> bool {
        self.chosen == Some(Type::Bool)
    }

    pub fn spelling(&self, format: Format) -> Spelling<'_> {
        match self.declared.as_ref().filter(|it| it.format == format) {
            Some(declared) if declared.is_rusts_char() => Spelling::Chosen(Type::Char),
            Some(declared) => Spelling::Declared(&declared.name),
            None => self.chosen.map_or(Spelling::Narrowest, Spelling::Chosen),
        }
    }

    /// Why the type does not go with the rest of the table or the options, if it does not.
    fn conflict(&self, table: &Table, options: Options) -> Option<&'static str> {
        let allows_an_error = options.max_error > 0;
        let has_a_type = self.chosen.is_some() || self.declared.is_some();
        let name_count = table.names.as_ref().map(|names| names.texts.len());
        let is_a_name = |count| match table.absent {
            Absent::Value(value) => Range::below(count).contains(value),
            absent => absent == Absent::Any,
        };
        Some(if allows_an_error && (self.is_bool() || is_of_characters(table, options)) {
            "an allowed error makes no sense for a table of bool or char"
        } else if name_count.is_some() && (allows_an_error || has_a_type) {
            "names take neither an allowed error nor a type"
        } else if name_count.is_some_and(|count| !is_a_name(count)) {
            "with names, the default must be one of them"
        } else if self.chosen == Some(Type::Usize) {
            "usize is no type for a look-up's value"
        } else if self.range.bits() > 64 {
            "no integer type holds both the values and every index"
        } else {
            return None;
        })
    }

    /// Names a value or a default that the type does not hold, if there is one.
    fn misfit(&self, table: &Table, options: Options, defaults: Range) -> Option<String> {
        let outside = |holder: Range, held: Range| {
            [held.min, held.max]
                .into_iter()
                .find(|&it| held != Range::EMPTY && !holder.contains(it))
        };
        let describe = |holder: Range, values: Range| match outside(holder, values) {
            Some(value) => Some(format!("the value {value}")),
            None => outside(holder, defaults).map(|default| match table.absent {
                Absent::Index => format!("the index {default}, as a default,"),
                _ => format!("the default {default}"),
            }),
        };
        let of_the_chosen = self.chosen.and_then(|chosen| {
            let misfit = describe(chosen.range(), table.range)?;
            let is_the_default = outside(chosen.range(), table.range).is_none();
            let remedy = if is_the_default { "; choose a type that holds it" } else { "" };
            Some(format!("{misfit} does not fit the type {}{remedy}", chosen.name()))
        });
        of_the_chosen.or_else(|| {
            let declared = self.declared.as_ref().filter(|it| !it.is_rusts_char())?;
            let (name, sure) = (&declared.name, declared.sure_range(options.target));
            if declared.format == Format::Rust {
                let (misfit, on) = (describe(sure, table.range)?, options.target.name());
                return Some(format!("{misfit} does not fit the type {name} on {on}"));
            }
            // The compiler converts the values as it did for their array, which had no default. A
            // chosen type of the same size says what the declared one is.
            let bytes = declared.bytes(options.target);
            let is_settled = self
                .chosen
                .is_some_and(|it| bytes.is_none_or(|bytes| it.bits() as usize <= 8 * bytes));
            let misfit = describe(sure, Range::EMPTY).filter(|_| !is_settled)?;
            Some(format!("{misfit} may not fit the type {name}; choose a type that holds it"))
        })
    }
}

/// What the indices with no entry may give, beyond the table's own values.
fn defaults(table: &Table, index_type: Option<Type>) -> Range {
    let shape = table.shape();
    match table.absent {
        // A look-up that fills its index type has no use for its default.
        Absent::Value(_) if table.keys.is_none() && shape.fills(index_type) => Range::EMPTY,
        Absent::Value(value) => Range::of([value]),
        Absent::Any => Range::EMPTY,
        Absent::Index => {
            // C's `unsigned` may have 32 bits.
            let widest =
                if shape.fills(None) { Type::for_indices(&shape.ends()) } else { Type::U32 };
            index_type.unwrap_or(widest).range()
        }
    }
}

/// Names a result that is no `char`, such as a surrogate, if there is one.
fn no_character(table: &Table, defaults: Range, index_type: Option<Type>) -> Option<String> {
    let is_no_character =
        |&value: &i128| u32::try_from(value).ok().and_then(char::from_u32).is_none();
    if let Some(value) = (0..table.entries()).map(|entry| table.value(entry)).find(is_no_character)
    {
        return Some(format!("the value {value} is no char"));
    }
    match table.absent {
        Absent::Index if !matches!(index_type, Some(Type::Char | Type::U8)) => {
            Some("to be the default among characters, the index must be a char".into())
        }
        Absent::Value(value) if defaults != Range::EMPTY && is_no_character(&value) => {
            Some(format!("the default {value} is no char"))
        }
        _ => None,
    }
}
