//! Random expressions and packed tables, and programs that run them in each language.
//!
//! A program prints a checksum for each specimen, of its values and of some calls past the end.

use super::pack::emit::{File, LANGUAGES, Signature};
use super::pack::{
    Options, Table, Target, Type,
    ir::{Array, Expr, LookUp, Op},
};
use super::{Dir, random::Random};

pub struct Specimen {
    pub name: String,
    pub look_up: LookUp,
    /// One above `i64::MAX` is the `i64` with its bits.
    pub values: Vec<i64>,
    pub index_type: Option<Type>,
    pub result_type: Option<Type>,
    pub may_be_for_avr: bool,
}

/// A number of up to `bits` bits.
fn wide(random: &mut Random, bits: usize) -> i64 {
    let all = (0..4).fold(0, |all, _| (all << 16) | random.below(1 << 16) as u64);
    all.checked_shr(64 - bits as u32).unwrap_or(0) as i64
}

/// Each term is an expression, with its values as worked out here, apart from the evaluator.
fn random_expression(random: &mut Random) -> (LookUp, Vec<i64>) {
    let len = [2, 7, 64, 256, 300][random.below(5)];
    let mut table = Vec::new();
    let mut terms = vec![(Expr::index(), (0..len as i128).collect::<Vec<_>>())];
    let mut best = None;
    for step in 0..40 {
        let mut pick =
            || terms[terms.len() - 1 - random.below(terms.len()).min(random.below(9))].clone();
        let ((a, left), (mut b, mut right)) = (pick(), pick());
        let mut longer = table.clone();
        let (expr, values): (Expr, Vec<i128>) = if random.below(5) == 0 {
            let bits = [1, 2, 3, 4, 6, 8, 8, 11, 16, 24, 27, 32, 45, 64][random.below(14)];
            let is_signed = bits == 64 || (matches!(bits, 8 | 16 | 32) && random.below(2) == 0);
            let offset = if is_signed { i64::MIN >> (64 - bits) } else { 0 };
            let entries: Vec<i64> =
                (0..16).map(|_| wide(random, bits).wrapping_add(offset)).collect();
            let name = format!("array{step}");
            let array = Array::append(&mut longer, &name, bits as u32, entries.iter().copied());
            longer.resize(array.reach().max(longer.len()), 0);
            (array.at(a.low(4)), left.iter().map(|at| entries[(at & 15) as usize].into()).collect())
        } else if random.below(8) == 0 {
            let ((less, these), (otherwise, those)) = (
                terms[random.below(terms.len())].clone(),
                terms[random.below(terms.len())].clone(),
            );
            let choose = |at: usize| if left[at] < right[at] { these[at] } else { those[at] };
            (a.if_less(b, less, otherwise), (0..len).map(choose).collect())
        } else {
            use Op::*;
            let op = [Add, Sub, Mul, And, Or, Xor, Shl, Shr, Shr, Min, Max][random.below(11)];
            if random.below(2) == 0 {
                let bits = if matches!(op, Shl | Shr) {
                    5
                } else {
                    [3, 8, 15, 16, 32, 40][random.below(6)]
                };
                let constant =
                    [wide(random, bits), (1 << bits) - 1, -wide(random, bits)][random.below(3)];
                (b, right) = (constant.into(), vec![constant.into(); len]);
            }
            let apply = |(&x, &y): (&i128, &i128)| match op {
                Add => x.checked_add(y),
                Sub => x.checked_sub(y),
                Mul => x.checked_mul(y),
                Shl | Shr if !(0..64).contains(&y) => None,
                Shl => x.checked_mul(1 << y),
                Shr => Some(x.div_euclid(1 << y)),
                And if [0xFF, 0xFFFF, 0xFFFF_FFFF].contains(&y) => Some(x & y),
                And | Or if x < 0 || y < 0 => None,
                And => Some(x & y),
                Or => Some(x | y),
                Xor => Some(x ^ y),
                Min => Some(x.min(y)),
                Max => Some(x.max(y)),
            };
            let Some(values) = left.iter().zip(&right).map(apply).collect() else { continue };
            (a.binary(op, b), values)
        };
        let narrow: Result<Vec<i64>, _> = values.iter().map(|&value| value.try_into()).collect();
        let is_dull = values.iter().all(|&value| value == values[0]);
        let (Ok(narrow), false) = (narrow, is_dull) else { continue };
        // The packer uses this name, and a language's own helpers must not mind.
        let expr = if random.below(4) == 0 { expr.named("bytes") } else { expr };
        match LookUp::new(&expr, longer.clone(), &narrow) {
            Ok(look_up) => best = Some((look_up, narrow)),
            Err(why) if why.contains("does not fit") => continue,
            Err(why) => panic!("{why}"),
        }
        table = longer;
        terms.push((expr, values));
    }
    best.unwrap()
}

