//! Python's pickle format, read as data. A call is recorded and never made, and no class is ever built.

use std::collections::HashMap;

use crate::files::error::{Fault, Parsed, ensure, fault};
use crate::files::limits::{PICKLE_BYTES, PICKLE_STEPS};
use crate::files::source::{slice_at, unsigned_at};

/// A value of a pickle. `G` stands for the globals that the reader's caller allows.
#[derive(Debug, Clone, Copy)]
pub(super) enum Value<'a, G> {
    Bool(bool),
    Int(i64),
    Str(&'a str),
    Global(G),
    /// An index into [`Pickle::objects`]. Objects may be shared, and may contain themselves.
    Object(usize),
    /// `None`, a float, bytes or a long integer: nothing that describes a tensor.
    Plain,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Kind<G> {
    /// A list, a tuple or a set.
    Sequence,
    /// The items are keys and values in turn.
    Dict,
    /// A global applied to the sequence with this index. The items are those set on it as a dict.
    Call(G, usize),
    /// A reference to something outside the pickle, described by the sequence with this index.
    Persistent(usize),
    /// A global that is not allowed, or anything made from one. The first two items are its module and its name.
    Foreign,
}

pub(super) struct Object<'a, G> {
    pub(super) kind: Kind<G>,
    pub(super) items: Vec<Value<'a, G>>,
}

pub(super) struct Pickle<'a, G> {
    pub(super) root: Value<'a, G>,
    pub(super) objects: Vec<Object<'a, G>>,
    /// The offset just past the pickle.
    pub(super) end: usize,
    /// The instructions of this pickle and of those before it in the file.
    steps: usize,
}

/// Maps a module and a name to a global, unless it is foreign.
type Allow<G> = fn(&str, &str) -> Option<G>;

impl<'a, G: Copy> Pickle<'a, G> {
    /// Reads the pickle that `bytes` start with.
    pub(super) fn read(bytes: &'a [u8], allow: Allow<G>) -> Parsed<Self> {
        Self::read_from(bytes, 0, 0, allow)
    }

    /// Reads the pickle that follows this one in `bytes`.
    pub(super) fn next(&self, bytes: &'a [u8], allow: Allow<G>) -> Parsed<Self> {
        Self::read_from(bytes, self.end, self.steps, allow)
    }

    fn read_from(bytes: &'a [u8], at: usize, steps_before: usize, allow: Allow<G>) -> Parsed<Self> {
        let (stack, marks, objects) = (Vec::new(), Vec::new(), Vec::new());
        let mut machine = Machine { bytes, at, allow, stack, marks, objects, memo: HashMap::new() };
        for steps in steps_before + 1..=PICKLE_STEPS {
            match machine.take(1)?[0] {
                op::STOP => {
                    return Ok(Self {
                        root: machine.pop()?,
                        objects: machine.objects,
                        end: machine.at,
                        steps,
                    });
                }
                code => machine.step(code)?,
            }
        }
        Err(fault!("the pickle is over the limit of {PICKLE_STEPS} instructions"))
    }

    /// The items of a list or a tuple.
    pub(super) fn sequence(&self, value: Value<'a, G>) -> Option<&[Value<'a, G>]> {
        let Value::Object(index) = value else { return None };
        let Object { kind, items } = &self.objects[index];
        matches!(kind, Kind::Sequence).then_some(items)
    }

    /// Why `value` cannot be read, if it is foreign.
    pub(super) fn refusal(&self, value: Value<'a, G>) -> Option<Fault> {
        let [Value::Str(module), Value::Str(name)] = foreign_name(&self.objects, value)? else { return None };
        let [module, name] = [module, name].map(|text| text.chars().take(100).flat_map(char::escape_debug));
        let name: String = module.chain(['.']).chain(name).collect();
        Some(fault!("the pickle needs `{name}`, which is never built: save only tensors, lists and dicts"))
    }
}

fn foreign_name<'a, G: Copy>(objects: &[Object<'a, G>], value: Value<'a, G>) -> Option<[Value<'a, G>; 2]> {
    let Value::Object(index) = value else { return None };
    let Object { kind, items } = &objects[index];
    matches!(kind, Kind::Foreign).then(|| [items[0], items[1]])
}

