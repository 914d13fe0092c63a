//! The library, on every input.

use gridlut::firenet::{self, Board};
use gridlut::fridge::{self, State};
use gridlut::{Cells, verify};

fn is_legal(board: Board, placement: Cells) -> bool {
    let see_each_other = |(r1, c1): (u8, u8), (r2, c2): (u8, u8)| {
        (r1 == r2 && (c1..c2).all(|c| board.open().contains(r1, c)))
            || (c1 == c2 && (r1..r2).all(|r| board.open().contains(r, c1)))
    };
    (placement & !board.open()).is_empty()
        && placement.iter().all(|a| placement.iter().all(|b| a >= b || !see_each_other(a, b)))
}

#[test]
fn every_board_gets_the_same_answer_four_ways() {
    for board in Board::all() {
        let (count, placement) = (firenet::max_blockhouses(board), firenet::placement(board));
        let matching = firenet::live::matching(board);
        assert_eq!(firenet::compact::max_blockhouses(board), count, "{board}");
        assert_eq!(firenet::live::dfs(board), placement, "{board}");
        assert_eq!((placement.len(), matching.len()), (count, count), "{board}");
        assert!(is_legal(board, placement) && is_legal(board, matching), "{board}");
    }
}

#[test]
fn placements_are_the_first_in_reading_order() {
    for board in Board::all() {
        let (placement, open) = (firenet::placement(board), board.open().bits());
        let subsets = std::iter::successors(Some(open), |&s| s.checked_sub(1).map(|s| s & open));
        let earlier = subsets.map(Cells::from_bits).find(|&other| {
            other.len() == placement.len()
                && other.iter().lt(placement.iter())
                && is_legal(board, other)
        });
        assert_eq!(earlier, None, "{board}");
    }
}

#[test]
fn every_state_gets_the_same_answer_four_ways_and_it_opens_the_door() {
    for state in State::all() {
        let switches = fridge::switches(state);
        assert_eq!(fridge::compact::switches(state), switches, "{state}");
        assert_eq!(fridge::live::parity(state), switches, "{state}");
        assert_eq!(fridge::live::dfs(state), switches, "{state}");
        assert!(state.switch(switches).closed().is_empty(), "{state}");
        for (row, column) in (!Cells::EMPTY).iter() {
            let flips = switches.iter().filter(|&(r, c)| r == row || c == column).count();
            assert_eq!(flips % 2 == 1, state.closed().contains(row, column), "{state}");
        }
    }
}

#[test]
fn answers_are_distributed_as_known() {
    fn histogram(answers: impl Iterator<Item = u8>) -> Vec<u32> {
        answers.fold(Vec::new(), |mut counts, answer| {
            counts.resize(counts.len().max(usize::from(answer) + 1), 0);
            counts[usize::from(answer)] += 1;
            counts
        })
    }
    let of_size =
        |n| histogram(Board::all().filter(|b| b.size() == n).map(firenet::max_blockhouses));
    assert_eq!(of_size(1), [1, 1]);
    assert_eq!(of_size(2), [1, 8, 7]);
    assert_eq!(of_size(3), [1, 27, 179, 263, 41, 1]);
    assert_eq!(of_size(4), [1, 64, 1303, 10072, 27551, 21644, 4597, 296, 8]);

    let binomials: Vec<u32> =
        (0..=16).map(|k| (0..k).fold(1, |c, i| c * (16 - i) / (i + 1))).collect();
    assert_eq!(histogram(State::all().map(|state| fridge::switches(state).len())), binomials);
}

#[test]
fn inputs_are_listed_once_each_and_smallest_first() {
    assert_eq!((Board::all().count(), State::all().count()), (66_066, 65_536));
    let board_key = |b: Board| (b.size(), b.walls().len(), b.walls().bits());
    assert!(Board::all().is_sorted_by(|&a, &b| a < b && board_key(a) < board_key(b)));
    let state_key = |s: State| (s.closed().len(), s.closed().bits());
    assert!(State::all().is_sorted_by(|&a, &b| a < b && state_key(a) < state_key(b)));
}

#[test]
fn every_input_survives_display_and_parse() {
    assert!(Board::all().all(|board| board.to_string().parse() == Ok(board)));
    assert!(State::all().all(|state| state.to_string().parse() == Ok(state)));
}

#[test]
fn only_valid_boards_can_be_made() {
    let mut made: Vec<Board> = (0..=u8::MAX)
        .flat_map(|size| (0..=u16::MAX).filter_map(move |w| Board::new(size, Cells::from_bits(w))))
        .collect();
    made.sort();
    assert!(made.into_iter().eq(Board::all()));
    assert!(!(!Cells::EMPTY).contains(0, 4) && !(!Cells::EMPTY).contains(255, 255));
}

#[test]
fn parse_errors_name_the_place_and_the_cause() {
    let board = |text: &str| text.parse::<Board>().unwrap_err().to_string();
    let state = |text: &str| text.parse::<State>().unwrap_err().to_string();
    assert_eq!(board(""), "row 1 has length 0, but the grid is 1×1");
    assert_eq!(board("../..."), "row 2 has length 3, but the grid is 2×2");
    assert_eq!(board("././././."), "expected 1 to 4 rows separated by '/', found 5");
    assert_eq!(board(".\n/.."), r"row 1, column 2: '\n' is neither 'X' nor '.'");
    assert_eq!(state("+-/--"), "expected 4 rows separated by '/', found 2");
    assert_eq!(state("----/----/--é-/----"), "row 3, column 3: 'é' is neither '+' nor '-'");
}

#[test]
fn verify_passes_right_closures_and_returns_the_smallest_counterexample() {
    assert_eq!(verify::firenet(|board| firenet::live::dfs(board).len()), Ok(()));
    assert_eq!(verify::fridge(fridge::live::parity), Ok(()));

    let wrong = verify::firenet(|board| firenet::max_blockhouses(board).min(3)).unwrap_err();
    assert_eq!(
        (wrong.input.to_string().as_str(), wrong.expected, wrong.actual),
        (".../.X./...", 4, 3)
    );
    let wrong = verify::fridge(|state| fridge::switches(state) & Cells::from_bits(0x7FFF));
    let error: &dyn std::error::Error = &wrong.unwrap_err();
    assert_eq!(
        error.to_string(),
        "wrong on ---+/----/----/----: expected Cells(0x888f), got Cells(0x088f)"
    );
}
