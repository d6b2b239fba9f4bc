//! Reads a Python pickle as a description of objects. Nothing that it names is ever called.
//!
//! It knows the instructions with which `torch.save` writes a dictionary of tensors.

use std::collections::BTreeMap;

/// The pickle of a model with a thousand tensors has a twentieth of this.
const MAX_OBJECTS: usize = 1 << 19;

/// Objects name each other by their places in one list, so none is copied or nested.
pub(super) type Id = usize;

#[derive(Clone, Copy)]
pub(super) enum Kind<'a> {
    Count(usize),
    Text(&'a str),
    /// A class or a function, without its module.
    Global(&'a str),
    /// A tuple, a list or a dictionary.
    Collection,
    Call {
        function: Id,
        arguments: Id,
    },
    /// Stands for data outside the pickle.
    Reference(Id),
    Other,
}

pub(super) struct Object<'a> {
    pub kind: Kind<'a>,
    /// For a dictionary, keys and values in turn.
    pub items: Vec<Id>,
}

#[derive(Default)]
pub(super) struct Pickle<'a> {
    pub objects: Vec<Object<'a>>,
    pub root: Id,
}

impl<'a> Pickle<'a> {
    /// Reads one pickle, and leaves `input` just after it.
    pub fn read(input: &mut &'a [u8]) -> Result<Self, String> {
        let mut machine = Machine {
            input,
            ..Machine::default()
        };
        loop {
            match machine.take::<1>() {
                Some([b'.']) => break,
                Some([code]) => machine.run(code).ok_or_else(|| {
                    format!("its pickle has an instruction, {code:#04x}, that is damaged or builds no tensor")
                })?,
                None => return Err("its pickle is cut short".into()),
            }
        }
        *input = machine.input;
        Ok(Self {
            root: machine.stack.pop().ok_or("its pickle is empty")?,
            objects: machine.objects,
        })
    }
}

#[derive(Default)]
struct Machine<'a> {
    input: &'a [u8],
    objects: Vec<Object<'a>>,
    stack: Vec<Id>,
    marks: Vec<usize>,
    memo: BTreeMap<usize, Id>,
}

impl<'a> Machine<'a> {
    /// The instructions are described in Python's `pickletools`.
    fn run(&mut self, code: u8) -> Option<()> {
        let sizes = [
            self.objects.len(),
            self.stack.len(),
            self.marks.len(),
            self.memo.len(),
        ];
        sizes.iter().all(|&size| size < MAX_OBJECTS).then_some(())?;
        match code {
            0x80 => drop(self.bytes(1)?),
            0x95 => drop(self.bytes(8)?),
            b'(' => self.marks.push(self.stack.len()),

            b'N' | 0x88 | 0x89 => self.push(Kind::Other),
            b'G' => self.bytes(8).map(|_| self.push(Kind::Other))?,
            b'K' => self.push_number(1)?,
            b'M' => self.push_number(2)?,
            b'J' => self.push_number(4)?,
            0x8a => self.count(1).and_then(|length| self.push_number(length))?,
            b'U' | 0x8c => self.push_text(1)?,
            b'T' | b'X' => self.push_text(4)?,
            b'c' => {
                let (_module, name) = (self.line()?, self.line()?);
                self.push(Kind::Global(name));
            }
            0x93 => match self.pop(2).map(|names| self.objects[names[1]].kind)? {
                Kind::Text(name) => self.push(Kind::Global(name)),
                _ => return None,
            },

            b')' | b']' | b'}' => self.push(Kind::Collection),
            b't' | 0x85..=0x87 => {
                let items = match code {
                    b't' => self.pop_to_mark()?,
                    _ => self.pop(usize::from(code - 0x84))?,
                };
                self.push(Kind::Collection);
                self.extend_top(items)?;
            }
            b'a' => self.pop(1).and_then(|item| self.extend_top(item))?,
            b's' => self.pop(2).and_then(|pair| self.extend_top(pair))?,
            b'e' | b'u' => self
                .pop_to_mark()
                .and_then(|items| self.extend_top(items))?,

            b'R' => {
                let (arguments, function) = (self.stack.pop()?, self.stack.pop()?);
                self.push(Kind::Call {
                    function,
                    arguments,
                });
            }
            // An object's attributes, which a dictionary of tensors does not need.
            b'b' => drop(self.pop(1)?),
            b'Q' => self.stack.pop().map(|id| self.push(Kind::Reference(id)))?,

            b'q' | b'r' | 0x94 => {
                let key = match code {
                    0x94 => self.memo.len(),
                    _ => self.count(if code == b'q' { 1 } else { 4 })?,
                };
                self.memo.insert(key, *self.stack.last()?);
            }
            b'h' | b'j' => {
                let key = self.count(if code == b'h' { 1 } else { 4 })?;
                self.stack.push(*self.memo.get(&key)?);
            }
            _ => return None,
        }
        Some(())
    }

    fn bytes(&mut self, length: usize) -> Option<&'a [u8]> {
        self.input.split_off(..length)
    }

    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.bytes(N)?.try_into().ok()
    }

    fn count(&mut self, length: usize) -> Option<usize> {
        little_endian(self.bytes(length)?)
    }

    fn line(&mut self) -> Option<&'a str> {
        let length = self.input.iter().position(|&byte| byte == b'\n')?;
        str::from_utf8(&self.bytes(length + 1)?[..length]).ok()
    }

    fn push(&mut self, kind: Kind<'a>) {
        self.stack.push(self.objects.len());
        let items = vec![];
        self.objects.push(Object { kind, items });
    }

    /// A negative number comes out too large for any shape or offset.
    fn push_number(&mut self, length: usize) -> Option<()> {
        let number = little_endian(self.bytes(length)?);
        self.push(number.map_or(Kind::Other, Kind::Count));
        Some(())
    }

    fn push_text(&mut self, length_bytes: usize) -> Option<()> {
        let length = self.count(length_bytes)?;
        let text = str::from_utf8(self.bytes(length)?).ok()?;
        self.push(Kind::Text(text));
        Some(())
    }

    fn pop(&mut self, count: usize) -> Option<Vec<Id>> {
        Some(self.stack.split_off(self.stack.len().checked_sub(count)?))
    }

    fn pop_to_mark(&mut self) -> Option<Vec<Id>> {
        let mark = self.marks.pop()?;
        self.pop(self.stack.len().checked_sub(mark)?)
    }

    fn extend_top(&mut self, items: Vec<Id>) -> Option<()> {
        let top = &mut self.objects[*self.stack.last()?].items;
        top.extend(items);
        (top.len() < MAX_OBJECTS).then_some(())
    }
}

pub(super) fn little_endian(bytes: &[u8]) -> Option<usize> {
    let shift_in = |sum: usize, &byte| sum.checked_mul(256)?.checked_add(usize::from(byte));
    bytes.iter().rev().try_fold(0, shift_in)
}
