//! The ways to store a table: as a leaf, or split by a step into parts that are stored in turn.

mod candidate;
mod filled;
pub mod horner;
pub mod leaf;
pub mod minimax;
mod split;
mod statistics;
pub mod steps;

pub use candidate::{Assembler, Candidate};
pub use split::{Input, Part, Parts, Read, Split, Step, cost_of_joining};
pub use statistics::Statistics;

use alloc::{rc::Rc, vec::Vec};

/// How a table is stored, all the way down. It holds no values.
pub struct Layout {
    pub top: Method,
    /// A layout for each part of a step.
    pub parts: Vec<Rc<Layout>>,
}

#[derive(Clone)]
pub enum Method {
    Leaf(leaf::Style),
    Step(Rc<dyn Step>),
}
