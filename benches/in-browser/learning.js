// Training runs through the wasm package. Exact means equivalent to the target.
import init, { Automaton, Learner, Machine, Samples, Target, gallery } from "../../pkg/neuromata.js";
import { asText, randomAutomaton, seeded } from "../../tests/support/random.js";

/** A random machine whose minimal form has just this many states. */
function randomTarget(below, states, symbols, isMealy) {
  for (;;) {
    const text = asText(
      randomAutomaton(below, states, { symbols, branching: 1 }),
      isMealy ? () => below(2) : undefined,
    );
    const source = isMealy ? Machine.parse(text) : Automaton.parse(text);
    const target = isMealy ? Target.fromMachine(source) : Target.fromAutomaton(source);
    const minimal = target.automaton;
    const size = minimal.states.length;
    [source, minimal].forEach((object) => object.free());
    if (size === states) return target;
    target.free();
  }
}

function train(samples, options, limit = Infinity) {
  const started = performance.now();
  const learner = new Learner(samples, options);
  let [found, slowestStep] = [NaN, 0];
  let states, progress;
  do {
    const before = performance.now();
    progress = learner.step();
    slowestStep = Math.max(slowestStep, performance.now() - before);
    if (progress.states !== states) [found, states] = [performance.now() - started, progress.states];
  } while (!progress.done && performance.now() - started < limit);
  return { learner, found, slowestStep, total: performance.now() - started, result: learner.result() };
}

export async function measure({ kind, sizes, symbols = 2, scale = 1, runs, limit, seed }) {
  await init();
  const below = seeded(seed);
  const outcomes = [];
  for (let run = 0; run < runs; run++) {
    const size = sizes[run % sizes.length];
    const tomita = () =>
      Target.fromAutomaton(Automaton.parse(gallery()[0].find(({ id }) => id === `tomita-${size}`).source));
    const target = kind === "tomita" ? tomita() : randomTarget(below, size, symbols, kind === "mealy");
    const options = { seed: below(2 ** 32) };
    const samples = target.samples({ ...options, scale });
    const isExact = (result) => Boolean(result) && !target.difference(result.machine);
    const { found, total, slowestStep, result, learner } = train(samples, options, limit);
    learner.free();
    const exact = isExact(result);
    outcomes.push({
      size,
      found,
      total,
      success: exact && result.proved && total <= limit,
      wonPark: result?.architecture === "won-park",
      regulated: result?.proved && !result.anchored,
      slowestStep,
      merged: exact && result.merged,
      // No learner can be blamed for another machine that fits and is no larger.
      undecidable: !exact && result?.fits && result.machine.states.length <= target.automaton.states.length,
      printed:
        run < 21 && scale === 1 ? isExact(train(samples, { ...options, method: "paper" }).result) : undefined,
      peerInput: { kind, target: target.automaton.export("text"), examples: samples.examples() },
    });
  }
  return outcomes;
}

export async function measureFile({ text, seed }) {
  await init();
  const samples = Samples.parse(text);
  const [kept, heldOut] = samples.split(0.2, seed);
  const [whole, part] = [train(samples, { seed }), train(kept, { seed })];
  const tests = heldOut.examples();
  const right = tests.filter(
    ([word, label]) => part.result?.automaton.accepts(word) === (label === "1"),
  ).length;
  const { automaton, fits, merged, proved } = whole.result ?? {};
  return {
    states: automaton?.size,
    fits,
    merged,
    proved,
    seconds: whole.total / 1000,
    right,
    peerInput: { all: samples.examples(), kept: kept.examples(), tests },
  };
}
