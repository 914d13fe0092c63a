//! Reads the data symbols of one ELF file, by the System V ABI: 32 or 64 bits, in either byte order.
//!
//! It needs the section headers, the symbol table and the offsets of relocations. Every offset and
//! count is held against the file's size before it is used.

use super::{Constant, Machine, Refusal, Symbol, Unfit};
use std::cell::Cell;

pub const MAGIC: &[u8] = b"\x7fELF";

const ET_REL: u64 = 1;
const SHT_SYMTAB: u64 = 2;
const SHT_RELA: u64 = 4;
const SHT_NOBITS: u64 = 8;
const SHT_REL: u64 = 9;
const SHT_SYMTAB_SHNDX: u64 = 18;
/// LLVM's compact relocations, which are not read.
const SHT_CREL: u64 = 0x4000_0014;
const SHF_WRITE: u64 = 1;
const SHF_ALLOC: u64 = 2;
const STT_NOTYPE: u64 = 0;
const STT_OBJECT: u64 = 1;
const STT_COMMON: u64 = 5;
const STT_TLS: u64 = 6;
const SHN_UNDEF: u64 = 0;
const SHN_LORESERVE: u64 = 0xFF00;
const SHN_COMMON: u64 = 0xFFF2;
const SHN_XINDEX: u64 = 0xFFFF;

/// The most bytes of names that are read for each byte of the file. Names may share their bytes, so
/// a small file could otherwise hold a great many.
const MOST_NAME_BYTES_PER_BYTE: usize = 16;

type Parsed<T> = Result<T, Refusal>;

struct File<'a> {
    bytes: &'a [u8],
    /// The size of an address in bytes: 4 or 8.
    word: usize,
    is_big_endian: bool,
    /// How many more bytes of names may be read.
    name_budget: Cell<usize>,
}

struct Section<'a> {
    name: &'a [u8],
    name_offset: u64,
    kind: u64,
    flags: u64,
    address: u64,
    /// The section's contents, unless they would lie outside the file.
    bytes: Option<&'a [u8]>,
    size: u64,
    link: u64,
    info: u64,
}

/// An entry of the symbol table.
struct Entry {
    name_offset: u64,
    kind: u64,
    section: u64,
    value: u64,
    size: u64,
}

/// Where a relocation lands: in an object, a section and an offset; in a program, 0 and an address.
type Site = (u64, u64);

/// Each symbol of the ELF file in `bytes` that stands for data. It is `None` if there is no symbol
/// table.
pub fn symbols(bytes: &[u8]) -> Parsed<Option<Vec<Symbol<'_>>>> {
    let file = File::new(bytes)?;
    let [kind, machine] = file.fields(bytes, 16, [2, 2])?;
    let (machine, is_an_object) =
        (Machine { number: machine as u16, word: file.word }, kind == ET_REL);
    let sections = file.sections()?;
    let Some(table) = sections.iter().find(|section| section.kind == SHT_SYMTAB) else {
        return Ok(None);
    };
    let (names, sites) =
        (section(&sections, table.link)?.contents()?, file.sites(&sections, is_an_object)?);
    let long_indices = sections.iter().find(|section| section.kind == SHT_SYMTAB_SHNDX);

    let mut symbols = Vec::new();
    for (number, record) in table.records(8 + 2 * file.word)?.enumerate() {
        let entry = file.entry(record)?;
        let is_data =
            matches!(entry.kind, STT_NOTYPE | STT_OBJECT | STT_COMMON | STT_TLS) && entry.size > 0;
        let home = match (entry.section, long_indices) {
            _ if !is_data => continue,
            (SHN_COMMON, _) => None,
            (SHN_XINDEX, Some(indices)) => {
                Some(file.fields(indices.contents()?, 4 * number, [4])?[0])
            }
            (SHN_UNDEF | SHN_LORESERVE.., _) => continue,
            (index, _) => Some(index),
        };
        let name = file.name(names, entry.name_offset)?;
        // gcc marks an object that holds only its own intermediate code.
        if name == b"__gnu_lto_slim" {
            return Err(Refusal::NotYetCompiled);
        }
        let (contents, is_in_flash) = match home {
            None => (Err(Unfit::ZeroFilled), false),
            Some(index) => {
                let section = section(&sections, index)?;
                let (site, start) = if is_an_object { (index, 0) } else { (0, section.address) };
                let is_relocated = is_any_within(&sites, (site, entry.value), entry.size);
                (section.slice(&entry, start, is_relocated)?, section.has_in_its_name("progmem"))
            }
        };
        let contents = contents.map(|bytes| Constant { bytes, is_big_endian: file.is_big_endian });
        let name = String::from_utf8_lossy(name);
        symbols.push(Symbol { name, member: None, contents, is_in_flash, machine });
    }
    Ok(Some(symbols))
}