mod op {
    macro_rules! opcodes {
        ($($name:ident = $code:expr),* $(,)?) => { $(pub(super) const $name: u8 = $code;)* };
    }
    opcodes! {
        PROTO = 0x80, FRAME = 0x95, STOP = b'.', MARK = b'(', NONE = b'N', NEWTRUE = 0x88, NEWFALSE = 0x89,
        BININT = b'J', BININT1 = b'K', BININT2 = b'M', LONG1 = 0x8a, BINFLOAT = b'G',
        BINUNICODE = b'X', SHORT_BINUNICODE = 0x8c, BINSTRING = b'T', SHORT_BINSTRING = b'U',
        BINBYTES = b'B', SHORT_BINBYTES = b'C',
        EMPTY_TUPLE = b')', TUPLE = b't', TUPLE1 = 0x85, TUPLE3 = 0x87, EMPTY_SET = 0x8f, ADDITEMS = 0x90,
        EMPTY_LIST = b']', APPEND = b'a', APPENDS = b'e', EMPTY_DICT = b'}', SETITEM = b's', SETITEMS = b'u',
        BINPUT = b'q', LONG_BINPUT = b'r', MEMOIZE = 0x94, BINGET = b'h', LONG_BINGET = b'j',
        GLOBAL = b'c', STACK_GLOBAL = 0x93, REDUCE = b'R', BUILD = b'b', BINPERSID = b'Q',
        NEWOBJ = 0x81, NEWOBJ_EX = 0x92, FROZENSET = 0x91, POP = b'0', POP_MARK = b'1', DUP = b'2',
        LONG4 = 0x8b, BINUNICODE8 = 0x8d, BINBYTES8 = 0x8e, BYTEARRAY8 = 0x96,
    }
}

struct Machine<'a, G> {
    bytes: &'a [u8],
    at: usize,
    allow: Allow<G>,
    stack: Vec<Value<'a, G>>,
    marks: Vec<usize>,
    objects: Vec<Object<'a, G>>,
    memo: HashMap<usize, Value<'a, G>>,
}

impl<'a, G: Copy> Machine<'a, G> {
    fn step(&mut self, code: u8) -> Parsed<()> {
        match code {
            op::PROTO => _ = self.take(1)?,
            op::FRAME => _ = self.take(8)?,
            op::MARK => self.marks.push(self.stack.len()),
            op::BUILD | op::POP => _ = self.pop()?,
            op::POP_MARK => _ = self.pop_marked()?,
            op::APPEND => self.pop_last(1).and_then(|items| self.extend(items))?,
            op::SETITEM => self.pop_last(2).and_then(|items| self.extend(items))?,
            op::APPENDS | op::SETITEMS | op::ADDITEMS => {
                self.pop_marked().and_then(|items| self.extend(items))?
            }
            op::BINPUT => self.unsigned(1).and_then(|slot| self.remember(slot))?,
            op::LONG_BINPUT => self.unsigned(4).and_then(|slot| self.remember(slot))?,
            op::MEMOIZE => self.remember(self.memo.len())?,
            _ => {
                let value = self.value(code)?;
                self.stack.push(value);
            }
        }
        Ok(())
    }

