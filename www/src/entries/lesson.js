// Checks the lesson's exercises by listening to its elements, as any course page can.

/** @type {Record<string, { event: string, isMet: (detail: any) => boolean, praise: string }>} */
const GOALS = {
  "short-accepted": {
    event: "neuromata-step",
    isMet: ({ step, length, automatonAccepts }) => step === 4 && length === 4 && automatonAccepts,
    praise: "That is one of the two. Only the last three symbols matter.",
  },
  thousand: {
    event: "neuromata-change",
    isMet: ({ source }) => source.endsWith("{8}"),
    praise: "At k = 8 the DFA has 1,025 states, and the network 13 units.",
  },
  "late-failure": {
    event: "neuromata-step",
    isMet: ({ step, length, accepted, automatonAccepts }) =>
      step === length && step > 100 && accepted !== automatonAccepts,
    praise: "The closer to η, the later it fails, so no test of any fixed length could replace the proof.",
  },
  unproved: {
    event: "neuromata-learned",
    isMet: ({ fits, proved }) => fits && !proved,
    praise:
      "The machine is found all the same, but the network is no longer held to it. The penalty buys stability.",
  },
};

for (const exercise of document.querySelectorAll(".exercise")) {
  const { event, isMet, praise } = GOALS[exercise.getAttribute("data-goal") ?? ""];
  document.getElementById(exercise.getAttribute("data-lab") ?? "")?.addEventListener(event, (news) => {
    if (isMet(/** @type {CustomEvent} */ (news).detail))
      exercise.querySelector("[role=status]")?.replaceChildren(`✓ ${praise}`);
  });
}
