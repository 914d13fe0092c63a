//! The puzzles' layouts as expressions. Each is held to the library at every index as it is made.

use crate::pack::internals::{Array, Expr, LookUp, Range, Rounds, Specification, look_up_of};
use crate::pack::{Options, Storage, Table, Target};
use crate::puzzle::{BuiltIn, Scheme};

pub struct Checked {
    pub look_up: LookUp,
    pub results: Range,
    /// The text for the function's comment, if its stages have no description of their own.
    pub description: &'static str,
}

const INDICES: usize = 1 << 16;

pub fn of(built_in: &BuiltIn) -> Result<Checked, String> {
    let answers = || (0..=u16::MAX).map(built_in.content.answer);
    let table = Table::new(answers()).map_err(|error| error.to_string())?;
    let index = &Expr::index();
    let whole = |expr: Expr| LookUp::new(&expr, INDICES);
    let (mut look_up, description) = match built_in.scheme {
        Scheme::Nibbles(bytes) => (whole(Array::of_bytes("answers", 4, bytes).at(index)), ""),
        Scheme::Words(bytes) => (whole(Array::of_bytes("answers", 16, bytes).at(index)), ""),
        Scheme::Halves(bytes) => (whole(halves(index, bytes)), ""),
        Scheme::Rows(bytes) => (
            LookUp::in_rounds(&row(index, bytes), Rounds { count: 4, stride: 4 }, INDICES),
            "Each row picks one of its sixteen words, and the answer is the XOR of those.",
        ),
        Scheme::Parity => (
            whole(parity(index)),
            "A handle is switched if its row and column together hold an odd number of closed \
             handles, itself counted once.",
        ),
        Scheme::Searched => {
            // The layout is searched for an AVR, since the smallest processors need a small table
            // most.
            let options = Options::new().target(Target::Avr).storage(Storage::Macros);
            (look_up_of(&table.pack_with(options).map_err(|error| error.to_string())?).clone(), "")
        }
    };
    Specification::new(&table, Options::new())
        .map_err(|error| error.to_string())?
        .check(&mut look_up)?;
    Ok(Checked { look_up, results: Range::of(answers()), description })
}

fn halves(index: &Expr, bytes: &[u8]) -> Expr {
    let halves = Array::of_bytes("halves", 8, &bytes[..256]);
    let losses = Array::of_bytes("losses", 2, &bytes[256..]);
    let lower = (index >> 8).named("lower");
    let of_a_half = "Each half of the board has a class, and below that two bits of base.";
    let top = halves.at(index.low(8)).named("top").explained(of_a_half, index);
    let bottom = halves.at(swap_nibbles(&lower).named("mirrored")).named("bottom");
    let bases = top.low(2) + bottom.low(2) + 2;
    let high = (top.max(&bottom) >> 2).named("high");
    let low = (top.min(&bottom) >> 2).named("low");
    let pair = (((&high * (&high + 1)) >> 1) + low).named("pair");
    let count = &bases - losses.at(pair).named("loss");
    count.explained("Each pair of classes loses some of what the halves hold apart.", &bases)
}

fn row(index: &Expr, bytes: &[u8]) -> Expr {
    let choice = (Expr::round() * 16 + index.low(4)).named("choice");
    Array::of_bytes("rows", 16, bytes).at(choice).named("switches")
}

fn parity(closed: &Expr) -> Expr {
    let pairs = (closed ^ (closed >> 1)).named("pairs");
    let odd_rows = ((&pairs ^ (&pairs >> 2)) & 0x1111).named("odd_rows");
    let folded = (closed ^ (closed >> 8)).low(8).named("folded");
    let odd_columns = (&folded ^ swap_nibbles(&folded)).named("odd_columns");
    // A handle lies in both its row and its column, so it has cancelled out and must be put back.
    closed ^ (odd_rows * 15) ^ odd_columns.join(&odd_columns, 8)
}

fn swap_nibbles(byte: &Expr) -> Expr {
    ((byte << 4) | (byte >> 4)).low(8)
}