    /// The value that an instruction pushes.
    fn value(&mut self, code: u8) -> Parsed<Value<'a, G>> {
        Ok(match code {
            op::NONE => Value::Plain,
            op::NEWTRUE | op::NEWFALSE => Value::Bool(code == op::NEWTRUE),
            op::BININT1 => Value::Int(self.unsigned(1)? as i64),
            op::BININT2 => Value::Int(self.unsigned(2)? as i64),
            op::BININT => signed(self.take(4)?),
            op::LONG1 => signed(self.counted(1)?),
            op::LONG4 => signed(self.counted(4)?),
            op::DUP => *self.stack.last().ok_or_else(|| self.damaged())?,
            op::BINBYTES8 | op::BYTEARRAY8 => self.counted(8).map(|_| Value::Plain)?,
            op::BINUNICODE8 => text(self.counted(8)?),
            op::BINFLOAT => self.take(8).map(|_| Value::Plain)?,
            op::SHORT_BINBYTES => self.counted(1).map(|_| Value::Plain)?,
            op::BINBYTES => self.counted(4).map(|_| Value::Plain)?,
            op::SHORT_BINUNICODE | op::SHORT_BINSTRING => text(self.counted(1)?),
            op::BINUNICODE | op::BINSTRING => text(self.counted(4)?),
            op::EMPTY_TUPLE | op::EMPTY_LIST | op::EMPTY_SET => self.object(Kind::Sequence, Vec::new()),
            op::EMPTY_DICT => self.object(Kind::Dict, Vec::new()),
            op::TUPLE | op::FROZENSET => self.pop_marked().map(|items| self.object(Kind::Sequence, items))?,
            op::TUPLE1..=op::TUPLE3 => self
                .pop_last(usize::from(code - op::TUPLE1) + 1)
                .map(|items| self.object(Kind::Sequence, items))?,
            op::BINGET | op::LONG_BINGET => {
                let slot = self.unsigned(if code == op::BINGET { 1 } else { 4 })?;
                *self.memo.get(&slot).ok_or_else(|| self.damaged())?
            }
            op::GLOBAL => {
                let names = [self.line()?, self.line()?];
                self.global(&names)?
            }
            op::STACK_GLOBAL => self.pop_last(2).and_then(|names| self.global(&names))?,
            op::REDUCE => match self.pop_last(2)?[..] {
                [Value::Global(global), Value::Object(arguments)] => {
                    self.object(Kind::Call(global, arguments), Vec::new())
                }
                [maker, _] => self.instance(maker)?,
                _ => return Err(self.damaged()),
            },
            op::NEWOBJ | op::NEWOBJ_EX => {
                let parts = self.pop_last(if code == op::NEWOBJ { 2 } else { 3 })?;
                self.instance(parts[0])?
            }
            op::BINPERSID => match self.pop()? {
                Value::Object(description) => self.object(Kind::Persistent(description), Vec::new()),
                _ => return Err(self.damaged()),
            },
            _ => {
                return Err(fault!(
                    "the pickle instruction {code:#04x} at offset {} is not supported",
                    self.at - 1
                ));
            }
        })
    }

    fn global(&mut self, names: &[Value<'a, G>]) -> Parsed<Value<'a, G>> {
        let [Value::Str(module), Value::Str(name)] = names else { return Err(self.damaged()) };
        Ok((self.allow)(module, name).map_or_else(|| self.object(Kind::Foreign, names.into()), Value::Global))
    }

    /// What stands for the result of calling the foreign `maker`.
    fn instance(&mut self, maker: Value<'a, G>) -> Parsed<Value<'a, G>> {
        // The legacy form refers to the class of a module as it does to a storage.
        let class = match maker {
            Value::Object(index) if let Kind::Persistent(description) = self.objects[index].kind => {
                self.objects[description].items.get(1).copied()
            }
            _ => Some(maker),
        };
        let name =
            class.and_then(|class| foreign_name(&self.objects, class)).ok_or_else(|| self.damaged())?;
        Ok(self.object(Kind::Foreign, name.into()))
    }

    fn object(&mut self, kind: Kind<G>, items: Vec<Value<'a, G>>) -> Value<'a, G> {
        self.objects.push(Object { kind, items });
        Value::Object(self.objects.len() - 1)
    }

    fn extend(&mut self, items: Vec<Value<'a, G>>) -> Parsed<()> {
        let Some(&Value::Object(index)) = self.stack.last() else { return Err(self.damaged()) };
        self.objects[index].items.extend(items);
        Ok(())
    }

    fn remember(&mut self, slot: usize) -> Parsed<()> {
        self.memo.insert(slot, *self.stack.last().ok_or_else(|| self.damaged())?);
        Ok(())
    }

    fn pop(&mut self) -> Parsed<Value<'a, G>> {
        self.stack.pop().ok_or_else(|| self.damaged())
    }

    fn pop_last(&mut self, count: usize) -> Parsed<Vec<Value<'a, G>>> {
        let start = self.stack.len().checked_sub(count).ok_or_else(|| self.damaged())?;
        Ok(self.stack.drain(start..).collect())
    }

    fn pop_marked(&mut self) -> Parsed<Vec<Value<'a, G>>> {
        let count = self.marks.pop().and_then(|mark| self.stack.len().checked_sub(mark));
        self.pop_last(count.ok_or_else(|| self.damaged())?)
    }

    fn take(&mut self, len: usize) -> Parsed<&'a [u8]> {
        let bytes = slice_at(self.bytes, self.at, len)?;
        self.at += len;
        ensure!(self.at <= PICKLE_BYTES, "the pickle is over the limit of {PICKLE_BYTES} bytes");
        Ok(bytes)
    }

    fn unsigned(&mut self, width: usize) -> Parsed<usize> {
        unsigned_at(self.take(width)?, 0, width)
    }

    /// Bytes that follow their length.
    fn counted(&mut self, width: usize) -> Parsed<&'a [u8]> {
        self.unsigned(width).and_then(|len| self.take(len))
    }

    fn line(&mut self) -> Parsed<Value<'a, G>> {
        let len = self.bytes[self.at..].iter().take(PICKLE_BYTES).take_while(|&&byte| byte != b'\n').count();
        Ok(text(&self.take(len + 1)?[..len]))
    }

    fn damaged(&self) -> Fault {
        fault!("the pickle is damaged before offset {}", self.at)
    }
}

fn text<G>(bytes: &[u8]) -> Value<'_, G> {
    str::from_utf8(bytes).map_or(Value::Plain, Value::Str)
}

/// A little-endian integer in two's complement.
fn signed<'a, G>(bytes: &[u8]) -> Value<'a, G> {
    let sign = bytes.last().map_or(0, |&high| i64::from(high as i8 >> 7));
    match bytes.len() {
        0..=8 => Value::Int(bytes.iter().rfold(sign, |high, &byte| high << 8 | i64::from(byte))),
        _ => Value::Plain,
    }
}
