//! C functions with which a device can check its copy of a table.

use crate::pack::emit::File;

/// The table is checked before the answers, since a damaged one could send a look-up astray.
/// Locals take the look-up's name as a prefix, so that none can hide it.
pub fn write(file: &File, answer: fn(u16) -> u16) -> String {
    let (name, table) = (file.name, &file.look_up.data);
    let answers: Vec<u8> = (0..=u16::MAX).flat_map(|index| answer(index).to_le_bytes()).collect();
    let (of_table, of_answers) = (!crc32(table), !crc32(&answers));
    let check_table = match table.len() {
        0 => "return 1; /* there is none */".into(),
        _ => format!(
            "uint32_t sum = 0xffffffffu;
    size_t at;
    for (at = 0; at < sizeof {name}_table; at += 2) {{
        const unsigned low = GRIDLUT_BYTE({name}_table + at);
        const unsigned high = GRIDLUT_BYTE({name}_table + at + 1);
        sum = {name}_crc(sum, (uint16_t)(low | high << 8));
    }}
    return sum == {of_table:#010x}u;"
        ),
    };
    format!(
        "
static GRIDLUT_INLINE uint32_t {name}_crc(uint32_t crc, uint16_t word) {{
    uint8_t bit;
    crc ^= word;
    for (bit = 0; bit < 16; bit++) crc = crc & 1u ? crc >> 1 ^ 0xedb88320u : crc >> 1;
    return crc;
}}

/* Returns 1 if the table has the right CRC-32, and 0 if not. */
static GRIDLUT_INLINE int {name}_selftest_table(void) {{
    {check_table}
}}

/* Likewise for the table and then all 65,536 answers, which takes far longer. */
static GRIDLUT_INLINE int {name}_selftest(void) {{
    uint32_t {name}_sum = 0xffffffffu;
    uint16_t {name}_index = 0;
    if (!{name}_selftest_table()) return 0;
    do {name}_sum = {name}_crc({name}_sum, {name}({name}_index));
    while (++{name}_index != 0);
    return {name}_sum == {of_answers:#010x}u;
}}
"
    )
}

/// The CRC-32 of zip and PNG, so that common tools can check an exported table.
pub fn crc32(bytes: &[u8]) -> u32 {
    let shift = |crc: u32, _| (crc >> 1) ^ (0xEDB8_8320 * (crc & 1));
    !bytes.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift))
}
