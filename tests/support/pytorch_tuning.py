"""Loads exports strictly into stock modules, runs them, fine-tunes them and saves them. JSON in and out."""

import json
import sys

import torch
from safetensors.torch import load_file


def tune(job):
    weights = load_file(job["path"])
    symbols, units = weights["rnn.weight_ih_l0"].shape[1], weights["fc.weight"].shape[1]
    cell = getattr(torch.nn, job["architecture"].upper())
    model = torch.nn.ModuleDict({"rnn": cell(symbols, units), "fc": torch.nn.Linear(units, 1)})
    model.load_state_dict(weights, strict=True)
    inputs = torch.nn.functional.one_hot(torch.tensor(job["word"]), symbols).float()

    def logits():
        return model.fc(model.rnn(inputs)[0])[:, 0]

    before = logits().detach()
    optimizer = torch.optim.Adam(model.parameters(), lr=0.003)
    for _ in range(3):
        optimizer.zero_grad()
        torch.nn.functional.binary_cross_entropy_with_logits(logits(), (before < 0).float()).backward()
        optimizer.step()
    torch.save(model.state_dict(), job["path"] + ".pt")
    gradient = model.rnn.weight_hh_l0.grad.abs().max().item()
    return {"before": before.tolist(), "after": logits().tolist(), "gradient": gradient}


print(json.dumps([tune(job) for job in json.load(sys.stdin)]))
