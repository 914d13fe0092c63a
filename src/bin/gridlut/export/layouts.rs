//! The puzzles' layouts as expressions. Each is held to the library at every index as it is made.

use crate::pack::{
    self,
    ir::{Array, Expr, LookUp, Rounds},
};
use crate::puzzle::{BuiltIn, Scheme};

pub struct Layout {
    pub look_up: LookUp,
    /// For the comment in the generated code.
    pub words: String,
}

pub fn of(table: &BuiltIn) -> Result<Layout, String> {
    let answers: Vec<i64> =
        (0..=u16::MAX).map(|index| (table.content.answer)(index).into()).collect();
    let index = &Expr::index();
    let whole = |expr: Expr, bytes: &[u8]| LookUp::new(&expr, bytes.into(), &answers);
    let (look_up, words) = match table.scheme {
        Scheme::Nibbles(bytes) => (
            whole(Array::new("answers", 0, answers.len(), 4).at(index), bytes),
            "Four bits for each index, the even one in the low half of its byte.",
        ),
        Scheme::Words(bytes) => (
            whole(Array::new("answers", 0, answers.len(), 16).at(index), bytes),
            "A little-endian word for each index.",
        ),
        Scheme::Halves(bytes) => (
            whole(halves(index, bytes), bytes),
            "A class and a base for each half board, then a loss for each pair of classes.",
        ),
        Scheme::Rows(bytes) => (
            LookUp::in_rounds(&row(index), Rounds { count: 4, stride: 4 }, bytes.into(), &answers),
            "Sixteen little-endian words for each row. The answer is the XOR of one word a row.",
        ),
        Scheme::Parity => (
            whole(parity(index), &[]),
            "Switch a handle if its row and column together hold an odd number of closed handles, \
             itself counted once.",
        ),
        Scheme::Searched => return searched(answers).map_err(|error| error.to_string()),
    };
    Ok(Layout { look_up: look_up?, words: words.into() })
}

fn halves(index: &Expr, bytes: &[u8]) -> Expr {
    let halves = Array::new("halves", 0, 256, 8);
    let losses = Array::new("losses", 256, 4 * (bytes.len() - 256), 2);
    let lower = (index >> 8).named("lower");
    let top = halves.at(index.low(8)).named("top");
    let bottom = halves.at(swap_nibbles(&lower).named("mirrored")).named("bottom");
    let high = (top.max(&bottom) >> 2).named("high");
    let low = (top.min(&bottom) >> 2).named("low");
    let pair = (((&high * (&high + 1)) >> 1) + low).named("pair");
    top.low(2) + bottom.low(2) + 2 - losses.at(pair).named("loss")
}

fn row(index: &Expr) -> Expr {
    Array::new("rows", 0, 64, 16).at((Expr::round() * 16 + index.low(4)).named("row")).named("word")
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

/// Priced for the smallest processors, since they are the ones that need it.
fn searched(answers: Vec<i64>) -> Result<Layout, pack::Error> {
    let packed = pack::Table::new(answers)?.pack_with(pack::Options::new().word_bits(8))?;
    let words = packed.explanation();
    let mut look_up = packed.into_look_up();
    // The self-test reads the table two bytes at a time.
    look_up.data.resize(look_up.data.len().next_multiple_of(2), 0);
    Ok(Layout { look_up, words })
}
