// Counts the lesson's solved exercises by listening to its elements, as any course page can.

const KEY = "neuromata-lesson";
const VERSION = 1;

/** @returns {string[]} */
function storedNames() {
  try {
    return [...JSON.parse(localStorage.getItem(KEY) ?? "").solved];
  } catch {
    // Nothing is solved yet, or storage is forbidden.
    return [];
  }
}

/** @type {Set<string>} By their `remember` attributes. */
const solved = new Set();

function showProgress() {
  for (const name of storedNames()) solved.add(name);
  for (const place of document.querySelectorAll(".progress")) {
    const names = place.getAttribute("data-exercises")?.split(" ") ?? [];
    const count = names.filter((name) => solved.has(name)).length;
    const isDone = count === names.length;
    const noun = names.length === 1 ? "exercise" : "exercises";
    place.textContent = `${isDone ? "✓ " : ""}${count} of ${names.length} ${noun} solved`;
    place.classList.toggle("done", isDone);
  }
}

document.body.addEventListener("neuromata-checked", ({ detail, target }) => {
  const name = /** @type {Element} */ (target).getAttribute("remember");
  if (!name || detail.verdict !== "right") return;
  solved.add(name);
  // This also takes in what another tab has solved meanwhile.
  showProgress();
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, solved: [...solved] }));
  } catch {
    // The count then lasts until the page is left.
  }
});

// The Back button can bring a page back without running its script again.
addEventListener("pageshow", showProgress);
showProgress();
