"""`ttir.Op`, a test for each of its members."""

import itertools
import pickle
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import ttir
from ttir import Op

NUMBERS = itertools.count()


def fresh(stem: str) -> str:
    """The registry lives as long as the process, so each test takes names of its own."""
    return f"{stem}{next(NUMBERS)}"


@pytest.fixture
def op() -> Op:
    return Op.register(fresh("test.op"))


def verify(op: Op, operands: int, attributes: str = "") -> None:
    values, types = ", ".join(["%0"] * operands), ", ".join(["i1"] * operands)
    use = f'"{op.name}"({values}) {{{attributes}}} : ({types}) -> ()'
    ttir.Module.parse(f'%0 = "my.source"() : () -> i1\n{use}')


def test_get_gives_one_object(op: Op) -> None:
    assert Op.get(op.name) is op is pickle.loads(pickle.dumps(op))
    assert Op.get("ttir.add") is Op.get("ttir.add") is not op
    with pytest.raises(AttributeError, match="did you mean 'ttir.add'"):
        Op.get("ttir.addd")


def test_names_are_listed(op: Op) -> None:
    column = fresh("column")
    assert column not in Op.list_attr_names()
    op.set_attr(column, 1)
    assert {"func.call", "ttir.add", op.name} <= set(Op.list_op_names())
    assert {"golden", "infer", "verify", column} <= set(Op.list_attr_names())
    for name in Op.list_attr_names():
        assert (op.get_attr(name) is not None) == (name == column)


def test_register_refuses_a_taken_name(op: Op) -> None:
    for name in op.name, "ttir.add":
        with pytest.raises(AttributeError, match="already registered"):
            Op.register(name)
    with pytest.raises(ValueError, match="empty"):
        Op.register("")


def test_set_attr(op: Op) -> None:
    column, first = fresh("column"), object()
    with pytest.raises(ValueError, match="None"):
        op.set_attr(column, None)
    assert not op.has_attr(column)
    op.set_attr(column, first)
    with pytest.raises(ValueError, match="already set"):
        op.set_attr(column, 2)
    assert op.get_attr(column) is first
    op.set_attr(column, 0, override=True)
    assert op.get_attr(column) == 0


def test_get_has_and_reset_attr(op: Op) -> None:
    column, other = fresh("column"), Op.get("ttir.add")
    with pytest.raises(AttributeError, match="no op has registered"):
        op.get_attr(column)
    op.reset_attr(column)
    op.set_attr(column, "value")
    assert (other.has_attr(column), other.get_attr(column)) == (True, None)
    other.reset_attr(column)
    assert op.get_attr(column) == "value"
    op.reset_attr(column)
    assert (op.has_attr(column), op.get_attr(column)) == (True, None)
    op.set_attr(column, "again")


def test_attr_map_is_live(op: Op) -> None:
    column = fresh("column")
    assert Op.get_attr_map(column) is None
    op.set_attr(column, 1)
    view = Op.get_attr_map(column)
    assert view is not None
    later = Op.register(fresh("test.later"))
    later.set_attr(column, 2)
    op.set_attr(column, 3, override=True)
    assert dict(view) == {op: 3, later: 2}
    op.reset_attr(column)
    assert (op in view, view.get(op), len(view)) == (False, None, 1)
    with pytest.raises(KeyError):
        view[op]


def test_a_signature_fixes_the_counts(op: Op) -> None:
    op.set_signature(["x", ("y", "The second.")], ty_args=["T"])
    assert op.args_info == (("x", ""), ("y", "The second."))
    assert (op.args_info[1].doc, op.ty_args_info[0].name) == ("The second.", "T")
    assert (op.var_args_info, op.var_ty_args_info) == (None, None)
    verify(op, 2, "ty_args = [f32]")
    for count in 1, 3:
        with pytest.raises(ttir.Error, match=f"needs 2 operands, but has {count}"):
            verify(op, count, "ty_args = [f32]")
    for attributes in "", "ty_args = [f32, f32]":
        with pytest.raises(ttir.Error, match="needs 1 type argument"):
            verify(op, 2, attributes)


def test_a_variadic_tail_sets_a_least_count(op: Op) -> None:
    op.set_signature(["x", "y", "z"])
    op.set_signature(["x"], ty_args=["T"], var_args="rest", var_ty_args=("Us", "More."))
    assert (op.var_args_info, op.var_ty_args_info) == (("rest", ""), ("Us", "More."))
    verify(op, 1, "ty_args = [f32]")
    verify(op, 4, "ty_args = [f32, i1, i1]")
    with pytest.raises(ttir.Error, match="at least 1 operand"):
        verify(op, 0, "ty_args = [f32]")
    with pytest.raises(ttir.Error, match="at least 1 type argument"):
        verify(op, 1)


@pytest.mark.parametrize("args", ["xy", [1], [("x",)], [("x", "doc", "more")]])
def test_a_bad_signature_changes_nothing(op: Op, args: Any) -> None:
    with pytest.raises(TypeError):
        op.set_signature(args)
    verify(op, 5)


