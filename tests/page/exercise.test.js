import assert from "node:assert/strict";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { Automaton } from "../support/core.js";
import { blocksOf } from "../support/docs.js";
import { ENDS_IN_AB, check, linkTo, openExercise, setGain, studentsLink } from "../support/exercise.js";
import {
  bring,
  button,
  chooseExample,
  course,
  documentOf,
  documentWhen,
  downloaded,
  fromMenu,
  isInView,
  openFile,
  openLab,
  panel,
  sees,
  textOf,
  visit,
  wordField,
} from "../support/lab.js";

const DRIFT = "start: s\naccept: q\ns -> s : a\ns -> p : b\np -> p : a\np -> q : a\nq -> p : a\nq -> q : a";
const ask = (page, label) => page.getByLabel("Ask for").selectOption({ label });

async function setNumber(page, label, value) {
  await page.getByLabel(label).fill(value);
  await page.getByLabel(label).press("Enter");
}

test("a teacher sets a language, and the student gets feedback but no answer", async () => {
  const teacher = await openLab({ source: "(a|b)*abb", tests: "secret", compare: "hidden" });
  await button(teacher, "Exercise").click();
  await teacher.getByLabel("Task", { exact: true }).fill("Ends in <b>abb</b>.");
  await setNumber(teacher, "Most states", "3");
  await sees(teacher, "No student can solve this. No automaton of 3 states");
  await setNumber(teacher, "Most states", "-1");
  await sees(teacher.getByRole("alert"), "It stays as it was");
  await setNumber(teacher, "Most states", "4");
  await sees(teacher, "It can be solved");
  await sees(teacher, "cannot keep a secret");
  await sees(teacher.locator(".preview"), "Ends in <b>abb</b>.");

  const page = await visit(await studentsLink(teacher));
  await sees(page, "with at most 4 states");
  assert.doesNotMatch(JSON.stringify(await documentOf(page)), /secret|hidden/);
  await page.evaluate(() => {
    globalThis.marks = [];
    addEventListener("neuromata-checked", ({ detail }) => globalThis.marks.push(detail));
  });
  await page.locator("#source").fill("(a|b)*bb");
  const markup = await page.locator(".frame").innerHTML();
  assert.doesNotMatch(markup, /\*abb|Smallest NFA|Minimal DFA|needs \d|Stability|Compare/);
  assert.match(await check(page), /✗ Wrong. It accepts “bb”, but should reject it/);
  await sees(page, "word accepted");
  assert.equal(await wordField(page).inputValue(), "bb");

  await page.locator("#source").fill("(a|b)*abb|aabb");
  await sees(page, "has not been checked");
  assert.match(
    await check(page),
    /accepts the right words. The automaton for this expression has \d states, which is \d more than the 4/,
  );
  await page.locator("#source").fill("(a*b*)*abb");
  assert.match(await check(page), /✓ Right/);
  const marks = await page.evaluate(() => globalThis.marks);
  assert.deepEqual(
    marks.map(({ verdict, counterexample }) => [verdict, counterexample]),
    [
      ["wrong", "bb"],
      ["wrong", undefined],
      ["right", undefined],
    ],
  );
  assert.deepEqual([marks[2].answer, marks[2].states], ["(a*b*)*abb", 4]);
  await page.reload();
  await sees(page, "✓ Right");
});

test("Share gives the students' page in the teacher's view, and elsewhere omits the exercise", async () => {
  const teacher = await openLab({ source: "(a|b)*ab" });
  await button(teacher, "Exercise").click();
  await button(teacher, "Share").click();
  const path = join(mkdtempSync(join(tmpdir(), "neuromata-")), "exercise.html");
  writeFileSync(path, await downloaded(teacher, button(teacher, "Save as a page that works offline")));
  assert.match(await teacher.getByLabel("Element", { exact: true }).inputValue(), / remember="[\w-]+"/);
  await teacher.keyboard.press("Escape");
  await button(teacher, "Encode").click();
  await button(teacher, "Share").click();
  assert.equal(JSON.parse(await downloaded(teacher, button(teacher, "Save the document"))).view, "encode");
  const figure = await visit(await teacher.getByLabel("Link", { exact: true }).inputValue());
  assert.equal((await documentWhen(figure, Boolean)).exercise, undefined);

  const page = await visit(pathToFileURL(path).href);
  await page.locator("#source").fill("b*a(a|bb*a)*b");
  assert.match(await check(page), /✓ Right/);
});

