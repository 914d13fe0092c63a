//! What an index with no entry gives: by `--default`, by the file, or else 0.

use super::data::{Data, Fallback, Form};
use super::element::Kind;
use super::names::Names;
use super::{Request, parse_integer};
use crate::{diagnostic::Diagnostic, pack::Absent, text, tokens::Language};

/// The value of `--default`.
#[derive(Clone, Copy)]
pub struct DefaultFlag<'a> {
    /// The value as it was typed. Where the table's values are names, this is one of them.
    word: &'a str,
    /// What the value means where the table's values are numbers, if it means anything.
    meaning: Option<Absent>,
}

impl<'a> DefaultFlag<'a> {
    pub fn parse(word: &'a str) -> Self {
        let meaning = match word {
            "any" => Some(Absent::Any),
            "index" => Some(Absent::Index),
            "false" => Some(Absent::Value(0)),
            "true" => Some(Absent::Value(1)),
            _ => parse_integer(word).map(Absent::Value),
        };
        Self { word, meaning }
    }

    /// The default for each of `count` columns, from one value or a list. The error is the cause
    /// for a message.
    pub fn for_each(self, count: usize) -> Result<Vec<Self>, String> {
        let listed: Vec<Self> = self.word.split(',').map(|word| Self::parse(word.trim())).collect();
        match listed.len() {
            1 => Ok(vec![self; count]),
            len if len == count => Ok(listed),
            len => Err(format!(
                "--default has {len} values, for {}; give one for all, or one for each",
                text::count(count, "column")
            )),
        }
    }

    /// What the flag means where the values are numbers. The error is the cause for a message.
    pub fn among_numbers(self) -> Result<Absent, String> {
        let refusal =
            || format!("--default takes an integer, index or any, not {}", text::quote(self.word));
        self.meaning.ok_or_else(refusal)
    }

    pub fn is_the_index(self) -> bool {
        self.meaning == Some(Absent::Index)
    }
}

type Parsed<'a> = Result<Absent, Diagnostic<'a>>;

impl<'a> Data<'a> {
    pub fn default_among_numbers(&self, request: Request) -> Parsed<'a> {
        match (request.default, self.fallback) {
            (Some(flag), _) => {
                let absent = flag.among_numbers().map_err(|cause| self.refusal(cause))?;
                self.validate_against_an_open_type(absent, request).map(|()| absent)
            }
            (None, Some(Fallback::Index)) => Ok(Absent::Index),
            (None, Some(Fallback::Value(number))) => number.as_written().map(Absent::Value),
            (None, None) => Ok(Absent::Value(0)),
        }
    }

    /// Fails if the array has a type such as `usize` or `char`, whose width or sign is open, and
    /// the default fits that type under no compiler. The packer checks only the type that the
    /// output returns, and few languages have a name for these types.
    fn validate_against_an_open_type(
        &self,
        absent: Absent,
        request: Request,
    ) -> Result<(), Diagnostic<'a>> {
        let stands_in = self.own_type(request).is_kept && self.language != Some(Language::Python);
        match (self.element.kind, absent) {
            (Kind::Varying(choices), Absent::Value(value))
                if stands_in && !choices.iter().any(|it| it.holds(value)) =>
            {
                let cause = format!(
                    "the default {value} does not fit the type {}",
                    text::escape(&self.element.name)
                );
                Err(self.refusal(cause).remedy("choose a type that holds it with --type"))
            }
            _ => Ok(()),
        }
    }

    /// The number of the default, where the values are names. A default that is not among `names`
    /// yet is added to them.
    pub fn default_among_names(
        &self,
        request: Request,
        values: &[i128],
        names: &mut Names,
    ) -> Parsed<'a> {
        if let Some(flag) = request.default {
            return self.named_by_the_flag(flag, names);
        }
        match (self.fallback, names.zero()) {
            (Some(Fallback::Index), _) => Ok(Absent::Index),
            (Some(Fallback::Value(name)), _) => names.of_a_value(name.at).map(Absent::Value),
            (None, Some(zero)) => Ok(Absent::Value(names.number(zero))),
            // Past the end of a list, the first name is as good as any.
            (None, None) if !self.has_gaps(values) => Ok(Absent::Value(0)),
            (None, None) => Err(self
                .refusal("some indices have no entry, and 0 is no name".into())
                .remedy("say what they give with --default NAME")),
        }
    }

    fn named_by_the_flag(
        &self,
        DefaultFlag { word, meaning }: DefaultFlag,
        names: &mut Names,
    ) -> Parsed<'a> {
        match meaning.filter(|_| !names.has(word)) {
            Some(absent @ (Absent::Any | Absent::Index)) => Ok(absent),
            Some(Absent::Value(value)) if !self.element.kind.surely_holds(value) => {
                let name = text::quote(&self.element.name);
                Err(self.refusal(format!("the default {value} may not fit the type {name}")))
            }
            _ => Ok(Absent::Value(names.number(word.into()))),
        }
    }

    fn has_gaps(&self, values: &[i128]) -> bool {
        let keys = values.iter().step_by(2);
        match self.form {
            Form::List | Form::Rows(_) => false,
            Form::Pairs => !keys.zip(0..).all(|(&key, expected)| key == expected),
            Form::Ranges => true,
        }
    }

    fn refusal(&self, cause: String) -> Diagnostic<'a> {
        Diagnostic::new(&self.numbers[0].at[..0], cause)
    }
}
