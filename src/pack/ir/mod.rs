//! How a look-up is written down and checked. Nothing here knows a layout, a target or a language.
//!
//! An [`Expr`] is a tree. A [`Graph`] lists its distinct nodes, with ranges that are inferred, for
//! estimates. A [`LookUp`] is a graph that has been run at every index, so its ranges are measured.

pub mod array;
mod expr;
mod graph;
mod look_up;
mod lower;
mod range;
mod shape;
mod types;

pub use array::Array;
pub(crate) use expr::Expr;
pub use expr::{Op, Read};
pub use graph::{Form, Graph, Id, Loads};
pub use look_up::{LookUp, Rounds};
pub use lower::Shifter;
pub use range::{Int, Range, bits_of, index_bits, mask};
pub use shape::Shape;
pub use types::Type;