/// Tables of every shape that a step looks for, and of none.
pub fn table(seed: u64) -> Vec<i64> {
    let random = &mut Random(seed);
    let len = [1, 2, 3, 31, 100, 256, 257, 777, 1024][random.below(9)];
    let bits = [1, 3, 8, 13, 20, 33, 60, 64][random.below(8)];
    let few: Vec<i64> = (0..16).map(|_| wide(random, bits)).collect();
    let offset = [0, 0, -100, 1 << 33][random.below(4)];
    let height = (1_u64 << bits.min(36)) as f64;
    let value = |at: usize| match seed % 10 {
        0 => wide(random, bits),
        1 => few[random.below(3)],
        2 => few[at / 16 % 3 * 4 + at % 4],
        3 => (0..10).filter(|bit| (at >> bit) & 1 == 1).fold(0, |all, bit| all ^ few[bit]),
        4 => (few[at % 16] >> 2) + (few[at / 16 % 16] >> 2),
        5 => (height * (at as f64 / len as f64).sqrt()) as i64,
        6 => (height * (at as f64 * std::f64::consts::TAU / len as f64).sin()).round() as i64,
        7 => {
            if (len / 3..len / 2).contains(&at) {
                wide(random, bits)
            } else {
                few[0]
            }
        }
        8 => [i64::MIN, i64::MAX, 0, -1][((at >> 3) & 1) + ((at >> 5) & 2)].wrapping_sub(offset),
        _ => few[0].wrapping_add((few[1] % 9).wrapping_mul(at as i64)),
    };
    (0..len).map(value).map(|value| value.wrapping_add(offset)).collect()
}

/// A curve, steps or noise, and an error to allow.
pub fn rough_table(seed: u64) -> (Vec<i64>, u64) {
    let random = &mut Random(seed);
    let len = [1, 2, 17, 256, 256, 300, 513, 1024][random.below(8)];
    let height = [3.0, 127.0, 255.0, 4000.0, 32_767.0, -65_535.0, 4e9][random.below(7)];
    let (bend, jitter) =
        (0.3 + random.below(30) as f64 / 10.0, 1 + random.below(2) * random.below(4));
    let value = |at: usize| {
        let x = at as f64 / len as f64;
        let shape = match seed % 7 {
            0 | 1 => x.powf(bend),
            2 => (x * std::f64::consts::TAU).sin(),
            3 => (4.0 * bend * (x - 0.5)).tanh(),
            4 => (2.0 - 3.0 * x).exp().clamp(0.5, 4.0) / 4.0,
            5 => (x * 4.0 * bend).floor() % 3.0 / 2.0,
            _ => random.below(1 << 20) as f64 / f64::from(1 << 20),
        };
        (height * shape).round() as i64 + random.below(jitter) as i64
    };
    ((0..len).map(value).collect(), [1, 1, 2, 3, 8, 100, 1 << 40][seed as usize / 7 % 7])
}

/// Runs a look-up again, for what it gives at each index.
pub fn results(LookUp { graph, data, shape, .. }: LookUp) -> (LookUp, Vec<i64>) {
    LookUp::run(graph, data, shape).unwrap()
}

pub fn expressions(count: u64) -> Vec<Specimen> {
    let specimen = |seed| {
        let (look_up, values) = random_expression(&mut Random(seed));
        Specimen {
            name: format!("expression{seed}"),
            look_up,
            values,
            index_type: None,
            result_type: None,
            may_be_for_avr: true,
        }
    };
    (0..count).map(specimen).collect()
}

