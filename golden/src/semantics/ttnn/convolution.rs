//! Convolutions, and the ops that prepare their weights.
//!
//! A prepared weight is a matrix with a column for each output and a row for each tap and input, padded with zeros.
//! A device pads and orders the rows as suits its cores, so only that of `conv3d` is sure to be the device's own.

use ttir_ir::{OpError, OpRef, TensorRef, bail, ensure};
use ttir_ttnn::kinds::{Conv2dConfig, DataType, I32};
use ttir_ttnn::ops::*;

use super::activation;
use super::shape::padded_to;
use crate::formulas::convolution::{Convolution, mirrored, regrouped};
use crate::kernel::Shape;
use crate::lazy::count;
use crate::semantics::ttir::convolution::{channels_last, window};
use crate::{Draw, Expr, Format, Graph, SemanticsTable, Terms};

pub(super) fn define(table: &mut SemanticsTable) {
    table.define(conv1d).adds(Terms::Sum).draws("weight", |op| filters(*op));
    table.define(conv2d).adds(Terms::Sum).draws("weight", |op| filters(*op));
    table.define(conv3d).adds(Terms::Sum).draws("weight", |op| filters(*op));
    table.define(conv_transpose2d).adds(Terms::Sum).draws("weight", |op| filters(*op));
    table.define(prepare_weights).moves_data().packed();
    table.define(prepare_transposed_weights).moves_data().packed();
    table.define(prepare_3d_weights).moves_data();
    table.define(prepare_bias).moves_data();
    table.define(prepare_transposed_bias).moves_data();
}

/// The sizes of an op of this family.
struct Sizes {
    geometry: ConvGeometry,
    groups: usize,
    /// Those of its weight with channels last: `[outputs, taps.., inputs / groups]`.
    weight: Shape,
}

impl Sizes {
    fn of(op: OpRef<'_>) -> Result<Self, OpError> {
        let (geometry, groups) = (ConvGeometry::of(op)?, op.read::<I32>("groups").unwrap_or(1));
        let taps = geometry.sliding.slides.iter().map(|slide| slide.kernel);
        let weight = geometry.result_sizes.last().copied().into_iter().chain(taps);
        let weight =
            weight.chain([geometry.sliding.images.channels() / groups]).map(|size| size as usize).collect();
        Ok(Self { geometry, groups: groups as usize, weight })
    }

    /// `weight` with its channels last, unless it has been prepared.
    fn unprepared<'g>(&self, weight: Expr<'g>) -> Option<Expr<'g>> {
        let is_plain =
            weight.shape().iter().map(|&size| size as i64).eq(self.geometry.weight_shape.iter().copied());
        is_plain.then(|| weight.move_dim(1, weight.rank() - 1))
    }

    /// `plain` if the op's `weight` is that, or else what the prepared one holds.
    fn weight<'g>(&self, plain: Option<Expr<'g>>, weight: Expr<'g>) -> Result<Expr<'g>, OpError> {
        plain.map_or_else(|| from_matrix(weight, &self.weight), Ok)
    }

    fn convolution<'g>(&self, input: TensorRef<'_>, weight: Expr<'g>) -> Convolution<'g> {
        let (g, sliding) = (weight.graph(), &self.geometry.sliding);
        Convolution {
            input: channels_last(g.promoted(input), &sliding.images),
            weight: weight.promoted_for(g.result_dtype(0)),
            windows: sliding.slides.iter().map(window).collect(),
            groups: self.groups,
        }
    }
}

fn filters(op: OpRef<'_>) -> Draw {
    let terms = |sizes: Sizes| sizes.weight[1..].iter().copied().fold(1, usize::saturating_mul);
    Sizes::of(op).map(terms).map_or(Draw::Any, Draw::Weights)
}

/// `weight`, whose channels are last, as the op's result. A result of the operand's shape is not prepared yet.
fn as_matrix<'g>(operand: Expr<'g>, weight: Option<Expr<'g>>) -> Result<Expr<'g>, OpError> {
    let Some(weight) = weight else { bail!("its weight does not have the sizes that its attributes give") };
    let (shape, last) = (weight.graph().result_shape(0), weight.rank() - 1);
    if operand.shape()[..] == *shape {
        return Ok(operand);
    }
    let (by_tap, columns) =
        (weight.move_dim(0, last).flatten(0..last - 1), shape.last().copied().unwrap_or(1));
    let (taps, rows) = (by_tap.dim(0), count(shape) / columns.max(1));
    let padded = padded_to(by_tap, &[taps, rows / taps.max(1), columns])?.flatten(0..2);
    Ok(padded_to(padded, &[rows, columns])?.reshape(shape))
}

