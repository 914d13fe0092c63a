//! Holds the search and the shrinker against scripted solvers.

mod script;

use super::runner::Start;
use super::{Failure, Findings, Plan, Rank, Repeat, Verdict};
use crate::{puzzle::Case, random::Random};
use script::{Act, BOARDS, Script, Turn, firenet, plan, some_boards, wrong_if};
use std::{collections::BTreeSet, time::Duration};

fn kind(case: Case) -> (u8, u8) {
    (case.size, firenet().solve(case).len())
}

#[track_caller]
fn found(findings: &Findings) -> &Failure {
    findings.counterexample.as_ref().expect("it passed")
}

/// The counterexample that a full search finds.
#[track_caller]
fn shortest(act: impl Fn(&Turn) -> Act + Sync) -> Vec<String> {
    let findings = Script::new(act).verify(&plan(&BOARDS));
    let failure = found(&findings);
    assert_eq!(failure.repeat, Repeat::Always);
    assert_eq!(failure.rank == Rank::Smallest, failure.is_single());
    failure.cases.iter().map(|&case| firenet().about().syntax.one_line(case)).collect()
}

#[test]
fn the_smallest_failing_case_is_found_whatever_the_plan() {
    for seed in 0..300 {
        let mut random = Random(seed);
        let cases = &BOARDS[..1 + random.below(700)];
        let faults: Vec<(usize, Act)> = (0..random.below(5))
            .map(|n| (random.below(cases.len()), [Act::Wrong, Act::Crash, Act::Slow(9000)][n % 3]))
            .collect();
        let usual = [Act::Right, Act::Slow(30)][random.below(2)];
        let script = Script::new(|turn| {
            faults.iter().find(|&&(place, _)| cases[place] == turn.case).map_or(usual, |it| it.1)
        });
        let (jobs, keep_going) = (1 + random.below(4), random.below(2) == 0);
        let batch = [1, 2, 3, 50, 8192][random.below(5)];
        let findings = script.verify(&Plan { jobs, batch, keep_going, ..plan(cases) });

        let places: BTreeSet<usize> = faults.iter().map(|&(place, _)| place).collect();
        let counts = match places.first() {
            Some(first) if !keep_going => (first + 1, 1),
            _ => (cases.len(), places.len()),
        };
        assert_eq!((findings.checked, findings.failed), counts, "seed {seed}");
        let shown = findings.counterexample.map(|it| (it.cases, it.rank, it.repeat));
        let smallest = |&place: &usize| (vec![cases[place]], Rank::Smallest, Repeat::Always);
        assert_eq!(shown, places.first().map(smallest), "seed {seed}");
        assert_eq!(findings.others.len(), counts.1.saturating_sub(1), "seed {seed}");
    }
}

#[test]
fn every_kind_comes_first_and_last_and_after_every_kind() {
    for (count, batch) in [(66_066, 8192), (2000, 2), (2000, 7), (40, 8192), (3, 8192)] {
        let (cases, script) = (some_boards(count), Script::new(|_| Act::Right));
        let findings = script.verify(&Plan { batch, ..plan(&cases) });
        let inputs: Vec<Vec<(u8, u8)>> = (script.log().into_iter())
            .map(|entry| entry.cases.into_iter().map(kind).collect::<Vec<_>>())
            .filter(|input| input.len() > 1)
            .collect();
        let kinds: BTreeSet<_> = cases.iter().map(|&case| kind(case)).collect();
        assert_eq!(kinds, inputs.iter().map(|input| input[0]).collect());
        assert_eq!(kinds, inputs.iter().map(|input| input[input.len() - 1]).collect());
        let pairs: BTreeSet<_> = inputs.iter().flat_map(|input| input.windows(2)).collect();
        assert_eq!(pairs.len(), kinds.len().pow(2));
        assert_eq!(Some(findings.longest_input), inputs.iter().map(Vec::len).max());
        assert!((count.min(batch).min(1024)..=batch).contains(&findings.longest_input));
    }
}

