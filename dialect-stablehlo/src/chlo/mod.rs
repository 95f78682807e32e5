//! The typed view of every op of `chlo`, whose ops StableHLO could express only as several.

mod broadcast;
mod elementwise;
pub mod kinds;
mod structured;

families! {
    broadcast: BroadcastOps,
    elementwise: ElementwiseOps,
    structured: StructuredOps,
}
