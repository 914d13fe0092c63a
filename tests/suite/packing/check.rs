//! The checker, fed look-ups that are corrupted in each way that it must notice.

use gridlut::pack::internals::{Array, Expr, LookUp, Otherwise, Rounds, Specification, mismatched};
use gridlut::pack::{Absent, ErrorKind, Options, Table};

fn array(values: &[i128]) -> Expr {
    Array::new("array", 16, values, false).at(Expr::index())
}

/// The worst error and the mean, or the cause of the refusal.
fn check(table: &Table, max_error: u64, mut look_up: LookUp) -> Result<(u64, f64), String> {
    let specification = Specification::new(table, Options::new().max_error(max_error)).unwrap();
    specification.check(&mut look_up).map(|accuracy| (accuracy.worst, accuracy.mean))
}

fn check_values(values: &[i64], max_error: u64, results: &[i128]) -> Result<(u64, f64), String> {
    let table = Table::new(values.iter().copied()).unwrap();
    check(&table, max_error, LookUp::new(&array(results), results.len()))
}

#[track_caller]
fn assert_refused(checked: Result<(u64, f64), String>, cause: &str) {
    assert!(checked.as_ref().is_err_and(|why| why.contains(cause)), "{checked:?}");
}

#[test]
fn one_wrong_value_is_found_wherever_it_is() {
    let values: Vec<i64> = (0..1100).map(|index| index % 251).collect();
    let mut results: Vec<i128> = values.iter().map(|&value| value.into()).collect();
    assert_eq!(check_values(&values, 0, &results), Ok((0, 0.0)));
    for index in 0..results.len() {
        results[index] ^= 1;
        assert_refused(check_values(&values, 0, &results), &format!("index {index} gives"));
        results[index] ^= 1;
    }
    assert_refused(check_values(&values, 0, &results[..1099]), "another shape");
}

#[test]
fn each_promise_about_an_error_is_held() {
    let rising = [0, 0, 1, 5, 6, 8, 9];
    assert_eq!(check_values(&rising, 2, &[0, 0, 3, 7, 7, 9, 9]), Ok((2, 6.0 / 7.0)));
    for (results, cause) in [
        ([0, 0, 1, 8, 8, 8, 9], "index 3 gives 8"),
        ([0, 0, 1, 2, 6, 8, 9], "index 3 gives 2"),
        ([0, 0, 1, 5, 6, 10, 9], "index 5 gives 10"),
        ([0, 0, 1, 5, 6, 8, 8], "index 6 gives 8"),
        ([0, 1, 1, 5, 6, 8, 9], "index 1 gives 1"),
        ([0, 0, 0, 5, 6, 8, 9], "index 2 gives 0"),
        ([0, 0, 1, 6, 5, 8, 9], "the wrong way at index 4"),
    ] {
        assert_refused(check_values(&rising, 2, &results), cause);
    }
    assert_refused(check_values(&[9, 5, 4, 2], 1, &[9, 4, 5, 2]), "the wrong way at index 2");
    assert_refused(check_values(&[4, 3, 9, 5], 2, &[5, 3, 9, 5]), "index 0 gives 5");
    assert_refused(check_values(&[4, 3, 9, 5], 2, &[4, 2, 9, 5]), "index 1 gives 2");
    // A table that goes both ways has no order to keep, and one with a negative value no zeros.
    assert_eq!(check_values(&[-1, 0, 1, 0], 1, &[-1, 1, 0, 0]), Ok((1, 0.5)));
}

#[test]
fn right_values_do_not_excuse_a_stray_read_or_an_overflow() {
    let (index, table) = (&Expr::index(), Table::new([5, 6, 7]).unwrap());
    let checked = |expr: Expr| check(&table, 0, LookUp::new(&expr, 3));
    let unless_2 = |stray: Expr| index.if_less(2, stray, 7);
    assert_eq!(checked(unless_2(array(&[5, 6, 0]))), Ok((0, 0.0)));
    assert_refused(checked(unless_2(array(&[5, 6]))), "read");
    // The third entry would lie in the padding of the only byte.
    let padded = Array::new("padded", 2, &[0, 1], false).at(index);
    assert_refused(checked(unless_2(padded + 5)), "does not fit");
    assert_refused(checked(((((index + 5) << 62) * 9) & 0xFF) + index + 5), "does not fit");
    // No language defines a shift by 64 bits, or by fewer than 0.
    assert_eq!(checked((Expr::from(0) >> (index * 31)) + index + 5), Ok((0, 0.0)));
    assert_refused(checked((Expr::from(0) >> (index * 32)) + index + 5), "does not fit");
    assert_refused(checked((Expr::from(0) >> (index - 1)) + index + 5), "does not fit");
}

