//! Each rival and gridlut's look-up of the same values, in the same loop.

use unicode_bidi::BidiClass;
use unicode_general_category::{GeneralCategory, get_general_category};
use unicode_ident::{is_xid_continue, is_xid_start};
use unicode_script::{Script, UnicodeScript};

macro_rules! generated {
    ($($module:ident: $file:literal),*) => {$(
        mod $module {
            #[allow(unused_imports)]
            use super::{BidiClass, GeneralCategory, Script};
            include!(concat!(env!("OUT_DIR"), "/", $file, ".rs"));
        }
    )*};
}

generated!(start: "is_start", rest: "is_continue");
generated!(bidi: "bidi_class", script: "script", category: "category");
generated!(shift_jis: "shift-jis", big5: "big5", composition: "composition");
generated!(poker: "poker-primes", tic_tac_toe: "tic-tac-toe");

/// A loop reads one or the other.
#[derive(Default)]
pub struct Input {
    pub text: String,
    pub keys: Vec<u64>,
}

pub struct Contest {
    pub name: &'static str,
    /// The keys of a keyed table. A contest on text has none.
    pub keys: &'static [u64],
    /// The rival's loop, gridlut's, and one that looks nothing up. Each adds up its results.
    pub loops: [fn(&Input) -> u64; 3],
}

fn on_text(input: &Input, look_up: impl Fn(char) -> u64) -> u64 {
    input.text.chars().map(look_up).sum()
}

fn on_keys(input: &Input, look_up: impl Fn(u64) -> u64) -> u64 {
    input.keys.iter().copied().map(look_up).sum()
}

macro_rules! on_text {
    ($name:literal, |$c:ident| $theirs:expr, $ours:expr) => {
        Contest {
            name: $name,
            keys: &[],
            loops: [
                |input| on_text(input, |$c| $theirs as u64),
                |input| on_text(input, |$c| $ours as u64),
                |input| on_text(input, u64::from),
            ],
        }
    };
}

macro_rules! on_keys {
    ($name:literal, $module:ident) => {
        Contest {
            name: $name,
            keys: $module::KEYS,
            loops: [
                |input| {
                    on_keys(input, |key| $module::MAP.get(&(key as _)).map_or(0, |&it| it.into()))
                },
                |input| on_keys(input, |key| $module::look_up(key as _).into()),
                |input| on_keys(input, |key| key),
            ],
        }
    };
}

pub const CONTESTS: [Contest; 9] = [
    on_text!(
        "unicode-ident",
        |c| (u8::from(is_xid_start(c)) + 2 * u8::from(is_xid_continue(c))),
        (u8::from(start::is_start(c)) + 2 * u8::from(rest::is_continue(c)))
    ),
    on_text!("unicode-bidi", |c| unicode_bidi::bidi_class(c), bidi::bidi_class(c)),
    on_text!("unicode-script", |c| c.script(), script::script(c)),
    on_text!("unicode-general-category", |c| get_general_category(c), category::category(c)),
    on_keys!("shift-jis", shift_jis),
    on_keys!("big5", big5),
    on_keys!("composition", composition),
    on_keys!("poker-primes", poker),
    on_keys!("tic-tac-toe", tic_tac_toe),
];
