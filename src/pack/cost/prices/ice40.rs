// Fitted to 133 look-ups by `cargo bench --bench fit`. Do not edit.
&[
    (Guard, 1, 51, 0),
    (Add, 1, 94, 0),
    (AddConstant, 1, 93, 0),
    (Logic, 1, 78, 0),
    (Choose, 1, 242, 0),
    (Multiply, 1, 120, 0),
    (Scale, 1, 184, 0),
    (VariableShift, 1, 12, 0),
    (MemoryLeaf, 1, 123, 0),
    (MemoryFork, 1, 75, 0),
    (MemoryGate, 1, 27, 0),
]
