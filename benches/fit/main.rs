//! `cargo bench --bench fit [-- TARGET...]`: fits the packer's cost model to what compilers really emit,
//! and rewrites the files in `src/pack/cost/fitted`.
//!
//! It packs made-up tables with the present costs, so after a large change run it twice. It needs
//! `cc` on x86-64, avr-gcc with simavr, arm-none-eabi-gcc and yosys.

#[allow(dead_code, unused_imports)]
#[path = "../../tests/meter/mod.rs"]
mod meter;
#[path = "../../src/bin/gridlut/random.rs"]
mod random;
mod solve;
mod tables;

use gridlut::pack::internals::{Class, Count, Gate, Operation};
use gridlut::pack::internals::{all_candidates, count_gates, count_operations, look_up_of};
use gridlut::pack::{Absent, Options, Packed, Table, Target, Type};
use meter::Specimen;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{fs, iter, thread};

/// The layouts that are measured for each table.
const LAYOUTS: usize = 5;

struct Sample<C> {
    counts: Vec<Count<C>>,
    /// Bytes of code, or LUTs.
    size: f64,
    cycles: f64,
}

fn main() {
    let names: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let is_wanted = |it: &&Target| names.is_empty() || names.iter().any(|name| name == it.name());
    let cores = thread::available_parallelism().unwrap().get();
    for &target in Target::ALL.iter().filter(is_wanted) {
        let text = match target {
            Target::Ice40 => fitted(target, "Gate", 1, &gather(48, cores, samples_in_logic)),
            // Timing on this processor needs it to itself.
            Target::X86_64 => {
                fitted(target, "Operation", 4, &gather(180, 1, |seed| lists(target, on_a_pc, seed)))
            }
            Target::CortexM0 => on_a_microcontroller(target, on_a_cortex_m0, cores),
            Target::Avr => on_a_microcontroller(target, on_an_avr, cores),
            _ => panic!("nothing here can measure a look-up on {}", target.name()),
        };
        let file = target.name().replace('-', "_");
        fs::write(format!("{}/src/pack/cost/fitted/{file}.rs", env!("CARGO_MANIFEST_DIR")), text)
            .unwrap();
    }
}

/// The text of the file for a microcontroller. Its costs for wide keys differ much from those for lists.
fn on_a_microcontroller(target: Target, measure: Measure, cores: usize) -> String {
    let mut samples = gather(360, cores, |seed| lists(target, measure, seed));
    samples.extend(gather(240, cores, |seed| maps(target, measure, seed)));
    fitted(target, "Operation", 4, &samples)
}

/// Gives a look-up's bytes of code, and its cycles.
type Measure = fn(&Specimen, &Packed, usize) -> (f64, f64);

fn on_a_pc(specimen: &Specimen, _: &Packed, entries: usize) -> (f64, f64) {
    // The cost model works out the padding between arrays by itself.
    (specimen.code_bytes(meter::GCC) as f64, specimen.timer(entries)().1)
}

fn on_a_cortex_m0(specimen: &Specimen, packed: &Packed, _: usize) -> (f64, f64) {
    (
        specimen.bytes(meter::ARM_GCC).saturating_sub(packed.data_bytes()) as f64,
        specimen.cortex_m0_cycles(),
    )
}

fn on_an_avr(specimen: &Specimen, packed: &Packed, _: usize) -> (f64, f64) {
    (
        specimen.bytes(meter::AVR_GCC).saturating_sub(packed.data_bytes()) as f64,
        specimen.avr_cycles(),
    )
}

/// The samples for each seed below `seeds`, in order.
fn gather<T: Send>(seeds: u64, jobs: usize, samples: impl Fn(u64) -> Vec<T> + Sync) -> Vec<T> {
    let (next, measured) = (AtomicU64::new(0), Mutex::new(BTreeMap::new()));
    let job = || {
        for seed in iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&it| it < seeds) {
            let samples = samples(seed);
            measured.lock().unwrap().insert(seed, samples);
        }
    };
    thread::scope(|scope| (0..jobs).for_each(|_| drop(scope.spawn(job))));
    measured.into_inner().unwrap().into_values().flatten().collect()
}

/// A few layouts of one table, from the smallest to the plain array, and none above `most`.
fn layouts(table: &Table, options: Options, most: usize) -> Vec<Packed> {
    let found = table.search(options.max_loads(12), &mut |_| {}).unwrap();
    let mut all = all_candidates(found).unwrap_or_default();
    all.retain(|it| it.estimate().size() < most);
    let last = all.len().saturating_sub(1);
    let chosen: BTreeSet<usize> = (0..LAYOUTS).map(|n| n * last / (LAYOUTS - 1)).collect();
    chosen.into_iter().filter_map(|n| all.get(n).cloned()).collect()
}

/// The options for the made-up list of this `seed`. Some of the curves are allowed an error.
fn options_for_a_list(target: Target, seed: u64) -> Options {
    let max_error = if seed % 12 < 5 { [0, 1, 0, 6][seed as usize / 12 % 4] } else { 0 };
    Options::new().target(target).max_error(max_error)
}

fn folder(target: Target, seed: u64) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("fit-{}-{seed}", target.name()))
}