fn section<'a, 'b>(sections: &'b [Section<'a>], index: u64) -> Parsed<&'b Section<'a>> {
    let found = usize::try_from(index).ok().and_then(|index| sections.get(index));
    found.ok_or(Refusal::Damaged("it names a section that it does not have"))
}

/// Whether one of `sites`, which are sorted, lies in the `size` bytes from `start`.
fn is_any_within(sites: &[Site], start: Site, size: u64) -> bool {
    let next = sites.get(sites.partition_point(|&site| site < start));
    next.is_some_and(|&(section, offset)| section == start.0 && offset - start.1 < size)
}

/// The `len` bytes at `offset`, if they are all there.
fn slice(bytes: &[u8], offset: u64, len: u64) -> Option<&[u8]> {
    bytes.get(usize::try_from(offset).ok()?..)?.get(..usize::try_from(len).ok()?)
}

impl<'a> File<'a> {
    fn new(bytes: &'a [u8]) -> Parsed<Self> {
        let Some(&[class @ (1 | 2), order @ (1 | 2)]) = bytes.get(4..6) else {
            return Err(Refusal::Damaged("its header gives no word size or no byte order"));
        };
        let name_budget = Cell::new(bytes.len().saturating_mul(MOST_NAME_BYTES_PER_BYTE));
        Ok(Self { bytes, word: 4 * usize::from(class), is_big_endian: order == 2, name_budget })
    }

    /// Reads unsigned numbers with these `sizes` in bytes, which follow one another from `offset`
    /// in `record`.
    fn fields<const N: usize>(
        &self,
        record: &[u8],
        mut offset: usize,
        sizes: [usize; N],
    ) -> Parsed<[u64; N]> {
        let mut fields = [0; N];
        for (field, size) in fields.iter_mut().zip(sizes) {
            let bytes =
                record.get(offset..offset + size).ok_or(Refusal::Damaged("it is cut short"))?;
            (*field, offset) = (super::unsigned(bytes, self.is_big_endian), offset + size);
        }
        Ok(fields)
    }

    fn name(&self, names: &'a [u8], offset: u64) -> Parsed<&'a [u8]> {
        let rest =
            usize::try_from(offset).ok().and_then(|offset| names.get(offset..)).unwrap_or_default();
        let len = rest.iter().take(self.name_budget.get()).position(|&byte| byte == 0);
        let len = len.ok_or(Refusal::Damaged("a name has no end"))?;
        self.name_budget.set(self.name_budget.get() - len);
        Ok(&rest[..len])
    }

    fn sections(&self) -> Parsed<Vec<Section<'a>>> {
        let [_entry, _segments, start, _flags, _, _, _, size, count, names] =
            self.fields(self.bytes, 24, [self.word, self.word, self.word, 4, 2, 2, 2, 2, 2, 2])?;
        if start == 0 {
            return Ok(Vec::new());
        } else if size != 16 + 6 * self.word as u64 {
            return Err(Refusal::Damaged("its section headers have the wrong size"));
        }
        let headers = |count: u64| {
            let headers = slice(self.bytes, start, count.saturating_mul(size));
            headers
                .ok_or(Refusal::Damaged("it is cut short, or its section headers lie outside it"))
        };
        // A number that does not fit in the file's header stands in the header of the first
        // section.
        let first = self.section(headers(1)?)?;
        let count = if count == 0 { first.size } else { count };
        let names = if names == SHN_XINDEX { first.link } else { names };
        let headers = headers(count)?.chunks(size as usize);
        let mut sections: Vec<Section> =
            headers.map(|it| self.section(it)).collect::<Parsed<_>>()?;
        let names = section(&sections, names)?.contents()?;
        for section in sections.iter_mut().filter(|it| it.flags & SHF_ALLOC != 0) {
            section.name = self.name(names, section.name_offset)?;
        }
        Ok(sections)
    }

