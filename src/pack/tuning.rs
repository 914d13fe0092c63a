//! The numbers that steer the search, each with its reason. None of them can make a result wrong.

use core::ops::RangeInclusive;

// How long the search runs. A unit of work is about a nanosecond in a release build.

/// The work that a search may do, by the length of its table.
pub struct Budget {
    /// The work that a table of any length gets.
    pub fixed: u64,
    /// The further work that it gets for each entry.
    pub for_each_entry: u64,
    /// The limit on all the work, for each entry, since a short table is soon exhausted.
    pub most_for_each_entry: u64,
}

impl Budget {
    pub fn for_entries(&self, len: usize) -> u64 {
        (self.fixed + self.for_each_entry * len as u64).min(self.most_for_each_entry * len as u64)
    }
}

/// The budget of a thorough search: a few seconds, for a person at a terminal.
pub const THOROUGH: Budget =
    Budget { fixed: 5_200_000_000, for_each_entry: 4_200, most_for_each_entry: 1_500_000 };
/// The budget of a quick search. It suits a build script, which runs unoptimised and some twenty
/// times as slowly.
pub const QUICK: Budget =
    Budget { fixed: 171_000_000, for_each_entry: 500, most_for_each_entry: 50_000 };

/// The budget of the second search that an allowed error gets, as a percentage of the first
/// search's.
pub const PERCENT_FOR_APPROXIMATION: u64 = 45;
/// The most work for the search that spends an allowed error, since its parts are soon exhausted.
pub const MOST_FOR_APPROXIMATION: u64 = 800_000_000;
/// The percentage of its budget that a search with first steps of its own spends on trying those.
pub const PERCENT_FOR_FIRST_STEPS: u64 = 70;

/// Trying steps on one table may take the budget divided by this number. Without a limit, a long
/// table would use the whole budget before any of its parts were looked at.
pub const SHARE_OF_THE_BUDGET: u64 = 3;
/// Trying steps on one table may also take all the work so far divided by this number.
pub const SHARE_OF_THE_WORK: u64 = 5;
/// The work that one visit to a table may take for each byte that it could save. Tiny tables are
/// many, and would otherwise take most of the work.
pub const WORK_FOR_A_BYTE: u64 = 3_000;
/// The further work that one visit to a table may take for each of its entries.
pub const WORK_FOR_AN_ENTRY: u64 = 100;
/// A visit to a choice at the top leaves alone any part that scores below
/// `score / (FLOOR_DIVISOR * visits²)`. That way, many choices are looked at before any is
/// polished.
pub const FLOOR_DIVISOR: u64 = 8;
/// The percentage of the budget after which only the best choice at the top is visited.
pub const PERCENT_FOR_EXPLORING: u64 = 80;
/// A step whose only part has at most this percentage of the entries is followed at once.
pub const PERCENT_LEFT_BY_A_REDUCTION: usize = 60;

// Where the search looks.

/// The most loads that the search looks at, whatever it is allowed. More have never paid.
pub const MOST_LOADS: usize = 12;
/// The numbers of loads that descents for size aim at, in turn. Most are the default limit.
pub const LOADS_AIMED_AT: [usize; 16] = [8, 8, 8, 8, 5, 8, 8, 12, 8, 8, 3, 8, 6, 8, 8, 4];
/// The bytes that a cycle may be worth: about one on an AVR, and thousands for a large table on a PC.
pub const WEIGHTS: [u64; 8] = [1, 4, 16, 64, 256, 1024, 4096, 16_384];
/// The places in [`WEIGHTS`] that descents for time aim at, in turn. The first few are spread out.
pub const WEIGHTS_AIMED_AT: [usize; 8] = [2, 5, 0, 3, 6, 1, 4, 7];
/// The number of descents for each one that aims at time. Quick layouts are shallow, and need less
/// search than small ones.
pub const DESCENTS_TO_ONE_FOR_TIME: usize = 3;
/// The size in bytes up to which a table is left as it is, since any step's code would eat the
/// gain.
pub const NOT_WORTH_A_STEP: u64 = 24;
/// The most steps below one another. Each adds code, so deeper layouts are never the best.
pub const DEEPEST: usize = 12;
/// The most steps of one kind that are visited. A kind's many near twins would otherwise crowd out
/// other kinds.
pub const RIVALS_OF_A_KIND: usize = 6;
/// The number of tries that the best kind of step gets in each visit to a table. Poorer kinds get
/// fewer, so a step that gains much is soon followed.
pub const TRIES_FOR_A_VISIT: u64 = 6;
/// The multiple of the best size that is assumed for a kind of which no step has applied yet.
pub const UNPROVEN: u64 = 3;

