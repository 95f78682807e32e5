//! The tensors that a pickle's recorded calls describe.

use std::collections::HashMap;

use super::globals::{Global, Pickle, Value};
use crate::DType;
use crate::files::error::{Fault, Parsed, ensure, fault};
use crate::files::format::archive::Member;
use crate::files::format::pickle::Kind;
use crate::files::format::strided::Strided;
use crate::files::limits::{NESTING, RANK};
use crate::files::stored::{Lazy, check_rank};

/// The longest storage key that is looked up. PyTorch's are decimal numbers.
const MAX_KEY: usize = 64;

/// A pickle's reference to a storage.
pub(super) struct StorageId<'a> {
    pub(super) key: &'a str,
    pub(super) dtype: DType,
}

impl<'a> StorageId<'a> {
    /// From the object `description`, which is `("storage", class, key, location, count)`.
    pub(super) fn new(pickle: &Pickle<'a>, description: usize) -> Parsed<Self> {
        let description = &pickle.objects[description].items;
        match description[..] {
            [Value::Str("storage"), Value::Global(Global::Storage(dtype)), Value::Str(key), ..]
                if key.len() <= MAX_KEY =>
            {
                Ok(Self { key, dtype })
            }
            _ => Err(unreadable(pickle, description)),
        }
    }
}

pub(super) struct Tensors<'a> {
    pub(super) pickle: &'a Pickle<'a>,
    pub(super) storages: HashMap<String, Parsed<Member>>,
}

impl<'a> Tensors<'a> {
    /// The function and the arguments of a value that stands for a tensor.
    pub(super) fn call(&self, value: Value<'a>) -> Option<(Global, &'a [Value<'a>])> {
        let Value::Object(index) = value else { return None };
        match self.pickle.objects[index].kind {
            Kind::Call(global, arguments) if global != Global::OrderedDict => {
                Some((global, &self.pickle.objects[arguments].items))
            }
            _ => None,
        }
    }

    pub(super) fn tensor(&self, value: Value<'a>) -> Parsed<Lazy> {
        let mut call = self.call(value);
        for _ in 0..NESTING {
            let (function, given) = call.ok_or_else(damaged)?;
            call = match (function, given) {
                (Global::Wrap, &[inner, ..]) if self.call(inner).is_some() => self.call(inner),
                (Global::RebuildAsClass, &[Value::Global(rebuild), Value::Global(_), arguments, ..]) => {
                    self.pickle.sequence(arguments).map(|arguments| (rebuild, arguments))
                }
                (Global::Rebuild, [view @ .., _, _]) if view.len() == 4 => return self.view(view, None),
                (Global::Rebuild, [view @ .., _, _, flags]) => {
                    return self.check_flags(*flags).and(self.view(view, None));
                }
                (Global::RebuildWithDType, &[a, b, c, d, _, _, Value::Global(element), ref flags @ ..]) => {
                    flags.first().map_or(Ok(()), |&flags| self.check_flags(flags))?;
                    return match element {
                        Global::DType(dtype) => self.view(&[a, b, c, d], Some(dtype)),
                        Global::Float8(kind) => kind.decoded(self.view(&[a, b, c, d], Some(DType::U8))?),
                        _ => Err(damaged()),
                    };
                }
                _ => return Err(unreadable(self.pickle, given)),
            };
        }
        Err(damaged())
    }

    /// From `(storage, offset, shape, strides)`.
    fn view(&self, view: &[Value<'a>], dtype: Option<DType>) -> Parsed<Lazy> {
        let &[Value::Object(storage), offset, shape, strides] = view else { return Err(damaged()) };
        let Kind::Persistent(description) = self.pickle.objects[storage].kind else { return Err(damaged()) };
        let id = StorageId::new(self.pickle, description)?;
        let storage = self.storages.get(id.key).ok_or_else(|| fault!("storage {:?} is missing", id.key))?;
        let (dtype, shape) = (dtype.unwrap_or(id.dtype), self.sizes(shape)?);
        let layout = Strided::new(dtype, &shape, &self.sizes(strides)?)?;
        // An empty view may start anywhere.
        let start = if layout.span() == 0 { 0 } else { size(offset)?.saturating_mul(dtype.size()) };
        let data = storage.as_ref().map_err(Fault::clone)?.part(start, layout.span())?;
        Lazy::new(dtype, &shape, move || layout.gather(data.read()?))
    }

    fn sizes(&self, value: Value<'a>) -> Parsed<Vec<usize>> {
        let sizes = self.pickle.sequence(value).ok_or_else(damaged)?;
        check_rank(sizes.len())?;
        sizes.iter().copied().map(size).collect()
    }

    /// Flags say that the stored elements are not the tensor's own.
    fn check_flags(&self, flags: Value<'a>) -> Parsed<()> {
        let Value::Object(flags) = flags else { return Ok(()) };
        let items = &self.pickle.objects[flags].items;
        let is_plain = items.len() <= RANK && !items.iter().any(|item| matches!(item, Value::Bool(true)));
        ensure!(is_plain, "a view with the `neg` or `conj` flag is not supported: save a clone of it");
        Ok(())
    }
}

fn size(value: Value<'_>) -> Parsed<usize> {
    let Value::Int(size) = value else { return Err(damaged()) };
    size.try_into().map_err(|_| fault!("a size, stride or offset of {size} is not valid"))
}

/// Why the `parts` of a tensor's description cannot be read.
fn unreadable<'a>(pickle: &Pickle<'a>, parts: &[Value<'a>]) -> Fault {
    parts.iter().take(RANK).find_map(|&part| pickle.refusal(part)).unwrap_or_else(damaged)
}

fn damaged() -> Fault {
    fault!("the pickle's description of a tensor is damaged")
}
