import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { readDocument } from "../../www/src/document/document.js";
import { Automaton, gallery } from "../support/core.js";

/** Sources with the automata that the release of version 1 made of them. */
const STORED = JSON.parse(readFileSync("tests/fixtures/version-1-sources.json", "utf8"));

test("a document of version 1 keeps its automata, though their spellings are now read otherwise", () => {
  for (const { source, plus, ...expected } of STORED) {
    const document = readDocument({
      neuromata: 1,
      source,
      plus,
      compare: source,
      learning: { target: source },
    });
    for (const text of [document.source, document.compare, document.learning.target]) {
      const read = Automaton.fromSource(text, { plus });
      const accepting = Array.from(read.acceptingStates, (state) => read.states[state]);
      assert.deepEqual({ alphabet: read.alphabet, moves: read.moves.join(" "), accepting }, expected, text);
    }
    assert.deepEqual(readDocument(document), document);
  }
});

test("a source that means what it meant is left as it is", () => {
  const dot = 'digraph { __start0 -> p; p -> p [label="a"] }';
  for (const source of [
    ...gallery()
      .flat()
      .map((example) => example.source),
    dot,
  ])
    assert.equal(readDocument({ neuromata: 1, source }).source, source);
});
