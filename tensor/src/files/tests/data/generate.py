"""Writes the sample files in the current folder. Needs PyTorch and NumPy."""

import collections
import datetime

import numpy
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
