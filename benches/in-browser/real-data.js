// Noisy, large and sparse data through the wasm package, beside a hill climber.
import init, { Automaton, Learner, Samples, Target, gallery } from "../../pkg/neuromata.js";
import { seeded } from "../../tests/support/random.js";
import { climb } from "./hill-climber.js";

const TEST_WORDS = 2000;
const SOLVED_SHARE = 0.99;

function automatonOf({ next, accepting }) {
  const names = accepting.map((_, state) => `s${state}`);
  const moves = next.map((to, cell) => `s${cell >> 1} -> s${to} : ${cell % 2}`);
  const accepted = names.filter((_, state) => accepting[state]).join(" ");
  return Automaton.parse(`states: ${names.join(" ")}\nstart: s0\naccept: ${accepted}\n${moves.join("\n")}`);
}

function reachableFrom(start, next) {
  const reached = new Set([start]);
  for (const state of reached) reached.add(next[2 * state]).add(next[2 * state + 1]);
  return reached;
}

/**
 * A random DFA with so many reachable states, drawn from a quarter more as in the contests. One that is
 * `recurrent` is minimal and can return to its start, or long words could not tell what short ones do.
 */
function randomDfa(below, states, { minimal, recurrent }) {
  for (const drawn = Math.round(1.25 * states); ;) {
    const next = Array.from({ length: 2 * drawn }, () => below(drawn));
    const reached = [...reachableFrom(0, next)];
    if (reached.length !== states) continue;
    if (recurrent && !reached.every((state) => reachableFrom(state, next).has(0))) continue;
    const dfa = automatonOf({ next, accepting: Array.from({ length: drawn }, () => below(2) === 1) });
    if (!minimal || Target.fromAutomaton(dfa).automaton.size === states) return dfa;
  }
}

/** Words of random length in a range, or else drawn evenly from all up to the contests' length. */
function wordSource(below, { states, lengths }) {
  const ofLength = (length) => Array.from({ length }, () => below(2)).join("");
  if (lengths) return () => ofLength(lengths[0] + below(lengths[1] - lengths[0] + 1));
  const longest = 2 * Math.ceil(Math.log2(states)) + 3;
  return () => (1 + below(2 ** (longest + 1) - 1)).toString(2).slice(1);
}

function wordProblem(below, settings, run) {
  const { tomita, states, words, noises = [0], isApproximate } = settings;
  const source = gallery()[0].find(({ id }) => id === `tomita-${3 + (run % 5)}`).source;
  const dfa = tomita ? Automaton.parse(source) : randomDfa(below, states, settings);
  const [draw, drawn] = [wordSource(below, settings), new Set()];
  while (drawn.size < words + (isApproximate ? TEST_WORDS : 0)) drawn.add(draw());
  const noise = noises[Math.floor(run / 5) % noises.length];
  const rows = [...drawn].slice(0, words).map((word, index) => {
    const isFlipped = below(10_000) < 10_000 * noise;
    return { word, line: index + 2, isFlipped, accepts: dfa.accepts(word) !== isFlipped };
  });
  const text = `word,label\n${rows.map(({ word, accepts }) => `${word},${Number(accepts)}`).join("\n")}`;
  const tests = [...drawn].slice(words).map((word) => [word, dfa.accepts(word)]);
  const agrees = (automaton) => tests.filter(([word, accepts]) => automaton.accepts(word) === accepts).length;
  return {
    rows,
    samples: Samples.parse(text),
    target: Target.fromAutomaton(dfa),
    tests: isApproximate ? tests.map(([word, accepts]) => [[...word], String(Number(accepts))]) : undefined,
    isSolved: (automaton) =>
      isApproximate ? agrees(automaton) >= SOLVED_SHARE * tests.length : !dfa.distinguish(automaton),
  };
}

function protocolProblem(text, seed) {
  const target = Target.fromSource(text, { start: /^\s*(\w+) \[label="?(\w+)/m.exec(text)?.[2] });
  return { target, samples: target.samples({ seed }), isSolved: (machine) => !target.difference(machine) };
}

/** The time that it takes to judge a machine is not counted. */
function learn({ samples, rows, target, isSolved }, seed, limit) {
  const started = performance.now();
  const learner = new Learner(samples, { seed });
  let [time, slowestStep, solvedAt, judgedAt, progress] = [performance.now() - started, 0, undefined, 0];
  do {
    const [before, states] = [performance.now(), progress?.states];
    progress = learner.step();
    const taken = performance.now() - before;
    [time, slowestStep] = [time + taken, Math.max(slowestStep, taken)];
    if (progress.states && (progress.states !== states || progress.done || time > judgedAt + 500)) {
      solvedAt = isSolved(learner.result().automaton) ? (solvedAt ?? time) : undefined;
      judgedAt = time;
    }
  } while (!progress.done && time < limit);
  const { automaton, machine, suspects, merged, fits } = learner.result() ?? {};
  const flipped = rows?.filter((row) => row.isFlipped).map((row) => row.line) ?? [];
  const solved = Boolean(automaton) && isSolved(automaton);
  return {
    solved,
    solvedAt,
    time,
    slowestStep,
    merged,
    isDone: progress.done,
    namesTheFlipped: String(suspects?.map(({ line }) => line)) === String(flipped),
    // No learner can be blamed for another machine that fits and is no larger.
    ambiguous: !solved && fits && machine.states.length <= target.automaton.states.length,
  };
}

/** It is stopped as soon as it is right, which it could not know by itself. */
function climbingTime({ rows, target, isSolved }, below, limit) {
  const climber = climb(rows, Math.max(8, Math.round(1.25 * target.automaton.size)), below);
  for (let time = 0; time < limit;) {
    const before = performance.now();
    const { value } = climber.next();
    time += performance.now() - before;
    if (value && isSolved(automatonOf(value))) return time;
  }
  return undefined;
}

export async function measure(settings) {
  await init();
  const { protocol, runs, limit, peerLimit, peerRuns, seed } = settings;
  const below = seeded(seed);
  return Array.from({ length: runs }, (_, run) => {
    const problem = protocol ? protocolProblem(protocol, below(2 ** 32)) : wordProblem(below, settings, run);
    const { samples, target, tests } = problem;
    return {
      ...learn(problem, below(2 ** 32), limit),
      climbedAt: problem.rows && run < peerRuns ? climbingTime(problem, below, peerLimit) : undefined,
      peerInput: {
        kind: protocol ? "mealy" : "dfa",
        examples: samples.examples(),
        // A machine that is no larger than the target, and gives the labels that determine it, is the target.
        tests: tests ?? target.samples().examples(),
        mostStates: tests ? undefined : target.automaton.states.length,
        share: tests ? SOLVED_SHARE : 1,
        seconds: peerLimit / 1000,
      },
    };
  });
}
