//! Ops that change where or how a tensor is stored, and not its shape.

use ttir_ir::ops;

use crate::kinds::*;

ops! {
    /// Builders of ops that move, copy and free tensors.
    pub trait MemoryOps in "ttnn" on crate::Ttnn;

    /// The mesh of chips that later ops run on.
    GetDevice = get_device() -> (device: any<Device>) {
        mesh_shape: Option<MeshShape>, mesh_offset: Option<MeshOffset>,
    } [PURE];
    /// Copies a tensor from the host to the device.
    ToDevice = to_device(input, device: any<Device>) {} [PURE];
    /// Copies a tensor from the device to the host.
    FromDevice = from_device(input) {} [PURE];
    /// Stores a tensor in tiles or row by row, as the result's layout says. Another data type rounds.
    ToLayout = to_layout(input) {} [PURE];
    /// Moves a tensor to the memory and the shards of the result's layout.
    ToMemoryConfig = to_memory_config(input) {} [PURE];
    /// Gives a tensor the whole layout of the result at once. A later pass splits it into single steps.
    ToTensorSpec = to_tensor_spec(input) {} [PURE];
    /// A copy of a tensor, with the result's memory and data type.
    Assign = assign(input) {} [PURE];
    /// Writes the elements of `src` over those of `dst`, in place.
    CopyTensor = copy(src, dst: written) -> () {} [WRITES_MEMORY];
    /// Writes a tensor of the host over one of the device, in place.
    WriteTensor = write_tensor(host_tensor, device_tensor: written) -> () {
        blocking: Bool = false, cq_id: Ui32 = 0,
    } [WRITES_MEMORY];
    /// Frees a tensor, which no later op may use.
    Deallocate = deallocate(input) -> () { force: Bool = false } [];
    /// Saves a tensor to a file.
    DumpTensor = dump_tensor(input) -> () { file_path: Str } [];
    /// The tensor that a file holds.
    LoadTensor = load_tensor(device: optional_any<Device>) { file_path: Str } [];
}
