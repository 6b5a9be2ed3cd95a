/** @import { Network } from "#core" */
/** @import { FullEngine } from "../../../engine/engine.js" */
/** @import { FullSession, Session } from "../../../session.js" */
/** @import { Question } from "../question.js" */
import { Automaton } from "#core";
import { Derived } from "../../../engine/derived.js";
import { depicted } from "../../../engine/machine.js";
import { Tape } from "../../../engine/tape.js";
import { Task } from "../../../engine/task.js";
import { playWord } from "../../encode/word.js";
import { answerIn } from "../kinds.js";

/** A counterexample plays in about this time, or slower. */
const PLAYING_SECONDS = 10;

/**
 * @param {Session} session
 * @param {string} word
 */
export function playCounterexample(session, word) {
  playWord(session, word);
  session.playback.fitWordInto(PLAYING_SECONDS);
}

/** The mark of the student's answer. There is one only while the answer is the one that was checked. */
export class Checking {
  /** @type {Derived<Automaton>} */ #learned = new Derived();
  /** @type {Derived<Network>} */ #learnedNetwork = new Derived();
  /** @type {Derived<ReturnType<typeof depicted>>} */ #picture = new Derived();
  /** The word on the tape, as the learned machine reads it. */
  learnedTape = new Tape();
  /** A mark that comes back with a reload or an undo should not take the tape over. */
  #wasAsked = false;

  /**
   * @param {FullEngine} engine
   * @param {Session} session
   */
  constructor(engine, session) {
    this.session = session;
    this.task = new Task("checkAnswer", engine, () => this.#arrived());
  }

  /**
   * @param {FullSession} session
   * @param {Question | undefined} question
   */
  follow({ document, model }, question) {
    const { exercise, checkedAnswer, plus, alphabet } = document;
    const answer = exercise && answerIn(exercise, document);
    const isChecked = question && answer !== undefined && answer === checkedAnswer;
    this.task.ask(isChecked ? { question, answer, plus, alphabet } : undefined);
    this.#wasAsked &&= Boolean(isChecked);

    const text = this.task.result?.learned;
    const learned = this.#learned.update([text], () => (text ? Automaton.parse(text) : undefined));
    const network = this.#learnedNetwork.update([learned], () => learned?.encode());
    this.#picture.update([learned], () => learned && depicted(learned));
    this.learnedTape.derive(learned, network, { word: model.tape.text });
  }

  /** What the learner made of the examples. */
  get learned() {
    return this.#picture.value;
  }

  /** Checks the present answer, again if need be. */
  check() {
    const { document, store } = this.session;
    if (!document.exercise) return;
    this.task.ask(undefined);
    this.#wasAsked = true;
    store.set({ checkedAnswer: answerIn(document.exercise, document) });
  }

  #arrived() {
    const { session } = this;
    const mark = this.task.result;
    session.sync();
    if (!mark) return;
    const { verdict, feedback, counterexample, states } = mark;
    const answer = session.document.checkedAnswer;
    if (this.#wasAsked && counterexample !== undefined) playCounterexample(session, counterexample);
    this.#wasAsked = false;
    session.host.emit("checked", { verdict, feedback, counterexample, states, answer });
  }

  suspend() {
    this.task.ask(undefined);
    for (const part of [this.learnedTape, this.#learnedNetwork, this.#learned]) part.clear();
  }
}
