//! What the packer says against what gets built, and the sizes and cycles that it must reach. The
//! prices were fitted to other tables than these.

use crate::meter::{ARM_GCC, AVR_GCC, GCC, Specimen, Table, ice40_cells};
use crate::support::{Dir, random::Random, specimens};
use gridlut::pack::{self, Absent, Options, Packed, Target, Type};

const SHORT: &str = "firenet-count firenet-placement fridge life 2048-row crc16 sine srgb thermistor crc32-byte \
    sine-8 gamma-8 gamma-16 exp-12 sine-12 log2-12 root-12 sine-q15 thermistor-tenths gamma-wide log2-wide";

const OF_64_BITS: &str = "crc64-byte cubes-64 rook-rays nanoseconds";

/// Pairs of an estimate and what was built.
#[derive(Default)]
struct Comparisons {
    avr_code: Vec<(f64, f64)>,
    avr_cycles: Vec<(f64, f64)>,
    arm_code: Vec<(f64, f64)>,
}

impl Comparisons {
    /// Builds up to three layouts of `table` for each chip.
    fn add(&mut self, table: &pack::Table, options: Options, specimen: impl Fn(&str) -> Specimen) {
        for target in [Target::Avr, Target::CortexM0] {
            let mut rows = table.layouts(options.target(target)).unwrap();
            rows.retain(|it| it.data_bytes() < 24_000);
            let stride = rows.len().div_ceil(3).max(1);
            for packed in rows.into_iter().rev().step_by(stride) {
                let specimen = specimen(&packed.c("look_up").unwrap());
                let code = |compiler, packed: &Packed| {
                    (
                        packed.code_bytes() as f64,
                        specimen.bytes(compiler) as f64 - packed.data_bytes() as f64,
                    )
                };
                if target == Target::Avr {
                    self.avr_code.push(code(AVR_GCC, &packed));
                    self.avr_cycles.push((packed.cycles() as f64, specimen.avr_cycles()));
                } else {
                    self.arm_code.push(code(ARM_GCC, &packed));
                }
            }
        }
    }

    /// Nine estimates in ten must be near on a Cortex-M0, and `on_avr` in ten on an AVR.
    fn assert_near(self, on_avr: usize) {
        let mut are_near = true;
        for (pairs, share, least, in_ten) in [
            (self.avr_code, 0.25, 24.0, on_avr),
            (self.arm_code, 0.25, 24.0, 9),
            (self.avr_cycles, 0.3, 10.0, on_avr),
        ] {
            let is_off = |&&(said, built): &&(f64, f64)| {
                (said - built).abs() > f64::max(share * built, least)
            };
            let off: Vec<_> = pairs.iter().filter(is_off).collect();
            println!("{} of {} are off: {off:.0?}", off.len(), pairs.len());
            are_near &= pairs.len() >= 10 && 10 * off.len() <= (10 - in_ten) * pairs.len();
        }
        assert!(are_near);
    }
}

/// Each list comes with the error that it may have, and the type of its index if that is not the narrowest.
fn of_lists(jobs: impl Iterator<Item = (Table, u64, Option<Type>)>) -> Comparisons {
    let mut comparisons = Comparisons::default();
    for (table, max_error, index_type) in jobs {
        let options = Options::new().max_error(max_error);
        let options = index_type.map_or(options, |it| options.index_type(it));
        comparisons.add(&pack::Table::new(table.values.clone()).unwrap(), options, |code| {
            let mut specimen = table.near_specimen("row", code, max_error);
            if index_type.is_some() {
                specimen.set_index_type("uint64_t");
            }
            specimen
        });
    }
    comparisons
}

/// For the random tables of keys that need an index of 64 bits, or for those that do not.
fn of_keys(are_wide: bool) -> Comparisons {
    let (mut comparisons, dir) = (Comparisons::default(), Dir::new());
    let tables = (0..64).map(|seed| (seed, specimens::pairs(seed)));
    for (seed, pairs) in
        tables.filter(|(_, pairs)| pairs.keys().any(|key| key >> 32 > 0) == are_wide)
    {
        let (keys, values): (Vec<u64>, Vec<i64>) = pairs.iter().unzip();
        let absent = [Absent::Value(0), Absent::Any, Absent::Value(1)][seed as usize % 3];
        let table = pack::Table::from_pairs(pairs).unwrap().with_default(absent).unwrap();
        comparisons.add(&table, Options::new(), |code| {
            Specimen::keyed(dir.0.clone(), code, &keys, &values)
        });
    }
    comparisons
}

#[test]
#[ignore = "needs avr-gcc, simavr and arm-none-eabi-gcc"]
fn estimates_for_keys_of_32_bits_are_near() {
    of_keys(false).assert_near(9);
}

#[test]
#[ignore = "needs avr-gcc, simavr and arm-none-eabi-gcc"]
fn estimates_for_keys_of_64_bits_are_near() {
    of_keys(true).assert_near(7);
}

#[test]
#[ignore = "needs avr-gcc, simavr and arm-none-eabi-gcc"]
fn nine_estimates_in_ten_are_near_what_gets_built() {
    let jobs = SHORT.split_whitespace().map(Table::named).zip([0, 0, 1].into_iter().cycle());
    let narrow = jobs.map(|(table, max_error)| (table, max_error, None));
    of_lists(narrow.chain(wide_values()).chain(wide_indices())).assert_near(9);
}

