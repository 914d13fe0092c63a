//! A program of its own, which `ident.rs` builds. It first writes out unicode-ident's two sets. With
//! the feature `packed`, it checks gridlut's look-ups against them, and times both.

#[cfg(not(feature = "packed"))]
fn main() {
    let sets: [(_, fn(char) -> bool); 2] =
        [("start.txt", unicode_ident::is_xid_start), ("rest.txt", unicode_ident::is_xid_continue)];
    for (file, has) in sets {
        let line = |point| if char::from_u32(point).is_some_and(has) { "1\n" } else { "0\n" };
        std::fs::write(file, (0..0x11_0000).map(line).collect::<String>()).unwrap();
    }
}

#[cfg(feature = "packed")]
#[path = "."]
mod packed {
    mod rest;
    mod start;

    #[inline(never)]
    pub fn count(text: &[char]) -> usize {
        text.iter().map(|&c| usize::from(start::look_up(c)) + 2 * usize::from(rest::look_up(c))).sum()
    }
}

#[cfg(feature = "packed")]
#[inline(never)]
fn count_with_unicode_ident(text: &[char]) -> usize {
    use unicode_ident::{is_xid_continue, is_xid_start};
    text.iter().map(|&c| usize::from(is_xid_start(c)) + 2 * usize::from(is_xid_continue(c))).sum()
}

#[cfg(feature = "packed")]
fn main() {
    use std::{hint::black_box, time::Instant};

    assert!(('\0'..=char::MAX).all(|c| packed::count(&[c]) == count_with_unicode_ident(&[c])));
    let scattered = |n: u64| char::from_u32((n.wrapping_mul(n).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 47) as u32);
    let text: Vec<char> = (0..1 << 14).filter_map(scattered).collect();
    let mut least = [f64::MAX; 2];
    for _ in 0..2000 {
        for (count, least) in [count_with_unicode_ident, packed::count].into_iter().zip(&mut least) {
            let start = Instant::now();
            black_box(count(black_box(&text)));
            *least = least.min(start.elapsed().as_secs_f64() * 1e9 / (2 * text.len()) as f64);
        }
    }
    println!("{:.2} | {:.2}", least[0], least[1]);
}
