//! The numbers that steer the search, each with its reason. None of them can make a result wrong.

use core::ops::RangeInclusive;

// How long the search runs. A unit of work is about a nanosecond in a release build.

/// The work that a search may do: so much in any case and so much more for each entry, but no more
/// than the last figure for each entry, since a short table is soon exhausted.
pub struct Budget {
    pub fixed: u64,
    pub for_each_entry: u64,
    pub most_for_each_entry: u64,
}

impl Budget {
    pub fn for_entries(&self, len: usize) -> u64 {
        (self.fixed + self.for_each_entry * len as u64).min(self.most_for_each_entry * len as u64)
    }
}

/// A few seconds, for a person at a terminal.
pub const THOROUGH: Budget =
    Budget { fixed: 5_200_000_000, for_each_entry: 4_200, most_for_each_entry: 1_500_000 };
/// A build script runs unoptimised, some twenty times as slowly.
pub const QUICK: Budget =
    Budget { fixed: 171_000_000, for_each_entry: 500, most_for_each_entry: 50_000 };

/// An allowed error gets a second search, with so many percent of the first one's budget. Its parts
/// are soon exhausted, so it needs no more than the second figure.
pub const PERCENT_FOR_APPROXIMATION: u64 = 45;
pub const MOST_FOR_APPROXIMATION: u64 = 800_000_000;
/// A search with first steps of its own starts by trying those, for so many percent of its budget.
pub const PERCENT_FOR_FIRST_STEPS: u64 = 70;

/// Trying steps on one table may take this share of the budget, and this share of all the work done
/// so far. Without a limit, a long table would use it all before any of its parts were looked at.
pub const SHARE_OF_THE_BUDGET: u64 = 3;
pub const SHARE_OF_THE_WORK: u64 = 5;
/// One visit to a table may take this much for each byte that it could save, and for each entry.
/// Tiny tables are many, and would otherwise take most of the work.
pub const WORK_FOR_A_BYTE: u64 = 3_000;
pub const WORK_FOR_AN_ENTRY: u64 = 100;
/// A visit to a choice at the top leaves alone any part below `score / (FLOOR_DIVISOR * visits²)`. So
/// many choices are looked at before any is polished.
pub const FLOOR_DIVISOR: u64 = 8;
/// After so many percent of the budget, only the best choice at the top is visited.
pub const PERCENT_FOR_EXPLORING: u64 = 80;
/// A step whose one part has no more than so many percent of the entries is followed at once.
pub const PERCENT_LEFT_BY_A_REDUCTION: usize = 60;

// Where it looks.

/// The most loads that the search looks at, whatever it is allowed. More have never paid.
pub const MOST_LOADS: usize = 12;
/// The loads that descents for size aim at, in turn. Most are for the default limit.
pub const LOADS_AIMED_AT: [usize; 16] = [8, 8, 8, 8, 5, 8, 8, 12, 8, 8, 3, 8, 6, 8, 8, 4];
/// The bytes that a cycle may be worth: about one on an AVR, and thousands for a large table on a PC.
pub const WEIGHTS: [u64; 8] = [1, 4, 16, 64, 256, 1024, 4096, 16_384];
/// The places in [`WEIGHTS`] that descents for time aim at, in turn. The first few are spread out.
pub const WEIGHTS_AIMED_AT: [usize; 8] = [2, 5, 0, 3, 6, 1, 4, 7];
/// One descent in so many aims at time. Quick layouts are shallow, and need less search than small ones.
pub const DESCENTS_TO_ONE_FOR_TIME: usize = 3;
/// A table of no more bytes than this is left as it is, since any step's code would eat the gain.
pub const NOT_WORTH_A_STEP: u64 = 24;
/// The most steps below one another. Each adds code, so deeper layouts are never the best.
pub const DEEPEST: usize = 12;
/// Only so many steps of one kind are visited, or its many near twins would crowd out other kinds.
pub const RIVALS_OF_A_KIND: usize = 6;
/// The best kind of step gets so many tries for each visit to a table, and poorer kinds fewer. So a
/// step that gains much is soon followed.
pub const TRIES_FOR_A_VISIT: u64 = 6;
/// A kind of which no step has applied yet counts as so many times the best size.
pub const UNPROVEN: u64 = 3;

