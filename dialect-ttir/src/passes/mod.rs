//! TTIR's passes. Each is a file or a folder of its own.

mod caches;
pub(crate) mod canonicalize;
mod complex_moves;
mod constant_reshapes;
mod decompose_composites;
mod decomposition;
mod element_types;
mod erase_inverse_ops;
mod flatten_windows;
mod force_keep_dim;
mod full_to_scalar;
mod fusing;
mod implicit_broadcast;
pub(crate) mod support;
mod weight_dtype;

use ttir_ir::pass::Passes;

/// The generic passes, and TTIR's.
pub fn passes() -> Passes {
    let mut passes = Passes::generic();
    passes.add(constant_reshapes::fold_pass().titled("TTIRFoldConstantReshapeBroadcast"));
    passes.add(constant_reshapes::move_pass().titled("TTIRMoveReshapeToConstant"));
    passes.add(full_to_scalar::pass().titled("TTIRFoldFullToScalar"));
    passes.add(implicit_broadcast::explicate_pass().titled("TTIRExplicateTMs"));
    passes.add(implicit_broadcast::fold_pass().titled("TTIRImplicitBroadcastFold"));
    passes.add(fusing::pass().titled("TTIRFusing"));
    passes.add(decompose_composites::pass().titled("TTIRDecomposeComposites"));
    passes.add(decomposition::pass().titled("TTIRToTTIRDecomposition"));
    passes.add(element_types::boolean_narrowing::pass().titled("TTIRCPUBooleanNarrowing"));
    passes.add(element_types::data_format::pass().titled("TTIRGlobalDataFormatConversion"));
    passes.add(element_types::normalization::pass().titled("ElementTypeNormalization"));
    passes.add(element_types::predicate_alignment::pass().titled("TTIRPredicateTypeAlignment"));
    passes.add(force_keep_dim::pass().titled("TTIRReductionForceKeepDim"));
    passes.add(erase_inverse_ops::pass().titled("TTIREraseInverseOps"));
    passes.add(flatten_windows::pass().titled("TTIRFlattenSlidingWindow"));
    passes.add(complex_moves::permute_pass().titled("TTIRDecomposeComplexPermute"));
    passes.add(complex_moves::reshape_pass().titled("TTIRDecomposeComplexReshape"));
    passes.add(weight_dtype::pass().titled("TTIRPropagateWeightDtype"));
    passes.add(caches::infer_pass().titled("TTIRInferKVCacheArgumentTypes"));
    passes.add(caches::consolidate_pass().titled("TTIRConsolidateStaticCacheUpdates"));
    passes
}
