// Writes the lesson: a page for each chapter in www/lesson, and their table of contents.
import { copyFile, mkdir, readFile, writeFile } from "node:fs/promises";

const TITLE = "From automata to networks and back";
const CHAPTERS = [
  ["automata", "An automaton that guesses", "DFAs and NFAs, and how to type or draw one."],
  ["network", "One unit for each state", "The sigmoid, and a network that does what an NFA does."],
  ["leaks", "Why it stays right", "Leaks, the gain that stops them, and why testing is not enough."],
  ["subsets", "The DFA inside, and the smallest NFA", "The subset construction, and how few units will do."],
  ["first-order", "First-order networks", "The same automaton as an Elman network, a GRU or an LSTM."],
  ["learning", "The way back", "A network learns from examples, and an automaton is read out of it."],
  ["wrong-labels", "Wrong labels", "How a learner tells the rule from the slips."],
  [
    "trained-gru",
    "A network that passes every test",
    "A trained GRU that is right on a million words, and wrong.",
  ],
];

/**
 * @param {{ title: string, heading: string, body: string, root: string, before?: string }} parts
 *   `root` leads to dist/.
 */
const page = ({ title, heading, body, root, before = "" }) => `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8" />
<meta name="viewport" content="width=device-width, initial-scale=1" />
<meta name="color-scheme" content="light dark" />
<title>${title} · Neuromata</title>
<link rel="icon" href="${root}icon.svg" />
<link rel="stylesheet" href="${root}lesson.css" />
<script defer src="${root}lesson.js"></script>
</head>
<body>
<main>
${before}
<h1>${heading}</h1>
${body}
</main>
</body>
</html>
`;

/**
 * Where lesson.js says how many of a chapter's exercises are solved.
 * @param {string} chapter
 */
function progress(chapter) {
  const names = [...chapter.matchAll(/remember="([^"]+)"/g)].map(([, name]) => name);
  return `<span class="progress" data-exercises="${names.join(" ")}"></span>`;
}

/**
 * @param {number} index
 * @param {string} label
 */
function linkTo(index, label) {
  const [name, title] = CHAPTERS[index] ?? [];
  return name ? `<a href="${name}.html">${label}: ${title}</a>` : "";
}

/** @param {string} name */
const textOf = (name) => readFile(`www/lesson/${name}.html`, "utf8");

export async function writeLesson() {
  await mkdir("dist/lesson");
  await copyFile("www/lesson/lesson.css", "dist/lesson.css");
  const entries = [];
  for (const [index, [name, title, summary]] of CHAPTERS.entries()) {
    const text = await textOf(name);
    const contents = `<a href="../lesson.html">All chapters</a>`;
    const body = `${text}<p role="status">${progress(text)}</p>
<nav aria-label="Chapters">${linkTo(index - 1, "Back")} ${contents} ${linkTo(index + 1, "Next")}</nav>
<script type="module" src="../neuromata.js"></script>`;
    const before = `<p class="above"><a href="../lesson.html">${TITLE}</a></p>`;
    const heading = `${index + 1}. ${title}`;
    await writeFile(`dist/lesson/${name}.html`, page({ title, heading, body, root: "../", before }));
    entries.push(`<li><a href="lesson/${name}.html">${title}</a><br />${summary} ${progress(text)}</li>`);
  }
  const list = `<ol class="chapters">\n${entries.join("\n")}\n</ol>`;
  const body = (await textOf("contents")).replace("<!-- chapters -->", () => list);
  await writeFile("dist/lesson.html", page({ title: TITLE, heading: TITLE, body, root: "" }));
}
