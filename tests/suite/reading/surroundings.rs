//! Titles, rules, margins and sample output around the boards.

use super::*;

#[test]
fn titles_and_fences_are_skipped_with_a_note() {
    let titles = [
        "Sample input:",
        "样例输入",
        "例",
        "Пример",
        "مثال",
        "Test",
        "# Example 1",
        "--- Input ---",
        "2965 -- The Pilots Brothers' refrigerator",
        "Input\n=====",
        "Case #1:",
        "C++ test data",
        "in.txt",
    ];
    for (puzzle, clean) in CLEAN {
        for title in titles {
            let notes = assert_same(puzzle, format!("{title}\n\n{clean}"), clean);
            assert!(notes.starts_with("<stdin>:1:1: note: skipped a title"), "{notes}");
        }
        assert_same(puzzle, [b"\xd1\xf9\xc0\xfd\n", clean.as_bytes()].concat(), clean); // GBK
        for fence in ["```", "```text", "~~~"] {
            let notes =
                assert_same(puzzle, format!("Input\n{fence}\n{clean}{}\n", &fence[..3]), clean);
            assert_eq!(notes.matches("note: skipped a code fence").count(), 2);
        }
        assert_eq!(
            assert_same(puzzle, "Some prose\n".repeat(99) + clean, clean).lines().count(),
            5
        );
    }
}

#[test]
fn a_mistyped_row_is_never_a_title() {
    let rows = [
        "-+o-",
        "oooo",
        "xoxo",
        "abcd",
        "bwwb",
        "-abc",
        "0100",
        "_+__",
        "====",
        "+ab+-",
        "一十一一",
        "Input: -+--",
        "-+o- is the first row",
        "-+-- ---- abcd -+--",
        "o + o o",
        "-+--\x1b",
    ];
    for row in rows {
        assert_no_title("fridge", row, STATES);
    }
    for line in [
        "4x4",
        "4 .Xo. .... XX.. ....",
        "2 ab cd",
        "Input: 2 .. .X",
        "Input: 1 X",
        "XXOO",
        "l",
        ".X..",
    ] {
        assert_no_title("firenet", line, BOARDS);
    }
    assert_refused("firenet", "1\n.\nNext board\n", 1, "3:1: 'Next' is not a size");
}

#[test]
fn a_rule_is_no_open_fridge() {
    let (first, second) = STATES.split_at(20);
    for rule in
        ["----------------", "————————", "—————-", "--------", "=======", "-".repeat(40).as_str()]
    {
        for input in [
            format!("Sample Input\n{rule}\n{STATES}"),
            format!("{rule}\nSample Input\n{rule}\n\n{STATES}"),
            format!("{rule}\n{first}{rule}\n{second}{rule}\n"),
            format!("Sample Input\n{rule}\n-+-----------+--\n+++++---+-+-+--+"),
        ] {
            let notes = assert_same("fridge", &input, STATES);
            assert!(notes.contains("skipped a rule") || rule == "=======", "{input}");
        }
    }
    let open = "---- ---- ---- ----\n";
    for input in ["@", "Title\n@\n", "```\n@\n```"] {
        assert_same("fridge", input.replace('@', "----------------"), open);
    }
    let runs = "----------------\n-+-----------+--\n----------------\n";
    assert_eq!(assert_same("fridge", runs, &format!("{open}{first}{open}")), "");
    assert_refused("fridge", format!("{first}-----\n{second}"), 1, "5:1: the row has 5 cells");
}

#[test]
fn a_board_on_the_line_of_a_title_is_refused() {
    for line in
        ["Sample Input 2/XX/.X", "Sample Input:1/.", "Input 1X", "Input: 2XX.X", "样例 2/…/…"]
    {
        assert_refused(
            "firenet",
            format!("{line}\n{BOARDS}"),
            0,
            "1:1: words and a board are on one line",
        );
    }
    assert_refused(
        "fridge",
        format!("Sample Input -+–/—/—/-+–\n{STATES}"),
        0,
        "1:1: words and a state",
    );
    for title in ["Example 1.", "A 4x4 board", "Input (3 x 3)", "ZOJ 1002 / HDU 1045"] {
        assert_same("firenet", format!("{title}\n{BOARDS}"), BOARDS);
    }
}

#[test]
fn the_sample_output_is_skipped_and_no_state_after_it_is() {
    let (first, second) = STATES.split_at(20);
    for heading in ["Sample Output", "输出样例：", "Результат\n=========", "Output\n```"]
    {
        for output in [
            "6\n1 1\n1 3\n1 4\n4 1\n4 3\n4 4\n",
            "6 1 1 1 3 1 4 4 1 4 3 4 4\n",
            "61 11 31 44 14 34 4\n",
        ] {
            let notes = assert_same("fridge", format!("{first}{heading}\n{output}"), first);
            assert_eq!(notes.matches("skipped the sample output").count(), 1);
            for more in ["", "Sample Input 2\n"] {
                assert_same("fridge", format!("{first}{heading}\n{output}{more}{second}"), STATES);
            }
        }
    }
    assert_same("fridge", format!("```\n{first}```\nOutput\n```\n6\n1 1\n```\n"), first);
    for end in ["4 4\n */\n", "4 4 */", "4 4\n**/"] {
        assert_same("fridge", format!("/*\n{first}Output\n6\n1 1\n{end}"), first);
    }
    assert_same("fridge", format!("{first}──────\n{second}*/"), STATES);
    assert_refused("fridge", format!("{first}────\n{second}"), 1, "5:1: '─' (U+2500)");
    assert_refused("fridge", format!("{first}Output\n61 11 31\n"), 1, "6:1: '6' is not a cell");
    assert_refused("fridge", format!("{first}Output\n6\n0100\n"), 1, "7:1: '0' is not a cell");
    assert_refused("fridge", format!("{first}Output\n6\n-+o-\n"), 1, "7:3: 'o' is not a cell");
}

#[test]
fn a_margin_on_every_line_makes_no_difference() {
    for (puzzle, clean) in CLEAN {
        for margin in ["> ", ">> ", "> > ", " * ", "# ", "// ", "/// ", "; ", "% ", ">"] {
            let text = format!("Sample Input\n\n{clean}\n");
            let text: String = text.lines().flat_map(|line| [margin, line, "\n"]).collect();
            assert_same(puzzle, &text, clean);
            assert_same(puzzle, text.replace(" \n", "\n"), clean);
        }
        let comment: String = clean.lines().flat_map(|line| [" * ", line, "\n"]).collect();
        assert_eq!(assert_same(puzzle, format!("/*\n{comment} */\n"), clean), "");
    }
    assert_refused("firenet", "2\n#.\n..\n", 0, "2:1: '#' is not a cell");
    assert_no_title("fridge", "####", STATES);
    assert_no_title("fridge", "#-+--", STATES);
}
