//! How a look-up is written down and checked. Nothing here knows a layout, a target or a language.

pub mod array;
pub mod expr;
mod look_up;
mod range;
mod shape;
mod types;

pub use array::Array;
pub(crate) use expr::Expr;
pub use expr::Op;
pub use look_up::{Form, Id, LookUp, Rounds};
pub use range::{Int, Range, bits_of, index_bits, mask};
pub use shape::Shape;
pub use types::Type;