/// Some have rows and columns, some are unsigned up to the top bit, some have chosen types, and some
/// may be off. They are packed for each target in turn.
pub fn packed_tables(count: u64) -> Vec<Specimen> {
    let specimen = |seed: u64| {
        let random = &mut Random(!seed);
        let (mut values, max_error) =
            if seed % 4 == 3 { rough_table(seed / 4) } else { (table(seed), 0) };
        if seed % 7 == 6 && max_error == 0 {
            values.iter_mut().for_each(|value| *value &= 1);
        }
        let mut table = match seed % 4 {
            0 => Table::from_u64(values.iter().map(|&value| value as u64)).unwrap(),
            _ => Table::new(values.clone()).unwrap(),
        };
        let columns = [1, 3, 7, 16, 25, 256].into_iter().filter(|it| values.len() % it == 0);
        if let Some(columns) = columns.cycle().nth(random.below(6)).filter(|_| seed % 3 == 1) {
            table = table.with_columns(columns).unwrap();
        }
        let mut pick = |types: &[Type], [least, most]: [i128; 2]| {
            let fitting = types.iter().copied().filter(|it| it.holds(least) && it.holds(most));
            fitting.rev().cycle().nth(random.below(3) * random.below(4)).filter(|_| seed % 5 > 1)
        };
        let index_type = pick(&Type::INDICES, [0, values.len() as i128 - 1]);
        let result_type = pick(&Type::RESULTS, [table.range.min, table.range.max]);
        let target = Target::ALL[seed as usize / 5 % 4];
        let (look_up, results) = results(
            table
                .pack_with(Options::new().target(target).max_error(max_error))
                .unwrap()
                .into_look_up(),
        );
        let values = if max_error > 0 { results } else { values };
        Specimen {
            name: format!("table{seed}_at"),
            look_up,
            values,
            index_type,
            result_type,
            may_be_for_avr: seed % 3 > 0,
        }
    };
    (0..count).map(specimen).collect()
}

impl Specimen {
    pub fn parameters(&self) -> &'static [&'static str] {
        if self.look_up.shape.columns.is_some() { &["row", "column"] } else { &["index"] }
    }

    pub fn text(&self, format: &str) -> String {
        let (parameters, index, result) = (self.parameters(), self.index_type, self.result_type);
        let file = File {
            look_up: &self.look_up,
            name: &self.name,
            signature: Signature { parameters, index, result, c_result: None },
            heading: "A specimen.".into(),
            gives: "a value".into(),
            layout: "Anything.".into(),
            complaint: None,
            too_large: "",
            may_be_for_avr: self.may_be_for_avr,
            shuns_16_bits: self.values.len() % 3 > 0,
        };
        (LANGUAGES.iter().find(|language| language.name == format).unwrap().write)(&file)
    }

    /// The bits of each port in Verilog.
    pub fn port_bits(&self) -> Vec<u32> {
        let bits = |end: usize| match self.index_type {
            Some(Type::Usize) => 32,
            Some(chosen) => chosen.range().bits(),
            None => (end - 1).max(1).ilog2() + 1,
        };
        self.look_up.shape.ends().into_iter().map(bits).collect()
    }

    /// The bits of each parameter that every other language has, with 16 for a `usize` or a `char`.
    pub fn type_bits(&self) -> Vec<u32> {
        let bits = match self.index_type {
            Some(Type::Usize | Type::Char) => 16,
            _ => self.port_bits().into_iter().fold(8, u32::max).next_power_of_two(),
        };
        vec![bits; self.parameters().len()]
    }

    /// The arguments for the entry `at`, as expressions.
    pub fn arguments(&self, divide: &str) -> Vec<String> {
        match self.look_up.shape.columns {
            Some(columns) => vec![format!("at {divide} {columns}"), format!("at % {columns}")],
            None => vec!["at".into()],
        }
    }

    /// Calls with one argument just past its end, or as large as its bits allow, or a power of two.
    pub fn beyond(&self, bits: &[u32]) -> Vec<Vec<u64>> {
        let mut calls = Vec::new();
        for (place, end) in self.look_up.shape.ends().into_iter().enumerate() {
            let last = u64::MAX >> (64 - bits[place]);
            for argument in [last.min(end as u64), last, last / 2 + 1] {
                calls.push(vec![0; bits.len()]);
                calls.last_mut().unwrap()[place] = argument;
            }
        }
        calls
    }

    pub fn checksum(&self, bits: &[u32]) -> u32 {
        let ends = self.look_up.shape.ends();
        let value = |call: Vec<u64>| {
            let step = |at, (argument, &end)| {
                (argument < end as u64).then(|| at * end + argument as usize)
            };
            call.into_iter().zip(&ends).try_fold(0, step).map_or(0, |at| self.values[at])
        };
        let values = self.values.iter().copied().chain(self.beyond(bits).into_iter().map(value));
        let halves = values.flat_map(|value| [value as u32, (value >> 32) as u32]);
        halves.fold(0, |sum, half| sum.wrapping_mul(33).wrapping_add(half))
    }
}

/// `words`, each as `each` writes it, with commas between.
pub fn listed<T>(words: impl IntoIterator<Item = T>, each: impl Fn(T) -> String) -> String {
    words.into_iter().map(each).collect::<Vec<_>>().join(", ")
}

