//! The one expression type in which every look-up is written.
//!
//! An expression is a function of the index, in exact integer arithmetic: nothing wraps unless its
//! name says so, and a right shift rounds down.
//! [`LookUp`](super::LookUp) evaluates it and finds its ranges, from
//! which each language chooses types that are wide enough.

use super::array::Array;
use super::range::{Int, Range, mask};
use alloc::{format, rc::Rc, string::String, sync::Arc};
use core::ops::{Add, BitAnd, BitOr, BitXor, Mul, Shl, Shr, Sub};

#[derive(Clone)]
pub struct Expr(pub(super) Rc<Kind>);

pub(super) enum Kind {
    /// A parameter, by its position in the call: the index, or else the row or the column.
    Parameter(usize),
    /// The number of the current round, in a look-up that has [`Rounds`](super::look_up::Rounds).
    Round,
    Const(i128),
    Binary(Op, Expr, Expr),
    /// `high << bits | low`, where `low` has no more than `bits` bits.
    Join {
        high: Expr,
        low: Expr,
        bits: u32,
    },
    Entry(Arc<Array>, Expr),
    /// One of an array's elements.
    Read(Arc<Array>, Expr),
    /// `if left < right { then } else { otherwise }`, or the same with `==`. Both branches may be
    /// evaluated.
    If(Test, [Expr; 4]),
    Named(String, Expr),
    /// A hint for estimates, where a step knows a range that cannot be inferred. Nothing trusts it.
    Within(Range, Expr),
    /// Marks a stage, to which all of `body` that is not in `input` belongs.
    Stage {
        stage: Rc<Stage>,
        input: Expr,
        body: Expr,
    },
}

/// A stretch of the generated code.
#[derive(Clone, Default)]
pub struct Stage {
    /// The name of the table that the stage looks up, which goes before the names of its locals.
    pub path: String,
    /// The stage's comment. A stage with none is part of the stage around it.
    pub comment: Option<String>,
}

impl Stage {
    /// The full name of one of the stage's locals. The local with an empty name is the stage's
    /// result.
    pub fn qualify(&self, name: &str) -> String {
        let joint = if self.path.is_empty() || name.is_empty() { "" } else { "_" };
        format!("{}{joint}{name}", self.path)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Test {
    Less,
    Equal,
}

impl Test {
    pub fn symbol(self) -> &'static str {
        if self == Self::Less { "<" } else { "==" }
    }
}

/// An operation on two integers. A shift takes no negative count. `And`, `Or` and `Shl` take no
/// negative operand, except that a mask of 8, 16, 32 or 64 bits makes one unsigned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Op {
    Add,
    Sub,
    Mul,
    /// The low 32 bits of a product of two unsigned numbers of at most 32 bits.
    WrappingMul32,
    WrappingMul64,
    And,
    Or,
    Xor,
    Shl,
    Shr,
    Min,
    Max,
}

impl Op {
    /// The unsigned type in which the operation wraps round, if it does.
    pub fn wraps_in(self) -> Option<Int> {
        match self {
            Self::WrappingMul32 => Some(Int { bits: 32, is_signed: false }),
            Self::WrappingMul64 => Some(Int { bits: 64, is_signed: false }),
            _ => None,
        }
    }

    /// The result of the operation. If operands that fit a word make it overflow, the result is
    /// still far too large for a word.
    #[inline(always)]
    pub fn apply(self, a: i128, b: i128) -> i128 {
        match self {
            Self::Add => a.wrapping_add(b),
            Self::Sub => a.wrapping_sub(b),
            Self::Mul => a.wrapping_mul(b),
            Self::WrappingMul32 => a.wrapping_mul(b) & mask(32),
            Self::WrappingMul64 => a.wrapping_mul(b) & mask(64),
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::Shl => a << (b & 63),
            Self::Shr => a >> (b & 63),
            Self::Min => {
                if a < b {
                    a
                } else {
                    b
                }
            }
            Self::Max => {
                if a > b {
                    a
                } else {
                    b
                }
            }
        }
    }
}

impl Expr {
    pub(super) fn new(kind: Kind) -> Self {
        Self(Rc::new(kind))
    }

    pub fn index() -> Self {
        Self::parameter(0)
    }

    pub fn parameter(place: usize) -> Self {
        Self::new(Kind::Parameter(place))
    }

    pub fn round() -> Self {
        Self::new(Kind::Round)
    }

    /// Makes this expression a line of its own in the generated code.
    pub fn named(self, name: &str) -> Self {
        Self::new(Kind::Named(name.into(), self))
    }

    /// Makes a stage of all that this expression does with `input`.
    pub fn in_stage(self, stage: Stage, input: &Self) -> Self {
        match self.constant() {
            Some(_) => self,
            None => {
                Self::new(Kind::Stage { stage: Rc::new(stage), input: input.clone(), body: self })
            }
        }
    }

    /// Makes a stage with this `comment`, and no name of its own, of all that this expression does
    /// with `input`.
    pub fn explained(self, comment: impl Into<String>, input: &Self) -> Self {
        self.in_stage(Stage { path: String::new(), comment: Some(comment.into()) }, input)
    }

    pub fn within(self, range: Range) -> Self {
        if self.constant().is_some() { self } else { Self::new(Kind::Within(range, self)) }
    }