    fn section(&self, header: &[u8]) -> Parsed<Section<'a>> {
        let [name_offset, kind, flags, address, offset, size, link, info] =
            self.fields(header, 0, [4, 4, self.word, self.word, self.word, self.word, 4, 4])?;
        let bytes = slice(self.bytes, offset, size);
        Ok(Section { name: &[], name_offset, kind, flags, address, bytes, size, link, info })
    }

    fn entry(&self, record: &[u8]) -> Parsed<Entry> {
        let [name_offset, info, section, value, size] = if self.word == 4 {
            let [name, value, size, info, _, section] =
                self.fields(record, 0, [4, 4, 4, 1, 1, 2])?;
            [name, info, section, value, size]
        } else {
            let [name, info, _, section, value, size] =
                self.fields(record, 0, [4, 1, 1, 2, 8, 8])?;
            [name, info, section, value, size]
        };
        Ok(Entry { name_offset, kind: info & 0xF, section, value, size })
    }

    /// Where each relocation of loaded data lands, sorted.
    fn sites(&self, sections: &[Section], is_an_object: bool) -> Parsed<Vec<Site>> {
        let mut sites = Vec::new();
        for relocations in sections {
            let words = match relocations.kind {
                SHT_REL => 2,
                SHT_RELA => 3,
                SHT_CREL => return Err(Refusal::CompactRelocations),
                _ => continue,
            };
            // The relocations that a program's loader applies name no section.
            if relocations.info != 0 && section(sections, relocations.info)?.flags & SHF_ALLOC == 0
            {
                continue;
            }
            for record in relocations.records(words * self.word)? {
                let [offset] = self.fields(record, 0, [self.word])?;
                sites.push((if is_an_object { relocations.info } else { 0 }, offset));
            }
            if sites.len() > self.bytes.len() / (2 * self.word) {
                return Err(Refusal::Damaged("its tables of relocations overlap"));
            }
        }
        sites.sort_unstable();
        Ok(sites)
    }
}

impl<'a> Section<'a> {
    fn contents(&self) -> Parsed<&'a [u8]> {
        self.bytes.ok_or(Refusal::Damaged("a section lies outside it"))
    }

    fn records(&self, size: usize) -> Parsed<impl Iterator<Item = &'a [u8]> + use<'a>> {
        let records = self.contents()?.chunks_exact(size);
        match records.remainder() {
            [] => Ok(records),
            _ => Err(Refusal::Damaged("a table ends in the middle of an entry")),
        }
    }

    fn has_in_its_name(&self, word: &str) -> bool {
        self.name.windows(word.len()).take(256).any(|part| part == word.as_bytes())
    }

    /// The bytes of a symbol, if they are constant data. `start` is the value of the section's first byte.
    fn slice(
        &self,
        entry: &Entry,
        start: u64,
        is_relocated: bool,
    ) -> Parsed<Result<&'a [u8], Unfit>> {
        // Some linker scripts put constants in a section that they mark as writable.
        let is_constant = self.flags & SHF_WRITE == 0
            || self.has_in_its_name("rodata")
            || self.has_in_its_name("progmem");
        Ok(Err(if self.flags & SHF_ALLOC == 0 {
            Unfit::NotLoaded
        } else if self.kind == SHT_NOBITS {
            Unfit::ZeroFilled
        } else if is_relocated || self.name.starts_with(b".data.rel.ro") {
            Unfit::Addresses
        } else if !is_constant || entry.kind == STT_TLS {
            Unfit::Writable
        } else {
            let contents = self.contents()?;
            let bytes = entry
                .value
                .checked_sub(start)
                .and_then(|offset| slice(contents, offset, entry.size));
            return bytes.map(Ok).ok_or(Refusal::Damaged("a symbol lies outside its section"));
        }))
    }
}
