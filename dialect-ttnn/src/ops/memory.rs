//! Ops that change where or how a tensor is stored, and not its shape.

use ttir_dialect::shapes::{has_shape, like_input};
use ttir_ir::{OpError, OpRef, ensure, ops};

use crate::kinds::*;

ops! {
    /// Builders of ops that move, copy and free tensors.
    pub trait MemoryOps in "ttnn" on crate::Ttnn;

    /// The mesh of chips that later ops run on.
    GetDevice = get_device() -> (device: any<Device>) {
        mesh_shape: Option<MeshShape>, mesh_offset: Option<MeshOffset>,
    } [PURE] => infer(a_device);
    /// Copies a tensor from the host to the device.
    ToDevice = to_device(input, device: any<Device>) {} [PURE] => shape(like_input);
    /// Copies a tensor from the device to the host.
    FromDevice = from_device(input) {} [PURE] => shape(like_input);
    /// Stores a tensor in tiles or row by row, as the result's layout says. Another data type rounds.
    ToLayout = to_layout(input) {} [PURE] => shape(like_input);
    /// Moves a tensor to the memory and the shards of the result's layout.
    ToMemoryConfig = to_memory_config(input) {} [PURE] => shape(like_input);
    /// Gives a tensor the whole layout of the result at once. A later pass splits it into single steps.
    ToTensorSpec = to_tensor_spec(input) {} [PURE] => shape(like_input);
    /// A copy of a tensor, with the result's memory and data type.
    Assign = assign(input) {} [PURE] => shape(like_input);
    /// Writes the elements of `src` over those of `dst`, in place.
    CopyTensor = copy(src, dst: written) -> () {} [WRITES_MEMORY] => check(overwrites);
    /// Writes a tensor of the host over one of the device, in place.
    WriteTensor = write_tensor(host_tensor, device_tensor: written) -> () {
        blocking: Bool = false, cq_id: Ui32 = 0,
    } [WRITES_MEMORY] => check(overwrites);
    /// Frees a tensor, which no later op may use.
    Deallocate = deallocate(input) -> () { force: Bool = false } [FREES_OPERANDS];
    /// Saves a tensor to a file.
    DumpTensor = dump_tensor(input) -> () { file_path: Str } [];
    /// The tensor that a file holds.
    LoadTensor = load_tensor(device: optional_any<Device>) { file_path: Str } [];
}

fn a_device(op: GetDevice<'_>) -> Result<Device, OpError> {
    if let Some(MeshShape { y, x }) = op.mesh_shape() {
        ensure!(y > 0 && x > 0, "cannot open a mesh of {y}x{x} devices");
    }
    Ok(Device {})
}

fn overwrites(op: OpRef<'_>) -> Result<(), OpError> {
    let operands = op.operands().tensors();
    has_shape(operands.at(1), operands.at(0).shape(), "the tensor that it writes")
}
