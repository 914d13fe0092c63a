//! The type of an array's elements, and what a compiler does to a value that it stores there.

use super::COMPILE_IT;
use super::number::{Notation, Number};
use crate::pack::Type::{self, *};
use crate::{diagnostic::Diagnostic, text};

#[derive(Clone, PartialEq)]
pub struct Element {
    /// The type's name, as the file spells it.
    pub name: String,
    pub kind: Kind,
    /// The C type that a function must return to match this type, where no `<stdint.h>` name is
    /// sure to match.
    pub in_c: Option<String>,
    /// The whole type, as a function would return it, where `name` is only a part.
    pub spelling: Option<String>,
    pub bit_field: Option<BitField>,
}

/// A member of a struct that keeps fewer bits than its type has.
#[derive(Clone, Copy, PartialEq)]
pub struct BitField {
    pub bits: u32,
    /// Whether the bit-field has a sign, if the file settles that.
    pub is_signed: Option<bool>,
    pub is_an_enumeration: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// The values have no type, as in a sheet or a Python list.
    Untyped,
    /// A value keeps its low bits, as in C.
    Wrapping(Type),
    /// A value that does not fit is an error, as in Rust and Python.
    Checked(Type),
    /// The type is one of several, as the compiler chooses.
    Varying(&'static [Type]),
    /// The type is what a macro makes of this one, as in `STORAGE(int8_t)`.
    InAMacro(Type),
    /// A floating-point type, which holds every whole number of up to `bits` bits.
    Float { bits: u32 },
    /// A struct or a tuple.
    Record,
    /// The type is defined in another file, or by a macro.
    Unknown,
}

impl Kind {
    pub const SINGLE: Self = Self::Float { bits: 24 };
    pub const DOUBLE: Self = Self::Float { bits: 53 };

    /// Whether the file leaves the type open.
    pub fn is_open(self) -> bool {
        matches!(self, Self::Varying(_) | Self::InAMacro(_) | Self::Unknown)
    }

    /// Whether the type holds `value`, however a compiler settles it.
    pub fn surely_holds(self, value: i128) -> bool {
        match self {
            Self::Wrapping(known) | Self::Checked(known) => known.holds(value),
            Self::Varying(choices) => choices.iter().all(|it| it.holds(value)),
            Self::InAMacro(argument) => argument.holds(value),
            Self::Unknown => I8.holds(value) && U8.holds(value),
            _ => true,
        }
    }
}

/// The type with a name such as `uint8` or `int64`, on which C and numpy agree.
pub fn sized(name: &str) -> Option<Type> {
    let short = name.strip_prefix("uint").map(|bits| format!("u{bits}"));
    fixed(&short.or_else(|| Some(format!("i{}", name.strip_prefix("int")?)))?)
}

/// The integer type that Rust calls `name`, if it is the same on every target.
pub fn fixed(name: &str) -> Option<Type> {
    name.parse().ok().filter(|it| Type::RESULTS.contains(it))
}

impl Element {
    pub fn new(name: impl Into<String>, kind: Kind) -> Self {
        Self { name: name.into(), kind, in_c: None, spelling: None, bit_field: None }
    }

    pub fn untyped() -> Self {
        Self::new("", Kind::Untyped)
    }

    /// The type of a bit-field that is declared with this type and `bits` bits. An `int` there has
    /// a sign, as in C++ and under gcc and clang.
    pub fn into_a_bit_field(self, bits: u32, is_an_enumeration: bool) -> Self {
        let is_signed = match self.kind {
            // A `bool` turns any value but 0 into 1, whatever the bit-field's width.
            Kind::Wrapping(Bool) => return self,
            Kind::Wrapping(known) => Some(known.holds(-1)),
            Kind::Varying(choices) if choices.iter().all(|it| it.holds(-1)) => Some(true),
            Kind::Varying(choices) if !choices.iter().any(|it| it.holds(-1)) => Some(false),
            _ => None,
        };
        Self { bit_field: Some(BitField { bits, is_signed, is_an_enumeration }), ..self }
    }

    /// Whether the type has 8 bits, so that a string can fill an array of it.
    pub fn is_a_byte(&self) -> bool {
        matches!(self.kind, Kind::Wrapping(I8 | U8) | Kind::Varying([I8, U8]))
    }