// What the search keeps.

/// The number of choices for each aim that are followed from the top. The runners-up fill the gaps
/// between aims.
pub const FOLLOWED_AT_THE_TOP: usize = 4;
/// The percentage by which a larger layout must be quicker, to be kept. Estimates are no finer than
/// that.
pub const LEAST_SPEED_UP: u64 = 3;
/// With no limit, the quickest layout whose size is within this percentage of the smallest is
/// taken.
pub const NEARLY_SMALLEST_PERCENT: u64 = 3;
/// A layout that is twice as quick is worth a mention if it is larger by at most this percentage.
pub const PERCENT_WORTH_TWICE_THE_SPEED: usize = 15;
/// The percentage by which an estimate of code may be off. A layout must beat the plain array by
/// more than this margin.
pub const ESTIMATE_MARGIN_PERCENT: u64 = 25;
/// The least margin on an estimate of code, in bytes or LUTs.
pub const ESTIMATE_MARGIN_AT_LEAST: u64 = 24;

// Which steps are proposed.

/// The most chunks out of every eight that may be distinct, for chunks to be shared. Their numbers
/// cost the rest.
pub const DISTINCT_IN_EIGHT: usize = 7;
/// The most bits that values may have, for a base to be stored with its chunk's number. Otherwise
/// the wider numbers cost more than the load that is saved.
pub const WIDEST_TAG: u32 = 4;
/// The fewest entries that a chunk may have, for its base to be stored with its number.
pub const SHORTEST_TAGGED_CHUNK: usize = 16;
/// The index bits of blocks that may overlap. Longer blocks have too little in common.
pub const OVERLAPPING_BITS: RangeInclusive<u32> = 1..=9;
/// A constant run at an end is cut off if it is at least the table's length divided by this number.
/// The test costs more than a shorter run does.
pub const SHORTEST_RUN_IN: usize = 16;
/// A slope is taken out if at least one difference in this many has it.
pub const COMMONEST_SLOPE_IN: usize = 4;
/// The commonest value is found in a sample of about this many entries.
pub const SAMPLE_FOR_THE_MODE: usize = 128;
/// Ten times the bits that a bitmap with its ranks takes for each index.
pub const BITS_FOR_AN_INDEX_X10: usize = 14;
/// The fewest bits that values must have to be taken for the fields of records. A trie of columns
/// finds any pattern in narrower ones.
pub const NARROWEST_RECORD: u32 = 5;
/// The most entries in one record, where a flat table is taken for records.
pub const LONGEST_RECORD: usize = 64;
/// The fewest records that a flat table must hold to be taken for records.
pub const FEWEST_RECORDS: usize = 32;
/// The rough number of entries by which the length of a record is judged.
pub const SAMPLE_FOR_A_PERIOD: usize = 256;
/// Entries must differ from those one record before by less than this percentage of what they
/// differ at any shorter distance.
pub const PERCENT_LEFT_BY_A_PERIOD: u32 = 80;
/// Values wider than this are cut only between nibbles, since there would be too many cuts to try.
pub const WIDEST_CUT_ANYWHERE: u32 = 20;
/// The fewest entries that a table must have for a curve to be fitted to it.
pub const SHORTEST_CURVE: usize = 16;
/// The factor by which a table's bends must be less than its spread for a curve to be fitted to it.
pub const SMOOTHNESS: u64 = 4;
/// The width in bits of the widest values that are fitted. An `f64` needs the rest of its bits for
/// fractions.
pub const WIDEST_CURVE: u32 = 44;
/// The number of piece lengths that are tried for a curve. Each takes dozens of passes.
pub const LENGTHS_FOR_A_CURVE: usize = 2;
/// The number of pieces by which a piece length is judged for an exact fit.
pub const SAMPLE_PIECES: usize = 8;
/// The number of points that are taken from each of the [`SAMPLE_PIECES`].
pub const SAMPLE_POINTS: usize = 256;

