//! The kinds of work that have a price.

use crate::pack::ir::Range;

/// On a processor each is counted at a width of 8, 16, 32 or 64 bits. In logic, each is counted for
/// every bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Work {
    /// Entering and leaving the function.
    Frame,
    /// A test of an index.
    Guard,
    Add,
    AddConstant,
    /// OR, XOR, or AND with a variable.
    Logic,
    /// AND with a constant.
    Mask,
    /// Keeping a value's low bytes.
    Narrow,
    /// Extending an operand to its operation's width.
    Widen,
    /// Making a constant of more than 8 bits.
    Constant,
    /// A comparison, and a choice by it.
    Choose,
    Multiply,
    /// A product of two values of half its width.
    MultiplyHalves,
    /// A product with a constant.
    Scale,
    /// The library routine that all products of a width share.
    MultiplyRoutine,
    /// A shift by a constant. The next three are what more it takes on a bytewise shifter.
    Shift,
    /// One instruction of a shift that is written out.
    ShiftBit,
    ShiftLoop,
    /// One turn of that loop.
    ShiftTurn,
    /// A left shift into a wider type.
    ShiftWider,
    VariableShift,
    /// One turn of its loop, for the largest count.
    VariableTurn,
    /// The library routine that all shifts of a width share.
    ShiftRoutine,
    Load,
    /// A load of a word that may not be aligned.
    LooseLoad,
    /// Scaling an index by the size of an entry.
    Stride,
    /// Adding an array's place in the data.
    Offset,
    /// In logic: one bit of 16 entries in a row, unlike any other such.
    MemoryLeaf,
    /// A choice between two parts of a memory.
    MemoryFork,
    /// The same, where one of the two is constant.
    MemoryGate,
}

#[derive(Clone, Copy)]
pub struct Count {
    pub work: Work,
    /// 1 in logic.
    pub bits: u32,
    pub times: u32,
}

impl Count {
    pub(super) const SLOTS: usize = 7 * (Work::MemoryGate as usize + 1);

    /// At the width that holds `range`.
    pub(super) fn once(work: Work, range: Range) -> Self {
        Self { work, bits: range.int().bits.min(64), times: 1 }
    }

    pub(super) fn in_logic(work: Work, times: u32) -> Self {
        Self { work, bits: 1, times }
    }

    /// A number for each kind and width.
    pub(super) fn slot(self) -> usize {
        7 * self.work as usize + self.bits.ilog2() as usize
    }
}
