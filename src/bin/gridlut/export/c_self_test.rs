//! C functions with which a device can check its copy of a table.

use crate::pack::internals::{Function, LookUp};

/// The bytes of every array of `look_up`, in order. An exported table has only arrays of bytes.
pub fn bytes(look_up: &LookUp) -> Vec<u8> {
    look_up.arrays().iter().flat_map(|array| &array.elements).map(|&byte| byte as u8).collect()
}

/// Writes the self-test. It checks the table before the answers, since a damaged table could send a
/// look-up out of bounds. Its locals take the look-up's name as a prefix, so that none can hide the
/// look-up.
pub fn write(function: &Function, answer: fn(u16) -> u16) -> String {
    let (name, linkage) = (&function.name, function.c_linkage());
    let answers: Vec<u8> = (0..=u16::MAX).flat_map(|index| answer(index).to_le_bytes()).collect();
    let (of_table, of_answers) = (!crc32(&bytes(function.look_up)), !crc32(&answers));
    let mut loops = String::new();
    for array in function.look_up.arrays() {
        let (len, byte) = (array.elements.len(), function.c_read(&array, "at"));
        loops += &format!("    for (at = 0; at < {len}; at++) sum = {name}_crc(sum, {byte}, 8);\n");
    }
    let check_table = match &*loops {
        "" => "return 1; /* there is none */".into(),
        _ => {
            format!("uint32_t sum = 0xffffffffu, at;\n{loops}    return sum == {of_table:#010x}u;")
        }
    };
    format!(
        "
/* Adds so many low bits of `data` to a CRC-32. */
{linkage} uint32_t {name}_crc(uint32_t crc, uint16_t data, uint8_t bits) {{
    crc ^= data;
    for (; bits > 0; bits--) crc = crc & 1u ? crc >> 1 ^ 0xedb88320u : crc >> 1;
    return crc;
}}

/* Returns 1 if the table has the right CRC-32, and 0 if not. */
{linkage} int {name}_selftest_table(void) {{
    {check_table}
}}

/* Likewise for the table and then all 65,536 answers, which takes far longer. */
{linkage} int {name}_selftest(void) {{
    uint32_t {name}_sum = 0xffffffffu;
    uint16_t {name}_index = 0;
    if (!{name}_selftest_table()) return 0;
    do {name}_sum = {name}_crc({name}_sum, {name}({name}_index), 16);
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