// How an allowed error is spent.

/// The most symmetries that are folded. A wave has two, and a third is for a table of several
/// periods.
pub const MOST_FOLDS: usize = 3;
/// A flat end is cut off if it is at least the table's length divided by this number. Even a short
/// one would spoil its piece's fit.
pub const SHORTEST_FLAT_END_IN: usize = 256;
/// Cutting off a flat end is tried first if the end is at least the table's length divided by this
/// number, and otherwise last.
pub const LIKELY_FLAT_END_IN: usize = 32;
/// The most points that a piece is fitted to. It is then held to its intervals at all of its
/// entries.
pub const LOOSE_FIT_POINTS: usize = 1024;
/// The number of pieces by which a piece length is judged for an approximation. Both ends of the
/// table are among them.
pub const LOOSE_SAMPLE_PIECES: usize = 16;
/// The number of points that are taken from each of the [`LOOSE_SAMPLE_PIECES`].
pub const LOOSE_SAMPLE_POINTS: usize = 48;
/// One piece in this many may miss its intervals and be corrected, as at the steep start of a
/// square root.
pub const MISSES_IN: usize = 4;
/// The base-2 logarithm of the finest unit for coefficients. Finer units gain next to nothing.
pub const FINEST_UNIT: i32 = -5;
/// The number of constant terms that are tried for a piece, to find one with which no rounding
/// breaks its order.
pub const BASES_TRIED: i64 = 16;
/// The number of values that are tried for each knot of an interpolation. It covers every value for
/// errors up to ±4.
pub const VALUES_FOR_A_KNOT: u64 = 9;
/// The number of piece lengths that are tried for an interpolation. Shorter pieces can be quicker
/// on an AVR.
pub const LENGTHS_FOR_KNOTS: usize = 4;
/// The number of pieces at the start that an interpolation must get through before it is proposed.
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
/// The most blocks that one block is compared with. Merging would otherwise take quadratic time.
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
/// A bitmap has pages if at least one page in this many is empty. With fewer, their numbers cost
/// more than they save.
pub const EMPTY_PAGES_IN: usize = 32;
/// A bitmap of more indices than this tries words of 64 bits first.
pub const LONG_BITMAP: usize = 1 << 17;
/// Ten times the mean number of keys in a bucket, for each attempt. Buckets of three are placed at
/// once. Buckets of four save bytes, and can take seconds.
pub const KEYS_PER_BUCKET_X10: [usize; 4] = [30, 34, 37, 40];
/// The most keys for a hash in 32 bits. It picks its slot by 16 of those bits, which is too uneven
/// for more keys.
pub const MOST_KEYS_FOR_32_BITS: usize = 10_000;
/// The number of sets of multipliers that are tried for one hash.
pub const HASH_SEEDS: i64 = 3;
/// The number of evictions after which one attempt gives up, besides one more for each key.
pub const LEAST_EVICTIONS: usize = 100;
/// The number of buckets that are safe from eviction, having just evicted others.
pub const SPARED_FROM_EVICTION: usize = 8;

// How names are numbered.

/// The budget of the search by which each numbering of names is judged.
pub const WORK_FOR_A_NUMBERING: u64 = 30_000_000;
/// The most entries by which a numbering of names is judged.
pub const MOST_SAMPLED_FOR_NUMBERING: usize = 16_384;

// How the columns of records share a first stage.

/// The distinct rows get numbers only if they are at most this percentage of all rows.
pub const MOST_PERCENT_DISTINCT: usize = 75;
/// Each key also gets a row of its own if at least this percentage of the rows are distinct. Those
/// numbers need no storing, since a rank or a hash's slot gives them.
pub const LEAST_PERCENT_FOR_OWN_ROWS: usize = 20;
/// The mean number of indices for each distinct row, from which rows count as recurring often. The
/// columns with few values try a stage of their own, in which they do.
pub const USES_OF_A_COMMON_ROW: usize = 8;
/// A first stage gets a thorough search if its quick one comes within this percentage of no sharing.
pub const PROMISING_PERCENT: usize = 125;
/// The code for one field of a whole element, in bytes: a move, a call and a store on each processor.
pub const BYTES_TO_FILL_A_FIELD: usize = 10;