test("an exercise keeps its automaton until the teacher asks for another", async () => {
  const page = await openLab({ source: "ab*" });
  await button(page, "Exercise").click();
  await page.getByLabel("Task", { exact: true }).fill("My task");
  await chooseExample(page, "Ends in abb");
  await button(page, "Exercise").click();
  await sees(page, "shows something else");
  assert.equal((await documentOf(page)).exercise.subject.source, "ab*");
  await button(page, "Use that instead").click();
  await page.reload();
  const { exercise } = await documentWhen(page, (document) => document?.view === "teacher");
  assert.deepEqual([exercise.subject.source, exercise.task], ["(a|b)*abb", "My task"]);
});

test("a word exercise cannot be changed, and suggests no word", async () => {
  const teacher = await openLab({ source: DRIFT, gain: 7, view: "stability", word: "a".repeat(30) });
  await button(teacher, "Exercise").click();
  await sees(teacher, "It can be solved");
  const page = await visit(await studentsLink(teacher));
  await sees(page, "on which the network and the automaton disagree");
  assert.equal(await wordField(page).inputValue(), "");
  assert.equal(await page.getByRole("button", { name: /Random|Break it|Add state|Default/ }).count(), 0);
  await bring(page.locator(".frame"), "paste", "a*");
  await sees(page.getByRole("alert"), "asks for a word");
  assert.equal((await documentOf(page)).source, DRIFT);
  await wordField(page).fill("a".repeat(17));
  assert.match(await check(page), /✗ Wrong.*as the automaton does/);
  await wordField(page).fill("a".repeat(18));
  assert.match(await check(page), /✓ Right/);
});

test("a gain exercise shows neither η nor the gains that work", async () => {
  const teacher = await openLab({ source: DRIFT, gain: 7.18 });
  await button(teacher, "Exercise").click();
  await ask(teacher, "the least gain that works");
  await sees(teacher, "7.178");
  const page = await visit(await studentsLink(teacher));
  await sees(page, "Give the least gain");
  for (const mode of ["Table", "Weights", "Neurons"]) {
    await fromMenu(page, "network", mode);
    assert.doesNotMatch(await page.locator(".frame").innerText(), /η|7\.1[78]|proved|forbidden|Off is up to/);
  }
  await setGain(page, 7.17);
  assert.match(await check(page), /too low.*90 symbols/);
  assert.equal(await wordField(page).inputValue(), "a".repeat(90));
  await button(page, "Raise the gain by 0.01").click();
  assert.match(await check(page), /✓ Right. At H = 7.18 /);
});

test("a trained network from Inspect becomes an exercise", async () => {
  const teacher = await openLab({ view: "inspect" });
  await button(teacher, "Break it").click();
  await button(teacher, "Exercise").click();
  await sees(teacher, "It can be solved");
  const page = await visit(await studentsLink(teacher));
  assert.equal(await wordField(page).inputValue(), "");
  await wordField(page).fill("000111");
  assert.match(await check(page), /✗ Wrong/);
  assert.doesNotMatch(await page.locator(".frame").innerHTML(), /Break it|0001111111/);
  await wordField(page).fill(`000${"1".repeat(30)}`);
  assert.match(await check(page), /✓ Right/);
  await sees(page, "wrongly accepted");
});

test("examples are checked by the learner, whose machine reads the counterexample", async () => {
  const page = await openExercise({ source: "(a|b)*ab", exercise: { kind: "examples" } });
  const examples = "λ, reject\na, reject\naa, reject\nab, accept\nba, reject\nbab, accept";
  await page.getByLabel("Your examples", { exact: true }).fill(examples);
  assert.match(await check(page), /another machine .* with 2 states. It accepts “b”/);
  await sees(page, "word rejected");
  // Only an accepting state has an inner ring.
  assert.equal(await panel(page, "learned").locator(".state.active .inner").count(), 1);
  await page.getByLabel("Your examples", { exact: true }).fill(`${examples}\nb, accept`);
  await sees(page, "Its machine appears when");
  assert.match(await check(page), /line 7 is wrong/);
});

test("a JFLAP file opens as the answer, and is handed in under the student's name", async () => {
  const page = await openExercise(ENDS_IN_AB, { viewport: { width: 390, height: 800 } });
  await openFile(page, "mine.jff", Automaton.fromRegex("(a|b)*ab").export("jff"));
  await sees(page, "3 states");
  assert.match(await check(page), /✓ Right/);
  assert.ok(await isInView(page, page.locator(".feedback-text")));
  await page.getByLabel("Your name").fill("Student Ö/1");
  const saved = JSON.parse(await downloaded(page, button(page, "Save as a file")));
  assert.deepEqual([saved.student, saved.view], ["Student Ö/1", "exercise"]);
  await button(page, "Copy as a link").click();
  const link = await page.getByLabel("Link to your answer").inputValue();
  await page.locator("#source").fill("a");
  assert.equal(await page.getByLabel("Link to your answer").count(), 0);
  assert.equal((await documentWhen(await visit(link), Boolean)).source, saved.source);
});