#[test]
fn a_fault_of_order_is_caught_with_its_shortest_input() {
    let after_a_larger = |turn: &Turn| turn.at > 0 && turn.cases[turn.at - 1].size > turn.case.size;
    assert_eq!(shortest(|turn| wrong_if(after_a_larger(turn))), ["../..", "."]);

    let is_last = |turn: &Turn| turn.at + 1 == turn.cases.len();
    assert_eq!(shortest(|turn| wrong_if(is_last(turn) && turn.at > 0)), [".", "."]);

    let walls =
        |turn: &Turn| turn.cases[..=turn.at].iter().map(|it| it.marked.len() % 2).sum::<u8>();
    let is_even_3x3 = |turn: &Turn| turn.at > 0 && turn.case.size == 3 && walls(turn) % 2 == 0;
    assert_eq!(shortest(|turn| wrong_if(is_even_3x3(turn))), [".", ".../.../..."]);

    let slow_and_small = |turn: &Turn| if turn.at < 500 { Act::Slow(4) } else { Act::Wrong };
    assert_eq!(shortest(slow_and_small), ["."; 501]);
    assert_eq!(shortest(|turn| Act::Slow(if turn.at < 1024 { 50 } else { 1 << 30 })), ["."; 1025]);
}

#[test]
fn a_pass_in_a_batch_is_no_proof_against_a_solver_that_minds_the_place() {
    let is_last = |turn: &Turn| turn.at + 1 == turn.cases.len();
    let wrong = |case: Case| case.size == 4 || case == BOARDS[20];
    assert_eq!(shortest(|turn| wrong_if(is_last(turn) && wrong(turn.case))), [".X./.../..."]);
}

#[test]
fn the_shrinker_keeps_to_one_verdict() {
    let script = Script::new(|turn| match turn.cases {
        [a, b] if a == b && a == &BOARDS[0] => Act::Crash,
        _ => wrong_if(turn.at >= 2),
    });
    let findings = script.verify(&plan(&BOARDS));
    let failure = found(&findings);
    assert_eq!((failure.fault.verdict(), failure.cases.len()), (Verdict::WrongAnswer, 3));
}

#[test]
fn a_shrunk_input_fails_and_ends_at_its_first_wrong_case() {
    for seed in 0..200 {
        let (cases, rarity) = (some_boards(300), 2 + Random(seed).below(30));
        let hash = |cases: &[Case]| {
            cases
                .iter()
                .fold(seed, |hash, case| hash.wrapping_mul(65_537) ^ u64::from(case.index()))
        };
        let is_wrong =
            |so_far: &[Case]| so_far.len() > 1 && Random(hash(so_far)).below(rarity) == 0;
        let script = Script::new(|turn| wrong_if(is_wrong(&turn.cases[..=turn.at])));
        let findings = script.verify(&plan(&cases));
        let input = &found(&findings).cases;
        assert_eq!((1..=input.len()).find(|&len| is_wrong(&input[..len])), Some(input.len()));
    }
}

#[test]
fn a_failure_that_does_not_repeat_is_reported_as_such() {
    for (batch, runs) in [(1, &[5][..]), (1, &[5, 6]), (8192, &[1])] {
        let script = Script::new(|turn| wrong_if(runs.contains(&turn.run)));
        let findings = script.verify(&Plan { batch, ..plan(&BOARDS[..99]) });
        let failure = found(&findings);
        assert_eq!((failure.repeat, failure.rank), (Repeat::NotAlways, Rank::Unknown));
    }
}

#[test]
fn a_failure_in_company_is_tried_alone_and_one_job_goes_on() {
    for fault in [Act::Wrong, Act::Slow(9000)] {
        let mut script = Script::new(|turn| if turn.has_company { fault } else { Act::Right });
        script.dwell = Duration::from_millis(3);
        let findings = script.verify(&Plan { jobs: 4, batch: 1, ..plan(&BOARDS[..60]) });
        assert!(findings.counterexample.is_none() && findings.fails_in_company);
        let [("company", runs)] = script.notices()[..] else { panic!("{:?}", script.notices()) };
        assert!(script.log()[runs..].iter().all(|entry| !entry.had_company));
        assert_eq!(findings.checked, 60);
    }
}

#[test]
fn slowness_is_no_failure_while_each_case_keeps_the_limit() {
    let is_rare = |case: Case| case.index() % 16 == 5;
    let script = Script::new(|turn| Act::Slow(if is_rare(turn.case) { 1900 } else { 0 }));
    let cases = some_boards(1500);
    let findings = script.verify(&plan(&cases));
    assert!(findings.counterexample.is_none() && findings.halt.is_none());
    assert!(findings.checked == 1500 && findings.longest_input >= 1024);
}

