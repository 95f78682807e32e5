//! Collectives, as formulas over one tensor for each device. Devices that get the same tensor share it.

use crate::{DType, Expr};

/// Why a formula cannot run on this mesh, though it could on another.
pub(crate) struct WrongMesh(pub(crate) String);

/// A tensor for each device, or one for all.
pub(crate) type Exchanged<'g> = Result<Vec<Expr<'g>>, WrongMesh>;

/// The devices that exchange tensors, each group in its order.
pub(crate) type Groups<'a> = &'a [Vec<usize>];

/// `x` in `count` equal parts along `dim`, one for each device of a group.
pub(crate) fn parts(x: Expr<'_>, dim: usize, count: usize) -> Exchanged<'_> {
    let size = part_size(x, dim, count)?;
    Ok((0..count).map(|index| part(x, dim, size, index)).collect())
}

pub(crate) fn part_size(x: Expr<'_>, dim: usize, count: usize) -> Result<usize, WrongMesh> {
    match x.dim(dim) {
        size if size.is_multiple_of(count) => Ok(size / count),
        size => Err(WrongMesh(format!("it cannot cut a dimension of {size} into {count} equal parts"))),
    }
}

pub(crate) fn part(x: Expr<'_>, dim: usize, size: usize, index: usize) -> Expr<'_> {
    if size == x.dim(dim) { x } else { x.slice(dim, index * size..(index + 1) * size) }
}

/// Replaces the tensors of each group, in the group's order, by what `exchange` makes of them: one for
/// each member, or one for all. A device in no group keeps its tensor.
pub(crate) fn in_groups<'g>(
    groups: Groups<'_>,
    mut shards: Vec<Expr<'g>>,
    exchange: impl Fn(&[Expr<'g>]) -> Exchanged<'g>,
) -> Exchanged<'g> {
    let (mut sent, mut received) = (Vec::<Expr<'g>>::new(), Vec::new());
    for group in groups {
        are_among(group, shards.len())?;
        let tensors: Vec<_> = group.iter().map(|&device| shards[device]).collect();
        if sent.is_empty() || sent.iter().zip(&tensors).any(|(a, b)| !a.is(*b)) {
            (received, sent) = (exchange(&tensors)?, tensors);
        }
        group.iter().zip(received.iter().cycle()).for_each(|(&device, &tensor)| shards[device] = tensor);
    }
    Ok(shards)
}

/// Applies `formula` to each device's pair, but only once to neighbours that hold the same.
pub(crate) fn pairwise<'g>(
    a: &[Expr<'g>],
    b: &[Expr<'g>],
    formula: impl Fn(Expr<'g>, Expr<'g>) -> Expr<'g>,
) -> Vec<Expr<'g>> {
    let mut results = Vec::with_capacity(a.len());
    for device in 0..a.len() {
        let same = device.checked_sub(1).filter(|&last| a[last].is(a[device]) && b[last].is(b[device]));
        results.push(same.map_or_else(|| formula(a[device], b[device]), |last| results[last]));
    }
    results
}

pub(crate) fn each<'g>(shards: &[Expr<'g>], formula: impl Fn(Expr<'g>) -> Expr<'g>) -> Vec<Expr<'g>> {
    pairwise(shards, shards, |x, _| formula(x))
}

fn are_among(devices: &[usize], count: usize) -> Result<(), WrongMesh> {
    let stray = devices.iter().max().filter(|&&device| device >= count);
    stray.map_or(Ok(()), |device| Err(WrongMesh(format!("there is no device {device}"))))
}

/// Each device keeps its own part of its tensor.
pub(crate) fn partition<'g>(groups: Groups<'_>, shards: Vec<Expr<'g>>, dim: i64) -> Exchanged<'g> {
    in_groups(groups, shards, |group| {
        let dim = group[0].axis(dim);
        let size = part_size(group[0], dim, group.len())?;
        Ok(group.iter().enumerate().map(|(index, &x)| part(x, dim, size, index)).collect())
    })
}

pub(crate) fn all_gather<'g>(groups: Groups<'_>, shards: Vec<Expr<'g>>, dim: i64) -> Exchanged<'g> {
    in_groups(groups, shards, |group| Ok(vec![group[0].graph().concat(group, group[0].axis(dim))]))
}

/// Makes one tensor of those of a group.
pub(crate) type Total<'a, 'g> = &'a dyn Fn(&[Expr<'g>]) -> Expr<'g>;

