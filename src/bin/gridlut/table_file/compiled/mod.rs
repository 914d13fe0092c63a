//! Reads a table out of a compiled file, in which the compiler has resolved every macro and `#if`.

mod archive;
mod catalogue;
mod elf;
mod mangling;
mod reading;

pub use catalogue::Catalogue;
pub use reading::read;

use crate::pack::{Storage, Target, Type};
use crate::{error::Error, text};
use std::borrow::Cow;

/// A variable in a compiled file.
pub struct Symbol<'a> {
    pub name: Cow<'a, str>,
    /// The name of the object that holds the symbol, if the file is an archive.
    member: Option<&'a [u8]>,
    pub contents: Result<Constant<'a>, Unfit>,
    is_in_flash: bool,
    pub machine: Machine,
}

/// The bytes of a constant.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Constant<'a> {
    pub bytes: &'a [u8],
    is_big_endian: bool,
}

/// Why a symbol is no table.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Unfit {
    Writable,
    ZeroFilled,
    Addresses,
    NotLoaded,
}

/// Why a whole file is not read.
enum Refusal {
    /// The file is damaged, in the way that the string says.
    Damaged(&'static str),
    Stripped,
    /// The file was built for link-time optimisation, and holds no machine data yet.
    NotYetCompiled,
    CompactRelocations,
    ThinArchive,
    /// The file is in the object format that the string names.
    OtherFormat(&'static str),
}

#[derive(Clone, Copy)]
pub struct Machine {
    /// ELF's `e_machine`.
    number: u16,
    /// The size of an address in the file, in bytes: 4 or 8.
    word: usize,
}

enum Kind {
    Elf,
    Archive,
    Refused(Refusal),
}

/// Whether `bytes` start as a compiler's output does, whether or not gridlut reads that format.
pub fn is_compiled(bytes: &[u8]) -> bool {
    Kind::of(bytes).is_some()
}

/// The variables in a file, whose `name` is for messages.
pub fn catalogue<'a>(name: &str, bytes: &'a [u8]) -> Result<Catalogue<'a>, Error> {
    let symbols = match Kind::of(bytes) {
        Some(Kind::Elf) => elf::symbols(bytes).map_err(|it| it.error(name))?,
        Some(Kind::Archive) => symbols_of_an_archive(name, bytes)?,
        Some(Kind::Refused(refusal)) => return Err(refusal.error(name)),
        None => {
            let remedy =
                "name an object file, an archive or a linked program, such as firmware.elf";
            return Err(refusal(name, "this is no ELF file", remedy));
        }
    };
    symbols.map(Catalogue::new).ok_or_else(|| Refusal::Stripped.error(name))
}

/// The symbols of all members of an archive. It is `None` if no member has a symbol table.
fn symbols_of_an_archive<'a>(
    name: &str,
    bytes: &'a [u8],
) -> Result<Option<Vec<Symbol<'a>>>, Error> {
    let mut all: Option<Vec<Symbol>> = None;
    for member in archive::members(bytes).map_err(|it| it.error(name))? {
        let symbols = match Kind::of(member.bytes) {
            Some(Kind::Elf) => elf::symbols(member.bytes),
            Some(Kind::Refused(refusal)) => Err(refusal),
            Some(Kind::Archive) | None => Ok(None),
        };
        let place = || format!("{name}({})", text::escape(&String::from_utf8_lossy(member.name)));
        if let Some(symbols) = symbols.map_err(|it| it.error(&place()))? {
            let in_the_member = |symbol| Symbol { member: Some(member.name), ..symbol };
            all.get_or_insert_default().extend(symbols.into_iter().map(in_the_member));
        }
    }
    Ok(all)
}

fn refusal(name: &str, cause: &str, remedy: &str) -> Error {
    Error::Input(format!("{name}: {cause}\n  help: {remedy}"))
}

/// The unsigned number in `bytes`, of which there are at most eight.
fn unsigned(bytes: &[u8], is_big_endian: bool) -> u64 {
    let append = |number: u64, &byte: &u8| (number << 8) | u64::from(byte);
    if is_big_endian { bytes.iter().fold(0, append) } else { bytes.iter().rev().fold(0, append) }
}

/// The size in bytes of one array element of the type `element`.
pub fn element_len(element: Type) -> usize {
    element.bits().next_power_of_two().div_ceil(8) as usize
}

