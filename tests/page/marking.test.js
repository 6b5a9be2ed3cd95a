import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { Automaton } from "../support/core.js";
import { ENDS_IN_AB, linkTo, openExercise } from "../support/exercise.js";
import { bring, button, centerOf, documentOf, downloaded, sees, textOf, visit } from "../support/lab.js";

const answer = (student, source, fields) => ({
  neuromata: 2,
  view: "exercise",
  ...ENDS_IN_AB,
  student,
  source,
  ...fields,
});
const jflap = (pattern) => Automaton.fromRegex(pattern).export("jff");

async function openMarking() {
  const page = await visit(linkTo({ ...ENDS_IN_AB, source: "x", view: "teacher" }));
  await button(page, "Mark answers").click();
  return page;
}

const choose = (page, files) =>
  page.getByLabel("Choose answers").setInputFiles(
    Object.entries(files).map(([name, text]) => ({
      name,
      mimeType: "text/plain",
      buffer: Buffer.from(text),
    })),
  );

async function csvOf(page, tally) {
  await sees(page.locator(".mark-count"), tally);
  await page.locator(".mark-count[aria-busy=false]").waitFor();
  return (await downloaded(page, button(page, "Save CSV"))).toString();
}

test("a class is marked afresh, and a broken file spoils nothing else", async () => {
  const page = await openMarking();
  const ownExercise = { exercise: { kind: "language", subject: { source: "b" } }, checkedAnswer: "b" };
  await choose(page, {
    "a.json": JSON.stringify(answer("=cmd|' /C calc'!A0", "(a|b)*ab")),
    "b.json": JSON.stringify(answer("<img src=x> Öz", "b", ownExercise)),
    "c.json": JSON.stringify(answer("cut", "(a|b)*ab")).slice(0, 90),
    "d.jff": jflap("(a|b)*ab"),
    "e.jff": jflap("(a|b)*ab").slice(0, 300),
    "f.txt": `My answer: ${linkTo(answer("", "(a|b)*ab|λ"))}\r\nThanks`,
    "g.png": Buffer.from([0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a, 0, 0]),
    "h.txt": "((a{999}){999}){999}",
    "007.txt": "\uFEFFΣ*ab\r\n",
  });
  const csv = await csvOf(page, "3 right, 2 wrong, 3 unreadable, 1 undecided");
  assert.match(csv, /^"'=cmd\|' \/C calc'!A0","a.json",right,"",3,/m);
  assert.match(csv, /^"<img src=x> Öz","b.json",wrong,"“b”",2,.*not made for this exercise/m);
  assert.match(csv, /^"c","c.json",unreadable,.*damaged/m);
  assert.match(csv, /^"e","e.jff",unreadable,.*Line \d+/m);
  assert.match(csv, /"f.txt, line 1",wrong,"“”"/);
  assert.match(csv, /^"'007","007.txt",right/m);
  assert.equal(csv.match(/not made for/g).length, 1);
  await sees(page, "1 answer was made for another exercise");
  assert.equal(await page.locator(".marking img").count(), 0);

  await button(page, "Show the answer of <img src=x> Öz").click();
  await sees(page.locator("dialog"), "It accepts “b”, but should reject it");
  await page.locator("dialog").getByRole("button", { name: "Close" }).click();
  assert.equal((await documentOf(page)).source, "x");

  await button(page, "Set the exercise").click();
  await button(page, "Must be a DFA").click();
  await button(page, "Mark answers").click();
  assert.doesNotMatch(await csvOf(page, "5 wrong"), /,right,/);
});

test("200 answers get the verdicts of another matcher, and none is listed twice", async () => {
  const page = await openMarking();
  const patterns = Array.from(
    { length: 200 },
    (_, index) => `(a|b)*ab|${index.toString(2).replaceAll("0", "a").replaceAll("1", "b")}`,
  );
  const files = Object.fromEntries(patterns.map((pattern, index) => [`s${index}.jff`, jflap(pattern)]));
  await choose(page, files);
  await sees(page, "200 answers");
  await choose(page, files);
  const rows = (await csvOf(page, "200 answers")).trim().split("\n").slice(1);
  assert.equal(rows.length, 200);
  rows.forEach((row, index) => {
    const extra = patterns[index].split("|").at(-1);
    assert.ok(row.startsWith(`"s${index}"`), row);
    assert.equal(row.split(",")[3], /^[ab]*ab$/.test(extra) ? '""' : `"“${extra}”"`);
  });
});

test("links are pasted from a spreadsheet, on the students' own page", async () => {
  const page = await openExercise(ENDS_IN_AB);
  await page.getByText("For teachers").click();
  const field = page.getByLabel("Links");
  await bring(field, "paste", "no link here");
  await sees(page.getByRole("alert"), "no link to an answer");
  const links = [answer("", "(a|b)*ab"), answer("Own name", "ab")].map(linkTo);
  await bring(
    field,
    "paste",
    `${links[0]}\tRow one\nRow two\t${links[1]}\nRow three\t${links[0].slice(0, -30)}`,
  );
  const csv = await csvOf(page, "1 right, 1 wrong, 1 unreadable");
  assert.match(csv, /"Own name".*wrong.*\n"Row one".*right.*\n"Row three".*cut short/);
  assert.equal((await documentOf(page)).source, "");

  await button(page, "Clear").click();
  await button(page, "Bring back the 3 cleared answers").click();
  await bring(field, "paste", `Row one: ${linkTo(answer("", "b"))}, Row four ${linkTo(answer("", "a"))}`);
  const more = await csvOf(page, "5 answers: 1 right, 3 wrong");
  assert.match(more, /"Row four","paste \d, line 1, link 2"/);
  assert.equal(more.match(/"Row one".*the same name/g).length, 2);

  await field.fill(linkTo(answer("By keyboard", "(a|b)*ab")));
  await field.press("Enter");
  assert.match(await csvOf(page, "6 answers: 2 right"), /"By keyboard".*right/);
});

test("a dropped folder gives each student the name of their own folder", async () => {
  const root = join(mkdtempSync(join(tmpdir(), "neuromata-")), "class");
  const files = {
    "Student A_1/answer.jff": jflap("(a|b)*ab"),
    "Student B_2/answer.jff": jflap("ab"),
    ".DS_Store": "\0",
  };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  const page = await openMarking();
  const [x, y] = await centerOf(page.locator(".drop-zone"));
  const protocol = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"])
    await protocol.send("Input.dispatchDragEvent", {
      type,
      x,
      y,
      data: { items: [], files: [root], dragOperationsMask: 1 },
    });
  assert.match(await csvOf(page, "1 right, 1 wrong"), /"Student A_1","class\/Student A_1\/answer.jff",right/);
  assert.match(await textOf(page, ".mark-count"), /^2 answers/);
});
