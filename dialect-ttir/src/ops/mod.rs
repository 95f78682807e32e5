//! The typed view of every op. Each file declares one family.

mod attention;
mod cache;
mod collective;
mod convolution;
mod creation;
mod elementwise;
mod experts;
mod indexing;
mod matmul;
mod normalization;
mod pooling;
mod quantization;
mod reduction;
mod shape;
mod slicing;
mod storage;
mod tensor;
mod training;
mod ttcore;

ttir_ir::families! {
    pub(crate) mod builders;
    attention: AttentionOps,
    cache: CacheOps,
    collective: CollectiveOps,
    convolution: ConvolutionOps,
    creation: CreationOps,
    elementwise: ElementwiseOps,
    experts: ExpertOps,
    indexing: IndexingOps,
    matmul: MatmulOps,
    normalization: NormalizationOps,
    pooling: PoolingOps,
    quantization: QuantizationOps,
    reduction: ReductionOps,
    shape: ShapeOps,
    slicing: SlicingOps,
    storage: StorageOps,
    tensor: TensorOps,
    training: TrainingOps,
    ttcore: TtcoreOps,
}