/// Undoes [`as_matrix`].
fn from_matrix<'g>(matrix: Expr<'g>, shape: &[usize]) -> Result<Expr<'g>, OpError> {
    let (last, matrix) = (shape.len() - 1, matrix.flatten(0..matrix.rank().saturating_sub(1)));
    let taps = count(&shape[1..last]).max(1);
    let per_tap = matrix.dim(0) / taps;
    ensure!(
        matrix.rank() == 2 && per_tap >= shape[last] && matrix.dim(1) >= shape[0],
        "its weight does not have the sizes that its attributes give"
    );
    let by_tap = matrix.slice(0, 0..taps * per_tap).reshape_dims(0..1, &[taps, per_tap]);
    Ok(by_tap.slice(1, 0..shape[last]).slice(2, 0..shape[0]).move_dim(2, 0).reshape(shape))
}

fn prepare_weights<'g>(g: &'g Graph, op: PrepareConv2dWeights<'_>) -> Result<Expr<'g>, OpError> {
    ensure!(
        op.weights_format() == "OIHW",
        "the runtime takes no weights in the order {}",
        op.weights_format()
    );
    let weight = g.operand(op.weight_tensor());
    as_matrix(weight, Sizes::of(*op)?.unprepared(weight))
}

fn prepare_transposed_weights<'g>(
    g: &'g Graph,
    op: PrepareConvTranspose2dWeights<'_>,
) -> Result<Expr<'g>, OpError> {
    let weight = g.operand(op.weight_tensor());
    let sizes = Sizes::of(*op)?;
    let plain = sizes.unprepared(weight).map(|weight| regrouped(weight, sizes.groups));
    as_matrix(weight, if op.mirror_kernel() { plain.map(mirrored) } else { plain })
}

fn prepare_bias<'g>(g: &'g Graph, op: PrepareConv2dBias<'_>) -> Result<Expr<'g>, OpError> {
    padded_row(g.operand(op.bias_tensor()))
}

fn prepare_transposed_bias<'g>(
    g: &'g Graph,
    op: PrepareConvTranspose2dBias<'_>,
) -> Result<Expr<'g>, OpError> {
    padded_row(g.operand(op.bias_tensor()))
}

fn padded_row(bias: Expr<'_>) -> Result<Expr<'_>, OpError> {
    let shape = bias.graph().result_shape(0);
    Ok(padded_to(bias.reshape(&[bias.count()]), &[count(shape)])?.reshape(shape))
}

/// The size of the blocks into which `inputs` channels are cut. Size 0 means one block.
fn block_size(inputs: usize, given: i64) -> Result<usize, OpError> {
    let size = if given > 0 { given as usize } else { inputs.max(1) };
    ensure!(inputs.is_multiple_of(size), "it cannot cut {inputs} channels into blocks of {size}");
    Ok(size)
}

/// The rows count blocks of inputs, then taps, then the inputs of a block. Outputs get zeros for other groups' inputs.
fn prepare_3d_weights<'g>(g: &'g Graph, op: PrepareConv3dWeights<'_>) -> Result<Expr<'g>, OpError> {
    let (weight, groups) = (g.operand(op.weight_tensor()), op.groups().max(1) as usize);
    ensure!(
        weight.rank() == 5 && weight.dim(0).is_multiple_of(groups),
        "it needs a weight of {groups} groups"
    );
    let (outputs, own) = (weight.dim(0), weight.flatten(2..5).permute(&[2, 1, 0]));
    let is_own = g.positions(&[groups, 1, 1]).eq(g.positions(&[outputs]) / (outputs / groups).max(1));
    let dense = is_own.select(own.unsqueeze(1), 0).flatten(1..3);
    let (taps, inputs) = (dense.dim(0), dense.dim(1).next_multiple_of(op.alignment().max(1) as usize));
    let block = block_size(inputs, op.c_in_block())?;
    let blocks = padded_to(dense, &[taps, inputs, outputs])?.reshape_dims(1..2, &[inputs / block, block]);
    Ok(blocks.transpose(0, 1).flatten(0..3))
}

/// The runtime converts a weight or a bias to the config's `weights_dtype`, in blocks along the outputs.
fn converted(x: Expr<'_>, format: Option<DataType>) -> Expr<'_> {
    match format.and_then(Format::named).filter(|_| x.graph().rounds()) {
        Some(format) => format.keep(x.move_dim(0, x.rank() - 1).float()).move_dim(x.rank() - 1, 0),
        None => x,
    }
}

/// The op's result, from its `convolution` with all but the bias.
fn finished<'g>(
    op: OpRef<'_>,
    mut convolution: Convolution<'g>,
    bias: Option<TensorRef<'_>>,
) -> Result<Expr<'g>, OpError> {
    let (g, outputs) = (convolution.input.graph(), convolution.weight.dim(0));
    let Conv2dConfig { weights_dtype, activation, .. } =
        op.read::<Conv2dConfig>("conv2d_config").unwrap_or_default();
    convolution.weight = converted(convolution.weight, weights_dtype);
    let mut sums = convolution.sums(bias.is_none() && activation.is_none());
    if let Some(bias) = bias.map(|bias| g.operand(bias)) {
        sums = sums.plus(converted(bias.reshape(&[bias.count()]).slice(0, 0..outputs), weights_dtype));
    }
    // The verifier leaves the number of a transposed convolution's pixels unchecked, as the compiler's does.
    let shape = g.result_shape(0);
    ensure!(sums.count() == count(shape), "it gives images of {:?}, but declares {shape:?}", sums.shape());
    Ok(activation::by_config(sums, activation.as_ref())?.reshape(shape))
}