test("the link brings an answer back after its tab was closed, unless it has one of its own", async () => {
  const first = await openExercise(ENDS_IN_AB);
  const link = linkTo({ view: "exercise", ...ENDS_IN_AB });
  await first.locator("#source").fill("(a|b)*a");
  const second = await first.context().newPage();
  await first.close();
  await second.goto(link);
  await sees(second, "had an earlier answer");
  assert.equal(await second.locator("#source").inputValue(), "(a|b)*a");
  await second.locator("#source").fill("(a|b)*b");
  await second.waitForURL((url) => url.href !== link);
  await second.goto(link);
  await sees(second, "had an earlier answer");
  assert.equal(await second.locator("#source").inputValue(), "(a|b)*b");
  const third = await second.context().newPage();
  await third.goto(linkTo({ view: "exercise", ...ENDS_IN_AB, source: "bb" }));
  assert.match(await check(third), /rejects “ab”/);
  assert.equal(await third.locator("#source").inputValue(), "bb");
});

test("another exercise's file does not replace this one, and the editor offers its symbols", async () => {
  const page = await openExercise({
    source: "",
    exercise: { kind: "language", subject: { source: "(x|y)*" } },
  });
  await openFile(page, "other.json", JSON.stringify({ neuromata: 2, view: "exercise", ...ENDS_IN_AB }));
  await sees(page.getByRole("alert"), "belongs to another exercise");
  await openFile(
    page,
    "own.json",
    JSON.stringify({ neuromata: 2, source: "start: p\naccept: p\np -> p : x" }),
  );
  await page.locator(".arrow text").click();
  assert.deepEqual(await page.locator(".keys button").allInnerTexts(), ["x", "y", "λ (empty)"]);
  await page.locator(".keys").getByText("y", { exact: true }).click();
  assert.match(await check(page), /✓ Right/);
});

test("the manual's exercise works as it is written", async () => {
  const { code } = blocksOf("docs/embedding.md").find(({ code }) => code.includes("homework"));
  const page = await course(code);
  await page.locator("#source").fill("(a|b)*ab");
  await check(page);
  assert.equal(await page.locator("#result").innerText(), "right");
});

test("an embed remembers the answer only if it is told to, and never the question", async () => {
  const fragment = linkTo({ view: "exercise", ...ENDS_IN_AB }).split("#")[1];
  const page = await course(`<script type="module" src="neuromata.js"></script>
    <neuromata-lab id="kept" remember="one" link="${fragment}" panels="automaton"></neuromata-lab>
    <neuromata-lab id="lost" link="${fragment}" panels="automaton"></neuromata-lab>`);
  for (const id of ["#kept", "#lost"]) {
    await page.locator(`${id} #source`).fill("(a|b)*ab");
    await check(page.locator(id));
  }
  await page.reload();
  await sees(page.locator("#kept"), "✓ Right");
  assert.equal(await page.locator("#lost #source").inputValue(), "");
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify({ ...localStorage })), /Ends in ab/);
  await button(page.locator("#kept"), "Reset").click();
  await page.reload();
  await sees(page.locator("#kept"), "has not been checked");
  assert.equal(await page.locator("#kept #source").inputValue(), "");
});

test("an embed leaves out what it is told to, and without a network speaks of states", async () => {
  const page = await course(`<script type="module" src="neuromata.js"></script>
    <neuromata-lab id="plain" example="abb" word="ab" panels="automaton tape"
      omit="dfa-size form"></neuromata-lab>
    <neuromata-lab id="plots" example="abb" panels="plots" omit="eta"></neuromata-lab>`);
  const plain = page.locator("#plain");
  await button(plain, "To the end").click();
  await sees(plain, "states q0 and q2 are active. At the end, the automaton rejects.");
  assert.doesNotMatch(await textOf(plain, ".frame"), /network|unit|DFA|Form|y =/);
  await panel(page, "epsilon").waitFor();
  assert.equal(await panel(page, "eta").count(), 0);
});

test("an exercise that cannot be set says why", async () => {
  const page = await visit(linkTo({ view: "exercise", source: "(a", exercise: { kind: "accepted" } }));
  await sees(page.getByRole("alert"), "This exercise cannot be shown. Line 1");
  await sees(await visit(linkTo({ exercise: { kind: "essay" } })), "“kind” has a value that cannot be used");
  await sees(await visit(linkTo({ view: "exercise", source: "a", exercise: {} })), "needs a subject");
});
