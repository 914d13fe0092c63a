//! `cargo bench --bench fit [-- TARGET...]`: fits the packer's prices to what compilers really emit, and
//! rewrites the files in `src/pack/cost/prices`.
//!
//! It packs made-up tables with the present prices, so after a large change run it twice. It needs
//! `cc` on x86-64, avr-gcc with simavr, arm-none-eabi-gcc and yosys.

extern crate alloc;

#[allow(dead_code, unused_imports)]
#[path = "../../tests/meter/mod.rs"]
mod meter;
#[allow(dead_code)]
#[path = "../../src/pack/mod.rs"]
mod pack;
#[path = "../../src/bin/gridlut/random.rs"]
mod random;
mod solve;
mod tables;

use meter::Specimen;
use pack::cost::{Count, Pricer, Work};
use pack::{Options, Packed, Table, Target, menu::Menu};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{fs, iter, path::Path, thread};

/// The layouts that are measured for each table.
const LAYOUTS: usize = 5;

/// What a kind of work costs at a width, beyond what it costs at any narrower one. So no width is
/// cheaper than a narrower one, however seldom it was seen.
type Item = (Work, u32);

struct Sample {
    counts: Vec<Count>,
    /// Bytes of code, or LUTs.
    size: f64,
    cycles: f64,
}

fn main() {
    let names: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    for target in Target::ALL
        .into_iter()
        .filter(|it| names.is_empty() || names.iter().any(|name| name == it.name()))
    {
        let tables = match target {
            Target::Ice40 => 48,
            Target::X86_64 => 180,
            _ => 300,
        };
        // Timing on this processor needs it to itself.
        let jobs = if target == Target::X86_64 {
            1
        } else {
            thread::available_parallelism().unwrap().get()
        };
        let (next, measured) = (AtomicU64::new(0), Mutex::new(BTreeMap::new()));
        let job = || {
            for seed in
                iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&seed| seed < tables)
            {
                let samples = samples(target, seed);
                measured.lock().unwrap().insert(seed, samples);
            }
        };
        thread::scope(|scope| (0..jobs).for_each(|_| drop(scope.spawn(job))));
        let samples: Vec<Sample> = measured.into_inner().unwrap().into_values().flatten().collect();
        let path =
            format!("{}/src/pack/cost/prices/{}.rs", env!("CARGO_MANIFEST_DIR"), target.name());
        fs::write(path, prices(target, &samples)).unwrap();
    }
}

/// Measures a few layouts of one table, from the smallest to the plain array.
fn samples(target: Target, seed: u64) -> Vec<Sample> {
    let values = tables::made_up(seed, if target.is_logic() { 12 } else { 18 });
    let max_error = if seed % 12 < 5 { [0, 1, 0, 6][seed as usize / 12 % 4] } else { 0 };
    let options = Options::new().target(target).max_loads(12).max_error(max_error);
    let table = Table::new(values.clone()).unwrap();
    let mut candidates = Menu::new(&table, options, &mut |_, _| {}).unwrap().candidates;
    // It must fit an ATmega328P's flash, and a PC's first cache.
    candidates.retain(|it| {
        it.data.len() < 24_000
            && it.cost.whole_size() < if target.is_logic() { 4_000 } else { 26_000 }
    });
    let last = candidates.len().saturating_sub(1);
    let chosen: BTreeSet<usize> = (0..LAYOUTS).map(|n| n * last / (LAYOUTS - 1)).collect();

    let folder =
        Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("fit-{}-{seed}", target.name()));
    let mut samples = Vec::new();
    for (_, candidate) in candidates.into_iter().enumerate().filter(|(n, _)| chosen.contains(n)) {
        let counts = Pricer::new(target).count_whole(
            &candidate.graph,
            &candidate.data,
            candidate.shape,
            None,
        );
        let packed = Packed::new(candidate, &table, options).unwrap();
        let header = packed.c("look_up").unwrap();
        let in_c = match packed.max_error() {
            0 => Specimen::new(folder.clone(), &header, &values),
            error => Specimen::near(folder.clone(), &header, &values, error),
        };
        let code = |compiler| (in_c.bytes(compiler) as f64 - packed.data_bytes() as f64).max(0.0);
        let (size, cycles) = match target {
            Target::X86_64 => (code(meter::GCC), in_c.timer(values.len())().1),
            Target::CortexM0 => (code(meter::ARM_GCC), in_c.cortex_m0_cycles()),
            Target::Avr => (code(meter::AVR_GCC), in_c.avr_cycles()),
            Target::Ice40 => (
                meter::ice40_cells(&folder, &packed.verilog("look_up").unwrap(), "-nobram")(
                    "SB_LUT4",
                ) as f64,
                0.0,
            ),
        };
        samples.push(Sample { counts, size, cycles });
    }
    let _ = fs::remove_dir_all(folder);
    samples
}

/// The text of a target's table. This prints how well it fits.
fn prices(target: Target, samples: &[Sample]) -> String {
    let widths: &[u32] = if target.is_logic() { &[1] } else { &[8, 16, 32, 64] };
    let seen = samples.iter().flat_map(|it| &it.counts);
    let items: BTreeSet<Item> =
        seen.flat_map(|it| widths.iter().map(|&bits| (it.work, bits))).collect();
    let row = |sample: &Sample| {
        let times = |&(work, bits): &Item| {
            sample
                .counts
                .iter()
                .filter(|it| it.work == work && it.bits >= bits)
                .map(|it| f64::from(it.times))
                .sum()
        };
        items.iter().map(times).collect()
    };
    let rows: Vec<Vec<f64>> = samples.iter().map(row).collect();
    let fit = |what: &str, measured: Vec<f64>, small: f64| {
        let prices = solve::prices(&rows, &measured, small);
        println!("{} {what}: {}", target.name(), solve::accuracy(&rows, &measured, &prices));
        prices
    };
    let sizes = fit("size", samples.iter().map(|it| it.size).collect(), 30.0);
    let times = match target {
        Target::Ice40 => vec![0.0; items.len()],
        _ => fit(
            "time",
            samples.iter().map(|it| it.cycles).collect(),
            if target == Target::X86_64 { 1.0 } else { 10.0 },
        ),
    };
    let mut text = format!(
        "// Fitted to {} look-ups by `cargo bench --bench fit`. Do not edit.\n&[\n",
        samples.len()
    );
    for (n, (work, bits)) in items.into_iter().enumerate() {
        let up_to_this_width = n - n % widths.len()..=n;
        let [size, time] =
            [&sizes, &times].map(|it| 100.0 * it[up_to_this_width.clone()].iter().sum::<f64>());
        text += &format!("    ({work:?}, {bits}, {size:.0}, {time:.0}),\n");
    }
    text + "]\n"
}