    /// The type as a function would return it, if the file names it.
    pub fn as_a_result(&self) -> Option<&str> {
        let is_named =
            !matches!(self.kind, Kind::Untyped | Kind::Record | Kind::InAMacro(_) | Kind::Unknown);
        self.spelling.as_deref().or(self.in_c.as_deref()).or(is_named.then_some(&self.name))
    }

    /// Whether this is one of C's types, and has more than 16 bits under every compiler.
    pub fn is_wide_in_c(&self) -> bool {
        match self.kind {
            Kind::Wrapping(known) => known.bits() > 16,
            Kind::Varying(choices) => {
                self.in_c.is_some() && choices.iter().all(|it| it.bits() > 16)
            }
            _ => false,
        }
    }

    /// The integer that an array of this type holds for `number`. `chosen` is the user's `--type`.
    ///
    /// That flag settles what the file leaves open, and never overrules it.
    pub fn store<'a>(
        &self,
        number: &Number<'a>,
        chosen: Option<Type>,
    ) -> Result<i128, Diagnostic<'a>> {
        let is_bits = number.notation == Notation::Bits;
        let value = match (self.bit_field, self.kind, chosen) {
            (Some(field), ..) => self.in_a_bit_field(field, number, chosen)?,
            (_, Kind::Wrapping(known), _) => wrapped(number, known)?,
            (_, Kind::Checked(known), _) => within(number, number.as_written()?, known)?,
            (_, Kind::Float { .. }, _) => self.as_a_float(number)?.as_written()?,
            (_, Kind::InAMacro(argument), _) => self.in_one_of(&[argument], number, chosen)?,
            (_, Kind::Varying(choices), _) => self.in_one_of(choices, number, chosen)?,
            (_, Kind::Unknown, Some(chosen)) => reinterpreted(number, chosen)?,
            (_, _, Some(chosen)) if is_bits && number.value >= 0 => reinterpreted(number, chosen)?,
            _ => number.as_written()?,
        };
        chosen.map_or(Ok(value), |chosen| within(number, value, chosen))
    }

    /// The number that an array of this type holds for `number`, where the type may hold fractions.
    pub fn store_real<'a>(&self, number: &Number<'a>) -> Result<Number<'a>, Diagnostic<'a>> {
        match self.kind {
            Kind::Float { .. } => self.as_a_float(number),
            Kind::Untyped | Kind::Record | Kind::Unknown if number.is_a_float() => Ok(*number),
            _ if number.places() > 0 => {
                let cause = format!("{} holds no fraction", self.quoted());
                Err(Diagnostic::new(number.at, cause))
            }
            _ => Ok(Number::decimal(number.at, self.store(number, None)?)),
        }
    }

    /// `number` after a cast to this type, which is named at `at`.
    pub fn cast<'a>(
        &self,
        at: &'a str,
        number: &Number<'a>,
        chosen: Option<Type>,
    ) -> Result<Number<'a>, Diagnostic<'a>> {
        let value = match (self.kind, chosen) {
            (Kind::Float { .. }, _) => return self.as_a_float(number),
            _ if number.places() > 0 => {
                return Err(Diagnostic::new(at, "a cast of a fraction is not worked out"));
            }
            (Kind::Wrapping(known) | Kind::Checked(known), _) => wrapped(number, known)?,
            (Kind::Varying(_), _) if self.kind.surely_holds(number.value) => number.as_written()?,
            (Kind::Varying(choices), Some(chosen)) if choices.contains(&chosen) => {
                reinterpreted(number, chosen)?
            }
            (Kind::Unknown, Some(chosen)) => reinterpreted(number, chosen)?,
            _ => {
                let cause =
                    format!("the file does not settle what a cast to {} does", self.quoted());
                return Err(Diagnostic::new(at, cause)
                    .remedy(format!("say what that type is, as in --type i16; or {COMPILE_IT}")));
            }
        };
        Ok(Number::decimal(number.at, value))
    }

    fn in_a_bit_field<'a>(
        &self,
        BitField { bits, is_signed, .. }: BitField,
        number: &Number<'a>,
        chosen: Option<Type>,
    ) -> Result<i128, Diagnostic<'a>> {
        let [signed, unsigned] = [Type::signed, Type::unsigned].map(|of| of(bits).unwrap_or(I64));
        match is_signed.or(chosen.map(|it| it.holds(-1))) {
            Some(is_signed) => wrapped(number, if is_signed { signed } else { unsigned }),
            None if signed.holds(number.value) && unsigned.holds(number.value) => {
                number.as_written()
            }
            None => {
                let cause = format!(
                    "the file does not settle if a bit-field of {} has a sign",
                    self.quoted()
                );
                Err(Diagnostic::new(number.at, cause)
                    .remedy("say what that type is, as in --type u8"))
            }
        }
    }

    fn in_one_of<'a>(
        &self,
        choices: &[Type],
        number: &Number<'a>,
        chosen: Option<Type>,
    ) -> Result<i128, Diagnostic<'a>> {
        let holder = choices.iter().find(|it| it.holds(number.value));
        let widest = choices.iter().fold(0, |most, it| it.bits().max(most));
        let is_of_one_width = choices.iter().all(|it| it.bits() == widest);
        // An `int` may well hold 40000, so `--type i16` is not enough to make that negative.
        let may_be_wider = |chosen: &Type| {
            number.notation == Notation::Decimal
                && holder.is_some_and(|it| it.bits() > chosen.bits())
        };
        // A wider `--type` does not say whether a `char` has a sign.
        let is_in_doubt =
            chosen.is_some() && is_of_one_width && !self.kind.surely_holds(number.value);
        match (chosen.filter(|it| choices.contains(it) && !may_be_wider(it)), number.notation) {
            (Some(chosen), _) if is_of_one_width => wrapped(number, chosen),
            (Some(chosen), _) => reinterpreted(number, chosen),
            (None, _) if holder.is_none() || is_in_doubt => {
                let names: Vec<&str> = choices.iter().map(|it| it.name()).collect();
                let cause =
                    format!("the file does not settle what {} makes of this", self.quoted());
                Err(Diagnostic::new(number.at, cause)
                    .remedy(format!("say what that type is with --type: {}", text::one_of(&names))))
            }
            (None, Notation::Negated { bits }) if widest <= bits => Ok(number.value),
            (None, _) => number.as_written(),
        }
    }

    fn as_a_float<'a>(&self, number: &Number<'a>) -> Result<Number<'a>, Diagnostic<'a>> {
        let may_round = || Diagnostic::new(number.at, format!("{} may round this", self.quoted()));
        match (self.kind, number.places()) {
            (Kind::Float { bits }, 0) if number.as_written()?.abs() < 1 << bits => {
                Ok(Number { notation: Notation::Float { places: 0 }, ..*number })
            }
            (Kind::SINGLE, 1..) => Ok(number.in_single_precision()),
            (Kind::DOUBLE, 1..) => Ok(*number),
            _ => Err(may_round()),
        }
    }

    fn quoted(&self) -> String {
        text::quote(&self.name)
    }
}

