"""Writes the sample files in the current folder. Needs PyTorch, NumPy and safetensors."""

import argparse
import collections
import datetime

import numpy
import safetensors.torch
import torch

grid = torch.arange(12, dtype=torch.float32).reshape(3, 4)
views = collections.OrderedDict(
    transposed=grid.t(),
    corner=grid[1:, 2:],
    expanded=grid[2, 1].expand(2, 2),
    weight=torch.nn.Parameter(torch.tensor([0.5, -2.0], dtype=torch.bfloat16)),
)
checkpoint = {"epoch": 3, "loss": 0.25, "state_dict": views, "pair": [grid[0], grid[1]]}
torch.save(
    checkpoint | {"ids": torch.tensor([7, 2**32 - 1], dtype=torch.uint32)},
    "checkpoint.pt",
)
torch.save(
    checkpoint, "legacy.pt", _use_new_zipfile_serialization=False, pickle_protocol=4
)
torch.save([grid[0], grid[1]], "list.pt")
torch.save({"when": datetime.date(2000, 1, 1)}, "date.pt")
numpy.savez_compressed(
    "arrays.npz",
    numpy.asfortranarray(grid.numpy().astype(">i2")),
    labels=numpy.array(["a", "b"]),
)

codes = torch.arange(256, dtype=torch.uint8)
kinds = ["e4m3fn", "e5m2", "e4m3fnuz", "e5m2fnuz", "e8m0fnu"]
narrow = {kind: codes.clone().view(getattr(torch, f"float8_{kind}")) for kind in kinds}
widened = {f"{kind} widened": x.float() for kind, x in narrow.items()}
torch.save(narrow | widened, "float8.pt")
safetensors.torch.save_file(narrow, "float8.safetensors")

training = {
    "args": argparse.Namespace(tags=frozenset("a"), seed=2**70, key=bytearray(2)),
    "best": numpy.float64(0.5),
    "history": [numpy.arange(2), collections.Counter("ab")],
    "state_dict": {"weight": grid[1]},
}
torch.save(training | {"module": torch.nn.ReLU()}, "training.pt", pickle_protocol=5)
torch.save(training, "training-legacy.pt", _use_new_zipfile_serialization=False)
