//! A pickle as a graph of data. A call is only noted with its arguments, and never made.
//!
//! Objects refer to each other by number: were they copied where a pickle names them twice, a
//! small file could fill the memory.

use super::opcode::{self, Instruction, Items};
use super::{NetworkFormat, damaged};
use crate::{Result, limits};
use hashbrown::HashMap;

/// An object's place in a [`Pickle`].
pub(super) type Id = usize;

#[derive(Clone, Copy, Debug)]
pub(super) struct Call {
    callee: Id,
    arguments: Id,
}

#[derive(Debug)]
pub(super) enum Object<'p> {
    Integer(i64),
    Text(&'p str),
    /// A class or function, by its name within its module.
    Global(&'p str),
    /// A tuple, list or set.
    Sequence(Vec<Id>),
    /// A dictionary, or the result of a call, which may then be given entries and a state.
    Composite {
        call: Option<Call>,
        /// Keys and their values.
        entries: Vec<(Id, Id)>,
        state: Option<Id>,
    },
    /// A reference to data outside the pickle.
    Persistent(Id),
    Other,
}

/// The state of the pickle machine. Every [`Id`] in it is an index into `objects`.
#[derive(Default)]
pub(super) struct Pickle<'p> {
    pub objects: Vec<Object<'p>>,
    stack: Vec<Id>,
    marks: Vec<usize>,
    memo: HashMap<u32, Id>,
}

impl<'p> Pickle<'p> {
    /// The objects, and the one that was saved.
    pub fn read(mut bytes: &'p [u8]) -> Result<(Pickle<'p>, Id)> {
        let malformed = || damaged(NetworkFormat::Torch, "its pickle is malformed");
        let mut pickle = Pickle::default();
        for count in 1.. {
            limits::FILE_ITEMS.check(count)?;
            let instruction = opcode::next(&mut bytes).map_err(|_| malformed())?;
            if instruction == Instruction::Stop {
                break;
            }
            pickle.apply(instruction).ok_or_else(malformed)?;
        }
        let root = pickle.stack.pop().ok_or_else(malformed)?;
        Ok((pickle, root))
    }

    pub fn text(&self, id: Id) -> Option<&'p str> {
        match self.objects[id] {
            Object::Text(text) | Object::Global(text) => Some(text),
            _ => None,
        }
    }

    pub fn count(&self, id: Id) -> Option<usize> {
        if let Object::Integer(number) = self.objects[id] { number.try_into().ok() } else { None }
    }

    pub fn sequence(&self, id: Id) -> Option<&[Id]> {
        if let Object::Sequence(items) = &self.objects[id] { Some(items) } else { None }
    }

    /// The name of what was called, and its arguments.
    pub fn call(&self, id: Id) -> Option<(&'p str, &[Id])> {
        let Object::Composite { call: Some(Call { callee, arguments }), .. } = self.objects[id]
        else {
            return None;
        };
        self.text(callee).zip(self.sequence(arguments))
    }

    /// The entries of a dictionary, or the attributes of an object that is none.
    pub fn entries(&self, id: Id) -> &[(Id, Id)] {
        let own = |id: Id| match &self.objects[id] {
            Object::Composite { entries, state, .. } => (&entries[..], *state),
            _ => (&[][..], None),
        };
        match own(id) {
            ([], Some(state)) => own(state).0,
            (entries, _) => entries,
        }
    }

    fn take(&mut self, items: Items) -> Option<Vec<Id>> {
        let first = match items {
            Items::Top(count) => self.stack.len().checked_sub(count)?,
            Items::ToMark => self.marks.pop().filter(|&mark| mark <= self.stack.len())?,
        };
        Some(self.stack.split_off(first))
    }

    fn top(&mut self) -> Option<&mut Object<'p>> {
        Some(&mut self.objects[*self.stack.last()?])
    }

    fn push(&mut self, object: Object<'p>) {
        self.stack.push(self.objects.len());
        self.objects.push(object);
    }

    /// `None` where the stack lacks what the instruction needs.
    fn apply(&mut self, instruction: Instruction<'p>) -> Option<()> {
        let composite = |call| Object::Composite { call, entries: Vec::new(), state: None };
        match instruction {
            Instruction::Stop | Instruction::Framing => {}
            Instruction::Mark => self.marks.push(self.stack.len()),
            Instruction::Pop(items) => drop(self.take(items)?),
            Instruction::Duplicate => self.stack.push(*self.stack.last()?),
            Instruction::Put(key) => {
                let key = key.unwrap_or(self.memo.len() as u32);
                self.memo.insert(key, *self.stack.last()?);
            }
            Instruction::Get(key) => self.stack.push(*self.memo.get(&key)?),
            Instruction::Append(items) => {
                let items = self.take(items)?;
                if let Object::Sequence(own) = self.top()? {
                    own.extend(items);
                }
            }
            Instruction::SetItems(items) => {
                let items = self.take(items)?;
                if let Object::Composite { entries, .. } = self.top()? {
                    entries.extend(items.as_chunks().0.iter().map(|&[key, value]| (key, value)));
                }
            }
            Instruction::Build => {
                let given = self.stack.pop()?;
                if let Object::Composite { state, .. } = self.top()? {
                    *state = Some(given);
                }
            }
            Instruction::Integer(number) => self.push(Object::Integer(number)),
            Instruction::Text(text) => self.push(Object::Text(text)),
            Instruction::Global(name) => self.push(Object::Global(name)),
            Instruction::StackGlobal => {
                let module_and_name = self.take(Items::Top(2))?;
                self.push(Object::Global(self.text(module_and_name[1])?));
            }
            Instruction::Sequence(items) => {
                let items = self.take(items)?;
                self.push(Object::Sequence(items));
            }
            Instruction::EmptyDictionary => self.push(composite(None)),
            Instruction::Call(items) => {
                let parts = self.take(items)?;
                self.push(composite(Some(Call { callee: parts[0], arguments: parts[1] })));
            }
            Instruction::Persistent => {
                let reference = self.stack.pop()?;
                self.push(Object::Persistent(reference));
            }
            Instruction::Other => self.push(Object::Other),
        }
        Some(())
    }
}