// What it keeps.

/// The choices for each aim that are followed from the top. The runners-up fill the gaps between aims.
pub const FOLLOWED_AT_THE_TOP: usize = 4;
/// A larger layout must be quicker by so many percent. Estimates are no finer than that.
pub const LEAST_SPEED_UP: u64 = 3;
/// With no limit, the quickest layout within so many percent of the smallest is taken.
pub const NEARLY_SMALLEST_PERCENT: u64 = 3;
/// A layout that is twice as quick is worth a mention if it is larger by at most this percentage.
pub const PERCENT_WORTH_TWICE_THE_SPEED: usize = 15;
/// How far an estimate of code may be off, in percent and in bytes or LUTs. A layout must beat the
/// plain array by more than the larger of the two.
pub const ESTIMATE_MARGIN_PERCENT: u64 = 25;
pub const ESTIMATE_MARGIN_AT_LEAST: u64 = 24;

// Which steps are proposed.

/// Chunks are shared only if at most so many in eight are distinct. Their numbers cost the rest.
pub const DISTINCT_IN_EIGHT: usize = 7;
/// A base is stored with its chunk's number only for values of so few bits, in chunks of so many
/// entries. Otherwise the wider numbers cost more than the load that is saved.
pub const WIDEST_TAG: u32 = 4;
pub const SHORTEST_TAGGED_CHUNK: usize = 16;
/// The index bits of blocks that may overlap. Longer blocks have too little in common.
pub const OVERLAPPING_BITS: RangeInclusive<u32> = 1..=9;
/// A constant run is cut off if it is one part in so many. The test costs more than a shorter one.
pub const SHORTEST_RUN_IN: usize = 16;
/// A slope is taken out if at least one difference in so many has it.
pub const COMMONEST_SLOPE_IN: usize = 4;
/// The commonest value is found in a sample of about this many entries.
pub const SAMPLE_FOR_THE_MODE: usize = 128;
/// Ten times the bits that a bitmap with its ranks takes for each index.
pub const BITS_FOR_AN_INDEX_X10: usize = 14;
/// Values of fewer bits than this are no records' fields. A trie of columns finds any pattern in them.
pub const NARROWEST_RECORD: u32 = 5;
/// A table is taken for records of at most this many entries, and for this many records at least.
pub const LONGEST_RECORD: usize = 64;
pub const FEWEST_RECORDS: usize = 32;
/// A record's length is judged by a sample of about this many entries. They must differ from those of
/// the record before by less than this percentage of what they do at any shorter distance.
pub const SAMPLE_FOR_A_PERIOD: usize = 256;
pub const PERCENT_LEFT_BY_A_PERIOD: u32 = 80;
/// Values wider than this are cut only between nibbles, since there would be too many cuts to try.
pub const WIDEST_CUT_ANYWHERE: u32 = 20;
/// A table is fitted if it has so many entries, and its bends are so many times less than its spread.
pub const SHORTEST_CURVE: usize = 16;
pub const SMOOTHNESS: u64 = 4;
/// The bits of the widest values that are fitted. An `f64` needs the rest of its own for fractions.
pub const WIDEST_CURVE: u32 = 44;
/// The lengths of piece that are tried for a curve, out of all. Each takes dozens of passes.
pub const LENGTHS_FOR_A_CURVE: usize = 2;
/// A length of piece is judged by so many pieces, and so many points of each.
pub const SAMPLE_PIECES: usize = 8;
pub const SAMPLE_POINTS: usize = 256;

// How an allowed error is spent.

