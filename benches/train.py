"""Trains stock PyTorch networks on regular languages until they fit every training word.

Usage: train.py FOLDER FIRST_SEED COUNT. Each seed gives SEED.safetensors and SEED.json, unless it fails to fit.
"""

import itertools
import json
import pathlib
import random
import sys

import torch
from safetensors.torch import save_file

# Tomita's seven languages, as the successors of each state on 0 and 1, and the accepting states.
TOMITA = [
    ([[1, 0], [1, 1]], [0]),
    ([[2, 1], [0, 2], [2, 2]], [0]),
    ([[0, 1], [2, 0], [3, 4], [2, 1], [4, 4]], [0, 1, 3]),
    ([[1, 0], [2, 0], [3, 0], [3, 3]], [0, 1, 2]),
    ([[1, 2], [0, 3], [3, 0], [2, 1]], [0]),
    ([[1, 2], [2, 0], [0, 1]], [0]),
    ([[0, 1], [2, 1], [2, 3], [4, 3], [4, 4]], [0, 1, 2, 3]),
]
LONGEST = 16


class Reader(torch.nn.Module):
    def __init__(self, cell, symbols, units, layers=1):
        super().__init__()
        self.rnn = getattr(torch.nn, cell)(symbols, units, layers, batch_first=True)
        self.fc = torch.nn.Linear(units, 1)

    def forward(self, words):
        """The logit before the word, and after each symbol."""
        hidden, _ = self.rnn(torch.nn.functional.one_hot(words, self.rnn.input_size).float())
        return self.fc(torch.nn.functional.pad(hidden, (0, 0, 1, 0)))[..., 0]


def accepts(dfa, word):
    state = 0
    for symbol in word:
        state = dfa[0][state][symbol]
    return state in dfa[1]


def as_text(dfa):
    lines = ["start: q0", "accept: " + ", ".join(f"q{state}" for state in dfa[1])]
    lines += [f"q{p} -> q{q} : {symbol}" for p, row in enumerate(dfa[0]) for symbol, q in enumerate(row)]
    return "\n".join(lines) + "\n"


def training_words(dfa):
    """The shortest words, and longer ones of which half keep out of dead ends."""
    symbols = range(len(dfa[0][0]))
    shortest = (word for length in range(7) for word in itertools.product(symbols, repeat=length))
    words = list(itertools.islice(shortest, 127))
    for index in range(300):
        state, word = 0, []
        for _ in range(random.randint(4, LONGEST)):
            lively = [s for s in symbols if set(dfa[0][dfa[0][state][s]]) != {dfa[0][state][s]}]
            word.append(random.choice(lively if index % 2 and lively else symbols))
            state = dfa[0][state][word[-1]]
        words.append(word)
    return words


def fit(model, dfa):
    words = training_words(dfa)
    padded = torch.tensor([list(word) + [0] * (LONGEST - len(word)) for word in words])
    lengths = torch.tensor([len(word) for word in words])
    labels = torch.tensor([float(accepts(dfa, word)) for word in words])
    optimizer = torch.optim.Adam(model.parameters(), 0.01)
    for _ in range(1500):
        logits = model(padded)[torch.arange(len(words)), lengths]
        loss = torch.nn.functional.binary_cross_entropy_with_logits(logits, labels)
        if loss < 1e-3 and ((logits > 0) == (labels > 0)).all():
            return True
        optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
    return False


def random_dfa():
    states, symbols = random.randint(3, 7), random.choice([2, 2, 3])
    rows = [[random.randrange(states) for _ in range(symbols)] for _ in range(states)]
    for state in range(states - 1):
        rows[state][random.randrange(symbols)] = state + 1
    return rows, random.sample(range(states), states // 2)


def train(folder, seed):
    random.seed(seed)
    torch.manual_seed(seed)
    dfa = TOMITA[seed % 10] if seed % 10 < len(TOMITA) else random_dfa()
    cell, units, layers = ["RNN", "GRU", "LSTM"][seed % 3], random.choice([8, 12, 16, 32]), random.choice([1, 1, 1, 2])
    model = Reader(cell, len(dfa[0][0]), units, layers)
    if fit(model, dfa):
        save_file(model.state_dict(), folder / f"{seed}.safetensors")
        facts = {"file": f"{seed}.safetensors", "cell": cell, "hidden": units, "layers": layers, "target": as_text(dfa)}
        (folder / f"{seed}.json").write_text(json.dumps(facts))


if __name__ == "__main__":
    torch.set_num_threads(1)
    folder, first, count = pathlib.Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
    folder.mkdir(parents=True, exist_ok=True)
    for seed in range(first, first + count):
        if not (folder / f"{seed}.json").exists():
            train(folder, seed)
