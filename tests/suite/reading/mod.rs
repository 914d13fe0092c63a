//! Input as people paste, save and mistype it.

mod surroundings;

use crate::support::{Dir, Ran, command, run};

const BOARDS: &str =
    "4\n.X..\n....\nXX..\n....\n2\nXX\n.X\n3\n.X.\nX.X\n.X.\n3\n...\n.XX\n.XX\n0\n";
const STATES: &str = "-+--\n----\n----\n-+--\n++++\n+---\n+-+-\n+--+\n";
const CLEAN: [(&str, &str); 2] = [("firenet", BOARDS), ("fridge", STATES)];

fn read(puzzle: &str, input: impl AsRef<[u8]>) -> Ran {
    run(&mut command(&format!("gridlut {puzzle} --json")), input)
}

/// Checks that `input` gives the very cases of `clean`, and returns the notes.
#[track_caller]
fn assert_same(puzzle: &str, input: impl AsRef<[u8]>, clean: &str) -> String {
    let (ran, shown) = (read(puzzle, &input), input.as_ref().escape_ascii());
    assert_eq!((ran.code, &ran.out), (Some(0), &read(puzzle, clean).ok()), "{shown}\n{}", ran.err);
    ran.err
}

#[track_caller]
fn assert_refused(puzzle: &str, input: impl AsRef<[u8]>, answers: usize, message: &str) {
    let (ran, shown) = (read(puzzle, &input), input.as_ref().escape_ascii());
    let error = ran.err.lines().find(|line| !line.contains(": note: ")).unwrap_or_default();
    assert!(error.starts_with(&format!("<stdin>:{message}")), "{shown}\n{ran:?}");
    assert_eq!((ran.code, ran.out.lines().count()), (Some(2), answers), "{shown}");
}

/// Checks that `line` is refused before clean input, and not skipped with a note.
#[track_caller]
fn assert_no_title(puzzle: &str, line: &str, clean: &str) {
    let ran = read(puzzle, format!("{line}\n{clean}"));
    assert!(
        ran.code == Some(2) && ran.out.is_empty() && !ran.err.contains("note:"),
        "{line}: {ran:?}"
    );
}

fn spaced(text: &str) -> String {
    text.chars().flat_map(|c| [c, ' ']).collect()
}

#[test]
fn line_ends_and_blanks_make_no_difference() {
    for (puzzle, clean) in CLEAN {
        let mut ends = ["\r", "\r\n", "\n"].into_iter().cycle();
        let mut texts = vec![
            clean.lines().flat_map(|line| [line, ends.next().unwrap()]).collect(),
            clean.trim_end().into(),
            format!("{clean}\x1a"),
            format!("{}\x1a\r\n", clean.trim_end()),
            format!("\u{feff}{clean}"),
            spaced(clean),
            spaced(clean).replace('\n', "/"),
            spaced(clean).replace('\n', " "),
            spaced(&clean.replace('\n', "")),
            clean.replace('X', "x").replace("0\n", ""),
            clean.replace('-', "−"),
            clean.replace('-', "?"),
        ];
        let separators = ["\r\n", "\r", "\n\n \t", "\u{a0}\n\u{3000}", " ", "\t", "/", " / "];
        texts.extend(separators.map(|separator| clean.replace('\n', separator)));
        for text in texts {
            assert_eq!(assert_same(puzzle, &text, clean), "");
        }
    }
    assert_same("fridge", "-+-----------+--\n+++++---+-+-+--+", STATES);
    assert_same("fridge", "-+-----------+-- +++++---+-+-+--+", STATES);
    assert_same("fridge", "-+-- ----\n---- -+--\n++++/+---\n+-+-\n+--+", STATES);
}

#[test]
fn ligatures_are_read_where_one_reading_fills_the_row() {
    assert_same(
        "firenet",
        "4\n.X…\n…\nXX…\n….\n2 … …\n3 …X X… …",
        "4 .X.. .... XX.. .... 2 .. .. 3 ..X X.. ...",
    );
    assert_same("firenet", "4\n……\nX …\n….X\n. … X", "4 .... X... ...X ...X");
    assert_same("fridge", "-+–\n—\n—-\n–+–-", "-+-- ---- ---- -+--");
    assert_same("fridge", "– + – –\n– – – –\n– – – –\n+––", "-+-- ---- ---- +---");
    assert_same("fridge", "-+————-+--", "-+-- ---- ---- -+--");

    assert_refused(
        "fridge",
        "----\n–+–\n",
        0,
        "2:1: this can be read in two ways: '--+-' or '-+--'",
    );
    assert_refused("fridge", "-+————-+–", 0, "1:1: this can be read in two ways");
    assert_refused("fridge", "– – – –\n", 0, "1:1: this can be read in two ways: as 1 row or as 4");
    assert_refused("firenet", "4\n… …\n", 0, "2:1: this can be read in two ways: as 1 row or as 2");
    assert_refused("firenet", "3\nXX…\n", 0, "2:1: the row has at least 4 cells, not 3");
    assert_refused("fridge", "-+–--\n", 0, "1:1: the row has at least 5 cells, not 4");
}

