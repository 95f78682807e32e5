//! Adding arguments to a function.

use ttir_golden::Tensor;
use ttir_ir::{Attr, AttrValue, Context, DYNAMIC, ElementType, Loc, Location, TensorType, Type, ValueId};

use crate::error::misuse;
use crate::sharding::{Sharding, presharded};
use crate::types::type_of;
use crate::{Builder, Result};

/// Describes an argument for [`Builder::input`]. A [`TensorType`] or a [`Tensor`] converts to one.
///
/// Without a value it is generated when a golden first needs it, to suit the ops that consume it by then.
#[derive(Clone, Debug)]
#[must_use]
pub struct Input {
    ty: InputType,
    tensors: Option<Vec<Tensor>>,
    shard_dims: Option<[Option<usize>; 2]>,
    attributes: Vec<(String, AttrValue)>,
    loc: Option<Location>,
}

#[derive(Clone, Debug)]
enum InputType {
    Tensor(TensorType),
    Interned(Type),
}

impl Input {
    /// A tensor of this shape and element type.
    pub fn new(shape: impl IntoIterator<Item = i64>, element: ElementType) -> Self {
        TensorType::new(shape, element).into()
    }

    /// Gives it this tensor on every device, or cut up by [`shard_dims`](Self::shard_dims).
    pub fn value(self, tensor: Tensor) -> Self {
        self.per_device(vec![tensor])
    }

    /// Gives it one tensor for each device, in row-major order.
    pub fn per_device(self, tensors: Vec<Tensor>) -> Self {
        Self { tensors: Some(tensors), ..self }
    }

    /// Spreads it over the mesh. For the rows and then the columns, `dims` names the dimension that is cut
    /// into equal parts, or `None` for copies. The argument gets the type of one part, and is marked presharded.
    pub fn shard_dims(self, dims: [Option<usize>; 2]) -> Self {
        Self { shard_dims: Some(dims), ..self }
    }

    /// Sets an attribute of the argument, such as `ttir.name`. Its name must start with a dialect's.
    pub fn attr(mut self, name: impl Into<String>, value: impl Into<AttrValue>) -> Self {
        self.attributes.push((name.into(), value.into()));
        self
    }

    /// Sets the location.
    pub fn loc(self, loc: impl Into<Location>) -> Self {
        Self { loc: Some(loc.into()), ..self }
    }

    fn of(ty: InputType) -> Self {
        Self { ty, tensors: None, shard_dims: None, attributes: Vec::new(), loc: None }
    }
}

impl From<TensorType> for Input {
    fn from(ty: TensorType) -> Self {
        Self::of(InputType::Tensor(ty))
    }
}

impl From<Type> for Input {
    fn from(ty: Type) -> Self {
        Self::of(InputType::Interned(ty))
    }
}

impl From<Tensor> for Input {
    fn from(tensor: Tensor) -> Self {
        Self::from(type_of(&tensor)).value(tensor)
    }
}

impl Builder {
    /// Adds an argument to the current function. A refused input leaves the builder as it was.
    pub fn input(&mut self, input: impl Into<Input>) -> Result<ValueId> {
        let Input { ty, tensors, shard_dims, attributes, loc } = input.into();
        if self.goldens.is_called(self.function) {
            return Err(misuse!(
                "@{} is called already, so it takes no more inputs",
                self.current().sym_name()
            ));
        }
        let sharding = shard_dims.map(|dims| self.mesh().map(|mesh| Sharding { mesh, dims })).transpose()?;
        let context = self.module.context_mut();
        let ty = argument_type(context, ty, sharding)?;
        let mut dictionary = argument_attributes(context, &attributes)?;
        if sharding.is_some() || tensors.as_ref().is_some_and(|tensors| tensors.len() > 1) {
            dictionary = presharded(context, dictionary, ty)?;
        }
        let loc = loc.map_or(Loc::UNKNOWN, |loc| loc.intern(context));

        let (block, index) = (self.body().id(), self.body().arguments().len());
        let argument = self.module.add_argument(block, ty, loc);
        sharding.inspect(|&sharding| self.goldens.shard(argument, sharding));
        if let Some(Err(error)) = tensors.map(|tensors| self.set_device_goldens(argument, &tensors)) {
            self.module.erase_arguments(block, |position| position == index)?;
            return Err(error);
        }
        self.new_arguments.entry(self.function).or_default().push(dictionary);
        Ok(argument)
    }
}

fn argument_type(context: &mut Context, ty: InputType, sharding: Option<Sharding>) -> Result<Type> {
    let whole = match ty {
        InputType::Tensor(tensor) => tensor,
        InputType::Interned(ty) if sharding.is_none() => return Ok(ty),
        InputType::Interned(ty) => {
            context.as_tensor(ty).cloned().ok_or_else(|| misuse!("only a ranked tensor can be sharded"))?
        }
    };
    if whole.shape().iter().any(|&size| size < 0 && size != DYNAMIC) {
        return Err(misuse!("an input cannot have a negative size, as in {whole}"));
    }
    Ok(match sharding {
        Some(sharding) => context.tensor_type(&whole.with_shape(sharding.local_shape(whole.shape())?)),
        None => context.tensor_type(&whole),
    })
}

fn argument_attributes(context: &mut Context, attributes: &[(String, AttrValue)]) -> Result<Attr> {
    attributes.iter().try_fold(Attr::EMPTY_DICT, |dictionary, (name, value)| {
        if !name.contains('.') {
            return Err(misuse!("an input's attribute needs a dialect's prefix, which '{name}' lacks"));
        }
        let value = value.intern(context);
        Ok(context.dict_with(dictionary, name, Some(value)))
    })
}