/// Writes a file for each specimen, and joins what `each` makes of them.
pub fn write_all(
    dir: &Dir,
    specimens: &[Specimen],
    (format, extension): (&str, &str),
    each: impl Fn(&Specimen) -> String,
) -> String {
    specimens.iter().for_each(|it| dir.write(&format!("{}.{extension}", it.name), it.text(format)));
    specimens.iter().map(each).collect()
}

/// Writes `specimens.h`, whose `run_all` passes each checksum to `report`.
pub fn write_c(dir: &Dir, specimens: &[Specimen]) {
    let includes =
        write_all(dir, specimens, ("c", "h"), |it| format!("#include \"{}.h\"\n", it.name));
    let run = |it @ Specimen { name, values, .. }: &Specimen| {
        let (len, bits) = (values.len(), it.type_bits());
        let add = |arguments: String| format!("sum = add(sum, (int64_t){name}({arguments}));\n");
        let inside = add(listed(it.arguments("/"), |at| format!("(uint{}_t)({at})", bits[0])));
        let beyond =
            it.beyond(&bits).into_iter().map(|call| add(listed(call, |at| format!("{at:#x}"))));
        format!(
            "sum = 0; for (at = 0; at < {len}; at++) {inside}{}report(sum);\n",
            beyond.collect::<String>()
        )
    };
    let runs: String = specimens.iter().map(run).collect();
    dir.write(
        "specimens.h",
        format!(
            "{includes}__attribute__((noinline)) static uint32_t add(uint32_t sum, int64_t value) {{
                return (sum * 33 + (uint32_t)value) * 33 + (uint32_t)((uint64_t)value >> 32); }}
            static void run_all(void (*report)(uint32_t)) {{ uint32_t sum; unsigned at;\n{runs}}}\n"
        ),
    );
}

/// Checks a program's output: a checksum on each line, in hexadecimal.
#[track_caller]
pub fn assert_checksums<'a>(
    specimens: &[Specimen],
    lines: impl Iterator<Item = &'a str>,
    bits: fn(&Specimen) -> Vec<u32>,
) {
    let printed: Vec<u32> =
        lines.map(|line| u32::from_str_radix(&line[..8], 16).unwrap()).collect();
    assert_eq!(printed.len(), specimens.len());
    for (specimen, printed) in specimens.iter().zip(printed) {
        assert_eq!(printed, specimen.checksum(&bits(specimen)), "{}", specimen.name);
    }
}

/// Compiles the specimens with `compiler`, and runs them.
#[track_caller]
pub fn assert_right_in_c(specimens: &[Specimen], compiler: &str) {
    let dir = Dir::new();
    write_c(&dir, specimens);
    dir.run(&format!("{compiler} {} -I. ROOT/tests/drivers/specimens.c -o all", super::STRICT_C))
        .ok();
    assert_checksums(specimens, dir.run("./all").ok().lines(), Specimen::type_bits);
}

/// Overflow checks are on, since the build is not optimised.
#[track_caller]
pub fn assert_right_in_rust(specimens: &[Specimen], compiler: &str) {
    let dir = Dir::new();
    let modules =
        write_all(&dir, specimens, ("rust", "rs"), |it| format!("pub mod {};\n", it.name));
    dir.write("lib.rs", format!("#![no_std]\n{modules}"));
    let run = |it @ Specimen { name, values, .. }: &Specimen| {
        let argument = |at: String| match it.index_type {
            Some(Type::Char) => format!("char::from_u32(({at}) as u32).unwrap()"),
            _ => format!("({at}) as _"),
        };
        let call = |arguments: String| format!("lib::{name}::{name}({arguments}) as i64");
        let inside = call(listed(it.arguments("/"), argument));
        let beyond = it.beyond(&it.type_bits());
        let beyond = listed(beyond, |all| call(listed(all, |at| argument(format!("{at}_u64")))));
        format!(
            "report((0..{}).map(|at: usize| {inside}).chain([{beyond}]).collect());\n",
            values.len()
        )
    };
    let report = r#"fn report(values: Vec<i64>) {
        let halves = values.into_iter().flat_map(|value| [value as u32, (value >> 32) as u32]);
        println!("{:08x}", halves.fold(0_u32, |sum, half| sum.wrapping_mul(33).wrapping_add(half)));
    }"#;
    dir.write(
        "all.rs",
        format!("{report} fn main() {{ {} }}", specimens.iter().map(run).collect::<String>()),
    );
    dir.run(&format!("{compiler} --edition 2024 -D warnings --crate-type lib lib.rs")).ok();
    dir.run("rustc --edition 2024 --extern lib=liblib.rlib all.rs").ok();
    assert_checksums(specimens, dir.run("./all").ok().lines(), Specimen::type_bits);
}
