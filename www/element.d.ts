export type Position = [state: string, x: number, y: number];

/** Everything that a link or a saved file holds. */
export interface LabDocument {
  /** The version of this format. A document of version 1 is brought to 2 as it is opened. */
  neuromata: 1 | 2;
  /** An expression, or an automaton file. */
  source: string;
  /** How to read a `+` where the expression leaves it open. */
  plus?: "repeat" | "union";
  /** What `Σ`, `.` and `[^a]` range over in an expression, such as "0, 1". */
  alphabet: string;
  /** Which form of the source is shown and encoded. */
  variant: "typed" | "closed" | "reduced" | "smallest" | "dfa";
  /** Where the states of the source are drawn. */
  positions: Position[];
  /** The fingerprint of the automaton that they were made for. They fit no other expression. */
  positionsFor?: number;
  /** The same for the other forms. */
  layouts: {
    [form in "closed" | "reduced" | "smallest" | "dfa"]?: { positions: Position[]; positionsFor: number };
  };
  word: string;
  /** While `word` equals it, the page chose that word, and chooses another if the automaton cannot read it. */
  suggestedWord?: string;
  /** How many symbols of the word have been read. */
  step: number;
  /** Without one, the network has its default gain. */
  gain?: number;
  sigmoid: "logistic" | "arctan" | "softsign" | "gaussian";
  /** The kind of network that Encode shows. `gain` and `sigmoid` are those of the second-order one. */
  architecture: "second-order" | "rnn" | "gru" | "lstm";
  /** `subsets` and `experiment` are the two pages of Size. An exercise is set in `teacher`, and solved in `exercise`. */
  view: "encode" | "stability" | "learn" | "inspect" | "subsets" | "experiment" | "exercise" | "teacher";
  /** Settings of the plots of η and ε. */
  logarithmic: boolean;
  allSigmoids: boolean;
  /** The test list, and the source to compare with. */
  tests: string;
  compare: string;
  learning: {
    /** Where the examples come from: `source`, `target` or `examples`. */
    data: "automaton" | "target" | "examples";
    target: string;
    /** The state that the target starts in, if its text does not say. */
    start: string;
    examples: string;
    /** The label that accepts, if the examples have two that are no verdicts. */
    accept: string;
    /** Times the standard amount of data. */
    scale: number;
    traces: boolean;
    holdOut: boolean;
    form?: "moore" | "mealy";
    method: "default" | "paper" | "plain";
    seed: number;
    /** Without these two, the learner chooses the network and its state units. */
    architecture?: "won-park" | "softmax";
    units?: number;
    /** The share of a target's labels that are made wrong, up to 0.5. */
    noise: number;
  };
  inspection: {
    /** A network file in base64, and its name. Without one, Inspect shows `example`. */
    file: string;
    name: string;
    example: "wrong" | "proved";
    /** The options of `Network.load`. An empty text leaves one to the file. */
    alphabet: string;
    classes: string;
    activation?: "tanh" | "relu";
    headActivation?: "tanh" | "relu";
    /** What the network is checked against: the automaton extracted from it, or that of `source`. */
    against: "extracted" | "automaton";
    /** Without one, the page chooses a word. */
    word?: string;
    step: number;
  };
  /** How far the subset construction has got, apart from the word on the tape. */
  subsets: {
    /** The words that were read before, as lists of symbols. */
    words: string[][];
    isWhole: boolean;
    /** The word that was on the tape before the construction put its own there. */
    ownWord?: string;
  };
  experiment: {
    kind: "nfa" | "dfa" | "expression";
    /** States or letters, up to 40, and the size of the alphabet, up to 4. */
    size: number;
    symbols: number;
    /** The number of trials, up to 1,000. Trial i, counting from 0, has the seed 1000 × `seed` + i. */
    count: number;
    seed: number;
  };
  exercise?: ExerciseSettings;
  /** The name under which an answer is handed in. */
  student: string;
  /** The answer when Check was last pressed. Its mark is never stored, but worked out again. */
  checkedAnswer?: string;
}

/** The answer is the document's `source`, `word`, `inspection.word`, `gain` or `learning.examples`. */
export interface ExerciseSettings {
  kind: "language" | "accepted" | "rejected" | "counterexample" | "least-gain" | "late-failure" | "examples";
  /** The automaton and network that it is about. Without one, they are the document's own. `language` needs one. */
  subject?: LabDocument;
  /** Whether a counterexample is to the second-order encoding, or to the network of `inspection`. */
  network: "encoded" | "inspected";
  /** Plain texts: the first is always shown, and the second after a right answer. */
  task: string;
  explanation: string;
  /** What the teacher's view puts in the students' answer box. */
  starter: string;
  /** For `language`, `accepted` and `rejected`. */
  showsNetwork: boolean;
  /** The rest are the options of `Exercise`. Each kind takes its own. */
  mostStates?: number;
  deterministic: boolean;
  leastLength?: number;
  mostLength?: number;
  tolerance?: number;
  testedLength?: number;
  mostExamples?: number;
}

export interface CheckedDetail {
  verdict: "right" | "wrong" | "unreadable" | "undecided";
  feedback: string;
  /** The word that the feedback is about. "" is the empty word. */
  counterexample?: string;
  /** The states of the answer, or of the machine that was learned from it. */
  states?: number;
  answer: string;
}

export interface StepDetail {
  /** The symbols read so far, and the length of the word. */
  step: number;
  length: number;
  /** The network's y and verdict, and the automaton's verdict. */
  output: number;
  accepted: boolean;
  automatonAccepts: boolean;
}

export interface LearnedDetail {
  /** The machine in the text format. */
  text: string;
  states: number;
  fits: boolean;
  proved: boolean;
  /** The lines of the rows that the machine contradicts. */
  suspects: number[];
}

export interface NeuromataLab extends HTMLElement {
  /** Undefined until `neuromata-ready`. Setting it opens a document, which may leave fields out. */
  get document(): LabDocument | undefined;
  set document(
    document: Partial<
      Omit<LabDocument, "learning" | "inspection" | "subsets" | "experiment" | "exercise">
    > & {
      learning?: Partial<LabDocument["learning"]>;
      inspection?: Partial<LabDocument["inspection"]>;
      subsets?: Partial<LabDocument["subsets"]>;
      experiment?: Partial<LabDocument["experiment"]>;
      exercise?: Partial<Omit<ExerciseSettings, "subject">> & { subject?: Partial<LabDocument> };
    },
  );
  /** Follows the attribute. */
  readonly: boolean;
  play(): void;
  pause(): void;
  seek(step: number): void;
}

declare global {
  interface HTMLElementTagNameMap {
    "neuromata-lab": NeuromataLab;
  }
  interface HTMLElementEventMap {
    "neuromata-ready": CustomEvent<LabDocument>;
    "neuromata-change": CustomEvent<LabDocument>;
    "neuromata-step": CustomEvent<StepDetail>;
    "neuromata-learned": CustomEvent<LearnedDetail>;
    "neuromata-checked": CustomEvent<CheckedDetail>;
  }
}