fn forward<'g>(g: &'g Graph, op: OpRef<'_>, bias: Option<TensorRef<'_>>) -> Result<Expr<'g>, OpError> {
    let (sizes, weight) = (Sizes::of(op)?, g.operand(op.operand(1).into()));
    let weight = sizes.weight(sizes.unprepared(weight), weight)?;
    finished(op, sizes.convolution(op.operand(0).into(), weight), bias)
}

fn conv1d<'g>(g: &'g Graph, op: Conv1d<'_>) -> Result<Expr<'g>, OpError> {
    forward(g, *op, op.bias())
}

fn conv2d<'g>(g: &'g Graph, op: Conv2d<'_>) -> Result<Expr<'g>, OpError> {
    forward(g, *op, op.bias())
}

fn conv_transpose2d<'g>(g: &'g Graph, op: ConvTranspose2d<'_>) -> Result<Expr<'g>, OpError> {
    let (sizes, weight) = (Sizes::of(*op)?, g.operand(op.weight()));
    let plain = sizes.unprepared(weight).map(|weight| mirrored(regrouped(weight, sizes.groups)));
    finished(*op, sizes.convolution(op.input(), sizes.weight(plain, weight)?).spreading(), op.bias())
}

fn conv3d<'g>(g: &'g Graph, op: Conv3d<'_>) -> Result<Expr<'g>, OpError> {
    let (mut sizes, weight) = (Sizes::of(*op)?, g.operand(op.weight()));
    let weight = match sizes.unprepared(weight) {
        Some(plain) => plain,
        None => {
            let taps = count(&sizes.weight[1..4]);
            ensure!(
                weight.dim(0).is_multiple_of(taps),
                "its weight does not have a row for each of {taps} taps"
            );
            let (inputs, given) =
                (weight.dim(0) / taps, op.conv3d_config().and_then(|config| config.c_in_block));
            let block = block_size(inputs, given.unwrap_or(0).into())?;
            (sizes.weight[4], sizes.groups) = (op.in_channels() as usize, 1);
            from_matrix(
                weight.reshape_dims(0..1, &[inputs / block, taps, block]).transpose(0, 1),
                &sizes.weight,
            )?
        }
    };
    let mut convolution = sizes.convolution(op.input(), weight);
    if op.padding_mode() == "replicate" {
        convolution =
            convolution.with_edges_repeated(sizes.geometry.sliding.slides.iter().map(|it| it.after));
    }
    finished(*op, convolution, op.bias())
}

#[cfg(test)]
mod tests {
    use crate::{Entry, Evaluator, generate_arguments};

    #[test]
    fn a_transposed_convolution_with_too_few_pixels_is_an_error() {
        let text = r#"!t = tensor<1x1x2x2xf32>
        func.func @main(%x: tensor<1x2x2x1xf32>, %weight: !t) -> tensor<1x1x4x1xf32> {
          %device = "ttnn.get_device"() : () -> !ttnn.device
          %0 = "ttnn.conv_transpose2d"(%x, %weight, %device) {
            in_channels = 1 : i32, out_channels = 1 : i32, batch_size = 1 : i32, groups = 1 : i32,
            input_height = 2 : i32, input_width = 2 : i32, kernel_size = array<i32: 2, 2>, stride = array<i32: 1, 1>,
            padding = array<i32: 0, 0>, output_padding = array<i32: 0, 0>, dilation = array<i32: 1, 1>
          } : (tensor<1x2x2x1xf32>, !t, !ttnn.device) -> tensor<1x1x4x1xf32>
          return %0 : tensor<1x1x4x1xf32>
        }"#;
        let module = ttir_ir::text::parse_module(&crate::registry(), text, &Default::default()).unwrap();
        let main = Entry::public(&module)[0].function();
        let error = Evaluator::default().run(main, generate_arguments(main, 0).unwrap()).unwrap_err();
        assert!(error.to_string().contains("images of [1, 3, 3, 1], but declares [1, 1, 4, 1]"), "{error}");
    }
}
