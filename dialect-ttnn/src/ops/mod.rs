//! The typed view of every op. Each file declares one family.

mod attention;
mod cache;
mod collective;
mod convolution;
mod creation;
mod elementwise;
mod experts;
mod heads;
mod indexing;
mod kernels;
mod matmul;
mod memory;
mod normalization;
mod pooling;
mod quantization;
mod reduction;
mod shape;
mod traces;
mod training;

ttir_ir::families! {
    pub mod builders;
    attention: AttentionOps,
    cache: CacheOps,
    collective: CollectiveOps,
    convolution: ConvolutionOps,
    creation: CreationOps,
    elementwise: ElementwiseOps,
    experts: ExpertOps,
    heads: HeadOps,
    indexing: IndexingOps,
    kernels: KernelOps,
    matmul: MatmulOps,
    memory: MemoryOps,
    normalization: NormalizationOps,
    pooling: PoolingOps,
    quantization: QuantizationOps,
    reduction: ReductionOps,
    shape: ShapeOps,
    traces: TraceOps,
    training: TrainingOps,
}
