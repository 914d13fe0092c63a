//! Splits an `ar` archive into its members, with long names in GNU's form or in BSD's.

use super::Refusal;

pub const MAGIC: &[u8] = b"!<arch>\n";
const HEADER_LEN: usize = 60;
/// The most bytes that a member's name can have, since no file's name is longer.
const LONGEST_NAME: usize = 255;

pub struct Member<'a> {
    pub name: &'a [u8],
    pub bytes: &'a [u8],
}

/// The members of `archive`, without its own index and list of names.
pub fn members(archive: &[u8]) -> Result<Vec<Member<'_>>, Refusal> {
    const CUT_SHORT: Refusal = Refusal::Damaged("it is cut short");
    let (mut rest, mut long_names, mut members) = (&archive[MAGIC.len()..], &[][..], Vec::new());
    while !rest.is_empty() {
        let (header, after) = rest.split_at_checked(HEADER_LEN).ok_or(CUT_SHORT)?;
        let size = decimal(&header[48..58]).filter(|_| header.ends_with(b"`\n"));
        let size = size.ok_or(Refusal::Damaged("a member's header is not understood"))?;
        let (bytes, after) = after.split_at_checked(size).ok_or(CUT_SHORT)?;
        // Each member starts at an even offset.
        rest = after.get(size % 2..).unwrap_or_default();

        let (name, bytes) = match header[..16].trim_ascii_end() {
            b"/" | b"/SYM64/" => continue,
            b"//" => {
                long_names = bytes;
                continue;
            }
            [b'#', b'1', b'/', len @ ..] => {
                decimal(len).and_then(|len| bytes.split_at_checked(len)).ok_or(CUT_SHORT)?
            }
            [b'/', offset @ ..] => {
                (decimal(offset).and_then(|at| long_names.get(at..)).ok_or(CUT_SHORT)?, bytes)
            }
            short => (short, bytes),
        };
        let name = &name[..name.len().min(LONGEST_NAME)];
        let name = name.split(|&byte| byte == b'\n' || byte == 0).next().unwrap_or_default();
        members.push(Member { name: name.strip_suffix(b"/").unwrap_or(name), bytes });
    }
    Ok(members)
}

fn decimal(field: &[u8]) -> Option<usize> {
    std::str::from_utf8(field).ok()?.trim_end().parse().ok()
}
