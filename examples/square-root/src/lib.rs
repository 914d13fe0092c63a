//! Integer square roots from a packed table. Nothing of gridlut is needed at run time.

#![no_std]

include!(concat!(env!("OUT_DIR"), "/root.rs"));

#[test]
fn every_root_is_right() {
    const AT_BUILD_TIME: u8 = root(1000);
    assert_eq!(AT_BUILD_TIME, 31);
    assert!((0..=u16::MAX).all(|square| u16::from(root(square)) == square.isqrt()));
}