/// `number` converted to the type `to` as C does it, by keeping the low bits.
fn wrapped<'a>(number: &Number<'a>, to: Type) -> Result<i128, Diagnostic<'a>> {
    let bits = to.bits();
    let least = if to.holds(-1) { -(1 << (bits - 1)) } else { 0 };
    let value = match number.notation {
        Notation::Float { .. } => within(number, number.as_written()?, to)?,
        Notation::Negated { bits: sure } if bits <= sure => number.value,
        _ => number.as_written()?,
    };
    Ok(if to == Bool { (value != 0).into() } else { (value - least).rem_euclid(1 << bits) + least })
}

/// `number` converted to the type `to`, but only if no bits are lost. A loss would show that `to`
/// is not the array's real type.
fn reinterpreted<'a>(number: &Number<'a>, to: Type) -> Result<i128, Diagnostic<'a>> {
    let bits = to.bits();
    match to != Bool && (-(1 << (bits - 1))..1 << bits).contains(&number.value) {
        true => wrapped(number, to),
        false => within(number, number.as_written()?, to),
    }
}

pub fn within<'a>(number: &Number<'a>, value: i128, to: Type) -> Result<i128, Diagnostic<'a>> {
    match to.holds(value) {
        true => Ok(value),
        false => {
            Err(Diagnostic::new(number.at, format!("{value} does not fit the type {}", to.name())))
        }
    }
}