#[test]
fn the_default_the_hot_array_and_a_loop_are_checked_too() {
    let table =
        Table::from_pairs([(1, 5), (3, 7)]).unwrap().with_default(Absent::Value(9)).unwrap();
    let look_up = |results: [i128; 4]| LookUp {
        otherwise: Otherwise::Value(9),
        ..LookUp::new(&array(&results), 4)
    };
    let right = look_up([9, 5, 9, 7]);
    assert_eq!(check(&table, 0, right.clone()), Ok((0, 0.0)));
    assert_refused(check(&table, 0, look_up([9, 5, 0, 7])), "index 2 gives 0");
    let wrong_default = LookUp { otherwise: Otherwise::Index, ..right.clone() };
    assert_refused(check(&table, 0, wrong_default), "past the end");
    let hot = |values| LookUp { hot: Some(Array::new("hot", 8, values, false)), ..right.clone() };
    assert_eq!(check(&table, 0, hot(&[9, 5])), Ok((0, 0.0)));
    assert_refused(check(&table, 0, hot(&[9, 4])), "index 1 gives 4");
    assert_refused(check(&table, 0, hot(&[9, 5, 9, 7, 0])), "hot array");
    let mut cut_short = right.clone();
    cut_short.shape.live = 3;
    assert_refused(check(&table, 0, cut_short), "index 3 gives 9");
    let body = LookUp::new(&array(&[9, 5, 9, 6]), 4).graph;
    let rolled = Some((Rounds { count: 1, stride: 0 }, Box::new(body)));
    assert_refused(check(&table, 0, LookUp { rolled, ..right }), "its loop");

    // What does not matter must still fit the result's type.
    let free = table.with_default(Absent::Any).unwrap();
    assert_eq!(check(&free, 0, look_up([6, 5, 7, 7])), Ok((0, 0.0)));
    assert_refused(check(&free, 0, look_up([300, 5, 7, 7])), "index 0 gives 300");
}

#[test]
fn where_not_every_index_can_be_tried_the_bounds_must_follow_from_the_code() {
    let (index, last) = (&Expr::index(), 3_u64 << 40);
    let table = Table::from_pairs([(0, 5), (1 << 40, 6), (last, 7)]).unwrap();
    let free = table.clone().with_default(Absent::Any).unwrap();
    let look_up = |values: &[i128], slot: Expr| {
        LookUp::new(&Array::new("slots", 8, values, false).at(slot), last as usize + 1)
    };
    assert_eq!(check(&free, 0, look_up(&[5, 6, 6, 7], index >> 40)), Ok((0, 0.0)));
    assert_refused(check(&free, 0, look_up(&[5, 7, 6, 7], index >> 40)), "gives 7");
    assert_refused(check(&table, 0, look_up(&[5, 6, 6, 7], index >> 40)), "index 1 gives 5");
    // Each is right at every key and near it, and goes wrong only at an index far from them all.
    let at_one_index = |stray: i32| index.if_equal(0x155_5555_5555_u64, stray, index >> 40);
    assert_refused(check(&free, 0, look_up(&[5, 6, 6, 7], at_one_index(4))), "read");
    assert_refused(check(&free, 0, look_up(&[5, 6, 6, 7, 99], at_one_index(4))), "may give");
    let overflowing = (index >> 40) + (index.low(40) * (1_u64 << 30)).min(0);
    assert_refused(check(&free, 0, look_up(&[5, 6, 6, 7], overflowing)), "does not fit");
}

#[test]
fn no_candidate_is_handed_out_unchecked() {
    let curve =
        |at_100: u32| Table::new((0..300).map(|n| if n == 100 { at_100 } else { n * n })).unwrap();
    for (max_error, at_100, is_allowed) in
        [(0, 10_000, true), (0, 10_001, false), (2, 10_005, false)]
    {
        let (searched, other) = (curve(10_000), curve(at_100));
        let options = Options::new().max_error(max_error);
        let candidates = || mismatched(searched.search(options, &mut |_| {}).unwrap(), &other);
        let kinds =
            [candidates().best().err(), candidates().layouts().err()].map(|it| Some(it?.kind()));
        assert_eq!(kinds, [(!is_allowed).then_some(ErrorKind::Internal); 2]);
    }
}

#[test]
fn a_stray_value_beside_a_key_or_one_bit_from_it_is_found_among_far_keys() {
    let (key, last) = (0x1234_5677_u64, 1 << 40);
    let table = Table::from_pairs([(key, 1), (key + 9, 2), (last, 3)]).unwrap();
    for stray in [key + 1, key + 8, key ^ (1 << 23)] {
        let other = Table::from_pairs([(key, 1), (key + 9, 2), (last, 3), (stray, 3)]).unwrap();
        let found = other.search(Options::new(), &mut |_| {}).unwrap();
        let error = mismatched(found, &table).best().unwrap_err().to_string();
        assert!(error.contains(&format!("index {stray} gives 3, not 0")), "{error}");
    }
}