#[test]
fn bad_boards_are_refused_after_the_answers_before_them() {
    for (input, answers, message) in [
        ("1\n.\n5\n.....\n", 1, "3:1: the size '5' is outside 1 to 4"),
        ("1 . -1\n", 1, "1:5: the size '-1' is outside 1 to 4"),
        ("18446744073709551620\n", 0, "1:1: the size '18446744073709551620' is outside"),
        ("04\n", 0, "1:1: '04' is not a size"),
        ("2.0\n", 0, "1:1: '2.0' is not a size"),
        ("4\n....\n.X.\n", 0, "3:1: the row has 3 cells, not 4"),
        ("3\n...\n ....\n", 0, "3:2: the row has 4 cells, not 3"),
        ("2\n.#\n..\n", 0, "2:2: '#' is not a cell"),
        ("2\n01\n..\n", 0, "2:1: '0' is not a cell"),
        ("2\n\u{a0}.Х\n", 0, "2:3: 'Х' (U+0425) is not a cell"),
        ("2\n.\x1b\n", 0, r"2:2: '\x1b' is not a cell"),
        ("3\n...\n...\n2\n..\n..\n", 0, "4:1: a size stands where row 3 of 3 should"),
        ("1\n.\n.\n", 1, "3:1: a row stands where a size should"),
        ("4\r\n....\r\n....\r\n\r\n", 0, "3:5: the input ends after 2 of 4 rows"),
        ("2\n..\n\x1a", 0, "2:3: the input ends after 1 of 2 rows"),
        ("1\n.\n\x1a\n1\n", 1, "4:1: there is more after the Ctrl-Z"),
        ("", 0, "1:1: the input holds no board"),
        ("Only a title\n", 0, "1:1: the input holds no board"),
        (STATES, 0, "1:1: this looks like fridge input"),
        ("1\n.\n\x7fELF\x02\0", 1, "3:6: this is binary data"),
    ] {
        assert_refused("firenet", input, answers, message);
    }
    for (input, answers, message) in [
        (BOARDS, 0, "1:1: this looks like Fire Net input"),
        (".X..\n....\n", 0, "1:1: this looks like Fire Net input"),
        ("-+--\n----\n----\n", 0, "3:5: the input ends after 3 of 4 rows"),
        ("---- ---- ---- ---- -+-- --", 1, "1:26: the row has 2 cells, not 4"),
        ("-+-----------+-", 0, "1:1: the row has 15 cells, not 4"),
        (
            "```\n----/----/----/----\n```\n----\n",
            1,
            "4:1: there is more after the closing code fence",
        ),
    ] {
        assert_refused("fridge", input, answers, message);
    }
    assert_refused("fridge", b"\xff\xd8\xff\xe0\x10JFIF", 0, "1:5: this is binary data");
}

#[test]
fn a_board_in_another_encoding_is_refused_with_the_way_to_save_it() {
    for (puzzle, clean) in CLEAN {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let units = [0xFEFF].into_iter().chain(clean.encode_utf16());
            let ran = read(puzzle, units.flat_map(order).collect::<Vec<u8>>());
            assert!(ran.code == Some(2) && ran.err.contains("as UTF-8; in PowerShell"), "{ran:?}");
        }
    }
    assert_refused("firenet", b"4\n.X\x85\n", 0, "2:3: this is not UTF-8");
    // Dashes in Windows-1252 and GBK, and what a Chinese keyboard gives for `-+--`.
    let rows: [&[u8]; 4] =
        [b"\x97\x97", b"\xa0\x96\x97", b"\xa1\xaa\xa1\xaa", b"\xa3\xad\xa3\xab\xa3\xad\xa3\xad"];
    for row in rows {
        let input = [&[row, b"\n"].concat().repeat(4), STATES.as_bytes()].concat();
        let ran = read("fridge", input);
        assert!(ran.out.is_empty() && ran.err.contains("this is not UTF-8"), "{ran:?}");
    }
    // In GBK, Windows-1251, Shift JIS and Windows-1252.
    let titles: [&[u8]; 4] = [
        b"\xca\xe4\xc8\xeb\xd1\xf9\xc0\xfd\xa3\xba",
        b"\xcf\xf0\xe8\xec\xe5\xf0 1",
        b"\x93\xfc\x97\xcd\x97\xe1",
        b"Entr\xe9e",
    ];
    for (title, (puzzle, clean)) in titles.iter().flat_map(|title| CLEAN.map(|it| (title, it))) {
        assert_same(puzzle, [title, &b"\n"[..], clean.as_bytes()].concat(), clean);
    }
}

