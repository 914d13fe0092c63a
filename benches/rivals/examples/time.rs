//! Checks that both sides of each contest agree everywhere, and times them in turns.
//!
//! A line has the contest's name, and for each input the rival's nanoseconds and gridlut's.

use rivals::{CONTESTS, Contest, Input};
use std::{hint::black_box, iter, time::Instant};

#[path = "../../../src/bin/gridlut/random.rs"]
mod random;

const LEN: usize = 1 << 16;

/// A text in which `percent` characters in a hundred are random ones outside ASCII and below 0x20000.
fn text(percent: usize) -> Input {
    let mut random = random::Random(1);
    let point = || match random.below(100) < percent {
        true => 128 + random.below(0x20000 - 128),
        false => random.below(128),
    };
    let characters = iter::repeat_with(point).filter_map(|it| char::from_u32(it as u32));
    Input { text: characters.take(LEN).collect(), keys: Vec::new() }
}

fn random_keys(keys: &[u64]) -> Input {
    let mut random = random::Random(1);
    Input { text: String::new(), keys: (0..LEN).map(|_| keys[random.below(keys.len())]).collect() }
}

fn assert_agreement(Contest { name, keys, loops: [theirs, ours, _] }: &Contest) {
    let characters = ('\0'..=char::MAX).map(|c| Input { text: c.into(), keys: Vec::new() });
    let keys = keys.iter().map(|&key| Input { text: String::new(), keys: vec![key] });
    assert!(characters.chain(keys).all(|input| theirs(&input) == ours(&input)), "{name}");
}

fn least_nanoseconds(contest: &Contest, input: &Input) -> [f64; 2] {
    let mut least = [f64::MAX; 2];
    for _ in 0..200 {
        for (run, least) in contest.loops.iter().zip(&mut least) {
            let start = Instant::now();
            black_box(run(black_box(input)));
            *least = least.min(start.elapsed().as_secs_f64() * 1e9 / LEN as f64);
        }
    }
    least
}

fn main() {
    for contest in &CONTESTS {
        assert_agreement(contest);
        let inputs = match contest.keys {
            [] => [0, 1, 10, 100].map(text).into(),
            keys => vec![random_keys(keys)],
        };
        let times = inputs.iter().flat_map(|input| least_nanoseconds(contest, input));
        println!("{} {}", contest.name, Vec::from_iter(times.map(|ns| ns.to_string())).join(" "));
    }
}
