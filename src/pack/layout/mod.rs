//! The ways to store a table: flat, or split by a step into parts that are stored in turn.

mod candidate;
mod extent;
pub mod flat;
pub mod horner;
pub mod minimax;
mod split;
pub mod steps;

pub use candidate::Candidate;
pub use extent::Extent;
pub use split::{Parts, Split, Step, Subject, price_of_joining};

use crate::pack::cost::Tree;
use alloc::rc::Rc;

#[derive(Clone)]
pub enum Method {
    Flat(flat::Style),
    Step(Rc<dyn Step>),
}

/// How a table is stored, all the way down. It holds no values.
pub type Layout = Tree<Method>;
