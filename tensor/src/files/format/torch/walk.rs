//! Finding the tensors among a pickle's lists and dicts.

use super::globals::{Global, Value};
use super::tensors::Tensors;
use crate::files::error::{Parsed, ensure, fault};
use crate::files::format::Contents;
use crate::files::format::pickle::Kind;
use crate::files::limits::{NESTING, PICKLE_BYTES, PICKLE_STEPS};
use crate::files::stored::Lazy;

/// What one tensor counts for against [`PICKLE_STEPS`], so that shared ones cannot multiply.
const TENSOR_STEPS: usize = 16;

pub(super) fn contents<'a>(tensors: &'a Tensors<'a>) -> Parsed<Contents> {
    let mut walk = Walk { tensors, found: Vec::new(), steps: 0, key_bytes: 0 };
    let root = tensors.pickle.root;
    if let Some(refusal) = tensors.pickle.refusal(root) {
        return Err(refusal);
    }
    if tensors.call(root).is_some() {
        return Ok(Contents::List(vec![vec![tensors.tensor(root)?]]));
    }
    if let Some(items) = tensors.pickle.sequence(root) {
        let value = |(position, &item)| {
            walk.value(item)?.ok_or_else(|| fault!("item {position} of the list is not a tensor"))?
        };
        return items.iter().enumerate().map(value).collect::<Parsed<_>>().map(Contents::List);
    }
    walk.descend(root, "", 0)?;
    Ok(Contents::Named(walk.found))
}

struct Walk<'a> {
    tensors: &'a Tensors<'a>,
    found: Vec<(String, Parsed<Vec<Lazy>>)>,
    steps: usize,
    key_bytes: usize,
}

impl<'a> Walk<'a> {
    /// A tensor, a list of nothing but tensors, or a foreign object. The inner error concerns that value alone.
    fn value(&mut self, value: Value<'a>) -> Parsed<Option<Parsed<Vec<Lazy>>>> {
        if let Some(refusal) = self.tensors.pickle.refusal(value) {
            self.spend(TENSOR_STEPS, 0)?;
            return Ok(Some(Err(refusal)));
        }
        let alone = [value];
        let items = self.tensors.pickle.sequence(value).unwrap_or(&alone);
        let count = items.iter().take_while(|&&item| self.tensors.call(item).is_some()).count();
        self.spend(count * TENSOR_STEPS, 0)?;
        let is_value = count > 0 && count == items.len();
        Ok(is_value.then(|| items.iter().map(|&item| self.tensors.tensor(item)).collect()))
    }

    /// Names every value inside a dict or a list by its path from the root.
    fn descend(&mut self, container: Value<'a>, prefix: &str, depth: usize) -> Parsed<()> {
        let Value::Object(index) = container else { return Ok(()) };
        ensure!(depth < NESTING, "lists and dicts are nested deeper than the limit of {NESTING}");
        let object = &self.tensors.pickle.objects[index];
        self.spend(object.items.len(), 0)?;
        match object.kind {
            Kind::Dict | Kind::Call(Global::OrderedDict, _) => object
                .items
                .as_chunks()
                .0
                .iter()
                .try_for_each(|&[key, item]| self.visit(prefix, key, item, depth)),
            Kind::Sequence => (0..)
                .zip(&object.items)
                .try_for_each(|(position, &item)| self.visit(prefix, Value::Int(position), item, depth)),
            Kind::Call(..) | Kind::Persistent(_) | Kind::Foreign => Ok(()),
        }
    }

    fn visit(&mut self, prefix: &str, key: Value<'a>, item: Value<'a>, depth: usize) -> Parsed<()> {
        let name = match (key, item) {
            (Value::Str(key), Value::Object(_)) => format!("{prefix}{key}"),
            (Value::Int(key), Value::Object(_)) => format!("{prefix}{key}"),
            _ => return Ok(()),
        };
        self.spend(0, name.len())?;
        match self.value(item)? {
            Some(value) => self.found.push((name, value)),
            None => self.descend(item, &(name + "/"), depth + 1)?,
        }
        Ok(())
    }

    /// Objects can be shared, so a small pickle can describe a huge tree.
    fn spend(&mut self, steps: usize, key_bytes: usize) -> Parsed<()> {
        self.steps += steps;
        self.key_bytes += key_bytes;
        ensure!(
            self.steps <= PICKLE_STEPS,
            "the pickle describes more values than the limit of {PICKLE_STEPS}"
        );
        ensure!(
            self.key_bytes <= PICKLE_BYTES,
            "the pickle's keys are over the limit of {PICKLE_BYTES} bytes"
        );
        Ok(())
    }
}
