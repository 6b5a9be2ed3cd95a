// A class of 200 answers for each kind of exercise: in Rust, through the package, and dropped on the page.
import { Automaton, Exercise, gallery } from "../tests/support/core.js";
import { asText, randomAutomaton, randomWord, seeded } from "../tests/support/random.js";
import { median, natively, printTable, python, seed } from "./harness.js";
import { markOnPage } from "./marking-on-page.js";

const CLASS = 200;
const RUNS = 3;
const below = seeded(seed);
const example = (id) => gallery()[0].find((entry) => entry.id === id).source;
const many = (answer) => Array.from({ length: CLASS }, (_, index) => answer(index));

/** Half the class has the target, and half has one transition wrong. All hand in JFLAP files. */
function languageCase(states) {
  const target = randomAutomaton(below, states);
  const withOneWrongMove = () => {
    const wrong = below(target.moves.length);
    return {
      ...target,
      moves: target.moves.map((move, at) => (at === wrong ? [move[0], move[1], below(states)] : move)),
    };
  };
  const plain = many((index) => (index % 2 ? withOneWrongMove() : target));
  const answers = plain.map((nfa) => Automaton.parse(asText(nfa)).export("jff"));
  return { kind: "language", source: asText(target), answers, target };
}

function examplesCase(source) {
  const target = Automaton.fromRegex(source);
  const words = () => [
    "",
    "a",
    "b",
    "ab",
    "ba",
    "aa",
    "bb",
    ...Array.from({ length: 3 + below(10) }, () => randomWord(below, 3 + below(3))),
  ];
  const row = (word) => `${word || "λ"}, ${target.accepts(word) ? "accept" : "reject"}`;
  return { kind: "examples", source, answers: many(() => words().map(row).join("\n")) };
}

const gains = (from, to) => many(() => (from + ((to - from) * below(1000)) / 1000).toFixed(3));

const CASES = {
  "Language, 8 states": languageCase(8),
  "Language, 30 states": languageCase(30),
  Word: { kind: "accepted", source: example("abb"), answers: many(() => randomWord(below, 12)) },
  "Least gain, L₂": { kind: "least-gain", source: example("paper"), answers: gains(5, 6.5) },
  "Late failure, 3 states": { kind: "late-failure", source: example("drift"), answers: gains(6.8, 7.3) },
  "Late failure, L₂": { kind: "late-failure", source: example("paper"), answers: gains(5.3, 5.7) },
  "Examples, 3 states": examplesCase("(a|b)*ab"),
  "Examples, 4 states": examplesCase("(a|b)*abb"),
  "Examples, counting to 3": examplesCase("(b*ab*ab*a)*b*"),
};

const MAKERS = {
  language: Exercise.language,
  accepted: Exercise.word,
  "least-gain": Exercise.leastGain,
  "late-failure": Exercise.lateFailure,
  examples: Exercise.examples,
};

function throughPackage({ kind, source, answers }) {
  const started = performance.now();
  const exercise = MAKERS[kind](Automaton.fromSource(source));
  const verdicts = answers.map((answer) => exercise.check(answer).verdict);
  return { time: performance.now() - started, verdicts };
}

export async function marking() {
  const rows = [];
  for (const [name, job] of Object.entries(CASES)) {
    const runs = Array.from({ length: RUNS }, () => throughPackage(job));
    const count = (verdict) => runs[0].verdicts.filter((other) => other === verdict).length;
    const [peer] = job.target ? python("grader", [job]) : [];
    if (peer && peer.right !== count("right")) throw new Error("The peer gives other marks.");
    const pageTimes = [];
    while (pageTimes.length < RUNS) pageTimes.push(await markOnPage(job));
    rows.push({
      Exercise: name,
      Right: count("right"),
      Undecided: count("undecided"),
      Rust: natively([{ marking: job }])[0][0],
      Package: median(runs.map((run) => run.time)),
      Page: median(pageTimes),
      "automata-lib": peer?.milliseconds,
    });
  }
  printTable(`Marking ${CLASS} answers, ms`, rows);
}
