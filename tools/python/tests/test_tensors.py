"""Arrays on their way in and out."""

import gc
import pickle
import struct
import weakref
from typing import Any

import numpy as np
import pytest

import ttir
from ttir import Tensor

DTYPES = {
    "bool": "i1",
    **{f"int{bits}": f"i{bits}" for bits in (8, 16, 32, 64)},
    **{f"uint{bits}": f"ui{bits}" for bits in (8, 16, 32, 64)},
    **{f"float{bits}": f"f{bits}" for bits in (16, 32, 64)},
}
CUBE = np.arange(24, dtype=np.float32).reshape(2, 3, 4)
LAYOUTS = {
    "dense": CUBE,
    "transposed": CUBE.transpose(2, 0, 1),
    "stepped": CUBE[:, 1:, ::2],
    "reversed": CUBE[::-1, :, ::-3],
    "broadcast": np.broadcast_to(CUBE[:1, :, :1], (5, 3, 2)),
    "empty": CUBE[:, :0],
    "scalar": CUBE[1, 2, 3, ...],
}


@pytest.fixture(scope="module")
def torch() -> Any:
    return pytest.importorskip("torch")


class OnlyDLPack:
    """Hides every other way to the array's elements."""

    def __init__(self, array: Any) -> None:
        self.array = array

    def __dlpack__(self, **options: Any) -> Any:
        return self.array.__dlpack__(**options)

    def __dlpack_device__(self) -> Any:
        return self.array.__dlpack_device__()


class OldDLPack(OnlyDLPack):
    def __dlpack__(self, stream: None = None) -> Any:  # type: ignore[override]
        return self.array.__dlpack__()


@pytest.mark.parametrize("name", DTYPES)
@pytest.mark.parametrize("wrap", [np.asarray, memoryview, OnlyDLPack, OldDLPack])
def test_every_dtype_goes_in_and_out(name: str, wrap: Any) -> None:
    array = np.array([[0, 1, 100]]).astype(name)
    tensor = Tensor(wrap(array))
    assert (tensor.shape, tensor.dtype) == ((1, 3), DTYPES[name])
    for back in np.asarray(tensor), np.from_dlpack(tensor), np.from_dlpack(OldDLPack(tensor)):
        np.testing.assert_array_equal(back, array, strict=True)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("wrap", [np.asarray, OnlyDLPack])
def test_any_strides_are_read(layout: str, wrap: Any) -> None:
    array = LAYOUTS[layout]
    np.testing.assert_array_equal(np.asarray(Tensor(wrap(array))), array, strict=True)


def test_odd_memory_is_read() -> None:
    assert Tensor(np.array([1, 258], dtype=">i4")).tolist() == [1, 258]
    assert Tensor(np.frombuffer(b"\0" + struct.pack("<2f", 1, 2), "<f4", offset=1)).tolist() == [1, 2]
    records = np.array([(1, 2.5), (3, 4.5)], dtype=[("n", "i1"), ("x", "f8")])
    assert Tensor(records["x"]).tolist() == [2.5, 4.5]
    assert bytes(Tensor(np.array([0, 7], np.uint8).view(bool))) == b"\0\1"  # type: ignore[call-overload]


@pytest.mark.parametrize("data", ["text", None, [1j], np.array([object()]), np.zeros(1, "M8[s]")])
def test_other_elements_are_refused(data: Any) -> None:
    with pytest.raises(TypeError, match="cannot have elements"):
        Tensor(data)


def test_numpy_gets_a_read_only_view() -> None:
    tensor = Tensor(CUBE)
    view = np.asarray(tensor)
    assert np.shares_memory(view, np.asarray(tensor)) and not np.shares_memory(view, CUBE)
    with pytest.raises(ValueError, match="read-only"):
        view[0] = 1
    with pytest.raises(ValueError, match="WRITEABLE"):
        view.flags.writeable = True
    np.array(tensor)[0] = -1
    del tensor
    gc.collect()
    np.testing.assert_array_equal(view, CUBE)


def test_bf16_reaches_numpy_as_float32() -> None:
    tensor = Tensor([1.0, 257.0, -np.inf], "bf16")
    np.testing.assert_array_equal(np.asarray(tensor), np.array([1, 256, -np.inf], np.float32), strict=True)
    assert repr(Tensor([1.5], "bf16")) == "Tensor([1.5], 'bf16')"
    assert pickle.loads(pickle.dumps(tensor)) == tensor != Tensor(np.asarray(tensor))


def test_a_later_write_leaves_goldens_alone() -> None:
    b, array = ttir.Builder("cpu"), np.array([1, 2], np.float32)
    x, y = b.input(value=array), b.input((2,))
    b.set_golden(y, array)
    total = b.add(b.add(x, y), b.constant(array))
    array[:] = 0
    assert b.golden(total).tolist() == [3, 6]


def test_a_result_is_no_view_of_an_argument() -> None:
    b, array = ttir.Builder("cpu"), np.array([1, 2], np.float32)
    x = b.input((2,))
    same, reshaped = ttir.run(b.finish(x, b.reshape(x, [1, 2])), [array], backend="cpu")
    array[:] = 0
    assert (same.tolist(), reshaped.tolist()) == ([1, 2], [[1, 2]])


@pytest.mark.parametrize("wrap", [np.asarray, OnlyDLPack])
def test_a_borrowed_array_is_given_back(wrap: Any) -> None:
    b, array = ttir.Builder("cpu"), np.array([1, 2], np.float32)
    results = ttir.run(b.finish(b.input((2,))), [wrap(array)], backend="cpu")
    reference = weakref.ref(array)
    del array
    assert reference() is None and results[0].tolist() == [1, 2]


def test_dlpack_shares_only_on_request() -> None:
    tensor = Tensor(CUBE)
    assert not np.shares_memory(np.from_dlpack(tensor), np.asarray(tensor))
    shared = np.from_dlpack(tensor, copy=False)
    assert np.shares_memory(shared, np.asarray(tensor)) and not shared.flags.writeable
    for options in {"copy": False}, {"dl_device": (2, 0)}, {"stream": 1}:
        with pytest.raises(BufferError):
            tensor.__dlpack__(**options)


@pytest.mark.parametrize("name", [*DTYPES, "bfloat16"])
def test_pytorch_keeps_every_bit(torch: Any, name: str) -> None:
    dtype = getattr(torch, name)
    bits = torch.arange(48, dtype=torch.uint8) * 37 % (2 if name == "bool" else 251)
    original = bits.view(dtype).reshape(2, -1).T
    back = torch.from_dlpack(Tensor(original))
    assert (back.dtype, back.shape) == (dtype, original.shape)
    assert torch.equal(back.T.contiguous().flatten().view(torch.uint8), bits)
    assert Tensor([1], dtype).dtype == DTYPES.get(name, "bf16")


def test_pytorch_cannot_write_to_a_golden(torch: Any) -> None:
    b = ttir.Builder("cpu")
    y = b.neg(b.input(value=torch.ones(2, dtype=torch.bfloat16, requires_grad=True)))
    torch.from_dlpack(b.golden(y)).zero_()
    assert (b.golden(y).dtype, b.golden(y).tolist()) == ("bf16", [-1, -1])


def test_pytorchs_lazy_views_are_resolved(torch: Any) -> None:
    assert Tensor(torch.tensor([1 + 2j]).conj().imag).tolist() == [-2]
    assert Tensor(torch.tensor(3.0).expand(2)).tolist() == [3, 3]
    assert Tensor(torch.tensor(3)).tolist() == 3
    with pytest.raises(TypeError, match="cannot have elements"):
        Tensor(torch.tensor([1j]))
