//! Writes small ELF objects and archives, so that these tests need no compiler for ELF.

/// A section with one symbol, which is all of it.
#[derive(Clone)]
pub struct Variable {
    pub symbol: String,
    pub section: &'static str,
    pub bytes: Vec<u8>,
    /// Where a relocation lands, from the symbol's start.
    pub relocation: Option<u64>,
}

#[derive(Clone, Copy)]
pub struct Machine {
    pub number: u64,
    /// The size of an address.
    pub word: usize,
    pub is_big_endian: bool,
}

pub const X86_64: Machine = Machine { number: 62, word: 8, is_big_endian: false };
pub const ARM: Machine = Machine { number: 40, word: 4, ..X86_64 };
pub const AVR: Machine = Machine { number: 83, ..ARM };

pub fn constant(symbol: &str, bytes: impl Into<Vec<u8>>) -> Variable {
    Variable { symbol: symbol.into(), section: ".rodata", bytes: bytes.into(), relocation: None }
}

impl Machine {
    /// Each number is given with its size.
    fn record(self, fields: &[(u64, usize)]) -> Vec<u8> {
        let bytes = |&(number, size): &(u64, usize)| match self.is_big_endian {
            true => number.to_be_bytes()[8 - size..].to_vec(),
            false => number.to_le_bytes()[..size].to_vec(),
        };
        fields.iter().flat_map(bytes).collect()
    }

    pub fn object(self, variables: &[Variable]) -> Vec<u8> {
        let (word, mut names, mut symbols) = (self.word, vec![0], vec![0; 8 + 2 * self.word]);
        let mut name = |text: &str| {
            names.extend(text.bytes().chain([0]));
            (names.len() - text.len() - 1) as u64
        };
        // Each has its name, type, flags, link, information and contents. The first is the list of names.
        let mut sections = vec![(0, 3, 0, 0, 0, Vec::new())];
        for Variable { symbol, section, bytes, relocation } in variables {
            let (index, size) = (sections.len() as u64 + 1, bytes.len() as u64);
            let flags = if section.starts_with(".data") || *section == ".bss" { 3 } else { 2 };
            sections.push((
                name(section),
                if *section == ".bss" { 8 } else { 1 },
                flags,
                0,
                0,
                bytes.clone(),
            ));
            sections.extend(
                relocation.map(|at| (0, 9, 0, 0, index, self.record(&[(at, word), (1, word)]))),
            );
            symbols.extend(match word {
                4 => {
                    self.record(&[(name(symbol), 4), (0, 4), (size, 4), (1, 1), (0, 1), (index, 2)])
                }
                _ => {
                    self.record(&[(name(symbol), 4), (1, 1), (0, 1), (index, 2), (0, 8), (size, 8)])
                }
            });
        }
        sections[0].5 = names;
        sections.extend((!variables.is_empty()).then_some((0, 2, 0, 1, 0, symbols)));

        let (header_len, entry_len) = (40 + 3 * word as u64, 16 + 6 * word as u64);
        let (mut contents, mut headers) = (Vec::new(), vec![0; entry_len as usize]);
        for (name, kind, flags, link, info, bytes) in &sections {
            let (offset, size) = (header_len + contents.len() as u64, bytes.len() as u64);
            headers.extend(self.record(&[
                (*name, 4),
                (*kind, 4),
                (*flags, word),
                (0, word),
                (offset, word),
                (size, word),
            ]));
            headers.extend(self.record(&[(*link, 4), (*info, 4), (1, word), (0, word)]));
            contents.extend(bytes);
        }
        let mut file =
            [*b"\x7fELF", [word as u8 / 4, 1 + u8::from(self.is_big_endian), 1, 0], [0; 4], [0; 4]]
                .concat();
        let (start, count) = (header_len + contents.len() as u64, sections.len() as u64 + 1);
        file.extend(self.record(&[
            (1, 2),
            (self.number, 2),
            (1, 4),
            (0, word),
            (0, word),
            (start, word),
            (0, 4),
        ]));
        file.extend(self.record(&[
            (header_len, 2),
            (0, 2),
            (0, 2),
            (entry_len, 2),
            (count, 2),
            (1, 2),
        ]));
        [file, contents, headers].concat()
    }
}

/// Each member is given with the name that its header has.
pub fn archive(members: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let member = |(name, bytes): &(&str, Vec<u8>)| {
        let header = format!("{name:48}{:<10}`\n", bytes.len());
        [header.as_bytes(), bytes, &b"\n"[..bytes.len() % 2]].concat()
    };
    b"!<arch>\n".iter().copied().chain(members.iter().flat_map(member)).collect()
}
