//! TTIR's ops. The files are named after the dialect's op families.

pub(super) mod attention;
pub(super) mod cache;
mod collective;
pub(super) mod convolution;
pub(super) mod creation;
mod elementwise;
pub(super) mod experts;
pub(super) mod indexing;
pub(super) mod matmul;
mod normalization;
pub(super) mod pooling;
mod quantization;
mod reduction;
mod shape;
mod slicing;
mod storage;
mod training;

use ttir_dialect::ops::{Composite, LoadCached};

use crate::{Control, SemanticsTable};

pub(super) fn define(table: &mut SemanticsTable) {
    table.control::<LoadCached>(Control::Call);
    table.control::<Composite>(Control::Call);
    attention::define(table);
    cache::define(table);
    collective::define(table);
    convolution::define(table);
    creation::define(table);
    elementwise::define(table);
    experts::define(table);
    indexing::define(table);
    matmul::define(table);
    normalization::define(table);
    pooling::define(table);
    quantization::define(table);
    reduction::define(table);
    shape::define(table);
    slicing::define(table);
    storage::define(table);
    training::define(table);
}
