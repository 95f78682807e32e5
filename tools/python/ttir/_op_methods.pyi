# Written by tools/python/generate_stubs.py from the op registry. Do not edit.
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeAlias

from numpy.typing import NDArray

from ttir._native import Attribute, InsertionPoint, Region, Value

_Ints: TypeAlias = Sequence[int] | NDArray[Any]
_Loc: TypeAlias = str | Attribute | None
_Ip: TypeAlias = InsertionPoint | None
_Units: TypeAlias = str | Sequence[str] | None
_Attrs: TypeAlias = Mapping[str, Any] | None

class OpMethods:
    def abs(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The magnitude of each element."""
    def acos(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The inverse cosine of each element, in radians."""
    def adamw(self, /, param: Value, grad: Value, exp_avg: Value, exp_avg_sq: Value,
            max_exp_avg_sq: Value | None = None, *, lr: float, beta1: float, beta2: float, beta1_pow: float,
            beta2_pow: float, epsilon: float, weight_decay: float, stochastic_rounding: bool = False,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Any:
        """One step of the AdamW optimizer, which gives the new parameter and moments.

        The moments become `m = beta1 * exp_avg + (1 - beta1) * grad` and
        `v = beta2 * exp_avg_sq + (1 - beta2) * grad^2`. The parameter loses
        `lr * (m / (1 - beta1_pow) / (sqrt(v / (1 - beta2_pow)) + epsilon) + weight_decay * param)`.
        With `max_exp_avg_sq` (AMSGrad), the step uses the larger of that and `v`, which is the fourth
        result. Results round to nearest, whatever `stochastic_rounding` says."""
    def add(self, /, lhs: Value, rhs: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`lhs + rhs`."""
    def all_gather(self, /, input: Value, all_gather_dim: int, cluster_axis: int, *, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Every device gets the tensors of its group, joined along `all_gather_dim`.

        A group is the devices that differ only along `cluster_axis`: a column of the mesh for 0, a row for 1."""
    def all_reduce(self, /, input: Value,
            reduce_type: Literal['sum', 'mean', 'max', 'min', 'std', 'var', 'prod', 'invalid'],
            cluster_axis: int, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Every device gets the elementwise `sum`, `max` or `min` of its group along `cluster_axis`."""
    def all_reduce_async(self, /, input: Value,
            reduce_type: Literal['sum', 'mean', 'max', 'min', 'std', 'var', 'prod', 'invalid'],
            cluster_axis: int, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The values of `all_reduce`. On a device it may overlap other work."""
    def all_to_all(self, /, input: Value, split_dim: int, concat_dim: int, split_count: int,
            replica_groups: Any, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Each device cuts `split_dim` into `split_count` parts. Device `i` in a row of `replica_groups` then
        joins part `i` of every device in that row along `concat_dim`, in the row's order."""
    def all_to_all_combine(self, /, input_tensor: Value, expert_metadata: Value, expert_mapping: Value,
            num_devices: int, cluster_axis: int, num_experts_per_tok: int, *, output_shard_dim: int = 2,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """Undoes `all_to_all_dispatch`. Row `[k, b, s]` is row `[local expert, b, s]` of the input on the device
        that holds expert `expert_metadata[0, b, s, k]`, or zeros if that device is outside the group.

        A device's local experts are those that it holds, in ascending order. Device `i` of a group gets
        part `i` of the rows along `output_shard_dim`."""
    def all_to_all_dispatch(self, /, input_tensor: Value, expert_indices: Value, expert_mapping: Value,
            num_devices: int, cluster_axis: int, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> tuple[Value, Value]:
        """Gathers tokens and their choices of experts, `[B, S, 1, _]` or `[B, 1, S, _]`, from the `num_devices`
        of a group into `[1, B * num_devices, S, _]`. A device gets zeros for a token that chose none of its
        experts.

        `expert_mapping` is `[1, 1, experts, devices of the mesh]`, and not 0 where a device holds an expert."""
    def all_to_all_dispatch_metadata(self, /, input_tensor: Value, expert_indices: Value,
            expert_scores: Value, expert_mapping: Value, num_devices: int, cluster_axis: int, *,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> tuple[Value, Value, Value]:
        """As `all_to_all_dispatch`, from `[1, 1, M, _]` to `[1, M * num_devices, _]`, and with the scores too.
        Here the first row of `expert_mapping` gives the number of each expert's device."""
    def alloc(self, /, address: int, size: int, memory_space: Literal['system', 'mmio', 'dram', 'l1', 'dst'],
            *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """A tensor with unspecified elements, in the `size` bytes at `address` of `memory_space`.
        Its golden is all zeros."""
    def arange(self, /, start: int, end: int, step: int, arange_dimension: int, *, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Holds `start + i * step` at position `i` of `arange_dimension`, and repeats along the other
        dimensions. There are `(end - start) / step` positions, rounded down: 0 to 5 by 2 is `[0, 2]`."""
    def argmax(self, /, input: Value, keep_dim: bool, *, dim_arg: _Ints | None = None,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """The position of the first largest element over `dim_arg`, with dimensions as for `sum`. Several are
        counted through in row-major order. NaN is largest."""
    def asin(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The inverse sine of each element, in radians."""
    def asinh(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The inverse hyperbolic sine of each element."""
    def atan(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The inverse tangent of each element, in radians."""
    def atan2(self, /, lhs: Value, rhs: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The angle of the point `(rhs, lhs)`, in radians between -pi and pi."""
    def avg_pool2d(self, /, input: Value, kernel: int | _Ints, stride: int | _Ints, dilation: int | _Ints,
            padding: int | _Ints, ceil_mode: bool, *, count_include_pad: bool = True,
            flattened_compat_info: Any = None, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The mean of each window of `[N, H, W, C]` images.

        The divisor counts a window's taps on the image and, with `count_include_pad`, those on the
        padding, but never those that `ceil_mode` lets hang beyond it. Windows are as for `max_pool2d`."""
    def batch_norm_inference(self, /, operand: Value, scale: Value, offset: Value, mean: Value,
            variance: Value, epsilon: float, dimension: int, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`(x - mean) / sqrt(variance + epsilon) * scale + offset`. The four parameters have a value for each
        position along `dimension`, and may have dimensions of size 1 around it."""
    def batch_norm_training(self, /, operand: Value, scale: Value, offset: Value, running_mean: Value,
            running_variance: Value, epsilon: float, dimension: int, momentum: float, *,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> tuple[Value, Value, Value]:
        """As `batch_norm_inference`, with the batch's own mean and variance.

        The other two results are the new running statistics: `momentum * batch + (1 - momentum) * running`."""
    def bitcast_convert(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The bits of each element, read as the result's element type, which has the same width."""
    def bitwise_and(self, /, lhs: Value, rhs: Value, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The bits that are set in both elements."""
    def bitwise_not(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Each element with all its bits flipped."""
    def bitwise_or(self, /, lhs: Value, rhs: Value, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The bits that are set in either element."""
    def bitwise_xor(self, /, lhs: Value, rhs: Value, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The bits that are set in exactly one of the two elements."""
    def broadcast(self, /, input: Value, broadcast_dimensions: _Ints, *, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Stretches dimensions of size 1. `broadcast_dimensions` holds a factor for every dimension."""
    def cbrt(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The real cube root of each element."""
    def ceil(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Each element rounded up to a whole number."""
    def chunked_scaled_dot_product_attention(self, /, query: Value, key: Value, value: Value,
            page_table: Value, chunk_start_idx: Value, output: Value, *, scale: float | None = None,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """Causal attention for a chunk of a prompt, `[users, heads, positions, width]`, on paged caches: query
        `i` sees the keys up to `chunk_start_idx + i`. `output` is neither read nor written."""
    def clamp_scalar(self, /, input: Value, min: float, max: float, *, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Each element raised to at least `min`, and then lowered to at most `max`."""
    def clamp_tensor(self, /, input: Value, min: Value, max: Value, *, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """As `clamp_scalar`, with bounds that are tensors and broadcast to the input."""
    def collective_broadcast(self, /, input: Value, replica_groups: Any, *, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The devices in each row of `replica_groups` get the tensor of the first one in that row."""
    def collective_permute(self, /, input: Value, source_target_pairs: Any, *, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Sends each source device's tensor to its target. A device that is no target gets zeros."""
    def concat(self, /, inputs: Sequence[Value], dim: int, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Joins tensors along `dim`. Their other dimensions are equal."""
    def concatenate_heads(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Rearranges `[batch, heads, positions, width]` to `[batch, positions, heads * width]`."""
    def conv1d(self, /, input: Value, weight: Value, bias: Value | None = None, *, stride: int | _Ints,
            padding: int | _Ints, dilation: int | _Ints, groups: int, batch_dim: int = 0, length_dim: int = 1,
            channel_dim: int = 2, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Slides `weight`, `[outputs, inputs / groups, taps]`, along each sequence, and adds `bias`.

        `padding` adds zeros: one amount, or left and right. The `_dim` attributes give the layout of the
        input, the bias and the result."""
    def conv2d(self, /, input: Value, weight: Value, bias: Value | None = None, *, stride: int | _Ints,
            padding: int | _Ints, dilation: int | _Ints, groups: int, batch_dim: int = 0, height_dim: int = 1,
            width_dim: int = 2, channel_dim: int = 3, flattened_compat_info: Any = None,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """Slides `weight`, `[outputs, inputs / groups, height, width]`, over each image, and adds `bias`.
        The weight is not flipped.

        `padding` adds zeros: one amount, height and width, or top, left, bottom and right. The `_dim`
        attributes give the layout of the input, the bias and the result. With `flattened_compat_info`,
        the input and the result are `[1, 1, N * H * W, C]`."""
    def conv3d(self, /, input: Value, weight: Value, bias: Value | None = None, *, stride: int | _Ints,
            padding: int | _Ints, groups: int, batch_dim: int = 0, depth_dim: int = 1, height_dim: int = 2,
            width_dim: int = 3, channel_dim: int = 4, padding_mode: str = 'zeros', output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Slides `weight`, `[outputs, inputs / groups, depth, height, width]`, through each volume, and
        adds `bias`.

        `padding` adds zeros, or repeats the edge if `padding_mode` is `\"replicate\"`. The `_dim`
        attributes give the layout of the input, the bias and the result."""
    def conv_transpose2d(self, /, input: Value, weight: Value, bias: Value | None = None, *,
            stride: int | _Ints, padding: int | _Ints, output_padding: int | _Ints, dilation: int | _Ints,
            groups: int, batch_dim: int = 0, height_dim: int = 1, width_dim: int = 2, channel_dim: int = 3,
            flattened_compat_info: Any = None, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Spreads each pixel through `weight`, `[inputs, outputs / groups, height, width]`, and adds `bias`.

        Pixel `i` adds its tap `k` to result pixel `i * stride + k * dilation - padding`, so `padding`
        crops the result. `output_padding` extends it at the bottom and the right. Layouts are as for
        `conv2d`."""
    def cos(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The cosine of each element, in radians."""
    def cumprod(self, /, input: Value, dim: int, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Running products along `dim`: position `i` holds the product of positions 0 to `i`."""
    def cumsum(self, /, input: Value, dim: int, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Running sums along `dim`: position `i` holds the sum of positions 0 to `i`."""
    def dealloc(self, /, result: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> None:
        """Releases the memory of a tensor."""
    def dequantize(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`(q - zero_point) * scale`, with the scale and the zero point of the input's quantized type."""
    def dequantize_unrolled(self, /, input: Value, scale: Value, zero_point: Value, *,
            axis: int | None = None, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """As `dequantize`, with the scale and the zero point as operands: one of each, or one for each
        position along `axis`."""
    def distributed_layer_norm(self, /, input: Value, weight: Value | None = None, bias: Value | None = None,
            residual: Value | None = None, *, cluster_axis: int, epsilon: float = 1e-05,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """The `layer_norm` of `input + residual` over the last dimension, of which each device of a group along
        `cluster_axis` holds one part. `weight` and `bias` are that device's parts too."""
    def distributed_rms_norm(self, /, input: Value, weight: Value | None = None,
            residual: Value | None = None, *, cluster_axis: int, epsilon: float = 1e-05,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """The `rms_norm` of `input + residual` over the last dimension, of which each device of a group along
        `cluster_axis` holds one part. `weight` is that device's part too."""
    def div(self, /, lhs: Value, rhs: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`lhs / rhs`."""
    def dot_general(self, /, lhs: Value, rhs: Value, batch_dims_lhs: _Ints, contract_dims_lhs: _Ints,
            batch_dims_rhs: _Ints, contract_dims_rhs: _Ints, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Sums of products over the contracted dimensions, for each position of the batch dimensions. The two
        sides' lists pair up in order. The result has the batch dimensions, then the others that are left of
        `lhs`, then those of `rhs`."""
    def dropout(self, /, input: Value, *, prob: float = 0.0, scale: float = 1.0, seed: int = 0,
            use_per_device_seed: bool = True, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Replaces each element by 0 with probability `prob`, and multiplies the others by `scale`. The choice
        depends on `seed` and, with `use_per_device_seed`, on the device."""
    def embedding(self, /, input: Value, weight: Value, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The row of `weight`, `[1, .., 1, rows, width]`, for each index in `input`.

        Indices may be whole numbers of a float type. One out of range reads the nearest row."""
    def embedding_backward(self, /, input: Value, weight: Value, in_gradient: Value, *,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """The gradient of an `embedding`'s weight: row `r` is the sum of the rows of `in_gradient` whose
        index in `input` is `r`. `weight` gives only its shape. An index out of range adds nothing."""
    def empty(self, /, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """A tensor with unspecified elements, for another op to fill. Its golden is all zeros."""
    def eq(self, /, lhs: Value, rhs: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """1 where `lhs == rhs`, and 0 elsewhere."""
    def erf(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The error function of each element."""
    def erfc(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`1 - erf(x)`, accurate for large `x`."""
    def exp(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`e` raised to each element."""
    def exp2(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """2 raised to each element."""
    def expm1(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`exp(x) - 1`, accurate near zero."""
    def fill_cache(self, /, cache: Value, input: Value, batch_offset: int, *, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> None:
        """Writes `input`, `[users, heads, length, width]`, to the first positions of the users from
        `batch_offset` on. The cache is `[users, heads, positions, width]`, and is changed in place."""
    def floor(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Each element rounded down to a whole number."""
    def frac(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`x - trunc(x)`, which keeps the sign of `x`."""
    def full(self, /, shape: _Ints, fill_value: float, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """A tensor of `shape` whose elements are all `fill_value`, converted as by `typecast`."""
    def gather(self, /, input: Value, index: Value, dim: int, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Reads `input` along `dim` at the positions in `index`: for `dim = 1`, `result[i][j][k]` is
        `input[i][index[i][j][k]][k]`. An index out of range reads the nearest position."""
    def ge(self, /, lhs: Value, rhs: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """1 where `lhs >= rhs`, and 0 elsewhere."""
    def gelu(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`x` times the standard normal distribution function of `x`."""
    def gelu_backward(self, /, grad: Any, input: Any, approximate: str = 'none', unit_attrs: _Units = None,
            **more: Any) -> Value:
        """The gradient `lhs` times the derivative of `gelu` at `rhs`. `approximate` is `\"none\"` or `\"tanh\"`."""
    def gelu_bw(self, /, lhs: Value, rhs: Value, *, approximate: str = 'none', output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The gradient `lhs` times the derivative of `gelu` at `rhs`. `approximate` is `\"none\"` or `\"tanh\"`."""
    def get_dimension_size(self, /, operand: Value, dimension: int, *, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The size of one dimension of `operand`, as a tensor of one element."""
    def global_avg_pool2d(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The mean of each channel over a whole image: `[.., H, W, C]` gives `[.., 1, 1, C]`."""
    def group_norm(self, /, input: Value, input_mask: Value | None = None, weight: Value | None = None,
            bias: Value | None = None, *, num_groups: int, epsilon: float = 1e-12, channel_dim: int = 3,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """As `layer_norm`, with a mean and a variance for each of `num_groups` runs of channels in each
        sample. Dimension 0 holds the samples. `weight` and `bias` have a value per channel, and
        `input_mask` has no effect."""
    def gt(self, /, lhs: Value, rhs: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """1 where `lhs > rhs`, and 0 elsewhere."""
    def hardsigmoid(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`x / 6 + 1 / 2`, clamped between 0 and 1."""
    def index(self, /, input: Value, dim: int, begin: int, end: int, step: int, *, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """A `slice_static` of the single dimension `dim`."""
    def index_select(self, /, input: Value, dim: int, begin: int, length: int, *, stride: int = 0,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """Runs of `length` positions of `dim`, one every `stride` from `begin` until the dimension ends, which
        may cut the last one short. Stride 0 takes a single run."""
    def is_finite(self, /, in0: Any, output_type: Any = None, loc: _Loc = None, unit_attrs: _Units = None,
            **more: Any) -> Value:
        """1 where an element is neither infinite nor NaN, and 0 elsewhere."""
    def isfinite(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """1 where an element is neither infinite nor NaN, and 0 elsewhere."""
    def layer_norm(self, /, input: Value, weight: Value | None = None, bias: Value | None = None, *,
            normalized_shape: _Ints, epsilon: float = 1e-05, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`(x - mean) / sqrt(variance + epsilon) * weight + bias`, with the mean and the variance taken over
        the trailing dimensions that `normalized_shape` spells. `weight` and `bias` have that shape."""
    def le(self, /, lhs: Value, rhs: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """1 where `lhs <= rhs`, and 0 elsewhere."""
    def leaky_relu(self, /, input: Value, parameter: float, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`x` where it is positive, and `parameter * x` elsewhere."""
    def linear(self, /, a: Value, b: Value, bias: Value | None = None, *, transpose_a: bool = False,
            transpose_b: bool = False, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The `matmul` of `a` and `b`, plus `bias`, which broadcasts against it. The result is rounded once."""
    def log(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The natural logarithm of each element."""
    def log1p(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`log(1 + x)`, accurate near zero."""
    def logical_and(self, /, lhs: Value, rhs: Value, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """1 where both elements are nonzero, and 0 elsewhere."""
    def logical_left_shift(self, /, lhs: Value, rhs: Value, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`lhs` shifted left by `rhs` bits."""
    def logical_not(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """1 where an element is zero, and 0 elsewhere."""
    def logical_or(self, /, lhs: Value, rhs: Value, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """1 where either element is nonzero, and 0 elsewhere."""
    def logical_right_shift(self, /, lhs: Value, rhs: Value, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`lhs` shifted right by `rhs` bits, with zeros entering."""
    def logical_xor(self, /, lhs: Value, rhs: Value, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """1 where exactly one of the two elements is nonzero, and 0 elsewhere."""
    def lt(self, /, lhs: Value, rhs: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """1 where `lhs < rhs`, and 0 elsewhere."""
    def matmul(self, /, a: Value, b: Value, *, transpose_a: bool = False, transpose_b: bool = False,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """The product of the matrices in the last two dimensions of `a` and `b`, each transposed first if its
        attribute says so. The other dimensions broadcast. A vector is never transposed: it is a row on the
        left or a column on the right, and adds no dimension, but two vectors give shape `[1]`."""
    def max(self, /, input: Value, keep_dim: bool, *, dim_arg: _Ints | None = None, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The largest element over `dim_arg`, with dimensions as for `sum`; NaN if any is."""
    def max_pool2d(self, /, input: Value, kernel: int | _Ints, stride: int | _Ints, dilation: int | _Ints,
            padding: int | _Ints, ceil_mode: bool, *, flattened_compat_info: Any = None,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """The largest element of each window of `[N, H, W, C]` images. Padding never wins, and NaN always does.

        `padding` is one amount, height and width, or top, left, bottom and right. `ceil_mode` keeps a last
        window that hangs beyond the padding, if it starts before the image ends. With
        `flattened_compat_info`, the input and the result are `[1, 1, N * H * W, C]`."""
    def max_pool2d_with_indices(self, /, input: Value, output: Sequence[Value] = (), *, kernel: int | _Ints,
            stride: int | _Ints, dilation: int | _Ints, padding: int | _Ints, ceil_mode: bool,
            flattened_compat_info: Any = None, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> tuple[Value, Value]:
        """As `max_pool2d`, and also where each largest element is, as `row * W + column` in its unpadded
        image. Of equal elements the first wins. The `output` operands are neither read nor written."""
    def maximum(self, /, lhs: Value, rhs: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The larger of each pair of elements; NaN if either is NaN."""
    def mean(self, /, input: Value, keep_dim: bool, *, dim_arg: _Ints | None = None, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The mean over `dim_arg`, with dimensions as for `sum`. An integer result is cut toward zero."""
    def mesh_partition(self, /, input: Value, dim: int, *, cluster_axis: int | None = None,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """Device `i` of each group along `cluster_axis` keeps part `i` of dimension `dim` of its own tensor.
        Without an axis, all devices form one group."""
    def mesh_shard(self, /, input: Value, shard_type: Literal['replicate', 'maximal', 'devices'],
            shard_direction: Literal['full_to_shard', 'shard_to_full'], shard_shape: _Ints, shard_dims: _Ints,
            *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """Cuts a tensor into a shard for each device, or joins the shards again.

        `shard_dims` has an entry for each axis of the mesh: the dimension that is cut along it, or -1 for
        copies. With `replicate` every device has the whole tensor. Of copies, the first is read.
        `shard_shape` has no effect."""
    def min(self, /, input: Value, keep_dim: bool, *, dim_arg: _Ints | None = None, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The smallest element over `dim_arg`, with dimensions as for `sum`; NaN if any is."""
    def minimum(self, /, lhs: Value, rhs: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The smaller of each pair of elements; NaN if either is NaN."""
    def mish(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`x * tanh(log(1 + exp(x)))`."""
    def moe_compute(self, /, tilize_input_tensor: Value, tilize_expert_indices_tensor: Value,
            tilize_expert_scores_tensor: Value, tilize_expert_mapping_tensor: Value, w0: Value, w1: Value,
            w2: Value, bias_0: Value | None = None, bias_1: Value | None = None, bias_2: Value | None = None,
            *, layer_id: int, output_height_shard_dim: int, intermediate_size: int, cluster_axis: int,
            activation_function: Literal['silu', 'swiglu'] = 'silu', output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Row `[k, t]` is token `t` through its `k`th expert: `activation(x @ w0, x @ w1) @ w2`, with a bias after
        each product if there are any. The scores are not applied.

        The mapping's first row gives each expert's device, which supplies the token and the parameters
        `[layer_id, local expert]`. Device `i` of a group gets part `i` of the tokens. `silu` is
        `silu(g) * u`, and `swiglu` is `g * sigmoid(1.702 g) * (u + 1)`, with `g` at most 7 and `u` within ±7."""
    def moe_expert_token_remap(self, /, topk_tensor: Value, expert_mapping: Value, expert_metadata: Value,
            reduction_size: int, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> tuple[Value, Value]:
        """For each token and each of this device's experts: its weight in `topk_tensor` if the token chose it
        in `expert_metadata`, or else 0. `reduced` has 1 where any of a run of `reduction_size` tokens did."""
    def moe_gpt(self, /, input_tensor: Value, expert_indices: Value, expert_scores: Value,
            expert_mapping: Value, w0_w1_tensor: Value, w2_tensor: Value, *, output_height_shard_dim: int = 4,
            output_width_shard_dim: int = 3, hidden_size: int = 2880, cluster_axis: int | None = None,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> tuple[Value, Value, Value, Value, Value]:
        """A fused kernel that runs experts on weights that are packed for a chip's cores. It has no defined values."""
    def multiply(self, /, lhs: Value, rhs: Value, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`lhs * rhs`."""
    def ne(self, /, lhs: Value, rhs: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """1 where `lhs != rhs`, and 0 elsewhere."""
    def neg(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Each element with its sign flipped."""
    def ones(self, /, shape: _Ints, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """A tensor of `shape` whose elements are all 1."""
    def pad(self, /, input: Value, padding: _Ints, value: float, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Surrounds the input with `value`. `padding` holds the amounts before and after each dimension,
        first dimension first. A negative amount crops."""
    def paged_fill_cache(self, /, cache: Value, input: Value, page_table: Value,
            batch_idx_tensor: Value | None = None, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> None:
        """Writes `input`, `[users, heads, length, width]`, to the first positions of some users of a paged
        cache, in place. Pages are as for `paged_update_cache`.

        `batch_idx_tensor` gives each user's row of `page_table`. Without it there is one user, in row 0."""
    def paged_flash_multi_latent_attention_decode(self, /, query: Value, key: Value,
            value: Value | None = None, page_table: Value | None = None, attention_mask: Value | None = None,
            cur_pos_tensor: Value | None = None, attention_sink: Value | None = None, *, head_dim_v: int,
            is_causal: bool = True, scale: float | None = None, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """As `paged_scaled_dot_product_attention_decode`, with one key head. The values are the first
        `head_dim_v` columns of `value` or, without it, of `key`."""
    def paged_scaled_dot_product_attention_decode(self, /, query: Value, key: Value, value: Value,
            page_table: Value, output: Value, attention_mask: Value | None = None,
            cur_pos_tensor: Value | None = None, attention_sink: Value | None = None, *,
            is_causal: bool = True, scale: float | None = None, sliding_window_size: int | None = None,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """As `scaled_dot_product_attention_decode`, on caches `[blocks, heads, block size, width]`, of which
        each row of `page_table` lists a user's blocks.

        Without positions or `is_causal`, each user is at its last key. A `sliding_window_size` of `W` keeps
        the last `W` keys up to the position. `output` is neither read nor written."""
    def paged_update_cache(self, /, cache: Value, input: Value, update_index: Value,
            page_table: Value | None = None, *, share_cache: bool = False, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> None:
        """Writes a token for each user at its position in `update_index`, in place. `input` is
        `[1, users, heads, width]`, where heads beyond the cache's are ignored.

        The cache is `[blocks, heads, block size, width]`, and position `p` is row `p % block size` of block
        `page_table[user][p / block size]`. Without a page table each user has one block of its own, or all
        use block 0 if `share_cache` is set. A token whose position or block is out of range is dropped."""
    def permute(self, /, input: Value, permutation: _Ints, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Reorders dimensions: result dimension `i` is input dimension `permutation[i]`."""
    def pow(self, /, lhs: Value, rhs: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`lhs` raised to the power `rhs`."""
    def prod(self, /, input: Value, keep_dim: bool, *, dim_arg: _Ints | None = None, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The product over `dim_arg`, with dimensions as for `sum`. The product of nothing is 1."""
    def quantize(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Rounds `x / scale` to the nearest integer, a tie to the even one, adds the zero point, and
        saturates. The scale, the zero point and the range are those of the result's quantized type."""
    def quantize_unrolled(self, /, input: Value, scale: Value, zero_point: Value, *, axis: int | None = None,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """As `quantize`, with the scale and the zero point as operands: one of each, or one for each position
        along `axis`. The result's type gives only the range."""
    def rand(self, /, size: _Ints, *, low: float = 0.0, high: float = 1.0, seed: int = 0,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """A tensor of shape `size`, drawn uniformly from `[low, high)` and then converted to the result's
        element type. One `seed` always gives the same elements."""
    def rearrange(self, /, input: Value, pattern: str, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Reorders named dimensions and merges those in parentheses, as in `\"a b c -> (c a) b\"`.
        It cannot split one."""
    def reciprocal(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`1 / x`."""
    def reduce_and(self, /, input: Value, keep_dim: bool, *, dim_arg: _Ints | None = None,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """1 where no element over `dim_arg` is zero, and 0 elsewhere, with dimensions as for `sum`."""
    def reduce_or(self, /, input: Value, keep_dim: bool, *, dim_arg: _Ints | None = None,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """0 where every element over `dim_arg` is zero, and 1 elsewhere, with dimensions as for `sum`."""
    def reduce_scatter(self, /, input: Value,
            reduce_type: Literal['sum', 'mean', 'max', 'min', 'std', 'var', 'prod', 'invalid'],
            scatter_dim: int, cluster_axis: int, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """An `all_reduce`, of which device `i` of each group keeps part `i` of dimension `scatter_dim`."""
    def relu(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`max(x, 0)`."""
    def relu6(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`min(max(x, 0), 6)`."""
    def remainder(self, /, lhs: Value, rhs: Value, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """What is left of `lhs` after dividing by `rhs`."""
    def repeat(self, /, input: Value, repeat_dimensions: _Ints, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Tiles the input, `repeat_dimensions[i]` times along dimension `i`: `[a, b]` twice is `[a, b, a, b]`."""
    def repeat_interleave(self, /, input: Value, repeats: int, dim: int, *, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Repeats each position of `dim` in place: `[a, b]` twice is `[a, a, b, b]`."""
    def requantize(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Moves values from one quantized type to another, as `dequantize` and then `quantize` would."""
    def requantize_unrolled(self, /, input: Value, in_scale: Value, in_zero_point: Value, out_scale: Value,
            out_zero_point: Value, *, axis: int | None = None, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """As `requantize`, with the scales and the zero points as operands: one of each, or one for each
        position along `axis`. The result's type gives only the range."""
    def reshape(self, /, input: Value, shape: _Ints, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The same elements, in row-major order, under another shape. One size may be -1, for what is left."""
    def reverse(self, /, input: Value, dimensions: _Ints, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Reverses the order of the elements along each of `dimensions`."""
    def right_shift(self, /, lhs: Value, rhs: Value, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`lhs` divided by 2 to the power `rhs`, rounded down."""
    def rms_norm(self, /, input: Value, weight: Value | None = None, bias: Value | None = None, *,
            normalized_shape: _Ints, epsilon: float = 1e-05, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`x / sqrt(mean(x * x) + epsilon) * weight + bias`, with the mean taken over the trailing dimensions
        that `normalized_shape` spells. `weight` and `bias` have that shape."""
    def rsqrt(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`1 / sqrt(x)`."""
    def sampling(self, /, input_values: Value, input_indices: Value, k: Value, p: Value, temp: Value, *,
            seed: int | None = None, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Draws one of each row's `input_indices`, by the softmax of the `k` largest `input_values / temp`.
        Only the fewest largest that together reach probability `p` take part, and always at least one."""
    def scaled_dot_product_attention(self, /, query: Value, key: Value, value: Value,
            attention_mask: Value | None = None, attention_sink: Value | None = None, *,
            is_causal: bool = True, scale: float | None = None, sliding_window_size: int | None = None,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """`softmax(scale * query @ key^T + attention_mask) @ value`, on `[batch, heads, positions, width]`.
        Each key head serves a run of query heads, and `scale` defaults to `1 / sqrt(width)`.

        With `is_causal`, query `i` sees the keys up to `i`. A `sliding_window_size` of `W` keeps the last
        `W` of those, or else the keys within `W / 2` of `i`. `attention_sink` is one more score in each
        softmax, which has no value. A query that sees no key gives zeros."""
    def scaled_dot_product_attention_decode(self, /, query: Value, key: Value, value: Value,
            attention_mask: Value | None = None, cur_pos_tensor: Value | None = None,
            attention_sink: Value | None = None, *, is_causal: bool = True, scale: float | None = None,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """Attention for one new token of each user. `query` is `[1, users, heads, width]`, the caches are
        `[users, heads, positions, width]`, and the mask is `[users, 1, heads, positions]`.

        With `is_causal`, a user sees the keys up to its entry of `cur_pos_tensor`. Each head's sink is the
        first in its row of `attention_sink`. Here `scale` multiplies the mask and the sink too."""
    def scatter(self, /, input: Value, index: Value, source: Value, dim: int,
            scatter_reduce_type: Literal['sum', 'mean', 'max', 'min', 'std', 'var', 'prod', 'invalid'], *,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """`input` with `source` written along `dim` at the positions in `index`: for `dim = 1`,
        `source[i][j][k]` goes to `result[i][index[i][j][k]][k]`.

        The reduce types `sum`, `prod`, `max` and `min` join each value with what is there, and `invalid`
        overwrites it. A value whose index is out of range is dropped."""
    def sdpa_bw(self, /, grad_output: Value, attn_output: Value, query: Value, key: Value, value: Value,
            intermediates: Value, attention_mask: Value | None = None, *,
            mask_type: Literal['none', 'causal', 'arbitrary'] = 'arbitrary', dropout_probability: float = 0.0,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> tuple[Value, Value, Value]:
        """The gradients of `sdpa_fw`'s operands. It trusts `attn_output` and the first column of
        `intermediates`, and computes neither again."""
    def sdpa_fw(self, /, query: Value, key: Value, value: Value, attention_mask: Value | None = None, *,
            mask_type: Literal['none', 'causal', 'arbitrary'] = 'causal', dropout_probability: float = 0.0,
            return_intermediates: bool = False, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Any:
        """Self-attention for training, scaled by `1 / sqrt(width)`. At a rank other than 4, all leading
        dimensions are heads. An `arbitrary` mask is added to the scores.

        Each of the 32 columns of `intermediates` holds the log-sum-exp of a query's scores. Dropout has no
        defined values."""
    def select(self, /, in0: Any, dim: int = 0, begin: int = 0, length: int = 2, stride: int = 2,
            unit_attrs: _Units = None, **more: Any) -> Value:
        """Runs of `length` positions of `dim`, one every `stride` from `begin` until the dimension ends, which
        may cut the last one short. Stride 0 takes a single run."""
    def selective_reduce_combine(self, /, dense_input_tensor: Value, dense_activations_tensor: Value,
            dense_token_maps_tensor: Value, dense_token_counts_tensor: Value, hidden_size: int,
            batch_size: int, seq_size: int, select_experts_k: int, experts: int, *, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Returns the results of a fused expert kernel to their tokens' devices. It has no defined values."""
    def selu(self, /, input: Value, *, scale: float = 1.0507009873554805, alpha: float = 1.6732632423543772,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """`scale * x` where `x` is positive, and `scale * alpha * (exp(x) - 1)` elsewhere."""
    def sigmoid(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`1 / (1 + exp(-x))`."""
    def sign(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """-1, 0 or 1, by the sign of each element."""
    def signbit(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """1 where an element's sign bit is set, and 0 elsewhere."""
    def silu(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`x * sigmoid(x)`."""
    def sin(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The sine of each element, in radians."""
    def slice(self, /, in0: Any, begins: _Ints, ends: _Ints, step: _Ints | None = None,
            output_type: Any = None, loc: _Loc = None, unit_attrs: _Units = None, **more: Any) -> Value:
        """Along each dimension, the positions from its begin on, `step` apart, that come before its end.
        A negative begin or end counts from the end of the dimension, and a negative step walks backwards."""
    def slice_dynamic(self, /, input: Value, begins: Value, ends: Value, *, step: _Ints | None = None,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """A `slice_static` whose begins and ends are vectors, and whose steps are 1 unless given. The result's
        type fixes how many positions are read, and one outside the input reads the nearest inside."""
    def slice_static(self, /, input: Value, begins: _Ints, ends: _Ints, step: _Ints, *,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """Along each dimension, the positions from its begin on, `step` apart, that come before its end.
        A negative begin or end counts from the end of the dimension, and a negative step walks backwards."""
    def softmax(self, /, input: Value, dimension: int, *, numeric_stable: bool = False,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """`e^x` over its sum along `dimension`. It never overflows, whatever `numericStable` says."""
    def softsign(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`x / (1 + abs(x))`."""
    def sort(self, /, input: Value, *, dim: int = -1, descending: bool = False, stable: bool = False,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> tuple[Value, Value]:
        """The elements in sorted order along `dim`, and the position that each came from. NaN is largest.
        With `stable`, ties keep their order; in a golden they always do."""
    def sparse_matmul(self, /, a: Value, b: Value, sparsity: Value, *, is_input_a_sparse: bool = False,
            is_input_b_sparse: bool = True, nnz: int | None = None, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Products with each expert's matrix in `b`, `[1, experts, K, N]`. `sparsity` has an entry for each
        product, which is all zeros where that entry is 0. `nnz` is only a hint.

        A sparse `a` is `[A, experts, M, K]`, and gives `[A, experts, M, N]`. A dense one is `[A, B, M, K]`,
        meets every expert, and gives `[A, B, 1, experts, M, N]`."""
    def split_query_key_value_and_split_heads(self, /, input_tensor: Value,
            kv_input_tensor: Value | None = None, *, num_heads: int, transpose_key: bool,
            num_kv_heads: int | None = None, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> tuple[Value, Value, Value]:
        """Cuts `[batch, positions, all heads * width]` into three `[batch, heads, positions, width]`: first the
        query heads, then the key heads, then the value heads. `kv_input_tensor`, if given, holds the last
        two. `transpose_key` swaps the key's last two dimensions."""
    def sqrt(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The square root of each element."""
    def square(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`x * x`."""
    def squeeze(self, /, input: Value, dim: int, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Removes dimension `dim`, whose size is 1."""
    def subtract(self, /, lhs: Value, rhs: Value, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`lhs - rhs`."""
    def sum(self, /, input: Value, keep_dim: bool, *, dim_arg: _Ints | None = None, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The sum over the dimensions `dim_arg`, or over all if it is absent. With `keep_dim` they stay, with
        size 1. Integers wrap, and the sum of nothing is 0."""
    def tan(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The tangent of each element, in radians."""
    def tanh(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The hyperbolic tangent of each element."""
    def to_layout(self, /, input: Value, output: Value, *, layout: Any = None, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Any:
        """The values of `input` in the layout of `output`, converted to its element type as by `typecast`.
        If `output` is a memref, they are written there and the op has no result."""
    def topk(self, /, input_tensor: Value, k: int, *, dim: int = -1, largest: bool = True,
            sorted: bool = False, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> tuple[Value, Value]:
        """The `k` largest or smallest elements along `dim`, and their positions. NaN is largest. A golden lists
        the best first, even without `sorted`, and of ties the earliest."""
    def topk_router_gpt(self, /, input: Value, weight: Value, bias: Value, k: int, num_experts: int, *,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> tuple[Value, Value]:
        """For each row of `input @ weight + bias`: the positions of its `k` largest elements, largest first,
        and the softmax over those `k`."""
    def transpose(self, /, input: Value, dim0: int, dim1: int, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Swaps the dimensions `dim0` and `dim1`."""
    def trunc(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Each element rounded toward zero."""
    def tt_lang_op(self, /, inputs: Sequence[Value], kernel_id: str, version_tag: str, arg_roles: str, *,
            shard_spec: str = '', output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Any:
        """Runs the tt-lang kernel `kernel_id`. `arg_roles` tags each operand, as in `\"in,in,out\"`, and each
        `out` gives a result. The module does not say what the kernel computes, so there is no golden."""
    def ttnn_metal_layout_cast(self, /, input: Value, *, virtual_grid_inverse_mapping: str | None = None,
            virtual_grid_forward_mapping: str | None = None, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The same data, described by a Metal layout instead of a TTNN one, or the other way round."""
    def typecast(self, /, input: Value, *, conservative_folding: bool = False, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Each element converted to the result's element type."""
    def unsqueeze(self, /, input: Value, dim: int, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Inserts a dimension of size 1, which becomes dimension `dim` of the result."""
    def update_cache(self, /, cache: Value, input: Value, update_index: Value, batch_offset: int, *,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> None:
        """Writes a token for each user from `batch_offset` on, in place. `input` is `[1, heads, users, width]`,
        and the cache is `[users, heads, positions, width]`.

        `update_index` holds one position for all users, or one for each. A token whose position is out of
        range is dropped."""
    def upsample2d(self, /, input: Value, scale_factor: int | _Ints, *, mode: str = 'nearest',
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """Enlarges `[N, H, W, C]` images by `scale_factor`: one factor, or height and width.

        The mode `\"nearest\"` repeats each pixel. `\"bilinear\"` interpolates between pixel centres, so that
        result pixel `i` reads position `(i + 0.5) / factor - 0.5`, clamped to the image."""
    def where(self, /, first: Value, second: Value, third: Value, *, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`second` where `first` is nonzero, and `third` elsewhere."""
    def zeros(self, /, shape: _Ints, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """A tensor of `shape` whose elements are all 0."""
    @property
    def stablehlo(self) -> StablehloMethods: ...
    @property
    def chlo(self) -> ChloMethods: ...
    @property
    def sdy(self) -> SdyMethods: ...

class StablehloMethods:
    def abs(self, /, operand: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The magnitude of each element. That of a complex number is real."""
    def add(self, /, lhs: Value, rhs: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`lhs + rhs`, which for booleans is their disjunction. Integers wrap."""
    def after_all(self, /, inputs: Sequence[Value], *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """A token that follows all of `inputs`."""
    def all_gather(self, /, inputs: Sequence[Value], all_gather_dim: int, replica_groups: Any, *,
            channel_handle: Any = None, use_global_device_ids: bool | None = None, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Any:
        """Gives every device the inputs of its whole group, joined along `all_gather_dim`."""
    def all_reduce(self, /, inputs: Sequence[Value], replica_groups: Any, *, channel_handle: Any = None,
            use_global_device_ids: bool | None = None, regions: Sequence[Region], output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Any:
        """Gives every device the inputs of its whole group, combined by the region."""
    def all_to_all(self, /, inputs: Sequence[Value], split_dimension: int, concat_dimension: int,
            split_count: int, replica_groups: Any, *, channel_handle: Any = None, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Any:
        """Cuts each input along `split_dimension`, and sends part `i` to device `i` of the group. Each joins what it gets
        along `concat_dimension`."""
    def and_(self, /, lhs: Value, rhs: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The bits that are set in both."""
    def async_done(self, /, operand: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Waits for an op that `async_start` began, and gives its result."""
    def async_start(self, /, inputs: Sequence[Value], *, regions: Sequence[Region], output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Starts the one op of its region on the inputs, and does not wait for it."""
    def atan2(self, /, lhs: Value, rhs: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The angle of the point whose `y` is `lhs` and whose `x` is `rhs`."""
    def batch_norm_grad(self, /, operand: Value, scale: Value, mean: Value, variance: Value,
            grad_output: Value, epsilon: float, feature_index: int, *, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> tuple[Value, Value, Value]:
        """The gradients of `batch_norm_training` for its three operands, from that of its output."""
    def batch_norm_inference(self, /, operand: Value, scale: Value, offset: Value, mean: Value,
            variance: Value, epsilon: float, feature_index: int, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`(operand - mean) / sqrt(variance + epsilon) * scale + offset`, with one of each per feature."""
    def batch_norm_training(self, /, operand: Value, scale: Value, offset: Value, epsilon: float,
            feature_index: int, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> tuple[Value, Value, Value]:
        """Normalizes by the operand's own mean and variance per feature, and gives those too."""
    def bitcast_convert(self, /, operand: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The same bits, read as the result's element type. Narrower elements add a last dimension, and wider
        ones use it up."""
    def broadcast(self, /, operand: Value, broadcast_sizes: _Ints, *, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Repeats the operand along new leading dimensions of `broadcast_sizes`."""
    def broadcast_in_dim(self, /, operand: Value, broadcast_dimensions: _Ints, *, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Repeats the operand to fill the result. Its dimension `i` becomes `broadcast_dimensions[i]`."""
    def case(self, /, index: Value, *, regions: Sequence[Region] | None = None, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Any:
        """The results of region `index`, or of the last one if there is no such region."""
    def cbrt(self, /, operand: Value, *, result_accuracy: Any = None, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The cube root of each element."""
    def ceil(self, /, operand: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Rounds each element up to a whole number."""
    def cholesky(self, /, a: Value, *, lower: bool = False, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The Cholesky factor of each matrix in the last two dimensions: the lower triangle, or else the upper one."""
    def clamp(self, /, min: Value, operand: Value, max: Value, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Raises each element to at least `min`, and then lowers it to at most `max`. Either may be a scalar."""
    def collective_broadcast(self, /, inputs: Sequence[Value], replica_groups: Any, *,
            channel_handle: Any = None, has_dynamic_root: bool | None = None, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Any:
        """Gives every device the inputs of the first of its group, and one in no group zeros. With `has_dynamic_root`,
        a last input says which device gives each."""
    def collective_permute(self, /, operand: Value, source_target_pairs: Any, *, channel_handle: Any = None,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """Sends the operand from the first device of each pair to the second. One that is no target gets zeros."""
    def collective_reduce(self, /, inputs: Sequence[Value], replica_groups: Any, *,
            channel_handle: Any = None, use_global_device_ids: bool | None = None,
            has_dynamic_root: bool | None = None, regions: Sequence[Region], output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Any:
        """Gives the first device of a group its inputs, combined by the region. With `has_dynamic_root`, a last
        input says which device gets each."""
    def compare(self, /, lhs: Value, rhs: Value,
            comparison_direction: Literal['EQ', 'NE', 'GE', 'GT', 'LE', 'LT'], *,
            compare_type: Literal['NOTYPE', 'FLOAT', 'TOTALORDER', 'SIGNED', 'UNSIGNED'] | None = None,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """Whether each pair is in the relation `comparison_direction`."""
    def complex(self, /, lhs: Value, rhs: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Complex numbers whose real parts are `lhs` and whose imaginary parts are `rhs`."""
    def composite(self, /, inputs: Sequence[Value], name: str, decomposition: str, *,
            composite_attributes: Any = None, version: int = 0, regions: Sequence[Region] | None = None,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Any:
        """A named op that a compiler may know. It gives what a call of the function `decomposition` does."""
    def concatenate(self, /, inputs: Sequence[Value], dimension: int, *, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Joins the inputs along `dimension`."""
    def constant(self, /, value: Any, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The tensor `value`."""
    def convert(self, /, operand: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Each element in the result's element type. Floats become integers by rounding toward zero."""
    def convolution(self, /, lhs: Value, rhs: Value, dimension_numbers: Any, feature_group_count: int,
            batch_group_count: int, *, window_strides: _Ints | None = None, padding: Any = None,
            lhs_dilation: _Ints | None = None, rhs_dilation: _Ints | None = None, window_reversal: Any = None,
            precision_config: Any = None, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The products of the kernel `rhs` with each position of a window that slides over `lhs`. Either the
        features or the batch may be split into groups, each with its own part of the kernel."""
    def cosine(self, /, operand: Value, *, result_accuracy: Any = None, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The cosine of each element, in radians."""
    def count_leading_zeros(self, /, operand: Value, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The number of zero bits above the highest set bit of each element."""
    def create_token(self, /, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """A token that follows nothing."""
    def cross_replica_sum(self, /, operand: Value, replica_groups: Any, *, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Gives every replica the sum of its group's operands."""
    def custom_call(self, /, inputs: Sequence[Value], call_target_name: str, *, has_side_effect: bool = False,
            backend_config: Any = None, api_version: int = 1, called_computations: Any = None,
            operand_layouts: Any = None, result_layouts: Any = None, output_operand_aliases: Any = None,
            result_tilings: Any = None, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Any:
        """Runs `call_target_name`, whose meaning is up to the compiler."""
    def divide(self, /, lhs: Value, rhs: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`lhs / rhs`. A quotient of integers is rounded toward zero."""
    def dot(self, /, lhs: Value, rhs: Value, *, precision_config: Any = None, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The product of two vectors or matrices."""
    def dot_general(self, /, lhs: Value, rhs: Value, dot_dimension_numbers: Any, *,
            precision_config: Any = None, algorithm: Any = None, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Sums products over the contracting dimensions. The result has the batching dimensions, then the others of
        `lhs`, and then the others of `rhs`."""
    def dynamic_broadcast_in_dim(self, /, operand: Value, output_dimensions: Value,
            broadcast_dimensions: _Ints, *, known_expanding_dimensions: _Ints | None = None,
            known_nonexpanding_dimensions: _Ints | None = None, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`broadcast_in_dim` to the shape `output_dimensions`."""
    def dynamic_conv(self, /, lhs: Value, rhs: Value, padding: Value, dimension_numbers: Any,
            feature_group_count: int, batch_group_count: int, *, window_strides: _Ints | None = None,
            lhs_dilation: _Ints | None = None, rhs_dilation: _Ints | None = None, window_reversal: Any = None,
            precision_config: Any = None, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`convolution` with padding that is a value."""
    def dynamic_gather(self, /, operand: Value, start_indices: Value, slice_sizes: Value,
            dimension_numbers: Any, *, indices_are_sorted: bool = False, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`gather` with slice sizes that are a value."""
    def dynamic_iota(self, /, output_shape: Value, iota_dimension: int, *, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`iota` of the shape `output_shape`."""
    def dynamic_pad(self, /, operand: Value, padding_value: Value, edge_padding_low: Value,
            edge_padding_high: Value, interior_padding: Value, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`pad` by amounts that are values."""
    def dynamic_reshape(self, /, operand: Value, output_shape: Value, *, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`reshape` to `output_shape`."""
    def dynamic_slice(self, /, operand: Value, start_indices: Sequence[Value] = (), *, slice_sizes: _Ints,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """The box of `slice_sizes` at `start_indices`, which are clamped so that it lies within the operand."""
    def dynamic_update_slice(self, /, operand: Value, update: Value, start_indices: Sequence[Value] = (), *,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """The operand with `update` written at `start_indices`, which are clamped so that it fits."""
    def einsum(self, /, lhs: Value, rhs: Value, einsum_config: str, *, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The sum of products that `einsum_config` describes, as in `ij,jk->ik`."""
    def exponential(self, /, operand: Value, *, result_accuracy: Any = None, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`e` to the power of each element."""
    def exponential_minus_one(self, /, operand: Value, *, result_accuracy: Any = None,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """`exp(x) - 1` of each element, accurate near zero."""
    def fft(self, /, operand: Value, fft_type: Literal['FFT', 'IFFT', 'RFFT', 'IRFFT'], fft_length: _Ints, *,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """The Fourier transform, or its inverse, over as many last dimensions as `fft_length` has sizes."""
    def floor(self, /, operand: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Rounds each element down to a whole number."""
    def gather(self, /, operand: Value, start_indices: Value, dimension_numbers: Any, slice_sizes: _Ints, *,
            indices_are_sorted: bool = False, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """A slice of `slice_sizes` for each index in `start_indices`, which is clamped so that the slice fits."""
    def get_dimension_size(self, /, operand: Value, dimension: int, *, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The size of `dimension`."""
    def get_tuple_element(self, /, operand: Value, index: int, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Member `index` of a tuple."""
    def if_(self, /, pred: Value, *, regions: Sequence[Region], output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Any:
        """The results of the first region if `pred` holds, and else those of the second."""
    def imag(self, /, operand: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The imaginary part of each element, which for a real number is zero."""
    def infeed(self, /, token: Value, *, infeed_config: str = '', layout: Any = None, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Any:
        """Reads tensors from the host's queue. The last result is a token."""
    def iota(self, /, iota_dimension: int, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Each element is its own position along `iota_dimension`."""
    def is_finite(self, /, x: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Whether each element is neither infinite nor NaN."""
    def log(self, /, operand: Value, *, result_accuracy: Any = None, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The natural logarithm of each element."""
    def log_plus_one(self, /, operand: Value, *, result_accuracy: Any = None, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`log(1 + x)` of each element, accurate near zero."""
    def logistic(self, /, operand: Value, *, result_accuracy: Any = None, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`1 / (1 + exp(-x))` of each element."""
    def map(self, /, inputs: Sequence[Value], dimensions: _Ints, *, regions: Sequence[Region],
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """Applies the region to the elements at each position. `dimensions` lists all dimensions."""
    def maximum(self, /, lhs: Value, rhs: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The larger of each pair, or NaN if either is one."""
    def minimum(self, /, lhs: Value, rhs: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The smaller of each pair, or NaN if either is one."""
    def multiply(self, /, lhs: Value, rhs: Value, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`lhs * rhs`, which for booleans is their conjunction. Integers wrap."""
    def negate(self, /, operand: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Minus each element. Integers wrap."""
    def not_(self, /, operand: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Flips every bit of each element."""
    def optimization_barrier(self, /, inputs: Sequence[Value], *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Any:
        """Its inputs, unchanged. A compiler moves no op across it."""
    def or_(self, /, lhs: Value, rhs: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The bits that are set in either."""
    def outfeed(self, /, inputs: Sequence[Value], token: Value, *, outfeed_config: str = '',
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """Writes tensors to the host's queue."""
    def pad(self, /, operand: Value, padding_value: Value, edge_padding_low: _Ints, edge_padding_high: _Ints,
            interior_padding: _Ints, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Puts `padding_value` before, after and between the elements. A negative amount at an edge cuts."""
    def partition_id(self, /, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The number of the partition that runs it."""
    def popcnt(self, /, operand: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The number of bits that are set in each element."""
    def power(self, /, lhs: Value, rhs: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`lhs` to the power of `rhs`."""
    def real(self, /, operand: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The real part of each element."""
    def real_dynamic_slice(self, /, operand: Value, start_indices: Value, limit_indices: Value,
            strides: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`slice` by starts, limits and strides that are values."""
    def recv(self, /, token: Value, channel_handle: Any, *, is_host_transfer: bool = False,
            source_target_pairs: Any = None, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Any:
        """Receives tensors over a channel. The last result is a token."""
    def reduce(self, /, inputs: Sequence[Value], init_values: Sequence[Value] = (), *, dimensions: _Ints,
            regions: Sequence[Region], output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Any:
        """Folds the inputs along `dimensions` with the region, from `init_values`. The region takes the
        values so far and then the next elements."""
    def reduce_precision(self, /, operand: Value, exponent_bits: int, mantissa_bits: int, *,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """Rounds each element to a float with this many bits, and keeps its type."""
    def reduce_scatter(self, /, operand: Value, scatter_dimension: int, replica_groups: Any, *,
            channel_handle: Any = None, use_global_device_ids: bool | None = None, regions: Sequence[Region],
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """Combines a group's operands by the region, and gives each device its part along `scatter_dimension`."""
    def reduce_window(self, /, inputs: Sequence[Value], init_values: Sequence[Value] = (), *,
            window_dimensions: _Ints, window_strides: _Ints | None = None,
            base_dilations: _Ints | None = None, window_dilations: _Ints | None = None, padding: Any = None,
            regions: Sequence[Region], output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Any:
        """Folds each position of a sliding window as `reduce` does. Padding and holes hold `init_values`."""
    def remainder(self, /, lhs: Value, rhs: Value, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """What is left of `lhs` after a division by `rhs`. It has the sign of `lhs`."""
    def replica_id(self, /, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The number of the replica that runs it."""
    def reshape(self, /, operand: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The same elements, in row-major order, in the result's shape."""
    def reverse(self, /, operand: Value, dimensions: _Ints, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Reverses the order of the elements along each of `dimensions`."""
    def rng(self, /, a: Value, b: Value, shape: Value, rng_distribution: Literal['UNIFORM', 'NORMAL'], *,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """Random numbers of the given `shape`: uniform from `a` up to `b`, or normal with mean `a` and deviation `b`."""
    def rng_bit_generator(self, /, initial_state: Value,
            rng_algorithm: Literal['DEFAULT', 'THREE_FRY', 'PHILOX'], *, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> tuple[Value, Value]:
        """Random bits that follow from `initial_state`, and the state to go on from."""
    def round_nearest_afz(self, /, operand: Value, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Rounds each element to the nearest whole number, and a tie away from zero."""
    def round_nearest_even(self, /, operand: Value, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Rounds each element to the nearest whole number, and a tie to the even one."""
    def rsqrt(self, /, operand: Value, *, result_accuracy: Any = None, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """One over the square root of each element."""
    def scatter(self, /, inputs: Sequence[Value], scatter_indices: Value, updates: Sequence[Value] = (), *,
            scatter_dimension_numbers: Any, indices_are_sorted: bool = False, unique_indices: bool = False,
            regions: Sequence[Region], output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Any:
        """The inputs, with each element of `updates` combined into its place by the region. An element whose place
        is out of bounds is dropped."""
    def select(self, /, pred: Value, on_true: Value, on_false: Value, *, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`on_true` where `pred` holds, and `on_false` elsewhere. A scalar `pred` chooses for all elements."""
    def select_and_scatter(self, /, operand: Value, source: Value, init_value: Value, *,
            window_dimensions: _Ints | None = None, window_strides: _Ints | None = None, padding: Any = None,
            regions: Sequence[Region], output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """In each window, the first region picks an element of the operand, and the second combines that window's
        element of `source` into its place. It is the gradient of max pooling."""
    def send(self, /, inputs: Sequence[Value], token: Value, channel_handle: Any, *,
            is_host_transfer: bool = False, source_target_pairs: Any = None, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Sends tensors over a channel, to the host or to another device."""
    def set_dimension_size(self, /, operand: Value, size: Value, dimension: int, *, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The operand, of which only the first `size` elements along `dimension` count."""
    def shift_left(self, /, lhs: Value, rhs: Value, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Moves the bits of `lhs` up by `rhs` places."""
    def shift_right_arithmetic(self, /, lhs: Value, rhs: Value, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Moves the bits of `lhs` down by `rhs` places, and fills with its top bit."""
    def shift_right_logical(self, /, lhs: Value, rhs: Value, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Moves the bits of `lhs` down by `rhs` places, and fills with zeros."""
    def sign(self, /, operand: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """-1, 0 or 1 by the sign of each element. A zero or a NaN stays as it is."""
    def sine(self, /, operand: Value, *, result_accuracy: Any = None, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The sine of each element, in radians."""
    def slice(self, /, operand: Value, start_indices: _Ints, limit_indices: _Ints, strides: _Ints, *,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """In each dimension, every `strides`-th element from `start_indices` up to, but without, `limit_indices`."""
    def sort(self, /, inputs: Sequence[Value], *, dimension: int = -1, is_stable: bool = False,
            regions: Sequence[Region], output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Any:
        """Sorts the inputs together along `dimension`. The region takes two elements of each input in turn, and says
        whether the first goes before the second."""
    def sqrt(self, /, operand: Value, *, result_accuracy: Any = None, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The square root of each element."""
    def subtract(self, /, lhs: Value, rhs: Value, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`lhs - rhs`. Integers wrap."""
    def tan(self, /, operand: Value, *, result_accuracy: Any = None, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The tangent of each element, in radians."""
    def tanh(self, /, operand: Value, *, result_accuracy: Any = None, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The hyperbolic tangent of each element."""
    def torch_index_select(self, /, operand: Value, index: Value, dim: int, batch_dims: int, *,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """The slices at `index` along `dim`. The first `batch_dims` dimensions of both operands run in step."""
    def transpose(self, /, operand: Value, permutation: _Ints, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Reorders dimensions: result dimension `i` is operand dimension `permutation[i]`."""
    def triangular_solve(self, /, a: Value, b: Value, left_side: bool, lower: bool, unit_diagonal: bool,
            transpose_a: Literal['TRANSPOSE_INVALID', 'NO_TRANSPOSE', 'TRANSPOSE', 'ADJOINT'], *,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """The `x` for which `a x = b`, or `x a = b` unless `left_side`, where `a` is triangular."""
    def tuple(self, /, members: Sequence[Value], *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """One value that holds all of `members`."""
    def unary_einsum(self, /, operand: Value, einsum_config: str, *, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The sum or reordering of one tensor that `einsum_config` describes, as in `ij->j`."""
    def uniform_dequantize(self, /, operand: Value, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The floats that quantized numbers stand for."""
    def uniform_quantize(self, /, operand: Value, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Floats, or quantized numbers, in the result's quantized type."""
    def while_(self, /, inputs: Sequence[Value], *, regions: Sequence[Region], output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Any:
        """Passes the values through the second region for as long as the first gives true for them."""
    def xor(self, /, lhs: Value, rhs: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The bits that are set in exactly one."""

class ChloMethods:
    def _asin_acos_kernel(self, /, operand: Value, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The terms from which the arc sine and the arc cosine of a complex number are computed."""
    def acos(self, /, operand: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The arc cosine of each element."""
    def acosh(self, /, operand: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The inverse hyperbolic cosine of each element."""
    def asin(self, /, operand: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The arc sine of each element."""
    def asinh(self, /, operand: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The inverse hyperbolic sine of each element."""
    def atan(self, /, operand: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The arc tangent of each element."""
    def atanh(self, /, operand: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The inverse hyperbolic tangent of each element."""
    def bessel_i1e(self, /, operand: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The modified Bessel function of order one of each element, times `exp(-abs(x))`."""
    def broadcast_add(self, /, lhs: Value, rhs: Value, *, broadcast_dimensions: _Ints | None = None,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """`stablehlo.add` of operands that are broadcast to one shape."""
    def broadcast_and(self, /, lhs: Value, rhs: Value, *, broadcast_dimensions: _Ints | None = None,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """`stablehlo.and` of operands that are broadcast to one shape."""
    def broadcast_atan2(self, /, lhs: Value, rhs: Value, *, broadcast_dimensions: _Ints | None = None,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """`stablehlo.atan2` of operands that are broadcast to one shape."""
    def broadcast_compare(self, /, lhs: Value, rhs: Value,
            comparison_direction: Literal['EQ', 'NE', 'GE', 'GT', 'LE', 'LT'], *,
            broadcast_dimensions: _Ints | None = None,
            compare_type: Literal['NOTYPE', 'FLOAT', 'TOTALORDER', 'SIGNED', 'UNSIGNED'] | None = None,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """`stablehlo.compare` of operands that are broadcast to one shape."""
    def broadcast_complex(self, /, lhs: Value, rhs: Value, *, broadcast_dimensions: _Ints | None = None,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """`stablehlo.complex` of operands that are broadcast to one shape."""
    def broadcast_divide(self, /, lhs: Value, rhs: Value, *, broadcast_dimensions: _Ints | None = None,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """`stablehlo.divide` of operands that are broadcast to one shape."""
    def broadcast_maximum(self, /, lhs: Value, rhs: Value, *, broadcast_dimensions: _Ints | None = None,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """`stablehlo.maximum` of operands that are broadcast to one shape."""
    def broadcast_minimum(self, /, lhs: Value, rhs: Value, *, broadcast_dimensions: _Ints | None = None,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """`stablehlo.minimum` of operands that are broadcast to one shape."""
    def broadcast_multiply(self, /, lhs: Value, rhs: Value, *, broadcast_dimensions: _Ints | None = None,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """`stablehlo.multiply` of operands that are broadcast to one shape."""
    def broadcast_next_after(self, /, lhs: Value, rhs: Value, *, broadcast_dimensions: _Ints | None = None,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """`chlo.next_after` of operands that are broadcast to one shape."""
    def broadcast_or(self, /, lhs: Value, rhs: Value, *, broadcast_dimensions: _Ints | None = None,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """`stablehlo.or` of operands that are broadcast to one shape."""
    def broadcast_polygamma(self, /, lhs: Value, rhs: Value, *, broadcast_dimensions: _Ints | None = None,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """`chlo.polygamma` of operands that are broadcast to one shape."""
    def broadcast_power(self, /, lhs: Value, rhs: Value, *, broadcast_dimensions: _Ints | None = None,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """`stablehlo.power` of operands that are broadcast to one shape."""
    def broadcast_remainder(self, /, lhs: Value, rhs: Value, *, broadcast_dimensions: _Ints | None = None,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """`stablehlo.remainder` of operands that are broadcast to one shape."""
    def broadcast_select(self, /, pred: Value, on_true: Value, on_false: Value, *, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`stablehlo.select` of operands that are broadcast to one shape."""
    def broadcast_shift_left(self, /, lhs: Value, rhs: Value, *, broadcast_dimensions: _Ints | None = None,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """`stablehlo.shift_left` of operands that are broadcast to one shape."""
    def broadcast_shift_right_arithmetic(self, /, lhs: Value, rhs: Value, *,
            broadcast_dimensions: _Ints | None = None, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`stablehlo.shift_right_arithmetic` of operands that are broadcast to one shape."""
    def broadcast_shift_right_logical(self, /, lhs: Value, rhs: Value, *,
            broadcast_dimensions: _Ints | None = None, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`stablehlo.shift_right_logical` of operands that are broadcast to one shape."""
    def broadcast_subtract(self, /, lhs: Value, rhs: Value, *, broadcast_dimensions: _Ints | None = None,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """`stablehlo.subtract` of operands that are broadcast to one shape."""
    def broadcast_xor(self, /, lhs: Value, rhs: Value, *, broadcast_dimensions: _Ints | None = None,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """`stablehlo.xor` of operands that are broadcast to one shape."""
    def broadcast_zeta(self, /, lhs: Value, rhs: Value, *, broadcast_dimensions: _Ints | None = None,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """`chlo.zeta` of operands that are broadcast to one shape."""
    def conj(self, /, operand: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The complex conjugate of each element."""
    def constant(self, /, value: Any, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The tensor `value`."""
    def constant_like(self, /, operand: Value, value: Any, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The scalar `value`, in the shape of the operand."""
    def cosh(self, /, operand: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The hyperbolic cosine of each element."""
    def digamma(self, /, operand: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The derivative of `lgamma` at each element."""
    def erf(self, /, operand: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The error function of each element."""
    def erf_inv(self, /, operand: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The inverse of the error function of each element."""
    def erfc(self, /, operand: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """`1 - erf(x)` of each element, accurate for large ones."""
    def is_inf(self, /, operand: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Whether each element is infinite."""
    def is_neg_inf(self, /, operand: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Whether each element is minus infinity."""
    def is_pos_inf(self, /, operand: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Whether each element is plus infinity."""
    def lgamma(self, /, operand: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The logarithm of the magnitude of the gamma function of each element."""
    def mulhi(self, /, lhs: Value, rhs: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The upper half of the bits of the full product of each pair."""
    def next_after(self, /, x: Value, y: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The float next to `x` in the direction of `y`."""
    def polygamma(self, /, n: Value, x: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The `n`-th derivative of `digamma` at `x`."""
    def ragged_dot(self, /, lhs: Value, rhs: Value, group_sizes: Value, ragged_dot_dimension_numbers: Any, *,
            precision_config: Any = None, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """A product in which one dimension of `lhs` is cut into runs of `group_sizes`, each of which is multiplied
        on its own."""
    def scan(self, /, inputs: Sequence[Value], inits: Sequence[Value] = (), *, dimension: int,
            result_segment_sizes: _Ints, scan_dim_size: int | None = None, is_reverse: bool = False,
            is_associative: bool | None = None, regions: Sequence[Region], output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Any:
        """Runs the region on each slice of the inputs along `dimension` and on values that it carries on from `inits`.
        The results are its outputs, stacked, and then the last carried values."""
    def sinh(self, /, operand: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The hyperbolic sine of each element."""
    def square(self, /, operand: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Each element times itself."""
    def tan(self, /, operand: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The tangent of each element, in radians."""
    def top_k(self, /, operand: Value, k: int, *, is_stable: bool = True, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> tuple[Value, Value]:
        """The `k` largest elements along the last dimension, from the largest down, and their positions."""
    def zeta(self, /, x: Value, q: Value, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The Hurwitz zeta function: the sum of `(k + q) ^ -x` over all `k` from zero."""

class SdyMethods:
    def all_gather(self, /, tensor: Value, gathering_axes: Any, out_sharding: Any, *, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Undoes the finest cuts of each dimension, those by `gathering_axes`."""
    def all_reduce(self, /, tensor: Value, reduction_axes: Any, out_sharding: Any, *, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Adds up the terms that the devices along `reduction_axes` hold, and gives each of them the sum."""
    def all_slice(self, /, tensor: Value, slicing_axes: Any, out_sharding: Any, *, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Cuts each dimension further, by `slicing_axes`. Every device keeps only its own part."""
    def all_to_all(self, /, tensor: Value, params: Any, out_sharding: Any, *, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Moves the finest cuts of some dimensions to others."""
    def collective_permute(self, /, tensor: Value, out_sharding: Any, *, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Sends whole parts between devices, so that other axes of the same sizes cut each dimension."""
    def constant(self, /, value: Any, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """The tensor `value`. Unlike `stablehlo.constant`, equal ones may be sharded differently."""
    def data_flow_edge(self, /, input: Value, *, sharding: Any = None, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Its input. It holds the sharding of a value that a loop or a branch passes on."""
    def func_data_flow_edge(self, /, input: Value, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Its input, which is an argument of a function or the result of a call."""
    def manual_computation(self, /, tensors: Sequence[Value], in_shardings: Any, out_shardings: Any,
            manual_axes: Any, *, regions: Sequence[Region], output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Any:
        """Runs its region on every device. The region takes that device's parts along `manual_axes`, and the results are
        joined from the parts that it gives."""
    def mesh(self, /, sym_name: str, mesh: Any, *, output_type: Any = None, loc: _Loc = None, ip: _Ip = None,
            unit_attrs: _Units = None, attributes: _Attrs = None) -> None:
        """Gives a mesh a name."""
    def named_computation(self, /, inputs: Sequence[Value], name: str, *, in_shardings: Any = None,
            out_shardings: Any = None, regions: Sequence[Region], output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Any:
        """The results of its region, which takes the inputs. It stands for a call whose function is written in place."""
    def propagation_barrier(self, /, input: Value, allowed_direction: int, *, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Its input. The compiler passes shardings through it in no direction (0), forward (1) or backward (2)."""
    def reduce_scatter(self, /, tensor: Value, reduce_scatter_axes: Any, out_sharding: Any, *,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """`sdy.all_reduce` and then `sdy.all_slice`, along the same axes."""
    def replicated_to_unreduced(self, /, tensor: Value, axes: Any, out_sharding: Any, *,
            output_type: Any = None, loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None,
            attributes: _Attrs = None) -> Value:
        """Makes the copies along `axes` terms of a sum: the first stays, and the others become zeros."""
    def reshard(self, /, input: Value, sharding: Any, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Its input, moved between the devices so that it lies as `sharding` says."""
    def sharded_to_unreduced(self, /, tensor: Value, axes: Any, out_sharding: Any, *, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Undoes the cuts by `axes`. Each device fills up its part with zeros, and so holds one term of a sum."""
    def sharding_constraint(self, /, input: Value, sharding: Any, *, output_type: Any = None,
            loc: _Loc = None, ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> Value:
        """Its input, which the compiler must lay out as `sharding` says."""
    def sharding_group(self, /, input: Value, group_id: int, *, output_type: Any = None, loc: _Loc = None,
            ip: _Ip = None, unit_attrs: _Units = None, attributes: _Attrs = None) -> None:
        """Asks that all tensors with this `group_id` be sharded alike."""