    pub fn if_less(
        &self,
        right: impl Into<Self>,
        less: impl Into<Self>,
        otherwise: impl Into<Self>,
    ) -> Self {
        Self::new(Kind::If(Test::Less, [self.clone(), right.into(), less.into(), otherwise.into()]))
    }

    pub fn if_equal(
        &self,
        right: impl Into<Self>,
        equal: impl Into<Self>,
        otherwise: impl Into<Self>,
    ) -> Self {
        Self::new(Kind::If(
            Test::Equal,
            [self.clone(), right.into(), equal.into(), otherwise.into()],
        ))
    }

    pub fn min(&self, other: impl Into<Self>) -> Self {
        self.binary(Op::Min, other.into())
    }

    pub fn max(&self, other: impl Into<Self>) -> Self {
        self.binary(Op::Max, other.into())
    }

    /// This expression shifted left by `bits`, with `low` below it. `low` has no more than `bits`
    /// bits.
    pub fn join(&self, low: &Self, bits: u32) -> Self {
        match (self.constant(), low.constant()) {
            _ if bits == 0 => self.clone(),
            (Some(0), _) => low.clone(),
            (_, Some(0)) => self << bits,
            _ => Self::new(Kind::Join { high: self.clone(), low: low.clone(), bits }),
        }
    }

    /// The position of `column` in the row that this expression gives, where each row has `len`
    /// entries.
    pub fn in_rows_of(&self, len: usize, column: &Self) -> Self {
        if len.is_power_of_two() { self.join(column, len.ilog2()) } else { self * len + column }
    }

    /// The lowest `count` bits of this expression.
    pub fn low(&self, count: u32) -> Self {
        match &*self.0 {
            Kind::Join { low, bits, .. } if count == *bits => low.clone(),
            Kind::Join { low, bits, .. } if count < *bits => low.low(count),
            _ => self & mask(count),
        }
    }

    /// Builds an operation, and leaves out whatever would do nothing.
    pub fn binary(&self, op: Op, right: Self) -> Self {
        use Op::*;
        match (op, self.constant(), right.constant()) {
            (_, Some(a), Some(b)) => op.apply(a, b).into(),
            (Add | Mul | And | Or | Xor, Some(_), _) => right.binary(op, self.clone()),
            (Add | Sub | Or | Xor | Shl | Shr, _, Some(0)) | (Mul, _, Some(1)) => self.clone(),
            (Mul | And, _, Some(0)) => right,
            (Add, _, Some(b)) if b < 0 && b > i64::MIN.into() => self - -b,
            (_, _, Some(b)) => self.merged(op, b).unwrap_or_else(|| self.plainly(op, right)),
            _ => self.plainly(op, right),
        }
    }

    /// `self op constant` in a simpler form, where that undoes or continues the operation that made
    /// `self`.
    fn merged(&self, op: Op, constant: i128) -> Option<Self> {
        match (&*self.0, op) {
            (Kind::Join { high, bits, .. }, Op::Shr) if constant >= (*bits).into() => {
                Some(high >> (constant - i128::from(*bits)))
            }
            // In this order, only the last two operations have to wait for `high`, which is often a
            // load.
            (Kind::Join { high, low, bits }, Op::Shr) => {
                Some(high.join(&(low >> constant), bits - constant as u32))
            }
            (Kind::Binary(Op::Shr, a, b), Op::Shr) => {
                Some(b.constant()? + constant).filter(|&sum| sum < 64).map(|sum| a >> sum)
            }
            (Kind::Binary(Op::And, a, b), Op::And) => Some(a & (b.constant()? & constant)),
            _ => None,
        }
    }

    fn plainly(&self, op: Op, right: Self) -> Self {
        Self::new(Kind::Binary(op, self.clone(), right))
    }

    pub(super) fn constant(&self) -> Option<i128> {
        match &*self.0 {
            Kind::Const(value) => Some(*value),
            Kind::Named(_, inner) => inner.constant(),
            _ => None,
        }
    }
}

impl Array {
    /// The expression that loads the entry at `index`.
    pub fn at(self: &Arc<Self>, index: impl Into<Expr>) -> Expr {
        Expr::new(Kind::Entry(self.clone(), index.into()))
    }
}

impl From<&Expr> for Expr {
    fn from(expr: &Expr) -> Self {
        expr.clone()
    }
}

macro_rules! constants {
    ($($integer:ty)*) => {$(
        impl From<$integer> for Expr {
            fn from(value: $integer) -> Self {
                Self::new(Kind::Const(value as i128))
            }
        }
    )*};
}
constants!(i32 u32 i64 u64 usize i128);

macro_rules! operators {
    ($($trait:ident $method:ident $op:ident),*) => {$(
        impl<Right: Into<Expr>> $trait<Right> for &Expr {
            type Output = Expr;
            fn $method(self, right: Right) -> Expr {
                self.binary(Op::$op, right.into())
            }
        }

        impl<Right: Into<Expr>> $trait<Right> for Expr {
            type Output = Expr;
            fn $method(self, right: Right) -> Expr {
                self.binary(Op::$op, right.into())
            }
        }
    )*};
}
operators!(Add add Add, Sub sub Sub, Mul mul Mul, Shl shl Shl, Shr shr Shr);
operators!(BitAnd bitand And, BitOr bitor Or, BitXor bitxor Xor);