def test_a_custom_validator_keeps_precedence(op: Op) -> None:
    op.set_attr("verify", lambda *operands: len(operands) == 3)
    op.set_signature(["x"])
    verify(op, 3)
    with pytest.raises(ttir.Error, match="'verify' function"):
        verify(op, 1)
    op.reset_attr("verify")
    verify(op, 1)


def test_added_arguments_impose_no_count(op: Op) -> None:
    op.add_arg("x", "The input.")
    op.add_ty_arg("T", "Its type.")
    assert (op.args_info, op.ty_args_info) == ((("x", "The input."),), (("T", "Its type."),))
    verify(op, 0)
    verify(op, 2, "ty_args = [f32, f32]")


def test_attrs_type_key(op: Op) -> None:
    key = fresh("test.Attrs")
    Op.register_attr_schema(key, {"n": "si32", "scale": ("f32", 0.5), "tag": ("string", None)})
    assert op.attrs_type_key is None
    op.set_attrs_type_key(key)
    with pytest.raises(ValueError, match="not registered"):
        op.set_attrs_type_key("test.Absent")
    assert op.attrs_type_key == key
    verify(op, 0, "n = 1 : si32")
    with pytest.raises(ttir.Error, match="requires attribute 'n'"):
        verify(op, 0)
    with pytest.raises(ttir.Error, match="needs string for attribute 'tag'"):
        verify(op, 0, "n = 1 : si32, tag = 1")


@pytest.mark.parametrize("declaration", ["float", ("i32", "text"), ("type", ttir.Type("f32"))])
def test_a_bad_attr_schema_is_refused(declaration: Any) -> None:
    with pytest.raises(ValueError, match="'n'"):
        Op.register_attr_schema(fresh("test.Attrs"), {"n": declaration})


def test_expose_reaches_every_destination(op: Op) -> None:
    method, earlier = op.name.partition(".")[2], ttir.Builder()
    op.set_attr("infer", lambda x: x)
    assert not hasattr(earlier, method) and not hasattr(ttir.ops, method)
    op.expose()
    op.expose()
    for b in earlier, ttir.Builder():
        x = b.input((2,), "f32")
        assert getattr(b, method)(x).op.name == getattr(ttir.ops, method)(x).op.name == op.name


def test_expose_displaces_no_method() -> None:
    dialect = fresh("test")
    for name in "finish", "add":
        Op.register(f"{dialect}.{name}").expose()
    b = ttir.Builder()
    x = b.input((2,), "f32")
    assert str(b.finish(b.add(x, ttir.ops.add(x, x)))).count('"ttir.add"') == 2


def test_properties_are_read_only() -> None:
    first, second = Op.register(name := fresh("test.op"), doc="Does it."), Op.register(name + "b")
    assert (first.name, first.doc, second.doc) == (name, "Does it.", "")
    assert second.index == first.index + 1
    infos = [f"{kind}args_info" for kind in ("", "ty_", "var_", "var_ty_")]
    for member in "name", "doc", "index", "attrs_type_key", *infos:
        with pytest.raises(AttributeError):
            setattr(first, member, getattr(first, member))


def test_built_in_ops_describe_their_operands() -> None:
    assert [arg.name for arg in Op.get("ttir.add").args_info] == ["lhs", "rhs"]
    assert Op.get("ttir.concat").var_args_info == ("inputs", "")


SPEC = "def rowsum(A: T(M, K)) -> (Y: T(M)) { Y(m) = add<k>(A(m, k)); }"


def test_specs_define_ops(tmp_path: Path) -> None:
    path, method = tmp_path / "ops.tc", fresh("rowsum")
    path.write_text(SPEC.replace("rowsum", method))
    assert ttir.load_ops(path) == [Op.get(f"tc.{method}")]
    b = ttir.Builder()
    y = getattr(b, method)(b.input(value=np.float32([[1, 2], [3, 4]])))
    assert np.asarray(b.golden(y)).tolist() == [3, 7]


def test_a_named_op_takes_attributes_by_position_and_initial_values_by_keyword() -> None:
    method = fresh("scaled")
    body = "{ Y() = add<k>(multiply(X(k), by)); }"
    ttir.parse_ops(f"def {method}(X: T(K)) -> (Y: T()) attr(by: f32) {body}")
    b = ttir.Builder()
    x = b.input(value=np.float32([1, 2]))
    first = getattr(b, method)(x, 10.0)
    assert np.asarray(b.golden(getattr(b, method)(x, 2.0, outs=[first]))) == 36


def test_a_bad_spec_registers_nothing() -> None:
    namespace = fresh("spec")
    with pytest.raises(ttir.Error) as caught:
        ttir.parse_ops(f"{SPEC}\ndef oops(", namespace)
    assert caught.value.line == 2
    assert ttir.parse_ops(SPEC, namespace)[0].name == f"{namespace}.rowsum"
