"""Saves networks in the ways that people do, and prints what PyTorch itself answers for each, as JSON."""

import json
import random
import sys
import warnings

import torch
from safetensors.torch import save_file
from torch import nn

warnings.simplefilter("ignore")
torch.manual_seed(0)
random.seed(0)
SYMBOLS, UNITS = 3, 6


class Reader(nn.Module):
    """Each option is one way in which people's models differ."""

    def __init__(self, cell, embedding=0, layers=1, logits=1, wide_head=False, learned_start=False, **options):
        super().__init__()
        self.lookup = nn.Embedding(SYMBOLS, embedding) if embedding else None
        self.core = getattr(nn, cell)(embedding or SYMBOLS, UNITS, layers, batch_first=True, **options)
        self.h0 = nn.Parameter(torch.randn(layers, 1, UNITS)) if learned_start else None
        self.c0 = nn.Parameter(torch.randn(layers, 1, UNITS)) if learned_start and cell == "LSTM" else None
        units = UNITS * (1 + self.core.bidirectional)
        wide = nn.Sequential(nn.Linear(units, 9), nn.ReLU(), nn.Linear(9, logits))
        self.out = wide if wide_head else nn.Linear(units, logits)

    def forward(self, word):
        inputs = self.lookup(word) if self.lookup else nn.functional.one_hot(word, SYMBOLS).float()
        start = self.h0 if self.c0 is None else (self.h0, self.c0)
        return self.out(self.core(inputs, start)[0][:, -1])


class CellReader(nn.Module):
    def __init__(self, cell):
        super().__init__()
        self.cell, self.out = getattr(nn, f"{cell}Cell")(SYMBOLS, UNITS), nn.Linear(UNITS, 1)

    def forward(self, word):
        state = None
        for symbol in nn.functional.one_hot(word[0], SYMBOLS).float():
            state = self.cell(symbol[None], state)
        return self.out(state[0] if isinstance(state, tuple) else state)


def as_checkpoint(model, path):
    optimizer = torch.optim.Adam(model.parameters(), lr=0)
    model(torch.tensor([[0, 1]])).sum().backward()
    optimizer.step()
    weights = {f"module.{name}": tensor for name, tensor in model.state_dict().items()}
    torch.save({"epoch": 3, "model": weights, "optimizer": optimizer.state_dict(), "loss": torch.tensor(0.5)}, path)


def as_onnx(model, path):
    axes = {"word": {1: "length"}}
    torch.onnx.export(model, torch.tensor([[0, 1, 2]]), path, input_names=["word"], dynamic_axes=axes, dynamo=False)


def in_type(dtype, save):
    def rounded(model, path):
        save({name: tensor.contiguous() for name, tensor in model.to(dtype).state_dict().items()}, path)
        model.float()

    return rounded


SAVERS = {
    "plain.safetensors": lambda model, path: save_file(model.state_dict(), path),
    "plain.pt": lambda model, path: torch.save(model.state_dict(), path),
    "whole-module.pt": torch.save,
    "checkpoint.pt": as_checkpoint,
    "graph.onnx": as_onnx,
    "f16.safetensors": in_type(torch.float16, save_file),
    "bf16.pt": in_type(torch.bfloat16, torch.save),
    "f64.pt": in_type(torch.float64, torch.save),
}
SHAPES = {
    "one-hot": {},
    "deep": {"embedding": 4, "layers": 2, "logits": 2},
    "unbiased": {"bias": False, "logits": 4},
    "started": {"embedding": 5, "layers": 2, "learned_start": True, "wide_head": True},
}


def saved(name, model, form, **facts):
    path = f"{sys.argv[1]}/{name}-{form}"
    SAVERS[form](model.eval(), path)
    words = [[random.randrange(SYMBOLS) for _ in range(length)] for length in (1, 2, 9, 40)]
    logits = {"".join(map(str, word)): model(torch.tensor([word]))[0].tolist() for word in words}
    return {"path": path, "logits": logits, **facts}


def files():
    for cell in ["RNN", "GRU", "LSTM"]:
        for shape, options in SHAPES.items():
            yield from (saved(f"{cell}-{shape}", Reader(cell, **options), form) for form in SAVERS)
        yield saved(f"{cell}Cell", CellReader(cell), "plain.pt")
    yield saved("relu", Reader("RNN", nonlinearity="relu"), "graph.onnx")
    yield saved("relu", Reader("RNN", nonlinearity="relu"), "plain.pt", options={"activation": "relu"})
    for form in ["plain.safetensors", "plain.pt", "graph.onnx"]:
        yield saved("both-ways", Reader("GRU", bidirectional=True), form, refusal="bidirectional")


print(json.dumps(list(files())))
