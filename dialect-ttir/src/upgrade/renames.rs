//! Ops and attributes that only have other names today.

use ttir_ir::OpRef;

use super::attributes::any_attr;

/// Each old op, with its name today.
const OPS: [(&str, &str); 9] = [
    ("ttir.batch_norm", "ttir.batch_norm_inference"),
    ("ttir.clamp", "ttir.clamp_scalar"),
    ("ttir.fill", "ttir.constant"),
    ("ttir.gather_dim", "ttir.gather"),
    ("ttir.power", "ttir.pow"),
    ("ttir.scatter_in_dim", "ttir.scatter"),
    ("ttir.select", "ttir.index_select"),
    ("ttir.slice", "ttir.slice_static"),
    ("ttir.upsample", "ttir.upsample2d"),
];

const WINDOWED: &[&str] = &["ttir.conv2d", "ttir.max_pool2d", "ttir.avg_pool2d"];

/// Some ops, an attribute of theirs, and the old one that it was or the old ones that it lists.
const ATTRIBUTES: [(&[&str], &str, &[&str]); 6] = [
    (&["ttir.all_gather"], "all_gather_dim", &["dim"]),
    (&["ttir.repeat"], "repeat_dimensions", &["repeats"]),
    (WINDOWED, "kernel", &["kernel_height", "kernel_width"]),
    (WINDOWED, "stride", &["stride_height", "stride_width"]),
    (WINDOWED, "dilation", &["dilation_height", "dilation_width"]),
    (WINDOWED, "padding", &["padding_top", "padding_left", "padding_bottom", "padding_right"]),
];

/// The name that `op` has today, if that is another.
pub(super) fn current_name(op: OpRef<'_>) -> Option<&'static str> {
    OPS.into_iter().find(|&(old, _)| op.def().is_none() && op.name() == old).map(|(_, new)| new)
}

/// The attributes that `op` has under old names only.
pub(super) fn old_attributes(op: OpRef<'_>) -> impl Iterator<Item = (&'static str, &'static [&'static str])> {
    let has = move |name| any_attr(op, name).is_some();
    let of_op = ATTRIBUTES.into_iter().filter(move |(ops, ..)| ops.contains(&op.name()));
    of_op.map(|(_, new, old)| (new, old)).filter(move |&(new, old)| !has(new) && has(old[0]))
}
