"""Modules from PyTorch, against PyTorch's own results."""

from typing import Any

import pytest

import ttir
from ttir.testing import assert_close

WHY = "the torch extra is not installed: PyTorch is too large for CI"
torch = pytest.importorskip("torch", reason=WHY)
pytest.importorskip("torch_mlir", reason=WHY)
nn = torch.nn


class Residual(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.branch = nn.Sequential(nn.Conv2d(2, 2, 3, padding=1), nn.BatchNorm2d(2), nn.ReLU())
        self.branch[1].running_mean.normal_()

    def forward(self, image: Any) -> Any:
        return nn.functional.max_pool2d(image + self.branch(image), 2).mean((2, 3))


class Decoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.embed, self.head = nn.Embedding(9, 8), nn.Linear(8, 9, bias=False)
        self.layer = nn.TransformerEncoderLayer(8, 2, 16, batch_first=True)
        self.head.weight = self.embed.weight
        self.register_buffer("positions", torch.randn(3, 8), persistent=False)
        self.register_buffer("calls", torch.zeros(()))
        self.offset = torch.randn(9)

    def forward(self, ids: Any, scale: float, mask: Any = None) -> Any:
        self.calls += 1
        hidden = self.layer(self.embed(ids) * scale + self.positions)
        return {"logits": self.head(hidden) + self.offset, "nothing": mask, "hidden": hidden}


def test_a_convolutional_block_takes_its_weights_by_name_or_in_order() -> None:
    torch.manual_seed(0)
    model, image = Residual().eval(), torch.randn(1, 2, 6, 6)
    module, weights = ttir.from_torch(model, image)
    assert weights.keys() == model.state_dict().keys() - {"branch.1.num_batches_tracked"}
    (result,) = ttir.run(module, weights | {"image": image})
    assert_close(result, model(image).detach(), accumulated=True)
    assert ttir.run(module, [*weights.values(), image]) == [result]


def test_a_transformer_keeps_only_tensors_and_stays_as_it_was() -> None:
    torch.manual_seed(0)
    model = Decoder().eval()
    program = torch.export.export(model, (torch.tensor([[1, 2, 3]]), 2.0), {"mask": None})
    graph = str(program.graph)
    module, weights = ttir.from_torch(program)
    assert model.calls == 0 and str(program.graph) == graph
    assert {"positions", "offset"} <= weights.keys() and "calls" not in weights
    ids = torch.tensor([[8, 0, 4]])
    expected = model(ids, 2.0)
    for result, name in zip(ttir.run(module, weights | {"ids": ids}), ["logits", "hidden"], strict=True):
        assert_close(result, expected[name].detach(), accumulated=True)


def test_what_cannot_be_exported_is_refused() -> None:
    class Inverse(nn.Module):
        def forward(self, x: Any) -> Any:
            return torch.linalg.inv(x)

    with pytest.raises(TypeError, match="but got function"):
        ttir.from_torch(lambda x: x, torch.ones(1))
    with pytest.raises(ttir.Error, match="torch-mlir"):
        ttir.from_torch(Inverse(), torch.eye(2))
