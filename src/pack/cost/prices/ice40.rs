// Fitted to 110 look-ups by `cargo bench --bench fit`. Do not edit.
&[
    (Guard, 1, 0, 0),
    (Add, 1, 58, 0),
    (AddConstant, 1, 0, 0),
    (Logic, 1, 98, 0),
    (Choose, 1, 238, 0),
    (Multiply, 1, 156, 0),
    (Scale, 1, 0, 0),
    (VariableShift, 1, 0, 0),
    (MemoryLeaf, 1, 129, 0),
    (MemoryFork, 1, 75, 0),
    (MemoryGate, 1, 30, 0),
]
