//! Making and reading the types and attributes that dialects declare.

use super::{Attr, AttrKind, Context, Type, TypeKind};
use crate::{AttrValue, Declared, Definition, Instance, OpError, ValueRef};

impl<'a> Instance<'a> {
    /// The parameters must have passed [`Definition::complete`].
    pub(crate) fn new(definition: Definition, parameters: &'a [Option<Attr>]) -> Self {
        Self { definition, parameters }
    }

    /// What it is an instance of.
    pub fn definition(self) -> Definition {
        self.definition
    }

    /// Each parameter as an attribute, in the order of declaration. An enum has one, its case as a string.
    pub fn parameters(self) -> &'a [Option<Attr>] {
        self.parameters
    }

    /// See [`AttrValue::describes`].
    pub(crate) fn is_described_by(self, context: &Context, value: &AttrValue) -> bool {
        let Some(given) = self.definition.spread(value) else { return false };
        let specs = self.definition.details().parameters.iter();
        specs.zip(given).zip(self.parameters).all(|((spec, value), slot)| {
            match (value.or(spec.default.as_ref()), slot) {
                (Some(value), Some(attr)) => value.describes(context, *attr),
                (value, slot) => value.is_none() && slot.is_none(),
            }
        })
    }
}

/// [`Type`] or [`Attr`].
pub trait Handle: Copy {
    /// What a dialect's names of this sort start with.
    const SIGIL: char;

    /// What it is, if a dialect declares it.
    fn instance(self, context: &Context) -> Option<Instance<'_>>;

    /// Interns `instance`.
    fn intern(context: &mut Context, instance: Instance<'_>) -> Self;
}

macro_rules! handles {
    ($($handle:ident $sigil:literal $kind:ident $read:ident $intern:ident;)*) => {$(
        impl Handle for $handle {
            const SIGIL: char = $sigil;

            fn instance(self, context: &Context) -> Option<Instance<'_>> {
                let $kind::Declared(instance) = context.$read(self) else { return None };
                Some(instance)
            }

            fn intern(context: &mut Context, instance: Instance<'_>) -> Self {
                context.$intern($kind::Declared(instance))
            }
        }
    )*};
}

handles! {
    Type '!' TypeKind type_kind intern_type;
    Attr '#' AttrKind attr_kind intern_attr;
}

impl Context {
    /// Interns a declared type or attribute, unless its rules refuse it.
    pub fn intern<T: Declared>(&mut self, value: &T) -> Result<T::Handle, OpError> {
        let parameters = T::DEFINITION.parameters_from(self, &value.to_value())?;
        Ok(T::Handle::intern(self, Instance::new(T::DEFINITION, &parameters)))
    }

    /// The value of a type or an attribute, if it is a `T`.
    pub fn read<T: Declared>(&self, handle: T::Handle) -> Option<T> {
        self.read_instance(handle.instance(self)?)
    }

    pub(crate) fn read_instance<T: Declared>(&self, instance: Instance<'_>) -> Option<T> {
        (instance.definition == T::DEFINITION).then(|| T::from_parameters(self, instance.parameters))?
    }

    /// The declared attribute that `attr` is, or the declared type that it holds.
    pub(crate) fn instance_in(&self, attr: Attr) -> Option<Instance<'_>> {
        self.as_type(attr).map_or_else(|| attr.instance(self), |ty| ty.instance(self))
    }

    /// The inverse of [`instance_in`](Self::instance_in).
    pub(crate) fn instance_attr(&mut self, instance: Instance<'_>) -> Attr {
        if instance.definition.is_type() {
            let ty = Type::intern(self, instance);
            return self.type_attr(ty);
        }
        Attr::intern(self, instance)
    }
}

impl ValueRef<'_> {
    /// Its type, if that is a `T` of [`types!`](crate::types).
    pub fn type_as<T: Declared<Handle = Type>>(self) -> Option<T> {
        self.context().read(self.type_id())
    }
}
