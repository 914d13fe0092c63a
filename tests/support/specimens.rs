//! Random expressions and packed tables, with what each must give.

use super::random::Random;
use gridlut::pack::internals::{Array, Expr, File, Function, Heading, LookUp, Op, Range};
use gridlut::pack::internals::{Signature, Style, all_candidates, look_up_of};
use gridlut::pack::{Absent, Format, Options, Output, Packed, Storage, Table, Target, Type};
use std::collections::BTreeMap;

pub struct Specimen {
    pub name: String,
    pub look_up: LookUp,
    /// With none, the look-up is a bare expression.
    packed: Option<Packed>,
    /// Those at the first indices. One above `i64::MAX` is the `i64` with its bits.
    pub values: Vec<i64>,
    /// For a table of keys, more indices to try, each with its value.
    probes: BTreeMap<u64, i64>,
    pub index_type: Option<Type>,
    pub result_type: Option<Type>,
    storage: Storage,
    absent: Absent,
    /// Whether C is external and so C89, and Rust has no `const fn`.
    pub is_old: bool,
}

const STORAGES: [Storage; 3] = [Storage::Progmem, Storage::Macros, Storage::Plain];

/// A number of up to `bits` bits.
fn wide(random: &mut Random, bits: usize) -> i64 {
    let all = (0..4).fold(0, |all, _| (all << 16) | random.below(1 << 16) as u64);
    all.checked_shr(64 - bits as u32).unwrap_or(0) as i64
}

