//! What the packer says against what gets built, and the sizes and cycles that it must reach. The
//! prices were fitted to other tables than these.

use crate::meter::{ARM_GCC, AVR_GCC, GCC, Table, ice40_cells};
use crate::pack::{self, Options, Packed, Target, menu::Menu};
use crate::support::{Dir, random::Random};

const SHORT: &str = "firenet-count firenet-placement fridge life 2048-row crc16 sine srgb thermistor crc32-byte \
    sine-8 gamma-8 gamma-16 exp-12 sine-12 log2-12 root-12 sine-q15 thermistor-tenths gamma-wide log2-wide";

#[test]
#[ignore = "needs avr-gcc, simavr and arm-none-eabi-gcc"]
fn nine_estimates_in_ten_are_near_what_gets_built() {
    let (mut avr_code, mut avr_cycles, mut arm_code) = (Vec::new(), Vec::new(), Vec::new());
    for (table, max_error) in
        SHORT.split_whitespace().map(Table::named).zip([0, 0, 1].into_iter().cycle())
    {
        let values = pack::Table::new(table.values.clone()).unwrap();
        for target in [Target::Avr, Target::CortexM0] {
            let options = Options::new().target(target).max_error(max_error);
            let mut rows = Menu::new(&values, options, &mut |_, _| {}).unwrap().list().unwrap();
            rows.retain(|it| it.data.len() < 24_000);
            let stride = rows.len().div_ceil(3).max(1);
            for candidate in rows.into_iter().rev().step_by(stride) {
                let packed = Packed::new(candidate, &values, options).unwrap();
                let specimen = table.near_specimen("row", &packed.c("look_up").unwrap(), max_error);
                let code = |compiler| {
                    (
                        packed.code_bytes() as f64,
                        specimen.bytes(compiler) as f64 - packed.data_bytes() as f64,
                    )
                };
                if target == Target::Avr {
                    avr_code.push(code(AVR_GCC));
                    avr_cycles.push((packed.cycles() as f64, specimen.avr_cycles()));
                } else {
                    arm_code.push(code(ARM_GCC));
                }
            }
        }
    }
    for (pairs, share, least) in
        [(avr_code, 0.25, 24.0), (arm_code, 0.25, 24.0), (avr_cycles, 0.3, 10.0)]
    {
        let is_off =
            |&&(said, built): &&(f64, f64)| (said - built).abs() > f64::max(share * built, least);
        let off: Vec<_> = pairs.iter().filter(is_off).collect();
        println!("{} of {} are off: {off:?}", off.len(), pairs.len());
        assert!(pairs.len() > 50 && 10 * off.len() <= pairs.len());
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
        ("sine-q15", 1, 140),
        ("thermistor-tenths", 1, 290),
        ("gamma-wide", 1, 330),
        ("gamma-wide", 8, 150),
        ("log2-wide", 1, 160),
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
