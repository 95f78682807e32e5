"""Attributes as Python values."""

from typing import Any

import numpy as np
import pytest

import ttir


def op_with(attribute: str) -> ttir.Operation:
    return ttir.Module.parse(f'"my.op"() {{a = {attribute}}} : () -> ()').body.operations[0]


VALUES = [
    ("unit", True),
    ("false", False),
    ("-3 : si32", -3),
    ("18446744073709551615 : ui64", 2**64 - 1),
    ("0.5 : bf16", 0.5),
    ('"caf\\C3\\A9"', "café"),
    ('"\\FF"', b"\xff"),
    ("tensor<2xf32>", ttir.Type("tensor<2xf32>")),
    ('[1 : i32, "two"]', [1, "two"]),
    ("array<i32: 1, -2>", [1, -2]),
    ("array<f32: 1.5>", [1.5]),
    ("array<i1: true>", [True]),
    ("{k = [2 : i8], u}", {"k": [2], "u": True}),
    ("@f", ttir.Attribute("@f")),
    ("#my.thing<3>", ttir.Attribute("#my.thing<3>")),
]


@pytest.mark.parametrize(("text", "value"), VALUES)
def test_reading_and_writing_back_changes_nothing(text: str, value: Any) -> None:
    op = op_with(text)
    read = op.attributes["a"]
    assert (read, type(read)) == (value, type(value))
    op.attributes["a"] = read
    assert op.exact_attribute("a") == ttir.Attribute(text)


@pytest.mark.parametrize(
    ("old", "value", "new"),
    [
        ("1 : si32", 2, "2 : si32"),
        ("1 : ui8", 256, "256 : i64"),
        ("1.0 : f32", 2, "2.0 : f32"),
        ("array<i32: 1>", (4, 5), "array<i32: 4, 5>"),
        ("[1 : i32]", range(2), "[0 : i32, 1 : i32]"),
        ("array<i32: 1>", np.array([4, 5]), "array<i32: 4, 5>"),
        ("1 : si32", np.int8(2), "2 : si32"),
        ("1 : si32", "text", '"text"'),
        ("1 : si32", ttir.Attribute("1 : ui16"), "1 : ui16"),
    ],
)
def test_a_new_value_keeps_the_old_type_if_it_fits(old: str, value: Any, new: str) -> None:
    op = op_with(old)
    op.attributes["a"] = value
    assert op.exact_attribute("a") == ttir.Attribute(new)


def test_constants_are_tensors() -> None:
    op = op_with("dense<[[1, 2], [3, 4]]> : tensor<2x2xsi16>")
    array = np.asarray(op.attributes["a"])
    assert (array.tolist(), array.dtype) == ([[1, 2], [3, 4]], np.int16)
    op.attributes["a"] = array * 2
    assert op.exact_attribute("a") == ttir.Attribute("dense<[[2, 4], [6, 8]]> : tensor<2x2xsi16>")
    op.attributes["b"] = np.float32([0.5, 1])
    assert op.exact_attribute("b") == ttir.Attribute("dense<[0.5, 1.0]> : tensor<2xf32>")
    assert np.asarray(op_with("dense<7> : tensor<3xi8>").attributes["a"]).tolist() == [7, 7, 7]


def test_a_huge_splat_stays_text() -> None:
    text = "dense<0.0> : tensor<1000000x1000000xf32>"
    assert op_with(text).attributes["a"] == ttir.Attribute(text)


def test_attributes_are_a_dictionary() -> None:
    attributes = op_with("1").attributes
    attributes.update({"b": 2.5, "c": {"d": [True]}})
    del attributes["a"]
    assert dict(attributes) == {"b": 2.5, "c": {"d": [True]}}
    assert "a" not in attributes
    with pytest.raises(KeyError):
        del attributes["a"]
    attributes.clear()
    assert not attributes


def test_a_registered_op_gives_its_attributes_their_kinds() -> None:
    module = ttir.Module.parse("""
    func.func @f(%x: tensor<4xf32>) -> tensor<4xf32> {
      %0 = "ttir.all_reduce"(%x) <{cluster_axis = 1 : ui32, reduce_type = #ttcore.reduce_type<sum>}>
        : (tensor<4xf32>) -> tensor<4xf32>
      %1 = call @f(%0) : (tensor<4xf32>) -> tensor<4xf32>
      return %1 : tensor<4xf32>
    }""")
    reduce, call, _ = module.lookup("f").body.operations
    assert dict(reduce.attributes) == {"cluster_axis": 1, "reduce_type": "sum"}
    assert call.attributes["callee"] == "f"
    reduce.attributes["reduce_type"] = "max"
    call.attributes["callee"] = "g"
    assert "#ttcore.reduce_type<max>" in str(reduce)
    assert "call @g" in str(call)
    with pytest.raises(ttir.Error, match="one of sum, mean"):
        reduce.attributes["reduce_type"] = "median"
    with pytest.raises(ttir.Error, match="needs ui32"):
        reduce.attributes["cluster_axis"] = -1


def test_declared_names_may_be_in_snake_case() -> None:
    ttir.Op.register_attr_schema("test.Camel", {"blockSize": "si32"})
    ttir.Op.register("test.camel").set_attrs_type_key("test.Camel")
    ip = ttir.InsertionPoint.end(ttir.Module().body)
    op = ttir.Operation.create("test.camel", attributes={"block_size": 1}, ip=ip)
    op.attributes["block_size"] += 1
    assert dict(op.attributes) == {"blockSize": 2}
    assert str(op.exact_attribute("block_size")) == "2 : si32"


def test_what_cannot_be_an_attribute_is_refused() -> None:
    attributes = op_with("1").attributes
    cycle: list[Any] = []
    cycle.append(cycle)
    for value, error in [(None, TypeError), (2**70, OverflowError), (cycle, ValueError)]:
        with pytest.raises(error):
            attributes["a"] = value
    with pytest.raises(ValueError, match="empty"):
        attributes[""] = 1
    assert dict(attributes) == {"a": 1}


def test_an_array_serves_for_a_declared_list() -> None:
    b = ttir.Builder()
    x = b.input((2, 3), "f32")
    assert b.reshape(x, np.array([3, 2])).shape == (3, 2)
    (y,) = b.build_generic("ttir.reshape", ["tensor<6xf32>"], [x], {"shape": np.array([6])})
    assert y.op is not None
    assert str(y.op.exact_attribute("shape")) == "[6 : i32]"
