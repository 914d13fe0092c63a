//! No output panics the grader, and it accepts just what a plain comparison of tokens does.

#![no_main]

include!("program.rs");

use puzzle::Case;

/// The tokens of one answer, with its cells in order.
fn canonical(output: &[u8]) -> Vec<Vec<&[u8]>> {
    let output = output.strip_prefix(b"\xef\xbb\xbf").unwrap_or(output);
    let tokens = output.split(|byte| b" \t\r\n".contains(byte)).filter(|token| !token.is_empty());
    let mut count: Vec<&[u8]> = tokens.collect();
    let cells = count.split_off(count.len().min(1));
    let mut cells: Vec<Vec<&[u8]>> = cells.chunks(2).map(Vec::from).collect();
    cells.sort();
    [vec![count], cells].concat()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [low, high, more, output @ ..] = bytes else { return };
    let cases = vec![Case::at(u16::from_le_bytes([*low, *high])); usize::from(more % 4)];
    for &puzzle in puzzle::ALL {
        let expected = puzzle.output_for(&cases);
        let [loose, strict] = [false, true]
            .map(|strict| judge::grade::Grader { puzzle, strict }.mistakes(&cases, output));
        assert_eq!(strict.is_empty(), output == expected);
        if cases.len() <= 1 {
            assert_eq!(loose.is_empty(), canonical(output) == canonical(&expected));
        }
        for mistake in loose.iter().chain(&strict) {
            assert!(mistake.at < cases.len().max(1) && !mistake.message.contains(char::is_control));
        }
    }
});
