//! Every number that steers the search, with its reason. None of them can make a result wrong.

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
    Budget { fixed: 130_000_000, for_each_entry: 500, most_for_each_entry: 100_000 };

/// An allowed error gets a second search, of so many percent of the budget. Most of that, in percent
/// again, goes on ways to spend the error, since the parts that they leave are short.
pub const PERCENT_FOR_SLACK: u64 = 40;
/// Those parts are soon exhausted, so it needs no more than this.
pub const MOST_FOR_SLACK: u64 = 800_000_000;
pub const PERCENT_FOR_SKETCHES: u64 = 70;

/// Trying steps on one table may take this share of the budget, and this share of all the work done
/// so far. Without a limit, a long table would use it all before any of its parts were looked at.
pub const SHARE_OF_THE_BUDGET: u64 = 3;
pub const SHARE_OF_THE_WORK: u64 = 5;
/// One visit to a table may take this much for each byte that it could save, and for each entry.
/// Tiny tables are many, and would otherwise take most of the work.
pub const WORK_FOR_A_BYTE: u64 = 3_000;
pub const WORK_FOR_AN_ENTRY: u64 = 600;
/// The first visit to a choice at the top looks only at parts that make up one in so many of its
/// score, and later visits at ever smaller ones. So many choices get a hearing before any is polished.
pub const FIRST_VISIT_TAKES_ONE_IN: u64 = 4;

// Where it looks.

/// The most loads that the search looks at, whatever it is allowed. More have never paid.
pub const MOST_LOADS: usize = 12;
/// The loads that descents for size aim at, in turn. Most are for the default limit.
pub const LOADS_AIMED_AT: [usize; 16] = [8, 8, 8, 8, 5, 8, 8, 12, 8, 8, 3, 8, 6, 8, 8, 4];
/// The bytes that a cycle may be worth: about one on an AVR, and thousands for a large table on a PC.
pub const WEIGHTS: [u64; 8] = [1, 4, 16, 64, 256, 1024, 4096, 16_384];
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
/// How far an estimate of code may be off, in percent and in bytes or LUTs. A layout must beat the
/// plain array by more than the larger of the two.
pub const DOUBT_PERCENT: u64 = 25;
pub const DOUBT_AT_LEAST: u64 = 24;

// Which steps are proposed.

/// Lines are shared only if at most so many in eight are distinct. Their numbers cost the rest.
pub const DISTINCT_IN_EIGHT: usize = 7;
/// A base is stored with its line's number only for values of so few bits, in lines of so many
/// entries. Otherwise the wider numbers cost more than the load that is saved.
pub const WIDEST_TAG: u32 = 4;
pub const SHORTEST_TAGGED_LINE: usize = 16;
/// The index bits of blocks that may overlap. Longer blocks have too little in common.
pub const OVERLAPPING_BITS: RangeInclusive<u32> = 1..=9;
/// A constant run is cut off if it is one part in so many. The test costs more than a shorter one.
pub const SHORTEST_RUN_IN: usize = 16;
/// A slope is taken out if at least one difference in so many has it.
pub const COMMONEST_SLOPE_IN: usize = 4;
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
/// A piece is fitted to so many points at most. It is then held to its bounds at all of them.
pub const LOOSE_FIT_POINTS: usize = 1024;
/// A length of piece is judged by so many pieces, with both ends among them, and so many points of each.
pub const LOOSE_SAMPLE_PIECES: usize = 16;
pub const LOOSE_SAMPLE_POINTS: usize = 48;
/// One piece in so many may miss its bounds and be corrected, as at the steep start of a root.
pub const MISSES_IN: usize = 4;
/// Coefficients in units of less than 2 to this power gain next to nothing.
pub const FINEST_GRAIN: i32 = -5;
/// The values that are tried for each knot of an interpolation. This covers every one up to ±4.
pub const VALUES_FOR_A_KNOT: u64 = 9;
/// The lengths of piece that are tried for an interpolation. Shorter ones can be quicker on an AVR.
pub const LENGTHS_FOR_KNOTS: usize = 4;
