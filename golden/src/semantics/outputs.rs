//! What a formula may return.

use std::fmt::Display;

use crate::{Expr, Graph};

/// One output of a collective op: a tensor for each device, or a single one that all hold.
/// A formula that returns any is run once for the whole mesh.
#[derive(Clone)]
pub struct Shards<'g>(pub Vec<Expr<'g>>);

/// One output of a formula.
pub enum Output<'g> {
    Local(Expr<'g>),
    Shards(Vec<Expr<'g>>),
}

impl<'g> Output<'g> {
    /// The tensors; only one if all devices hold the same.
    pub(crate) fn into_distinct(self) -> Vec<Expr<'g>> {
        match self {
            Self::Local(tensor) => vec![tensor],
            Self::Shards(shards) if shards.iter().all(|shard| shard.is(shards[0])) => vec![shards[0]],
            Self::Shards(shards) => shards,
        }
    }
}

/// An op's results, and then the operands that it wrote: an [`Expr`] or [`Shards`], or a tuple, `Vec`,
/// `Option` or `Result` of such. No other crate can implement it.
pub trait IntoOutputs<'g> {
    #[doc(hidden)]
    fn into_outputs(self) -> Result<Vec<Output<'g>>, String>;
}

impl<'g> IntoOutputs<'g> for Expr<'g> {
    fn into_outputs(self) -> Result<Vec<Output<'g>>, String> {
        Ok(vec![Output::Local(self)])
    }
}

impl<'g> IntoOutputs<'g> for Shards<'g> {
    fn into_outputs(self) -> Result<Vec<Output<'g>>, String> {
        match (self.0.len(), self.0.first().map(|shard| shard.graph().mesh().device_count())) {
            (count, Some(devices)) if count == 1 || count == devices => Ok(vec![Output::Shards(self.0)]),
            (count, _) => Err(format!("it gives {count} tensors, which is not one for each device")),
        }
    }
}

impl<'g, T: IntoOutputs<'g>> IntoOutputs<'g> for Vec<T> {
    fn into_outputs(self) -> Result<Vec<Output<'g>>, String> {
        concat(self.into_iter().map(T::into_outputs))
    }
}

impl<'g, T: IntoOutputs<'g>> IntoOutputs<'g> for Option<T> {
    fn into_outputs(self) -> Result<Vec<Output<'g>>, String> {
        concat(self.map(T::into_outputs))
    }
}

impl<'g, T: IntoOutputs<'g>, E: Display> IntoOutputs<'g> for Result<T, E> {
    fn into_outputs(self) -> Result<Vec<Output<'g>>, String> {
        self.map_err(|why| why.to_string())?.into_outputs()
    }
}

macro_rules! tuples {
    ($(($($item:ident $index:tt),*))*) => {$(
        impl<'g, $($item: IntoOutputs<'g>),*> IntoOutputs<'g> for ($($item,)*) {
            fn into_outputs(self) -> Result<Vec<Output<'g>>, String> {
                concat([$(self.$index.into_outputs()),*])
            }
        }
    )*};
}
tuples! { () (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) }

fn concat<'g>(
    parts: impl IntoIterator<Item = Result<Vec<Output<'g>>, String>>,
) -> Result<Vec<Output<'g>>, String> {
    parts.into_iter().try_fold(Vec::new(), |mut all, part| {
        all.extend(part?);
        Ok(all)
    })
}

/// A function `fn<'g>(&'g Graph, SomeView<'_>) -> impl IntoOutputs<'g>`. No other crate can implement it.
pub trait ViewFunction<'g, V> {
    #[doc(hidden)]
    fn record(&self, graph: &'g Graph, op: V) -> Result<Vec<Output<'g>>, String>;
}

impl<'g, V, R: IntoOutputs<'g>, F: Fn(&'g Graph, V) -> R> ViewFunction<'g, V> for F {
    fn record(&self, graph: &'g Graph, op: V) -> Result<Vec<Output<'g>>, String> {
        self(graph, op).into_outputs()
    }
}
