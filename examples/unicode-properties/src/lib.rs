//! Four properties of a character, with no dependency and no allocator.
//!
//! `generate.sh` writes the other files here from the Unicode Character Database, version 15.0, which
//! is the work of Unicode, Inc.

#![no_std]

mod case_fold;
mod east_asian_width;
mod general_category;
mod is_xid_start;

pub use case_fold::case_fold;
pub use east_asian_width::{EastAsianWidth, east_asian_width};
pub use general_category::{GeneralCategory, general_category};
pub use is_xid_start::is_xid_start;

#[test]
fn some_characters_have_their_properties() {
    const OF_A_DIGIT: GeneralCategory = general_category('7');
    assert_eq!([OF_A_DIGIT, general_category('é')], [GeneralCategory::Nd, GeneralCategory::Ll]);
    assert_eq!(east_asian_width('語'), EastAsianWidth::W);
    assert!(is_xid_start('λ') && !is_xid_start('7'));
    assert_eq!(['Σ', 'ς', '7'].map(case_fold), ['σ', 'σ', '7'].map(u32::from));
}