/// A wave has two symmetries. A third is for a table of several periods.
pub const MOST_FOLDS: usize = 3;
/// A flat end is cut off if it is one part in so many. Even a short one would spoil its piece's fit.
pub const SHORTEST_FLAT_END_IN: usize = 256;
/// That is tried first if it is one part in so many, and otherwise last.
pub const LIKELY_FLAT_END_IN: usize = 32;
/// A piece is fitted to so many points at most. It is then held to its intervals at all of them.
pub const LOOSE_FIT_POINTS: usize = 1024;
/// A length of piece is judged by so many pieces, with both ends among them, and so many points of each.
pub const LOOSE_SAMPLE_PIECES: usize = 16;
pub const LOOSE_SAMPLE_POINTS: usize = 48;
/// One piece in so many may miss its intervals and be corrected, as at the steep start of a root.
pub const MISSES_IN: usize = 4;
/// Coefficients in units of less than 2 to this power gain next to nothing.
pub const FINEST_UNIT: i32 = -5;
/// The constant terms that are tried for a piece, to find one with which no rounding breaks its order.
pub const BASES_TRIED: i64 = 16;
/// The values that are tried for each knot of an interpolation. This covers every one up to ±4.
pub const VALUES_FOR_A_KNOT: u64 = 9;
/// The lengths of piece that are tried for an interpolation. Shorter ones can be quicker on an AVR.
pub const LENGTHS_FOR_KNOTS: usize = 4;
/// An interpolation is proposed only if it gets through so many pieces at the start.
pub const TRIAL_PIECES: usize = 4;

// How keys are stored.

/// However far scattered keys reach, their search has the budget of this many entries, or of one for each key.
pub const ENTRIES_FOR_SCATTERED_KEYS: usize = 1 << 16;
/// For keys that make no list, a bitmap and a hash get a search of their own. Each search then has this
/// percentage of its budget.
pub const PERCENT_FOR_SPARSE: u64 = 55;
/// A bitmap or a hash is tried only where the keys come in runs shorter than this, on average.
pub const LONGEST_SPARSE_RUN: usize = 32;
/// The index bits of the longest and the shortest blocks that are merged, for each filling.
pub const FILLED_BLOCKS: [(u32, u32); 6] = [(7, 2), (4, 2), (10, 4), (3, 3), (5, 5), (2, 2)];
/// A block is held against so many others at most, or merging would take quadratic time.
pub const MOST_MERGES_TRIED: usize = 1024;
/// The index bits of a bitmap's word, and of the words in a page. Words of 16 bits suit an AVR.
pub const BITMAPS: [(u32, Option<u32>); 8] = [
    (5, Some(3)),
    (5, None),
    (6, Some(2)),
    (6, None),
    (4, Some(4)),
    (5, Some(1)),
    (5, Some(5)),
    (4, None),
];
/// A bitmap has pages if one in this many is empty. Their numbers cost more than fewer would save.
pub const EMPTY_PAGES_IN: usize = 32;
/// A bitmap of more indices than this tries words of 64 bits first.
pub const LONG_BITMAP: usize = 1 << 17;
/// Ten times the mean keys in a bucket. Three are placed at once; four save bytes, and can take seconds.
pub const KEYS_PER_BUCKET_X10: [usize; 4] = [30, 34, 37, 40];
/// A hash in 32 bits picks its slot by 16 of them, which is even enough for so many keys.
pub const MOST_KEYS_FOR_32_BITS: usize = 10_000;
/// The sets of factors that are tried for one hash.
pub const HASH_SEEDS: i64 = 3;
/// One attempt gives up after so many evictions, and one more for each key.
pub const LEAST_EVICTIONS: usize = 100;
/// So many buckets that have just evicted others are not evicted in turn.
pub const SPARED_FROM_EVICTION: usize = 8;

// How names are numbered.

/// Each numbering is judged by a search of so much work, on so many entries at most.
pub const WORK_FOR_A_NUMBERING: u64 = 30_000_000;
pub const MOST_SAMPLED_FOR_NUMBERING: usize = 16_384;

// How the columns of records share a first stage.

/// The distinct rows get numbers only if they are at most this percentage of all rows.
pub const MOST_PERCENT_DISTINCT: usize = 75;
/// Each key also gets a row of its own if at least this percentage of the rows are distinct. Those
/// numbers need no storing, since a rank or a hash's slot gives them.
pub const LEAST_PERCENT_FOR_OWN_ROWS: usize = 20;
/// The columns with few values also try a stage of their own, in which a row recurs this often on average.
pub const USES_OF_A_COMMON_ROW: usize = 8;
/// A first stage gets a thorough search if its quick one comes within this percentage of no sharing.
pub const PROMISING_PERCENT: usize = 125;
/// The code for one field of a whole element, in bytes: a move, a call and a store on each processor.
pub const BYTES_TO_FILL_A_FIELD: usize = 10;