#[test]
fn a_long_run_tells_of_the_last_case_early_and_still_finds_the_smallest() {
    let cases = &BOARDS[..5000];
    for wrong in [&[4999][..], &[3333, 4999]] {
        let is_wrong = |case| wrong.iter().any(|&place| cases[place] == case);
        let script =
            Script::new(|turn| if is_wrong(turn.case) { Act::Wrong } else { Act::Slow(20) });
        let findings = script.verify(&Plan { batch: 1, ..plan(cases) });
        assert!(matches!(script.notices()[..], [("failed", ..100)]), "{:?}", script.notices());
        let failure = found(&findings);
        assert_eq!((failure.cases[0], failure.rank), (cases[wrong[0]], Rank::Smallest));
    }
}

#[test]
fn smallest_is_not_said_of_a_sample_or_after_an_interrupt() {
    let cases = some_boards(200);
    let findings = Script::new(|turn| wrong_if(turn.case.size == 4)).verify(&plan(&cases));
    assert_eq!(found(&findings).rank, Rank::SmallestOfSample);

    let script = Script::new(|turn| match turn.run {
        500.. => Act::Interrupt,
        _ if turn.case == BOARDS[BOARDS.len() - 1] => Act::Wrong,
        _ => Act::Slow(20),
    });
    let findings = script.verify(&Plan { batch: 1, ..plan(&BOARDS) });
    assert!(found(&findings).rank == Rank::Unknown && findings.halt.is_some());

    let script = Script::new(|turn| [Act::Right, Act::Wrong, Act::Interrupt][turn.run]);
    assert_eq!(found(&script.verify(&plan(&BOARDS))).repeat, Repeat::Untried);
}

#[test]
fn strict_counts_the_faults_of_spacing_behind_a_wrong_answer() {
    let cases = &BOARDS[..600];
    let act = |place: usize| match place {
        100.. if place % 10 == 5 => Act::Untidy,
        _ => wrong_if(place % 2 == 0),
    };
    let script = Script::new(|turn| act(cases.iter().position(|&it| it == turn.case).unwrap()));
    let findings = script.verify(&Plan { strict: true, keep_going: true, ..plan(cases) });
    assert_eq!(findings.failed, 300 + 50);
}

#[test]
fn only_cases_that_were_seen_to_fail_alone_are_listed() {
    let cases = &BOARDS[..3000];
    let script = Script::new(|turn| wrong_if(turn.case.size == 3 || turn.at >= 500));
    let findings = script.verify(&Plan { keep_going: true, lists_failures: true, ..plan(cases) });
    assert_eq!(found(&findings).cases, [BOARDS[18]]);
    assert_eq!(findings.others, BOARDS[19..530]);
    assert!(findings.failed > 1000);
}

#[test]
fn warm_passes_stand_and_a_few_are_held_against_cold_runs() {
    let script = Script::new(|_| Act::Right).warm();
    let findings = script.verify(&Plan { batch: 1, ..plan(&BOARDS[..2000]) });
    let cold = script.log().iter().filter(|entry| entry.start == Start::Cold).count();
    assert_eq!((findings.is_warm, findings.checked, cold), (true, 2000, 6));
}

#[test]
fn a_warm_start_never_changes_a_verdict() {
    let cases = &BOARDS[..530];
    let verify = |act: &(dyn Fn(&Turn) -> Act + Sync)| {
        let script = Script::new(act).warm();
        let findings = script.verify(&Plan { batch: 1, ..plan(cases) });
        let notices: Vec<&str> = script.notices().iter().map(|&(name, _)| name).collect();
        (findings.counterexample.map(|failure| (failure.cases[0], failure.rank)), notices.join(" "))
    };
    let first_3x3 = Some((cases[18], Rank::Smallest));
    let is_3x3 = |turn: &Turn| turn.case.size == 3;
    assert_eq!(verify(&|turn| wrong_if(is_3x3(turn))), (first_3x3, "".into()));
    assert_eq!(verify(&|turn| wrong_if(is_3x3(turn) && turn.is_warm)), (None, "differs".into()));
    assert_eq!(
        verify(&|turn| wrong_if(is_3x3(turn) && !turn.is_warm)),
        (first_3x3, "differs".into())
    );

    // Start-up takes 1.5 s of the 2, so a case that takes 0.6 s more is over the limit.
    let with_start_up = |turn: &Turn| {
        Act::Slow(
            if turn.is_warm { 0 } else { 1500 } + if turn.case == cases[18] { 600 } else { 0 },
        )
    };
    assert_eq!(verify(&with_start_up).0, first_3x3);
    assert_eq!(verify(&|_| Act::Slow(1500)), (None, "no use".into()));
}