/// Each term is an expression, with its values as worked out here, apart from the evaluator.
fn random_expression(random: &mut Random, is_of_bytes: bool) -> (LookUp, Vec<i64>) {
    let len = [2, 7, 64, 256, 300][random.below(5)];
    let mut terms = vec![(Expr::index(), (0..len as i128).collect::<Vec<_>>())];
    let mut best = None;
    for step in 0..40 {
        let mut pick =
            || terms[terms.len() - 1 - random.below(terms.len()).min(random.below(9))].clone();
        let ((a, left), (mut b, mut right)) = (pick(), pick());
        let (expr, values): (Expr, Vec<i128>) = if random.below(5) == 0 {
            let bits = [1, 2, 3, 4, 6, 8, 8, 11, 16, 24, 27, 32, 45, 64][random.below(14)];
            let is_signed = bits == 64 || (matches!(bits, 8 | 16 | 32) && random.below(2) == 0);
            let offset = if is_signed { i64::MIN >> (64 - bits) } else { 0 };
            let entries: Vec<i128> =
                (0..16).map(|_| wide(random, bits).wrapping_add(offset).into()).collect();
            let array = Array::new(&format!("array{step}"), bits as u32, &entries, is_of_bytes);
            (array.at(a.low(4)), left.iter().map(|at| entries[(at & 15) as usize]).collect())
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
                WrappingMul32 | WrappingMul64 => None,
            };
            let Some(values) = left.iter().zip(&right).map(apply).collect() else { continue };
            (a.binary(op, b), values)
        };
        let narrow: Result<Vec<i64>, _> = values.iter().map(|&value| value.try_into()).collect();
        let is_dull = values.iter().all(|&value| value == values[0]);
        let (Ok(narrow), false) = (narrow, is_dull) else { continue };
        // The packer uses this name, and a language's own helpers must not mind.
        let expr = if random.below(4) == 0 { expr.named("bytes") } else { expr };
        let mut look_up = LookUp::new(&expr, len);
        match look_up.measure() {
            Ok(results) => assert_eq!(results, values),
            Err(why) if why.contains("does not fit") => continue,
            Err(why) => panic!("{why}"),
        }
        best = Some((look_up, narrow));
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
    let value = |at: usize| match seed % 13 {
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
        9 => [wide(random, bits), few[0]][usize::from(random.below(2 + len / 20) > 0)],
        10 => wide(&mut Random((at * at / len / 5) as u64), bits),
        11 if at % 7 == 0 => wide(random, bits),
        11 => few[at % 7] >> 2,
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

/// Keys that are close, far apart or made to collide, each with a value.
pub fn pairs(seed: u64) -> BTreeMap<u64, i64> {
    let random = &mut Random(seed);
    let count = [2, 9, 60, 150][random.below(4)];
    let key = |n: u64| match seed % 8 {
        0 => n << 32,
        1 => 0x1234_5678_9ABC,
        2 => [0, u64::MAX][n as usize % 2],
        3 => wide(random, 64) as u64,
        4 => wide(random, 32) as u64,
        5 => 0x4E00 + random.below(4 * count) as u64,
        6 => (random.below(4) * 0x3000 + random.below(count)) as u64,
        _ => u64::MAX - 3 * n,
    };
    let keys: Vec<u64> = (0..count as u64).map(key).collect();
    let bits = [1, 7, 16, 21, 40][random.below(5)];
    keys.into_iter().map(|key| (key, wide(random, bits))).collect()
}

/// Every layout that the search finds, each checked. The smallest is first.
pub fn every_layout(table: &Table, options: Options) -> Vec<Packed> {
    all_candidates(table.search(options, &mut |_| {}).unwrap()).unwrap()
}

pub fn expressions(count: u64) -> Vec<Specimen> {
    let specimen = |seed: u64| {
        let storage = STORAGES[seed as usize % 2];
        let (look_up, values) = random_expression(&mut Random(seed), storage == Storage::Macros);
        Specimen {
            name: format!("expression{seed}"),
            look_up,
            packed: None,
            values,
            probes: BTreeMap::new(),
            index_type: None,
            result_type: None,
            storage,
            absent: Absent::Value(0),
            is_old: false,
        }
    };
    (0..count).map(specimen).collect()
}

/// Some have rows and columns, some are unsigned up to the top bit, some have chosen types, a default or
/// hot indices, and some may be off. They are packed for each target in turn.
pub fn packed_tables(count: u64) -> Vec<Specimen> {
    let specimen = |seed: u64| {
        let random = &mut Random(!seed);
        let (mut values, max_error) =
            if seed % 4 == 3 { rough_table(seed / 4) } else { (table(seed), 0) };
        if seed % 7 == 6 && max_error == 0 {
            values.iter_mut().for_each(|value| *value &= 1);
        }
        let (mut table, range) = match values.iter().map(|&value| value as u64) {
            unsigned if seed % 4 == 0 => {
                (Table::from_u64(unsigned.clone()).unwrap(), Range::of(unsigned))
            }
            _ => (Table::new(values.clone()).unwrap(), Range::of(values.clone())),
        };
        let storage = STORAGES[seed as usize / 2 % 3];
        let mut options =
            Options::new().target(Target::ALL[seed as usize / 5 % 4]).storage(storage);
        let columns = [1, 3, 7, 16, 25, 256].into_iter().filter(|it| values.len() % it == 0);
        match columns.cycle().nth(random.below(6)) {
            Some(columns) if seed % 3 == 1 => table = table.with_columns(columns).unwrap(),
            _ if seed % 6 == 2 => options = options.hot(20),
            _ => {}
        }
        let mut pick = |types: &[Type], [least, most]: [i128; 2]| {
            let fitting = types.iter().copied().filter(|it| it.holds(least) && it.holds(most));
            fitting.rev().cycle().nth(random.below(3) * random.below(4)).filter(|_| seed % 5 > 1)
        };
        let index_type = pick(&Type::INDICES, [0, values.len() as i128 - 1]);
        let result_type = pick(&Type::RESULTS, [range.min, range.max])
            .filter(|&it| it != Type::Bool || max_error == 0);
        options = index_type.map_or(options, |chosen| options.index_type(chosen));
        options = result_type.map_or(options, |chosen| options.result_type(chosen));
        let absent = Absent::Value([0, range.max][random.below(2)]);
        let packed =
            table.with_default(absent).unwrap().pack_with(options.max_error(max_error)).unwrap();
        if max_error > 0 {
            values = (0..values.len() as u64).map(|index| packed.get(index) as i64).collect();
        }
        Specimen {
            name: format!("table{seed}_at"),
            look_up: look_up_of(&packed).clone(),
            packed: Some(packed),
            values,
            probes: BTreeMap::new(),
            index_type,
            result_type,
            storage,
            absent,
            is_old: false,
        }
    };
    (0..count).map(specimen).collect()
}

/// Tables of [`pairs`], in any layout but the plain array, with each kind of default. They are tried at
/// some keys, their neighbours, and random indices.
pub fn keyed_tables(count: u64) -> Vec<Specimen> {
    let specimen = |seed: u64| {
        let (random, pairs) = (&mut Random(!seed), pairs(seed));
        let absent = [Absent::Value(0), Absent::Any, Absent::Index, Absent::Value(77), Absent::Any]
            [seed as usize % 5];
        let table = Table::from_pairs(pairs.clone()).unwrap().with_default(absent).unwrap();
        let storage = STORAGES[seed as usize % 3];
        // For an FPGA, close keys may get a ROM that is too large for an AVR.
        let targets = if seed % 8 < 5 { 4 } else { 3 };
        let options =
            Options::new().target(Target::ALL[seed as usize / 3 % targets]).storage(storage);
        let mut layouts = every_layout(&table, options.hot(random.below(2) * 16));
        let least = layouts.iter().map(Packed::data_bytes).min().unwrap();
        layouts.retain(|it| it.data_bytes() <= least.max(4000));
        let packed = layouts.swap_remove(random.below(layouts.len()));
        let value = |index: u64| match (pairs.get(&index), absent) {
            (Some(&value), _) => value,
            (None, Absent::Value(value)) => value as i64,
            (None, Absent::Index) => index as i64,
            (None, _) => packed.get(index) as i64,
        };
        let bits = if pairs.keys().all(|key| key >> 32 == 0) { 32 } else { 64 };
        let keys = pairs.keys().step_by(pairs.len().div_ceil(6));
        let neighbours =
            keys.flat_map(|&key| [key.wrapping_sub(1), key, key.wrapping_add(1), key ^ (1 << 31)]);
        let others = (0..8).map(|n| wide(random, 8 + 8 * n) as u64).chain([u64::MAX]);
        let indices = neighbours.chain(others).map(|index| index & (u64::MAX >> (64 - bits)));
        Specimen {
            name: format!("keyed{seed}"),
            look_up: look_up_of(&packed).clone(),
            values: (0..40).map(value).collect(),
            probes: indices.map(|index| (index, value(index))).collect(),
            packed: Some(packed),
            index_type: Some(if bits == 32 { Type::U32 } else { Type::U64 }),
            result_type: None,
            storage,
            absent,
            is_old: false,
        }
    };
    (0..count).map(specimen).collect()
}

impl Specimen {
    pub fn parameters(&self) -> &'static [&'static str] {
        if self.look_up.shape.columns.is_some() { &["row", "column"] } else { &["index"] }
    }

    pub fn text(&self, format: Format) -> String {
        if let Some(packed) = &self.packed {
            let output = Output::new(format, &self.name);
            return packed
                .write(if self.is_old { output.external().without_const() } else { output })
                .unwrap();
        }
        let (parameters, index, result) = (self.parameters(), self.index_type, self.result_type);
        let results = Range::of(self.values.iter().copied());
        let signature = Signature { parameters, index, result, results, declared: None };
        let function = Function {
            c: Style {
                storage: self.storage,
                prefers_unsigned: self.values.len() % 3 > 0,
                is_external: self.is_old,
                ..Style::default()
            },
            ..Function::new(&self.look_up, &self.name, signature, "A specimen.".into())
        };
        File::new(Heading { command: None, notes: String::new() }, function).write(format)
    }

    /// The bits of each port in Verilog.
    pub fn port_bits(&self) -> Vec<u32> {
        let bits = |end: i128| match self.index_type {
            Some(Type::Usize) => 32,
            Some(chosen) => (8..64).find(|bits| !chosen.holds(1 << bits)).unwrap_or(64),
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
        if !self.probes.is_empty() {
            return self.probes.keys().map(|&index| vec![index]).collect();
        }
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
            let (false, Absent::Value(default)) = (self.probes.contains_key(&call[0]), self.absent)
            else {
                return self.probes[&call[0]];
            };
            let step = |at, (argument, &end): (u64, &i128)| {
                (argument < end as u64).then(|| at * end as usize + argument as usize)
            };
            call.into_iter()
                .zip(&ends)
                .try_fold(0, step)
                .map_or(default as i64, |at| self.values[at])
        };
        let values = self.values.iter().copied().chain(self.beyond(bits).into_iter().map(value));
        let halves = values.flat_map(|value| [value as u32, (value >> 32) as u32]);
        halves.fold(0, |sum, half| sum.wrapping_mul(33).wrapping_add(half))
    }
}
