//! What code costs, in bytes. The prices were fitted to `gcc -Os` for x86-64 and for AVR.

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Machine {
    word: u32,
}

impl Machine {
    pub fn new(word_bits: u32) -> Option<Self> {
        matches!(word_bits, 8 | 32 | 64).then_some(Self { word: word_bits })
    }

    fn is_tiny(self) -> bool {
        self.word == 8
    }

    /// The registers that a value of so many bits takes up.
    fn registers(self, bits: u32) -> u32 {
        bits.div_ceil(self.word).next_power_of_two()
    }

    /// Entering and leaving a look-up into `len` entries, with the test of its index.
    pub fn frame(self, len: usize) -> u32 {
        if matches!(len, 0x100 | 0x1_0000) { 10 } else { 20 }
    }

    /// A sum, or a bitwise operation.
    pub fn op(self, bits: u32) -> u32 {
        match self.registers(bits) {
            // Values this wide are shuffled through the stack, or passed to library routines.
            8 => 48,
            registers if self.is_tiny() => 3 * registers,
            registers => 3 * registers,
        }
    }

    pub fn shift(self, bits: u32, by: u32) -> u32 {
        match (self.is_tiny(), self.registers(bits)) {
            _ if by == 0 => 0,
            (false, registers) => 4 * registers * registers,
            (true, 8) => 70,
            (true, registers) if by % 8 == 0 => 2 * registers,
            (true, registers) => (2 * registers * (by % 8)).min(6 + 2 * registers) + registers,
        }
    }

    pub fn shift_by_a_variable(self, bits: u32) -> u32 {
        match (self.is_tiny(), self.registers(bits)) {
            (false, registers) => 5 * registers * registers,
            (true, 8) => 80,
            (true, registers) => 8 + 2 * registers.max(2),
        }
    }

    pub fn multiply(self, bits: u32) -> u32 {
        match (self.is_tiny(), self.registers(bits)) {
            (false, registers) => 4 * registers * registers,
            (true, 1) => 8,
            (true, 2) => 18,
            (true, 4) => 70,
            (true, _) => 300,
        }
    }

    /// A product with a constant.
    pub fn scale(self, bits: u32, factor: u64) -> u32 {
        match factor.is_power_of_two() {
            true => self.shift(bits, factor.ilog2()),
            false => self.multiply(bits),
        }
    }

    /// Taking a value apart at the bit `at`.
    pub fn cut(self, bits: u32, at: u32) -> u32 {
        if at == 0 { 0 } else { self.shift(bits, at) + self.op(at) }
    }

    pub fn load(self, bytes: u32) -> u32 {
        match bytes {
            8 if self.is_tiny() => 160,
            _ if self.is_tiny() => 6 + 4 * bytes,
            _ => 7 * self.registers(8 * bytes),
        }
    }

    /// A constant that is written into the code.
    pub fn constant(self, bits: u32) -> u32 {
        if self.is_tiny() {
            2 * self.registers(bits)
        } else if bits > 32 {
            10
        } else {
            5
        }
    }
}
