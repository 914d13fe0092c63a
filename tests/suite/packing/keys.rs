//! Tables by key.

use super::{every_layout, pack, size};
use crate::support::{random::Random, specimens};
use gridlut::pack::{Absent, ErrorKind, Options, Table, Target};

#[test]
fn every_layout_gives_each_value_and_the_default_beside_it() {
    for seed in 0..16 {
        let (pairs, absent) =
            (specimens::pairs(seed), [Absent::Value(9), Absent::Index][seed as usize / 8 % 2]);
        let table = Table::from_pairs(pairs.clone()).unwrap().with_default(absent).unwrap();
        let indices =
            pairs.keys().flat_map(|&key| [key.saturating_sub(1), key, key.saturating_add(1)]);
        for packed in every_layout(&table, Options::new().target(Target::ALL[seed as usize % 3])) {
            for index in indices.clone() {
                let default = if absent == Absent::Index { index.into() } else { 9 };
                let right = pairs.get(&index).map_or(default, |&value| value.into());
                assert_eq!(packed.get(index), right, "seed {seed}: {packed:?}");
            }
        }
    }
}

#[test]
fn the_search_chooses_a_bitmap_a_hash_or_a_filling() {
    let random = &mut Random(1);
    let found = |pairs: Vec<(usize, usize)>, absent| {
        Table::from_pairs(pairs).unwrap().with_default(absent).unwrap().pack().unwrap()
    };
    let scattered = (0..2000).map(|n| (4 * n + random.below(4), random.below(1 << 16))).collect();
    let bitmap = found(scattered, Absent::Value(0));
    assert!(
        bitmap.layout().starts_with("a bitmap with ranks") && size(&bitmap) < 5700,
        "{bitmap:?}"
    );
    assert!(bitmap.was_run_at_every_index());

    let far: Vec<_> =
        (0..2000).map(|n| ((n << 20) + random.below(1 << 20), random.below(256))).collect();
    let (checked, free) = (found(far.clone(), Absent::Value(0)), found(far, Absent::Any));
    assert!(checked.layout().starts_with("a perfect hash") && !checked.was_run_at_every_index());
    assert!(size(&free) < 3000 && size(&checked) < 11_000, "{free:?} {checked:?}");

    let row: Vec<usize> = (0..64).map(|_| random.below(256)).collect();
    let holed =
        (0..8000).filter(|_| random.below(3) == 0).map(|key| (key, row[key % 64])).collect();
    let filled = found(holed, Absent::Any);
    assert!(filled.layout().starts_with("the gaps filled") && size(&filled) < 150, "{filled:?}");
}

#[test]
fn a_key_with_two_values_is_refused_with_both_places() {
    let kind = Table::from_pairs([(7, 1), (9, 2), (7, 1), (9, 3)]).unwrap_err().kind();
    assert_eq!(kind, ErrorKind::InvalidTable { position: 3, conflict: Some(1) });
    let said = pack("--key id", "id,value\n7,1\n9,2\n8,1\n9,3\n").err;
    assert!(said.starts_with("<stdin>:5:") && said.contains("line 3"), "{said}");
}

#[test]
fn the_summary_says_what_was_checked_and_the_file_is_always_the_same() {
    let rows =
        Vec::from_iter(specimens::pairs(3).iter().map(|(key, value)| format!("{key},{value}\n")));
    let sheet = rows.concat();
    let (far, near) = (pack("--key 1", &sheet), pack("--key 1", "1,5\n900,7\n"));
    assert!(far.err.contains("at every key and near each"), "{}", far.err);
    assert!(near.err.contains("at every index"), "{}", near.err);
    assert_eq!(far.ok(), pack("--key 1", &sheet).ok());
}

#[test]
fn a_list_packs_as_small_as_the_same_table_by_key() {
    for (len, one_in, common) in [(5000, 4, 0), (5000, 200, 0), (3000, 12, 7), (300, 9, 0)] {
        let random = &mut Random(len);
        let value = |_| if random.below(one_in) == 0 { 8 + random.below(60_000) } else { common };
        let values: Vec<usize> = (0..len).map(value).collect();
        let pairs = values.iter().copied().enumerate().filter(|&(_, value)| value != common);
        let by_key = Table::from_pairs(pairs).unwrap().with_default(Absent::Value(common as i128));
        let [list, by_key] =
            [Table::new(values.clone()), by_key].map(|it| size(&it.unwrap().pack().unwrap()));
        assert!(list <= by_key + by_key / 20 + 16, "one in {one_in}: {list} against {by_key}");
    }
}

#[test]
fn more_keys_of_32_bits_than_half_a_word_can_tell_apart_get_a_hash() {
    let keys = || (0..70_000_u32).map(|n| n.wrapping_mul(0x9E37_79B1) ^ (n >> 3));
    let table = Table::from_pairs(keys().map(|key| (key, key % 2))).unwrap();
    let packed = table.with_default(Absent::Any).unwrap().pack().unwrap();
    assert!(
        packed.layout().contains("a perfect hash") && packed.data_bytes() < 40_000,
        "{packed:?}"
    );
}
