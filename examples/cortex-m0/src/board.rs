//! The little that the example needs of the chip: a start, a timer, and QEMU's system calls.

core::arch::global_asm!(
    r#"
    .section .vectors, "a"
    .word reset, fault, fault

    .text
    .global reset, ticks, put, exit
    .thumb_func
reset:
    ldr r0, =0x40008508     @ TIMER0: 32 bits, no prescaler, start
    movs r1, #3
    str r1, [r0]
    movs r1, #0
    str r1, [r0, #8]
    ldr r0, =0x40008000
    movs r1, #1
    str r1, [r0]
    bl {main}

    .thumb_func
ticks:
    ldr r0, =0x40008040     @ capture, then read what was captured
    movs r1, #1
    str r1, [r0]
    ldr r0, =0x40008540
    ldr r0, [r0]
    bx lr

    .thumb_func
put:
    push {{r0, lr}}
    movs r0, #3             @ SYS_WRITEC
    mov r1, sp
    bkpt 0xab
    pop {{r0, pc}}

    .thumb_func
fault:
    movs r0, #2
    .thumb_func
exit:
    movs r1, r0
    ldr r0, =0x20026        @ the application has ended
    push {{r0, r1}}
    movs r0, #0x20          @ SYS_EXIT_EXTENDED
    mov r1, sp
    bkpt 0xab
    b .
    .ltorg
    "#,
    main = sym crate::main,
);

// SAFETY: each is defined above, keeps to the C calling convention, and is sound for any argument.
unsafe extern "C" {
    /// The timer, which counts at 16 MHz.
    pub safe fn ticks() -> u32;
    pub safe fn exit(status: u32) -> !;
    safe fn put(byte: u8);
}

pub fn print_hex(word: u32) {
    for digit in (0..8).rev() {
        put(b"0123456789abcdef"[(word >> (4 * digit)) as usize % 16]);
    }
    put(b'\n');
}
