// The terms of Learn, Inspect and the first-order networks, which the first view does not load.
import { termsOf } from "./terms.js";

export const term = termsOf({
  hidden:
    "The hidden state is all that a network remembers of the symbols so far: " +
    "one number for each of its units.",
  "second-order": "In a second-order network, each input symbol has its own weights between the units.",
  rnn:
    "An Elman RNN is the plainest recurrent network: " +
    "each unit squeezes a weighted sum of the input and of all units.",
  gru:
    "A gated recurrent unit (GRU) network has gates, " +
    "which decide how much of its old value each unit keeps.",
  lstm:
    "In a long short-term memory (LSTM) network each unit has a memory, and gates that write, " +
    "erase and read it.",
  "won-park":
    "The network of a paper by Sung Hwan Won and Cheol Hoon Park. " +
    "It has one small network for the next hidden state, and another for the output.",
  counterexample: "A counterexample is a word on which the network and the automaton give different answers.",
  proved:
    "The proof bounds every hidden state that any word can lead to, " +
    "with room for rounding in 32-bit arithmetic, and finds the right answer in all of them.",
  output: "The output y runs from 0 to 1. Above ½, the network accepts the word so far.",
  epoch: "An epoch is one pass over some or all of the examples, which ends in one change of the weights.",
  softmax:
    "Each symbol has its own weights between the units, and each unit shares out its activity among " +
    "them all. It forgives wrong labels, and learns large machines.",
  finishing:
    "Transitions are re-aimed, and states merged or split, for as long as the machine and a list of " +
    "the labels that it gets wrong become shorter to write down.",
  merging:
    "Prefixes of the examples are made one state wherever no label tells them apart. " +
    "This is RPNI, which needs no network, but cannot bear a wrong label.",
  open:
    "A transition is pinned down if leading it to any other state would get more labels wrong. " +
    "Otherwise it is open: a guess.",
  anchored:
    "The penalty alone did not lead to a proof, " +
    "so the network was trained on the machine that had been read out of it. That is anchoring.",
  rounded:
    "The rounded network has one unit for each state of the finished machine, " +
    "and weights of just 0 and 1, copied from its transitions.",
  penalty:
    "The penalty is a cost for hidden units that are not at −1 or +1. " +
    "It herds the hidden states into a few corners.",
});
