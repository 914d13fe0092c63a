//! The type of an array's elements, and what a compiler does to a value that it stores there.

use super::number::{Notation, Number};
use crate::pack::Type::{self, *};
use crate::{remark::Remark, text};

#[derive(Clone, PartialEq)]
pub struct Element {
    /// As the file spells it.
    pub name: String,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// The values have no type, as in a sheet or a Python list.
    Untyped,
    /// A value keeps its low bits, as in C.
    Wrapping(Type),
    /// A value that does not fit is an error, as in Rust and Python.
    Checked(Type),
    /// One of several, as the compiler chooses. `in_c` is a name for a C look-up to return.
    Varying { choices: &'static [Type], in_c: Option<&'static str> },
    /// It holds every whole number of so many bits.
    Float { bits: u32 },
    /// A struct or a tuple.
    Record,
    /// It is defined in another file, or by a macro.
    Unknown,
}

impl Kind {
    pub const SINGLE: Self = Self::Float { bits: 24 };
    pub const DOUBLE: Self = Self::Float { bits: 53 };

    pub const fn one_of(choices: &'static [Type]) -> Self {
        Self::Varying { choices, in_c: None }
    }
}

/// The type with a name such as `uint8` or `int64`, on which C and numpy agree.
pub fn sized(name: &str) -> Option<Type> {
    let short = name.strip_prefix("uint").map(|bits| format!("u{bits}"));
    Type::named(&short.or_else(|| Some(format!("i{}", name.strip_prefix("int")?)))?)
}

impl Element {
    pub fn new(name: impl Into<String>, kind: Kind) -> Self {
        Self { name: name.into(), kind }
    }

    pub fn untyped() -> Self {
        Self::new("", Kind::Untyped)
    }

    /// Whether it is one of C's types, and has more than 16 bits under every compiler.
    pub fn is_wide_in_c(&self) -> bool {
        match self.kind {
            Kind::Wrapping(known) => known.int().bits > 16,
            Kind::Varying { choices, in_c: Some(_) } => choices.iter().all(|it| it.int().bits > 16),
            _ => false,
        }
    }

    /// What an array of this type holds for `number`. `chosen` is the user's `--type`.
    ///
    /// That flag settles what the file leaves open, and never overrules it.
    pub fn store<'a>(&self, number: &Number<'a>, chosen: Option<Type>) -> Result<i128, Remark<'a>> {
        let is_bits = number.notation == Notation::Bits;
        let value = match (self.kind, chosen) {
            (Kind::Wrapping(known), _) => wrapped(number, known)?,
            (Kind::Checked(known), _) => within(number, number.as_written()?, known)?,
            (Kind::Float { bits }, _) => self.as_a_float(number, bits)?,
            (Kind::Varying { choices, .. }, _) => self.in_one_of(choices, number, chosen)?,
            (Kind::Unknown, Some(chosen)) => reinterpreted(number, chosen)?,
            (_, Some(chosen)) if is_bits && number.value >= 0 => reinterpreted(number, chosen)?,
            _ => number.as_written()?,
        };
        chosen.map_or(Ok(value), |chosen| within(number, value, chosen))
    }

    /// `number` after a cast to this type, which is named at `at`.
    pub fn cast<'a>(
        &self,
        at: &'a str,
        number: &Number<'a>,
        chosen: Option<Type>,
    ) -> Result<Number<'a>, Remark<'a>> {
        let value = match (self.kind, chosen) {
            (Kind::Wrapping(known) | Kind::Checked(known), _) => wrapped(number, known)?,
            (Kind::Float { bits }, _) => {
                let value = self.as_a_float(number, bits)?;
                return Ok(Number { value, notation: Notation::Float, ..*number });
            }
            (Kind::Varying { choices, .. }, _)
                if choices.iter().all(|it| it.holds(number.value)) =>
            {
                number.as_written()?
            }
            (Kind::Varying { choices, .. }, Some(chosen)) if choices.contains(&chosen) => {
                reinterpreted(number, chosen)?
            }
            (Kind::Unknown, Some(chosen)) => reinterpreted(number, chosen)?,
            _ => {
                let cause =
                    format!("the file does not settle what a cast to {} does", self.quoted());
                return Err(
                    Remark::new(at, cause).remedy("say what that type is, as in --type i16")
                );
            }
        };
        Ok(Number { value, notation: Notation::Decimal, ..*number })
    }

    fn in_one_of<'a>(
        &self,
        choices: &[Type],
        number: &Number<'a>,
        chosen: Option<Type>,
    ) -> Result<i128, Remark<'a>> {
        let holder = choices.iter().find(|it| it.holds(number.value));
        // An `int` may well hold 40000, so `--type i16` is not enough to make that negative.
        let may_be_wider = |chosen: &Type| {
            number.notation == Notation::Decimal
                && holder.is_some_and(|it| it.int().bits > chosen.int().bits)
        };
        let widest = choices.iter().fold(0, |most, it| it.int().bits.max(most));
        match (chosen.filter(|it| choices.contains(it) && !may_be_wider(it)), number.notation) {
            (Some(chosen), _) => reinterpreted(number, chosen),
            (None, Notation::Negated { bits }) if holder.is_some() && widest <= bits => {
                Ok(number.value)
            }
            (None, _) if holder.is_some() => number.as_written(),
            (None, _) => {
                let names: Vec<&str> = choices.iter().map(|it| it.name()).collect();
                let cause =
                    format!("{} does not fit {} as it is written", number.value, self.quoted());
                Err(Remark::new(number.at, cause)
                    .remedy(format!("say what that type is with --type: {}", text::one_of(&names))))
            }
        }
    }

    fn as_a_float<'a>(&self, number: &Number<'a>, bits: u32) -> Result<i128, Remark<'a>> {
        match number.as_written()? {
            value if value.abs() < 1 << bits => Ok(value),
            value => Err(Remark::new(number.at, format!("{} may round {value}", self.quoted()))),
        }
    }

    fn quoted(&self) -> String {
        text::quote(&self.name)
    }
}

/// As C converts it.
fn wrapped<'a>(number: &Number<'a>, to: Type) -> Result<i128, Remark<'a>> {
    let (range, bits) = (to.range(), to.int().bits);
    let value = match number.notation {
        Notation::Float => within(number, number.value, to)?,
        Notation::Negated { bits: sure } if bits <= sure => number.value,
        _ => number.as_written()?,
    };
    Ok(if to == Bool {
        (value != 0).into()
    } else {
        (value - range.min).rem_euclid(1 << bits) + range.min
    })
}

/// Likewise, but only if no bits are lost, which would show that `to` is not the real type.
fn reinterpreted<'a>(number: &Number<'a>, to: Type) -> Result<i128, Remark<'a>> {
    let bits = to.int().bits;
    match to != Bool && (-(1 << (bits - 1))..1 << bits).contains(&number.value) {
        true => wrapped(number, to),
        false => within(number, number.value, to),
    }
}

fn within<'a>(number: &Number<'a>, value: i128, to: Type) -> Result<i128, Remark<'a>> {
    match to.holds(value) {
        true => Ok(value),
        false => {
            Err(Remark::new(number.at, format!("{value} does not fit the type {}", to.name())))
        }
    }
}
