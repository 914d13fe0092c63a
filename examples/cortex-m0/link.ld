MEMORY {
    FLASH : ORIGIN = 0x00000000, LENGTH = 256K
    RAM   : ORIGIN = 0x20000000, LENGTH = 16K
}

ENTRY(reset)

SECTIONS {
    .text : {
        LONG(ORIGIN(RAM) + LENGTH(RAM))
        KEEP(*(.vectors))
        *(.text .text.* .rodata .rodata.*)
    } > FLASH
    .ram : { *(.data .data.* .bss .bss.*) } > RAM
    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.*) }
}

ASSERT(SIZEOF(.ram) == 0, "nothing here sets up static RAM")
