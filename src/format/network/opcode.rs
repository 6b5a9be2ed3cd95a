//! The instructions of Python's pickle protocols 2 to 5, as `pickletools` documents them.

use winnow::binary::{le_i32, le_u8, le_u16, le_u32, le_u64};
use winnow::error::EmptyError;
use winnow::token::{take, take_until};
use winnow::{Parser, Result};

/// What an instruction does to the stack. Instructions that differ only in the width of their
/// argument are one here.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Instruction<'p> {
    Stop,
    /// Says something of the stream, and nothing of the data.
    Framing,
    Mark,
    Pop(Items),
    Duplicate,
    /// Remembers the top of the stack, under the next free key if none is given.
    Put(Option<u32>),
    Get(u32),
    Append(Items),
    SetItems(Items),
    /// Gives an object its state.
    Build,
    Integer(i64),
    Text(&'p str),
    /// A class or function, by its name within its module.
    Global(&'p str),
    /// A class or function whose module and name are on the stack.
    StackGlobal,
    Sequence(Items),
    EmptyDictionary,
    /// What is called, its arguments, and perhaps its keyword arguments.
    Call(Items),
    Persistent,
    /// A value that says nothing of a tensor, such as a float or `None`.
    Other,
}

/// How much of the stack an instruction takes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Items {
    Top(usize),
    ToMark,
}

fn bytes<'p>(input: &mut &'p [u8], length: u64) -> Result<&'p [u8], EmptyError> {
    take(usize::try_from(length).map_err(|_| EmptyError)?).parse_next(input)
}

fn text<'p>(input: &mut &'p [u8], length: u64) -> Result<&'p str, EmptyError> {
    str::from_utf8(bytes(input, length)?).map_err(|_| EmptyError)
}

fn line<'p>(input: &mut &'p [u8]) -> Result<&'p str, EmptyError> {
    let (line, _) = (take_until(0.., b'\n'), b'\n').parse_next(input)?;
    str::from_utf8(line).map_err(|_| EmptyError)
}

/// An unsigned argument of 1, 2, 4 or 8 bytes.
fn unsigned(input: &mut &[u8], width: usize) -> Result<u64, EmptyError> {
    match width {
        1 => le_u8(input).map(u64::from),
        2 => le_u16(input).map(u64::from),
        4 => le_u32(input).map(u64::from),
        _ => le_u64(input),
    }
}

/// Takes the next instruction off `input`. Those of the text protocols, which PyTorch does not
/// write, are errors.
pub(super) fn next<'p>(input: &mut &'p [u8]) -> Result<Instruction<'p>, EmptyError> {
    use Instruction::*;
    use Items::*;
    let counted_text = |input: &mut &'p [u8], width| {
        let length = unsigned(input, width)?;
        text(input, length).map(Text)
    };
    let counted_other = |input: &mut &'p [u8], width| {
        let length = unsigned(input, width)?;
        bytes(input, length).map(|_| Other)
    };
    Ok(match le_u8(input)? {
        b'.' => Stop,
        0x80 => bytes(input, 1).map(|_| Framing)?, // PROTO
        0x95 => bytes(input, 8).map(|_| Framing)?, // FRAME
        b'(' => Mark,
        b'0' => Pop(Top(1)),
        b'1' => Pop(ToMark),
        b'2' => Duplicate,
        b'q' => Put(Some(le_u8(input)?.into())),
        b'r' => Put(Some(le_u32(input)?)),
        0x94 => Put(None), // MEMOIZE
        b'h' => Get(le_u8(input)?.into()),
        b'j' => Get(le_u32(input)?),
        b'a' => Append(Top(1)),
        b'e' | 0x90 => Append(ToMark), // APPENDS, ADDITEMS
        b's' => SetItems(Top(2)),
        b'u' => SetItems(ToMark),
        b'b' => Build,
        b'J' => Integer(le_i32(input)?.into()),
        b'K' => Integer(le_u8(input)?.into()),
        b'M' => Integer(le_u16(input)?.into()),
        0x8c => counted_text(input, 1)?, // SHORT_BINUNICODE
        b'X' => counted_text(input, 4)?,
        0x8d => counted_text(input, 8)?, // BINUNICODE8
        b'c' => Global((line, line).parse_next(input)?.1),
        0x93 => StackGlobal,
        b')' | b']' | 0x8f => Sequence(Top(0)), // an empty tuple, list or set
        0x85 => Sequence(Top(1)),
        0x86 => Sequence(Top(2)),
        0x87 => Sequence(Top(3)),
        b't' | b'l' | 0x91 => Sequence(ToMark), // TUPLE, LIST, FROZENSET
        b'}' => EmptyDictionary,
        b'R' | 0x81 => Call(Top(2)), // REDUCE, NEWOBJ
        0x92 => Call(Top(3)),        // NEWOBJ_EX
        b'Q' => Persistent,
        b'N' | 0x88 | 0x89 => Other, // None, True, False
        b'G' => bytes(input, 8).map(|_| Other)?,
        // Long integers and strings of bytes.
        0x8a | b'C' | b'U' => counted_other(input, 1)?,
        0x8b | b'B' | b'T' => counted_other(input, 4)?,
        0x8e | 0x96 => counted_other(input, 8)?,
        _ => return Err(EmptyError),
    })
}