fn wide_values() -> impl Iterator<Item = (Table, u64, Option<Type>)> {
    OF_64_BITS.split(' ').map(|name| (Table::named(name), 0, None))
}

fn wide_indices() -> impl Iterator<Item = (Table, u64, Option<Type>)> {
    let names = "crc64-byte cubes-64 gamma-8 crc32-byte sine-8 exp-12".split(' ');
    names.map(|name| (Table::named(name), 0, Some(Type::U64)))
}

/// For a 64-bit index, avr-gcc saves eight registers or none, by no rule that the cost model can follow.
#[test]
#[ignore = "needs avr-gcc, simavr and arm-none-eabi-gcc"]
fn values_of_64_bits_alone_are_as_near_and_such_indices_nearly() {
    of_lists(wide_values()).assert_near(9);
    of_lists(wide_indices()).assert_near(7);
}

#[test]
#[ignore = "needs Python"]
fn keyed_tables_are_small_on_x86_64() {
    for (name, default, most) in [
        ("shift-jis", "0", 16_500),
        ("big5", "0", 27_500),
        ("composition", "0", 7300),
        ("poker-primes", "any", 10_000),
        ("tic-tac-toe", "any", 3000),
        ("assigned-category", "any", 4500),
    ] {
        let table = Table::keyed(name);
        let specimen =
            table.specimen("packed", &table.pack(&format!("--key 1 --default {default}")));
        // This checks it at every key.
        specimen.timer(table.keys.len())();
        let bytes = specimen.bytes(GCC);
        assert!(bytes <= most, "{name}: {bytes}");
    }
}

#[test]
#[ignore = "needs Python"]
fn unicode_is_small_on_x86_64() {
    for (name, flags, most) in [
        ("unicode-category", "", 6800),
        ("unicode-identifier", "", 2100),
        ("unicode-uppercase", "--quick", 2500),
    ] {
        let table = Table::named(name);
        let bytes = table.specimen("packed", &table.pack(flags)).bytes(GCC);
        assert!(bytes <= most, "{name}: {bytes}");
    }
}

#[test]
#[ignore = "needs avr-gcc and simavr"]
fn a_limit_on_bytes_buys_speed_on_an_avr() {
    for (name, limit, most) in [
        ("sine-8", 600, 40.0),
        ("crc32-byte", 240, 60.0),
        ("sine", 7000, 70.0),
        ("gamma-8", 300, 8.0),
        ("crc64-byte", 2400, 150.0),
    ] {
        let table = Table::named(name);
        let specimen =
            table.specimen("packed", &table.pack(&format!("--target avr --max-bytes {limit}")));
        let (bytes, cycles) = (specimen.bytes(AVR_GCC), specimen.avr_cycles());
        assert!(
            bytes <= limit * 105 / 100 && cycles <= most,
            "{name}: {bytes} bytes, {cycles} cycles"
        );
    }
}

#[test]
#[ignore = "needs arm-none-eabi-gcc"]
fn an_allowed_error_makes_curves_small_on_a_cortex_m0() {
    let figures = [
        ("thermistor-tenths", 1, 300),
        ("srgb", 1, 400),
        ("gamma-wide", 1, 190),
        ("gamma-wide", 8, 160),
        ("gamma-8", 1, 80),
        ("log2-wide", 1, 140),
        ("sine-q15", 1, 120),
    ];
    for (name, max_error, most) in figures {
        let table = Table::named(name);
        let code = table.pack(&format!("--target cortex-m0 --max-error {max_error}"));
        let bytes = table.near_specimen("packed", &code, max_error).bytes(ARM_GCC);
        assert!(bytes <= most, "{name}: {bytes}");
    }
}

#[test]
#[ignore = "needs yosys"]
fn smooth_functions_take_few_luts() {
    for (name, most) in [("exp-12", 620), ("sine-12", 700), ("log2-12", 690), ("root-12", 950)] {
        let table = Table::named(name);
        let luts =
            ice40_cells(table.folder(), &table.pack("--format verilog"), "-nobram")("SB_LUT4");
        assert!(luts <= most, "{name}: {luts}");
    }
}

#[test]
#[ignore = "needs yosys"]
fn noise_in_one_load_goes_into_block_ram() {
    let (dir, random) = (Dir::new(), &mut Random(1));
    for (len, bound, least) in [(1024, 4096, 0), (1000, 256, -128), (700, 1000, 5000)] {
        dir.write(
            "noise",
            (0..len)
                .map(|_| format!("{}\n", least + random.below(bound) as i64))
                .collect::<Vec<_>>()
                .concat(),
        );
        let cells = ice40_cells(
            &dir.0,
            &dir.run("gridlut pack noise --format verilog --max-loads 1").ok(),
            "",
        );
        assert!(
            cells("SB_RAM40_4K") > 0 && cells("SB_LUT4") < 60,
            "{len} from {least}: {} LUTs",
            cells("SB_LUT4")
        );
    }
}
