//! Seed.

use crate::pack::cost::Gate::{self, *};
use crate::pack::cost::UnitCost;

pub fn costs(class: Gate) -> [UnitCost; 1] {
    match class {
        Guard => [(51, 0)],
        Add => [(94, 0)],
        AddConstant => [(93, 0)],
        Logic => [(78, 0)],
        Choose => [(242, 0)],
        Multiply => [(120, 0)],
        Scale => [(184, 0)],
        VariableShift => [(12, 0)],
        MemoryLeaf => [(123, 0)],
        MemoryFork => [(75, 0)],
        MemoryGate => [(27, 0)],
    }
}
