// The NFA, its network and the DFA of its sets, all lit by one tape.
/** @import { FullSession } from "../../../session.js" */
/** @import { Moment } from "../../../engine/tape.js" */
/** @import { Built } from "./construction.js" */
import { html, nothing } from "lit";
import { panelsOf } from "../../../ui/panels.js";
import { term as basicTerm } from "../../../ui/terms.js";
import { automatonFigure } from "../../encode/automaton.js";
import { gainControl } from "../../encode/gain.js";
import { obstacleToReading } from "../../encode/narration.js";
import { networkFigure } from "../../encode/network.js";
import { sourceBox, sourceStatus } from "../../encode/source.js";
import { tape } from "../../encode/tape.js";
import { wordControls } from "../../encode/word.js";
import { smallestProof } from "../smallest/proof.js";
import { sizeLead } from "../tabs.js";
import { term } from "../terms.js";
import { subsetsFigure } from "./figure.js";
import { narration } from "./sentences.js";

/**
 * Where the tape stands in the DFA.
 * @typedef {object} Position
 * @property {Built & { knownBefore: number }} built `knownBefore` counts its sets before the last symbol.
 * @property {number[]} members The NFA's active states.
 * @property {number | undefined} now Their set, if it has been built.
 * @property {number | undefined} before The set before the last symbol.
 */

/**
 * @param {FullSession} session
 * @param {Moment} moment
 * @param {Position["built"]} built
 * @returns {Position}
 */
function positionIn({ model }, moment, built) {
  const active = (/** @type {Moment["now"]} */ { expected }) =>
    [...model.states.keys()].filter((state) => expected[state]);
  const setOf = (/** @type {number[]} */ members) => {
    const isSame = (/** @type {number[]} */ set) =>
      set.length === members.length && set.every((state, at) => state === members[at]);
    const set = built.sets.findIndex(isSame);
    return set < 0 ? undefined : set;
  };
  const members = active(moment.now);
  return { built, members, now: setOf(members), before: moment.before && setOf(active(moment.before)) };
}

/** @param {FullSession} session */
export function subsetsView(session) {
  const { host, model, jobs, playback } = session;
  const part = panelsOf(session);
  const moment = model.tape.at(playback.step);
  const construction = moment && model.automaton && jobs.construction.at(session, model.automaton);
  const position = moment && construction?.built && positionIn(session, moment, construction.built);
  const sentence =
    moment && position && session.showsNetwork && !obstacleToReading(model)
      ? narration(session, moment, position)
      : undefined;
  const lead = html`<b>The network runs a ${basicTerm(session, "DFA")}.</b>
    <span>It has a unit for each state of the ${term(session, "NFA")} below.
      The units that are on form a set, and the ${term(session, "subset construction")}
      makes each such set one state of a DFA.</span>`;
  const reader = () =>
    html`<div class="reader">${tape(session, moment, sentence)} ${wordControls(session)}</div>`;
  return html`
    ${part("header", () => sizeLead(session, lead))}
    ${part("source", () => sourceBox(session))}
    ${host.shows("source") || model.problem ? sourceStatus(session) : nothing}
    <div class="deck">
      ${part("tape", reader)}
      ${part("gain", () => gainControl(session))}
    </div>
    <div class="row stage subsets">
      ${part("automaton", () => automatonFigure(session, moment))}
      ${part("subsets", () => subsetsFigure(session, moment, construction, position))}
      ${part("network", () => networkFigure(session, moment, { isCompact: true }))}
    </div>
    ${part("smallest", () => smallestProof(session))}
  `;
}
