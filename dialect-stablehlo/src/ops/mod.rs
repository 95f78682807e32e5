//! The typed view of every op of `stablehlo`. Each file declares one family.

mod calls;
mod collective;
mod control;
mod conversion;
mod convolution;
mod creation;
mod dynamic;
mod elementwise;
mod indexing;
mod linalg;
mod normalization;
mod product;
mod reduction;
mod shape;
mod slicing;
mod transfer;
mod tuple;

ttir_ir::families! {
    pub mod builders;
    calls: CallOps,
    collective: CollectiveOps,
    control: ControlOps,
    conversion: ConversionOps,
    convolution: ConvolutionOps,
    creation: CreationOps,
    dynamic: DynamicOps,
    elementwise: ElementwiseOps,
    indexing: IndexingOps,
    linalg: LinalgOps,
    normalization: NormalizationOps,
    product: ProductOps,
    reduction: ReductionOps,
    shape: ShapeOps,
    slicing: SlicingOps,
    transfer: TransferOps,
    tuple: TupleOps,
}
