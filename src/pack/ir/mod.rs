//! How a look-up is written down and checked. Nothing here knows a layout, a target or a language.
//!
//! An [`Expr`] is a tree. A [`Graph`] lists its distinct nodes, with ranges that are inferred, for
//! estimates. A [`LookUp`] has a graph, and measures its true ranges by running it at every index.

mod array;
mod bounds;
mod evaluate;
mod expr;
mod graph;
mod look_up;
mod lower;
mod range;
mod shape;
mod signedness;
mod types;

pub use array::Array;
pub use expr::{Expr, Op, Stage, Test};
pub use graph::{Form, Graph, Id, Loads};
pub use look_up::{LookUp, Otherwise, Rounds};
pub use lower::Shifter;
pub use range::{Int, Range, bits_of, index_bits, mask};
pub use shape::Shape;
pub use signedness::Signedness;
pub use types::Type;
