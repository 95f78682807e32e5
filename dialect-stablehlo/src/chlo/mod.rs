//! The typed view of every op of `chlo`, whose ops StableHLO could express only as several.

mod broadcast;
mod elementwise;
pub mod kinds;
mod structured;

ttir_ir::families! {
    pub mod builders;
    broadcast: BroadcastOps,
    elementwise: ElementwiseOps,
    structured: StructuredOps,
}
