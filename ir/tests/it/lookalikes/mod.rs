//! Two small dialects with the kinds of syntax that StableHLO and TTNN have.

pub(crate) mod device;
pub(crate) mod hlo;

use ttir_ir::Registry;

pub(crate) fn registry() -> Registry {
    let registry = Registry::new();
    hlo::register(&registry).unwrap();
    device::register(&registry).unwrap();
    registry.declare::<device::Layout>().unwrap();
    registry.declare::<device::Tile>().unwrap();
    registry.declare::<device::Chip>().unwrap();
    registry.declare::<device::Tree>().unwrap();
    registry.declare::<hlo::Gather>().unwrap();
    registry.alias_attributes("#dev.layout<", "layout");
    registry.alias_attributes("#dev.buffer<dram>", "dram");
    registry
}
