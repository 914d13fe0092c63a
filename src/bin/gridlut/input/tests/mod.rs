//! Holds each scanner against the general reader.

mod transcript;

use super::{Scanner, scan::Templates};
use crate::puzzle::{ALL, Case, Puzzle};
use crate::random::Random;
use transcript::{assert_readers_agree, transcribe};

fn records(puzzle: &dyn Puzzle, cases: &[Case], line_end: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    for &case in cases {
        puzzle.about().syntax.write_record(case, line_end.as_bytes(), &mut bytes);
    }
    bytes
}

/// Random cases: long runs of the largest size, between cases of any size.
fn some_cases(all: &[Case], count: usize, random: &mut Random) -> Vec<Case> {
    let mixes = random.below(2) == 0;
    let mut bound = || if mixes { [2, 18, 530, all.len()][random.below(4)] } else { all.len() };
    let bounds: Vec<usize> = (0..count).map(|_| bound()).collect();
    bounds.into_iter().map(|bound| all[random.below(bound)]).collect()
}

fn indices(cases: &[Case]) -> Vec<u16> {
    cases.iter().map(|case| case.index()).collect()
}

#[test]
fn the_vector_scanner_is_chosen_where_there_is_one() {
    #[cfg(target_arch = "x86_64")]
    let expected = if is_x86_feature_detected!("avx2") { "avx2" } else { "words" };
    #[cfg(not(target_arch = "x86_64"))]
    let expected = if cfg!(target_arch = "aarch64") { "neon" } else { "words" };
    assert_eq!(Scanner::fastest().name, expected);
}

#[test]
fn scanners_take_every_clean_record_themselves() {
    for (&puzzle, line_end) in ALL.iter().flat_map(|p| [(p, "\n"), (p, "\r\n")]) {
        let cases = puzzle.cases();
        let bytes = records(puzzle, &cases, line_end);
        for scanner in Scanner::available() {
            let mut found = vec![0; cases.len()];
            let scanned =
                (scanner.scan)(&Templates::new(&puzzle.about().syntax), &bytes, &mut found);
            assert_eq!(
                (scanned.records, scanned.bytes),
                (cases.len(), bytes.len()),
                "{}",
                scanner.name
            );
            assert_eq!(scanned.lines, bytes.iter().filter(|&&byte| byte == b'\n').count());
            assert!(found == indices(&cases), "{}", scanner.name);
        }
        assert!(transcribe(puzzle, None, &bytes, || usize::MAX).0.indices == indices(&cases));
    }
}

#[test]
fn the_sample_goes_by_the_fast_path() {
    let sample = include_bytes!("../../../../../examples/firenet.in");
    assert_eq!(transcribe(ALL[0], Some(Scanner::fastest()), sample, || usize::MAX).1, 5);
}

#[test]
fn an_odd_record_sends_only_itself_down_the_slow_path() {
    for &puzzle in ALL {
        let cases = some_cases(&puzzle.cases(), 3000, &mut Random(1));
        let parts =
            [(0..1000, "\n"), (1000..1001, " \n"), (1001..2000, "\r\n"), (2000..3000, "\n")];
        let bytes =
            parts.map(|(range, line_end)| records(puzzle, &cases[range], line_end)).concat();
        for scanner in Scanner::available() {
            let (said, scanned) = transcribe(puzzle, Some(scanner), &bytes, || usize::MAX);
            assert_eq!((said.indices, scanned), (indices(&cases), 2999));
        }
    }
}

#[test]
fn scanners_stop_at_any_wrong_byte_in_any_place() {
    for (&puzzle, line_end) in ALL.iter().flat_map(|p| [(p, "\n"), (p, "\r\n")]) {
        let (syntax, all) = (&puzzle.about().syntax, puzzle.cases());
        let templates = Templates::new(syntax);
        // Twenty records, so that the damage falls both in a block and after it.
        for case in [0, 9, 300, 40_000].map(|n| all[n]) {
            let clean = records(puzzle, &[case; 20], line_end);
            for (at, byte) in (0..clean.len()).flat_map(|at| (0..=255).map(move |byte| (at, byte)))
            {
                let mut bytes = clean.clone();
                bytes[at] = byte;
                let is_cell = |byte| byte == syntax.plain || byte == syntax.marked;
                let is_sound = byte == clean[at] || (is_cell(byte) && is_cell(clean[at]));
                let expected = if is_sound { 20 } else { at / (clean.len() / 20) };
                for scanner in Scanner::available() {
                    let scanned = (scanner.scan)(&templates, &bytes, &mut [0; 32]);
                    assert_eq!(scanned.records, expected, "{} with {byte} at {at}", scanner.name);
                }
            }
        }
    }
}

#[test]
fn input_may_be_split_at_any_point() {
    for &puzzle in ALL {
        let cases = some_cases(&puzzle.cases(), 24, &mut Random(2));
        let text = String::from_utf8(records(puzzle, &cases, "\r\n")).unwrap();
        let text = format!("\u{feff}Title 🧩\r{text}oops\n");
        let expected = assert_readers_agree(puzzle, text.as_bytes(), 0);
        assert_eq!(expected.indices, indices(&cases));
        let bytes = text.as_bytes();
        for (at, scanner) in
            (1..bytes.len()).flat_map(|at| Scanner::available().map(move |s| (at, s)))
        {
            let mut pieces = [at].into_iter();
            let piece = || pieces.next().unwrap_or(usize::MAX);
            assert_eq!(transcribe(puzzle, Some(scanner), bytes, piece).0, expected, "at {at}");
        }
    }
}
