&[(Add,1,100,0),(AddConstant,1,100,0),(Choose,1,200,0),(Scale,1,150,0),(Multiply,1,250,0),(VariableShift,1,200,0),(Logic,1,70,0),(MemoryLeaf,1,100,0),(MemoryFork,1,80,0),(MemoryGate,1,50,0)]
