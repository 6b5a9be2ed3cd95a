"""The Python peers. Reads a list of inputs as JSON on standard input, and prints a list of results."""

import json
import re
import signal
import sys
import time
import warnings

warnings.simplefilter("ignore")


def timed(call):
    started = time.perf_counter()
    result = call()
    return result, 1000 * (time.perf_counter() - started)


def automata_lib(pair):
    """The best of three times for the minimal DFA of the first NFA, and for comparing the two."""
    import automata.base.config as config
    from automata.fa.dfa import DFA
    from automata.fa.nfa import NFA

    config.should_validate_automata = False
    config.allow_mutable_automata = True

    def nfa(plain):
        moves = {state: {} for state in range(plain["states"])}
        flat = plain["moves"]
        for source, symbol, target in zip(flat[::3], flat[1::3], flat[2::3]):
            moves[source].setdefault(str(symbol), set()).add(target)
        final = {state for state in moves if plain["accepting"][state]}
        return NFA(states=set(moves), input_symbols={"0", "1"}, transitions=moves, initial_state=0, final_states=final)

    first, second = map(nfa, pair)
    assert first == second
    calls = [lambda: DFA.from_nfa(first, minify=True), lambda: first == second]
    return [min(timed(call)[1] for _ in range(3)) for call in calls]


def grader(job):
    """What a teacher would write with automata-lib: read each JFLAP file, and find a shortest word that it gets wrong."""
    from xml.etree import ElementTree

    import automata.base.config as config
    from automata.fa.dfa import DFA
    from automata.fa.nfa import NFA

    config.should_validate_automata = False
    config.allow_mutable_automata = True

    def dfa_of(text):
        root = ElementTree.fromstring(text)
        states = {state.get("id"): state for state in root.iter("state")}
        moves = {state: {} for state in states}
        for move in root.iter("transition"):
            moves[move.findtext("from")].setdefault(move.findtext("read"), set()).add(move.findtext("to"))
        start, final = ({name for name in states if states[name].find(mark) is not None} for mark in ["initial", "final"])
        nfa = NFA(states=set(states), input_symbols={"a", "b"}, transitions=moves, initial_state=start.pop(), final_states=final)
        return DFA.from_nfa(nfa, minify=False)

    def mark_all():
        # The first answer is the target itself.
        target, words = dfa_of(job["answers"][0]).minify(), []
        for text in job["answers"]:
            answer = dfa_of(text)
            words.append(None if answer == target else next(iter(answer.symmetric_difference(target, minify=False))))
        return words

    words, milliseconds = timed(mark_all)
    return {"right": words.count(None), "milliseconds": milliseconds}


def learn_rpni(examples, kind):
    from aalpy.learning_algs import run_RPNI

    data = [(tuple(word), output if kind == "mealy" else output == "1") for word, output in examples]
    completion = "self_loop" if kind == "mealy" else "sink_state"
    return timed(lambda: run_RPNI(data, kind if kind == "mealy" else "dfa", input_completeness=completion, print_info=False))


def rpni(job):
    """Whether AALpy's RPNI finds the target, and how long it takes."""
    model, milliseconds = learn_rpni(job["examples"], job["kind"])
    accepting = "".join(re.findall(r"^accept: (.*)", job["target"], re.M)).split(", ")
    moves = {}
    for source, target, labels in re.findall(r"^(\w+) -> (\w+) : (.*)", job["target"], re.M):
        for symbol, _, output in (label.partition("/") for label in labels.split(", ")):
            moves.setdefault(source, []).append((symbol, target, output))
    pairs, exact = [("q0", model.initial_state)], True
    for ours, theirs in pairs:
        exact &= job["kind"] == "mealy" or (ours in accepting) == bool(theirs.is_accepting)
        for symbol, target, output in moves[ours]:
            exact &= not output or theirs.output_fun[symbol] == output
            if (target, theirs.transitions[symbol]) not in pairs:
                pairs.append((target, theirs.transitions[symbol]))
    return {"exact": exact, "milliseconds": milliseconds}


def rpni_tested(job):
    """Whether AALpy's RPNI ends in time with a machine that passes the tests."""

    def stop(*_):
        raise TimeoutError

    signal.signal(signal.SIGALRM, stop)
    signal.setitimer(signal.ITIMER_REAL, job["seconds"])
    try:
        model, milliseconds = learn_rpni(job["examples"], job["kind"])
    except TimeoutError:
        return {"solved": False}
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)

    def answer(word):
        outputs = model.execute_sequence(model.initial_state, word) if word else [model.initial_state.is_accepting]
        return outputs[-1] if job["kind"] == "mealy" else str(int(bool(outputs[-1])))

    right = sum(answer(word) == label for word, label in job["tests"])
    is_small = len(model.states) <= job.get("mostStates", len(model.states))
    return {"solved": is_small and right >= job["share"] * len(job["tests"]), "milliseconds": milliseconds}


def rpni_file(job):
    model = learn_rpni(job["kept"], "dfa")[0]
    answers = [bool(model.execute_sequence(model.initial_state, word)[-1]) == (label == "1") for word, label in job["tests"]]
    return {"states": len(learn_rpni(job["all"], "dfa")[0].states), "right": sum(answers)}


