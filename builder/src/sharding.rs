//! Arguments that are spread over a mesh.

use ttir_dialect::Mesh;
use ttir_dialect::kinds::{LocalShape, ShardStatus};
use ttir_golden::{Storage, Tensor, TensorError};
use ttir_ir::{Attr, Context, Dims, TensorType, Type};

use crate::Result;
use crate::error::misuse;
use crate::types::type_of;

/// For each axis of `mesh`, the dimension that is cut along it, or `None` for copies.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sharding {
    pub(crate) mesh: Mesh,
    pub(crate) dims: [Option<usize>; 2],
}

impl Sharding {
    /// The shape of each device's part.
    pub(crate) fn local_shape(self, whole: &[i64]) -> Result<Dims> {
        let mut shape = Dims::from_slice(whole);
        for (dim, parts) in self.axes().filter_map(|(dim, parts)| Some((dim?, parts as i64))) {
            match shape.get_mut(dim) {
                Some(size) if *size >= 0 && *size % parts == 0 => *size /= parts,
                _ => {
                    return Err(misuse!(
                        "dimension {dim} of shape {whole:?} cannot be cut into {parts} parts"
                    ));
                }
            }
        }
        Ok(shape)
    }

    /// Each device's part of `whole`.
    pub(crate) fn cut(self, whole: &Tensor) -> Result<Vec<Tensor>> {
        self.local_shape(type_of(whole).shape())?;
        self.spread(whole.clone(), |tensor, dim, part, parts| Ok(chunk(tensor, dim, part, parts)?))
    }

    /// What each device holds, where `take(whole, dim, part, parts)` gives one part of a cut.
    pub(crate) fn spread<T: Clone>(
        self,
        whole: T,
        take: impl Fn(&T, usize, usize, usize) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.axes().try_fold(vec![whole], |held, (dim, parts)| {
            let places = held.iter().flat_map(|whole| (0..parts).map(move |part| (whole, part)));
            places
                .map(|(whole, part)| dim.map_or(Ok(whole.clone()), |dim| take(whole, dim, part, parts)))
                .collect()
        })
    }

    fn axes(self) -> impl Iterator<Item = (Option<usize>, usize)> {
        self.dims.into_iter().zip(self.mesh.shape())
    }
}

fn chunk(whole: &Tensor, dim: usize, part: usize, parts: usize) -> Result<Tensor, TensorError> {
    let mut shape = whole.shape().to_vec();
    shape[dim] /= parts;
    let run = shape[dim..].iter().product::<usize>() * whole.dtype().size();
    let runs: Vec<_> = whole.bytes().chunks(run.max(1)).skip(part).step_by(parts).collect();
    Tensor::new(whole.dtype(), &shape, Storage::copied(&runs.concat())?)
}

/// `dictionary`, with the marks of an argument of which each device holds its own tensor of type `local`.
pub(crate) fn presharded(context: &mut Context, dictionary: Attr, local: Type) -> Result<Attr> {
    let plain = context.as_tensor(local).map(|ty| TensorType::with_encoding(ty, None));
    let local = plain.map_or(local, |ty| context.tensor_type(&ty));
    let shape = context.intern(&LocalShape { local_shape: local })?;
    let status = context.intern(&ShardStatus::Presharded)?;
    let dictionary = context.dict_with(dictionary, "ttcore.local_shape", Some(shape));
    Ok(context.dict_with(dictionary, "ttcore.shard_status", Some(status)))
}