impl Kind {
    fn of(bytes: &[u8]) -> Option<Self> {
        let other = |format| Self::Refused(Refusal::OtherFormat(format));
        // Text may start with `MZ` as a Windows program does, but text has no zero byte.
        let is_binary = bytes.iter().take(64).any(|&byte| byte == 0);
        Some(match bytes {
            _ if bytes.starts_with(elf::MAGIC) => Self::Elf,
            _ if bytes.starts_with(archive::MAGIC) => Self::Archive,
            _ if bytes.starts_with(b"!<thin>\n") => Self::Refused(Refusal::ThinArchive),
            [b'B', b'C', 0xC0, 0xDE, ..] | [0xDE, 0xC0, 0x17, 0x0B, ..] => {
                Self::Refused(Refusal::NotYetCompiled)
            }
            [0xCE | 0xCF, 0xFA, 0xED, 0xFE, ..]
            | [0xFE, 0xED, 0xFA, 0xCE | 0xCF, ..]
            | [0xCA, 0xFE, 0xBA, 0xBE | 0xBF, ..] => other("Mach-O"),
            [b'M', b'Z', ..]
            | [0x64, 0x86 | 0xAA, ..]
            | [0x4C | 0xC4, 0x01, ..]
            | [0, 0, 0xFF, 0xFF, ..]
                if is_binary =>
            {
                other("PE or COFF")
            }
            [0, b'a', b's', b'm', ..] => other("WebAssembly"),
            _ => return None,
        })
    }
}

impl Refusal {
    fn error(&self, name: &str) -> Error {
        let (cause, remedy) = match self {
            Self::Damaged(fault) => (format!("this file is damaged: {fault}"), "build it again"),
            Self::Stripped => (
                "this file is stripped, so it has no symbols".into(),
                "name the program as it was before strip, or one of its object files",
            ),
            Self::NotYetCompiled => (
                "this was built with -flto, so it holds no data yet".into(),
                "name the linked program, or compile the file with -fno-lto",
            ),
            Self::CompactRelocations => (
                "its relocations are in the form CREL, which is not read".into(),
                "name the linked program",
            ),
            Self::ThinArchive => {
                ("this is a thin archive, which holds only paths".into(), "name the object files")
            }
            Self::OtherFormat(format) => (
                format!("this is {format}, and only ELF is read"),
                "compile the table for an ELF target, as with clang -c --target=arm-none-eabi",
            ),
        };
        refusal(name, &cause, remedy)
    }
}

impl Machine {
    const I386: u16 = 3;
    const AVR: u16 = 83;
    /// The machine numbers of the processors of 8 or 16 bits other than AVR: 68HC12, 68HC11,
    /// H8/300, MSP430, 8051, STM8, RL78, Z80 and 6502.
    const SMALL: [u16; 9] = [53, 70, 46, 105, 165, 186, 197, 220, 6502];

    /// The target that is most like this machine.
    pub fn target(self) -> Target {
        match self.number {
            number if number == Self::AVR || Self::SMALL.contains(&number) => Target::Avr,
            number if number == Self::I386 || self.word == 8 => Target::X86_64,
            _ => Target::CortexM0,
        }
    }
}

impl Constant<'_> {
    /// The constant's values, read as an array of `element`.
    pub fn values(self, element: Type) -> impl Iterator<Item = i128> {
        let (len, is_signed) = (element_len(element), element.holds(-1));
        let value = move |bytes| match i128::from(unsigned(bytes, self.is_big_endian)) {
            value if is_signed && value >> (8 * len - 1) == 1 => value - (1 << (8 * len)),
            value => value,
        };
        self.bytes.chunks_exact(len).map(value)
    }
}

impl Symbol<'_> {
    /// How C should keep the packed arrays, where that is not the nearest target's own way.
    fn storage(&self) -> Option<Storage> {
        match self.machine.number {
            // A linked program keeps what had `PROGMEM` among its code.
            number if self.is_in_flash || number == Machine::AVR => Some(Storage::Progmem),
            number => Machine::SMALL.contains(&number).then_some(Storage::Plain),
        }
    }

    /// The words that place the symbol in its archive, such as ` in inflate.o`. They are empty if
    /// the file is no archive.
    fn in_its_member(&self) -> String {
        self.member.map_or(String::new(), |name| {
            format!(" in {}", text::escape(&String::from_utf8_lossy(name)))
        })
    }
}