def torch_fit(job):
    """Milliseconds until a GRU-16 and an LSTM-32, with Adam on the full batch, first fit all labels."""
    import torch

    torch.set_num_threads(1)
    words = [[int(symbol) for symbol in word] for word, _ in job["examples"]]
    lengths = torch.tensor([len(word) for word in words])
    labels = torch.tensor([float(label) for _, label in job["examples"]])
    inputs = torch.zeros(len(words), int(lengths.max()) + 1, 3)
    for row, word in enumerate(words):
        inputs[row, range(len(word) + 1), [2, *word]] = 1

    def fit(cell, units):
        layer, head = cell(3, units, batch_first=True), torch.nn.Linear(units, 1)
        optimizer = torch.optim.Adam([*layer.parameters(), *head.parameters()], lr=0.03)
        started = time.perf_counter()
        for _ in range(2000):
            logits = head(layer(inputs)[0][range(len(words)), lengths]).squeeze(1)
            if bool(((logits > 0) == labels.bool()).all()):
                break
            optimizer.zero_grad()
            torch.nn.functional.binary_cross_entropy_with_logits(logits, labels).backward()
            optimizer.step()
        return 1000 * (time.perf_counter() - started)

    return [fit(torch.nn.GRU, 16), fit(torch.nn.LSTM, 32)]


def readers(files):
    """The best of three times for each file, by the tool that its users would reach for."""
    import io
    import tempfile

    import pandas
    import pywrapfst
    from aalpy.utils import load_automaton_from_file

    def compile_att():
        symbols = pywrapfst.SymbolTable()
        for symbol in ["<eps>", "a", "b"]:
            symbols.add_symbol(symbol)
        compiler = pywrapfst.Compiler(acceptor=True, isymbols=symbols)
        compiler.write(files["att"])
        return compiler.compile()

    with tempfile.NamedTemporaryFile("w", suffix=".dot") as dot:
        dot.write(files["dot"])
        dot.flush()
        calls = {
            "dot": lambda: load_automaton_from_file(dot.name, "dfa"),
            "att": compile_att,
            "csv": lambda: pandas.read_csv(io.StringIO(files["csv"]), header=None, dtype=str),
            "jsonLines": lambda: pandas.read_json(io.StringIO(files["jsonLines"]), lines=True),
        }
        return {name: min(timed(call)[1] for _ in range(3)) for name, call in calls.items()}


def oracles(job):
    """Whether each of AALpy's equivalence oracles finds a word that a network gets wrong, and when it stops."""
    import random

    import torch
    from aalpy import oracles
    from aalpy.automata import Dfa
    from aalpy.base import SUL
    from safetensors.torch import load_file
    from train import Reader

    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    accepting = "".join(re.findall(r"^accept: (.*)", job["target"], re.M)).split(", ")
    setup = {}
    for source, target, symbol in re.findall(r"^(\w+) -> (\w+) : (.*)", job["target"], re.M):
        setup.setdefault(source, (source in accepting, {}))[1][int(symbol)] = target
    target = Dfa.from_state_setup(setup)
    target.minimize()
    symbols = target.get_input_alphabet()
    model = Reader(job["cell"], len(symbols), job["hidden"], job["layers"])
    model.load_state_dict(load_file(job["path"]))
    one_hot = torch.eye(len(symbols))[:, None]

    class Stepper(SUL):
        def pre(self):
            self.state, self.top = None, torch.zeros(job["hidden"])

        def post(self):
            pass

        def step(self, symbol):
            if symbol is not None:
                self.top, self.state = model.rnn(one_hot[symbol], self.state)
            return model.fc(self.top).item() > 0

    def attempt(oracle):
        random.seed(0)
        word, milliseconds = timed(lambda: oracle.find_cex(target))
        return {"found": word is not None, "milliseconds": milliseconds}

    return {
        "random W-method": attempt(oracles.RandomWMethodEqOracle(symbols, Stepper(), walks_per_state=200, walk_len=25)),
        "state prefix": attempt(oracles.StatePrefixEqOracle(symbols, Stepper(), walks_per_state=200, walk_len=25)),
        "random words": attempt(oracles.RandomWordEqOracle(symbols, Stepper(), 1000, 1, 50)),
    }


def reducers(dfa):
    """The states and time of each library's best reduction of a DFA. Only libmata's residual ones shrink it much."""
    import libmata.nfa.nfa as mata
    from FAdo.fa import NFA

    moves = list(zip(dfa["moves"][::3], dfa["moves"][1::3], dfa["moves"][2::3]))
    theirs = mata.Nfa(dfa["states"])
    theirs.make_initial_state(0)
    for state in dfa["accepting"]:
        theirs.make_final_state(state)
    for move in moves:
        theirs.add_transition(*move)
    theirs.trim()

    def residual(kind):
        """Nobody knows beforehand which direction is better, so both are run."""
        options = [{"algorithm": "residual", "type": kind, "direction": way} for way in ["forward", "backward"]]
        return max(1, min(mata.reduce(theirs, option).num_of_states() for option in options))

    size, milliseconds = min(timed(lambda: residual(kind)) for kind in ["after", "with"])
    results = {"libmata": {"size": size, "milliseconds": milliseconds}}

    # On larger ones FAdo takes minutes.
    if dfa["states"] <= 300:
        nfa = NFA()
        for state in range(dfa["states"]):
            nfa.addState(state)
        nfa.setInitial([0])
        nfa.setFinal(dfa["accepting"])
        for source, symbol, target in moves:
            nfa.addTransition(source, str(symbol), target)
        reduced, milliseconds = timed(lambda: nfa.trim().lrEquivNFA() if nfa.Final else nfa)
        results["fado"] = {"size": len(reduced.States), "milliseconds": milliseconds}
    return results


peers = {
    "reducers": reducers,
    "grader": grader,
    "automata-lib": automata_lib,
    "rpni": rpni,
    "rpni-file": rpni_file,
    "rpni-tested": rpni_tested,
    "torch": torch_fit,
    "readers": readers,
    "oracles": oracles,
}
peer = peers[sys.argv[1]]
print(json.dumps([peer(job) for job in json.load(sys.stdin)]))