pub(crate) fn all_reduce<'g>(
    groups: Groups<'_>,
    shards: Vec<Expr<'g>>,
    total: Total<'_, 'g>,
) -> Exchanged<'g> {
    in_groups(groups, shards, |group| Ok(vec![total(group)]))
}

pub(crate) fn reduce_scatter<'g>(
    groups: Groups<'_>,
    shards: Vec<Expr<'g>>,
    total: Total<'_, 'g>,
    dim: i64,
) -> Exchanged<'g> {
    in_groups(groups, shards, |group| parts(total(group), group[0].axis(dim), group.len()))
}

/// The [`Total`] by `join`, as `dtype`. It is stored, or each member would compute it again.
pub(crate) fn total<'g>(
    group: &[Expr<'g>],
    dtype: DType,
    join: impl Fn(Expr<'g>, Expr<'g>) -> Expr<'g>,
) -> Expr<'g> {
    group[1..].iter().copied().fold(group[0].promoted_for(dtype), join).cast(dtype).stored()
}

/// Sends from the first device of each pair to the second. A device that gets nothing holds zeros.
pub(crate) fn permute<'g>(pairs: &[[usize; 2]], sent: &[Expr<'g>]) -> Exchanged<'g> {
    are_among(pairs.as_flattened(), sent.len())?;
    let g = sent[0].graph();
    let mut received = vec![g.full(&sent[0].shape(), 0, sent[0].scalar()); sent.len()];
    pairs.iter().for_each(|&[source, target]| received[target] = sent[source]);
    Ok(received)
}

/// Every device of a group gets the tensor of the first.
pub(crate) fn broadcast<'g>(groups: Groups<'_>, shards: Vec<Expr<'g>>) -> Exchanged<'g> {
    in_groups(groups, shards, |group| Ok(vec![group[0].stored()]))
}

/// Each device sends one part along `split` to each of its group, and joins what it gets along `joined`.
pub(crate) fn all_to_all<'g>(
    groups: Groups<'_>,
    shards: Vec<Expr<'g>>,
    split: usize,
    joined: usize,
) -> Exchanged<'g> {
    in_groups(groups, shards, |group| {
        let (g, size) = (group[0].graph(), part_size(group[0], split, group.len())?);
        let received = |index| g.concat(&each(group, |x| part(x, split, size, index)), joined);
        Ok((0..group.len()).map(received).collect())
    })
}

/// A norm over rows of which each device of a group holds one part. Each field has a tensor for each device.
pub(crate) struct DistributedNorm<'g> {
    pub(crate) input: Vec<Expr<'g>>,
    /// Is added to the input first.
    pub(crate) residual: Option<Vec<Expr<'g>>>,
    pub(crate) weight: Option<Vec<Expr<'g>>>,
    pub(crate) bias: Option<Vec<Expr<'g>>>,
}

impl<'g> DistributedNorm<'g> {
    pub(crate) fn rms(self, groups: Groups<'_>, epsilon: f64) -> Exchanged<'g> {
        self.apply(groups, |group| over_rms(group, epsilon))
    }

    pub(crate) fn layer(self, groups: Groups<'_>, epsilon: f64) -> Exchanged<'g> {
        self.apply(groups, |group| {
            let mean = row_mean(group);
            over_rms(&each(group, |x| x - mean), epsilon)
        })
    }

    fn apply(self, groups: Groups<'_>, norm: impl Fn(&[Expr<'g>]) -> Vec<Expr<'g>>) -> Exchanged<'g> {
        let x = match &self.residual {
            Some(residual) => pairwise(&self.input, residual, |x, y| (x.float() + y).stored()),
            None => each(&self.input, |x| x.stored().float()),
        };
        let row = |parameter: Expr<'g>| parameter.flatten(0..parameter.rank());
        let y = in_groups(groups, x, |group| Ok(norm(group)))?;
        let y = self.weight.iter().fold(y, |y, weight| pairwise(&y, weight, |y, weight| y * row(weight)));
        Ok(self.bias.iter().fold(y, |y, bias| pairwise(&y, bias, |y, bias| y + row(bias))))
    }
}

/// The mean of each row, of which every device of `group` holds one part.
fn row_mean<'g>(group: &[Expr<'g>]) -> Expr<'g> {
    let means = each(group, |x| x.mean(&[x.rank() - 1]));
    (means[1..].iter().fold(means[0], |total, &mean| total + mean) / group.len()).stored()
}

fn over_rms<'g>(group: &[Expr<'g>], epsilon: f64) -> Vec<Expr<'g>> {
    let factor = (row_mean(&each(group, Expr::square)) + epsilon).rsqrt();
    each(group, |x| x * factor)
}
