//! Attributes that decide where and how fast an op runs, but not what it gives.

use std::marker::PhantomData;

use ttir_ir::{Attr, AttrConstraint, AttrValue, Context, Spelling};

use super::{Conv2dSliceConfig, CoreRangeSet, LayerNormProgramConfig, MemoryConfig, SdpaProgramConfig};

/// The kind `T`, or a text of its name that does not fit it, as another version of the compiler may write.
/// [`Context::read`] gives the fields of one that fits.
#[derive(Clone, Copy, Debug)]
pub struct Tuning<T>(PhantomData<T>);

impl<T: AttrConstraint> AttrConstraint for Tuning<T> {
    const NAME: &'static str = T::NAME;
    const SPELLING: Spelling = T::SPELLING;
    type Value<'m> = Attr;
    type Arg<'a> = T::Arg<'a>;

    fn read(context: &Context, attr: Attr) -> Option<Attr> {
        let is_misfit =
            || context.as_opaque(attr).is_some_and(|text| text.split('<').next() == Some(T::NAME));
        (T::read(context, attr).is_some() || is_misfit()).then_some(attr)
    }

    fn make(context: &mut Context, value: &AttrValue) -> Option<Attr> {
        T::make(context, value)
    }
}

/// A [`Conv2dSliceConfig`] of any version.
pub type AnySliceConfig = Tuning<Conv2dSliceConfig>;
/// A [`CoreRangeSet`] of any version.
pub type AnyCoreRangeSet = Tuning<CoreRangeSet>;
/// A [`LayerNormProgramConfig`] of any version.
pub type AnyLayerNormProgram = Tuning<LayerNormProgramConfig>;
/// A [`MemoryConfig`] of any version.
pub type AnyMemoryConfig = Tuning<MemoryConfig>;
/// An [`SdpaProgramConfig`] of any version.
pub type AnySdpaProgram = Tuning<SdpaProgramConfig>;
