//! The ops of StableHLO, CHLO and Shardy.

mod attributes;
mod chlo;
mod collective;
mod control;
mod convolution;
mod creation;
mod custom_call;
mod elementwise;
pub(super) mod grid;
mod gspmd;
pub(super) mod implied_mesh;
mod indexing;
mod normalization;
mod patterns;
mod product;
mod quantization;
mod reduction;
mod region;
mod shape;
mod shardy;
mod signature;
#[cfg(test)]
mod tests;
mod translation;

use crate::SemanticsTable;

pub(super) fn define(table: &mut SemanticsTable) {
    control::define(table);
    creation::define(table);
    quantization::define(table);
    shape::define(table);
    shardy::define(table);
    table.refusing(quantization::is_quantized, "arithmetic on quantized types has no values here", |table| {
        chlo::define(table);
        collective::define(table);
        convolution::define(table);
        custom_call::define(table);
        elementwise::define(table);
        indexing::define(table);
        normalization::define(table);
        product::define(table);
        reduction::define(table);
    });
}