/// The samples for some layouts of one made-up list.
fn lists(target: Target, measure: Measure, seed: u64) -> Vec<Sample<Operation>> {
    let (values, folder) = (tables::made_up(seed, 18), folder(target, seed));
    let index = [(Type::U64, "uint64_t"), (Type::U32, "uint32_t")].get(seed as usize % 7).copied();
    let options = options_for_a_list(target, seed);
    let options = index.map_or(options, |(chosen, _)| options.index_type(chosen));
    let sample = |packed: &Packed| {
        let results = match packed.max_error() {
            0 => values.clone(),
            _ => (0..values.len() as u64).map(|at| packed.get(at) as i64).collect(),
        };
        let mut in_c = Specimen::new(folder.clone(), &packed.c("look_up").unwrap(), &results);
        index.into_iter().for_each(|(_, name)| in_c.set_index_type(name));
        let (size, cycles) = measure(&in_c, packed, values.len());
        let counts = count_operations(look_up_of(packed), index.map(|(chosen, _)| chosen));
        Sample { counts, size, cycles }
    };
    // It must fit an ATmega328P's flash, and a PC's first cache.
    let table = Table::new(values.iter().copied()).unwrap();
    let samples = layouts(&table, options, 25_000).iter().map(sample).collect();
    let _ = fs::remove_dir_all(folder);
    samples
}

/// The samples for some layouts of one made-up table of keys.
fn maps(target: Target, measure: Measure, seed: u64) -> Vec<Sample<Operation>> {
    let (pairs, folder) = (tables::keyed(seed), folder(target, seed));
    let (keys, values): (Vec<u64>, Vec<i64>) = pairs.iter().unzip();
    let is_wide = seed % 11 == 0 || keys.iter().any(|key| key >> 32 > 0);
    let (index, in_c) = if is_wide { (Type::U64, "uint64_t") } else { (Type::U32, "uint32_t") };
    let absent =
        [Absent::Value(0), Absent::Any, Absent::Value(1), Absent::Index][seed as usize % 13 % 4];
    let sample = |packed: &Packed| {
        let mut specimen =
            Specimen::keyed(folder.clone(), &packed.c("look_up").unwrap(), &keys, &values);
        specimen.set_index_type(in_c);
        if absent == Absent::Index {
            specimen.set_value_type(in_c);
        }
        let (size, cycles) = measure(&specimen, packed, keys.len());
        Sample { counts: count_operations(look_up_of(packed), Some(index)), size, cycles }
    };
    let table = Table::from_pairs(pairs).unwrap().with_default(absent).unwrap();
    let options = Options::new().target(target).index_type(index);
    let samples = layouts(&table, options, 25_000).iter().map(sample).collect();
    let _ = fs::remove_dir_all(folder);
    samples
}

fn samples_in_logic(seed: u64) -> Vec<Sample<Gate>> {
    // Only a hash has enough products with a constant to show their price.
    let table = match seed % 12 {
        6 | 9 => Table::from_pairs(tables::scattered_keys(seed)),
        _ => Table::new(tables::made_up(seed, 12)),
    };
    let (table, folder) = (table.unwrap(), folder(Target::Ice40, seed));
    let sample = |packed: &Packed| {
        let cells = meter::ice40_cells(&folder, &packed.verilog("look_up").unwrap(), "-nobram");
        let counts = count_gates(look_up_of(packed), None);
        Sample { counts, size: cells("SB_LUT4") as f64, cycles: 0.0 }
    };
    let samples = layouts(&table, options_for_a_list(Target::Ice40, seed), 4_000)
        .iter()
        .map(sample)
        .collect();
    let _ = fs::remove_dir_all(folder);
    samples
}

/// The text of a target's file, for the enum named `classes`. This prints how well it fits.
///
/// What is fitted is the cost of a class at a width beyond its cost at the next narrower. So no width
/// is cheaper than a narrower one, however seldom it was seen.
fn fitted<C: Class>(target: Target, classes: &str, widths: usize, samples: &[Sample<C>]) -> String {
    let seen: BTreeSet<C> = samples.iter().flat_map(|it| &it.counts).map(|it| it.class).collect();
    let unseen: Vec<&C> = C::ALL.iter().filter(|class| !seen.contains(class)).collect();
    assert!(unseen.is_empty(), "no look-up for {} has {unseen:?}", target.name());
    let row = |sample: &Sample<C>| {
        let mut row = vec![0.0; C::ALL.len() * widths];
        for count in &sample.counts {
            let start = widths * C::ALL.iter().position(|&it| it == count.class).unwrap();
            row[start..=start + count.width]
                .iter_mut()
                .for_each(|it| *it += f64::from(count.times));
        }
        row
    };
    let rows: Vec<Vec<f64>> = samples.iter().map(row).collect();
    let fit = |what: &str, measured: Vec<f64>, small: f64| {
        let costs = solve::costs(&rows, &measured, small);
        println!("{} {what}: {}", target.name(), solve::accuracy(&rows, &measured, &costs));
        costs
    };
    let sizes = fit("size", samples.iter().map(|it| it.size).collect(), 30.0);
    let few_cycles = if target == Target::X86_64 { 1.0 } else { 10.0 };
    let times = fit("time", samples.iter().map(|it| it.cycles).collect(), few_cycles);

    let mut arms = String::new();
    for (n, class) in C::ALL.iter().enumerate() {
        let up_to = |steps: &[f64], width| {
            (100.0 * steps[n * widths..][..=width].iter().sum::<f64>()).round() as u64
        };
        let costs: Vec<(u64, u64)> =
            (0..widths).map(|it| (up_to(&sizes, it), up_to(&times, it))).collect();
        arms += &format!("        {class:?} => {costs:?},\n");
    }
    format!(
        "//! Fitted to {} look-ups by `cargo bench --bench fit`. Do not edit.\n\n\
         use crate::pack::cost::{classes}::{{self, *}};\nuse crate::pack::cost::UnitCost;\n\n\
         #[rustfmt::skip]\npub fn costs(class: {classes}) -> [UnitCost; {widths}] {{\n    \
         match class {{\n{arms}    }}\n}}\n",
        samples.len()
    )
}
