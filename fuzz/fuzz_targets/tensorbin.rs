//! `.tensorbin` files, and through the same entry `.npy`, `.npz` and safetensors.

#![no_main]

ttir_fuzz::target!(ttir_fuzz::files::load);