#[test]
fn cells_never_slide_from_one_row_into_the_next() {
    for input in [
        "2\n.\n...\n",
        "2\n...\n.\n",
        "2 . ...",
        "2 . / . . .",
        "2\n. . .\n.\n",
        "2 ....",
        "2 ../../..",
        "1\n. .\n",
        "2\n..\n.. ..\n",
        "3 . .  . . . .  . . .",
        "4 .. .. .... .... ....",
    ] {
        let ran = read("firenet", input);
        assert_eq!((ran.code, &*ran.out), (Some(2), ""), "{input:?}");
    }
    for input in [
        "--- -+--- ---- ----",
        "-+------\n----\n----\n",
        "- - - - -\n- - -\n----\n----\n",
        "---- ---- ----\n++++ ---- ---- ---- ----\n",
        "----/----/----\n++++/----/----/----/----\n",
        "----\n-+-----------+--\n----\n----\n----\n",
    ] {
        let ran = read("fridge", input);
        assert_eq!((ran.code, &*ran.out), (Some(2), ""), "{input:?}");
    }
}

#[test]
fn an_error_marks_the_place_and_gives_the_remedy() {
    assert_eq!(
        read("firenet", "1 .\n\t2 .. ..  12 \x07\n").err,
        "<stdin>:2:11: the size '12' is outside 1 to 4\n  |  2 .. ..  12 \\x07\n  |           ^^\n  \
         help: the tables, like the judges, stop at 4×4\n"
    );
    let error = read("firenet", "1 . ".repeat(999) + "1 # " + &"1 . ".repeat(999)).err;
    assert!(error.starts_with("<stdin>:1:3999: ") && error.len() < 250, "{error}");
}

#[test]
fn a_board_after_the_final_zero_is_an_error_and_other_text_is_not() {
    for (rest, place) in [
        ("\n\n1\n.\n0\n", "5:1"),
        (" 1 . 0\n", "3:3"),
        ("\n0\n0 2/X./..", "5:1"),
        ("\nOutput\n1\n2\n..\nxx\n", "6:1"),
        ("\n```\nAnother:\n```\n3\n…\n…\n…\n", "7:1"),
        ("\n2 .. .. is the next", "4:1"),
    ] {
        let message = format!("{place}: a board follows the final 0");
        assert_refused("firenet", format!("1\n.\n0{rest}"), 1, &message);
    }
    for rest in ["\nSample Output\n5\n1\n4\n...\n", "\n1. Read the map.", "\n\0", " 0\n"] {
        let warning = assert_same("firenet", format!("1\n.\n0{rest}"), "1 .");
        assert!(warning.contains(": warning: ") && warning.lines().count() == 1, "{warning}");
    }
    assert_eq!(read("firenet", "0\n").ok(), "");

    let dir = Dir::new();
    dir.write("in", "1\n.\n0\n1\nX\n0\n");
    dir.write("out", "1\n");
    let ran = dir.run("gridlut check firenet in out");
    assert!(ran.code == Some(3) && ran.err.starts_with("FAIL in:4:1:"), "{ran:?}");
}

#[test]
fn uneven_blocks_of_rows_are_an_error() {
    let rows: Vec<&str> = STATES.split_inclusive('\n').collect();
    let with_a_gap = |at| [&rows[..at], &["\n"], &rows[at..]].concat().concat();
    for at in [1, 2, 3, 5, 6, 7] {
        let message = format!("{}:1: this blank line leaves uneven blocks", at + 1);
        assert_refused("fridge", with_a_gap(at), at / 4, &message);
    }
    assert_eq!(assert_same("fridge", with_a_gap(4), STATES), "");
}

#[test]
fn fire_net_is_read_with_its_line_breaks_lost() {
    assert_same("firenet", BOARDS.replace('\n', ""), BOARDS);
    assert_same("firenet", "1.1X 2x…\n3.........0", "1 . 1 X 2 X. .. 3 ... ... ...");
    assert_refused("firenet", "2XX.X3.X.X.X.X2....", 1, "1:6: '3.X.X.X.X2....' is not a size");
    assert_refused("firenet", "2XX.X.2....", 0, "1:2: the row has 5 cells, not 4");
    assert_refused("firenet", "4…\n…\n…\n…\n", 0, "1:1: '4…' is not a size");
}

#[test]
fn html_and_a_count_of_boards_are_refused_by_name() {
    assert_refused("firenet", format!("<pre>{BOARDS}</pre>"), 0, "1:1: this is HTML");
    assert_refused("fridge", STATES.replace('\n', "<BR>"), 0, "1:5: this is HTML");
    for (puzzle, clean) in CLEAN {
        for count in [1, 4, 5, 12] {
            let ran = read(puzzle, format!("{count}\n{clean}"));
            assert!(
                ran.err.starts_with("<stdin>:1:1: ") && ran.err.contains("looks like a count of"),
                "{ran:?}"
            );
            assert_eq!((ran.code, &*ran.out), (Some(2), ""));
        }
    }
}
