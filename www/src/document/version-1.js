// Brings a document of version 1 to version 2, which reads more spellings in expressions and in
// the text format. They are escaped here, so that the document keeps the automaton that it had.
// These patterns describe the two versions as they were, and must not follow later readers.
/** @import { LabDocument } from "./document.js" */

/** Symbols in version 1, and the empty word, the empty set or any symbol in version 2. */
const SIGNS = "ΛɛƐℇ∈∊𝛆𝜀𝜺𝝴𝞮𝛜𝜖𝝐𝞊𝟄𝛌𝜆𝝀𝝺𝞴𝚲𝛬𝜦Ø⌀Φϕ𝜙𝜑Σ∑Ʃ𝚺𝛴𝜮";
const NAMES = /^(eps|(var)?epsilon|lambda|emptyset|varnothing|sigma|[єøφ])$/i;
/** Symbols in version 1, and operators in version 2. */
const OPERATORS = "∣｜¦│∨⋃∘◦⋅•∙⋆＊⁎﹡✱＋？（）ˆ＾⁺⁰¹²³⁴⁵⁶⁷⁸⁹∩¬∖ᶜᴿⁿᵏᵐⁱʲ⁻";

/** Letters in mathematical and full-width fonts, and invisible marks, which version 2 looks through. */
const DISGUISED = /[\u{1D400}-\u{1D7FF}０-ｚ\xAD\u200E\u200F\u2060-\u2063]/u;

const OTHER_TOOLS =
  /^\s*(<[?!]|<structure|(\/\*[^]*?\*\/\s*|(\/\/|#).*\n\s*)*(strict|(di)?graph)\b[^{>:]*("|\{))/i;
const ARROW = /^(--?>|→|⟶|[–—]>)$/;
const KEYWORD = /^(states|start|initial|accept(ing)?|final|alphabet|output|position)$/i;
const TEXT_TOKEN = new RegExp(
  [
    /(?:#|\/\/).*/, // A comment.
    /"(?:\\.|[^"\\])*"?|[“„][^”“]*[”“]?/, // A quoted name.
    /--?>|[→⟶]|[–—]>|[,;:/{}]/, // An arrow or a sign.
    /(?:(?!--?>|[–—]>)[^\s,;:/{}→⟶])+/, // A bare name.
  ]
    .map((part) => part.source)
    .join("|"),
  "gu",
);
/** An escape with the letters after it, a class, a repeat before "?", a word, or a character. */
const EXPRESSION_TOKEN = /\\[a-zA-Z]+|\\[^]|\[(?:\\[^]|[^\]\\])*\]?|[+}]\s*\?|[a-zA-Zøφє]+|[^]/gu;
const LATEX_COMMAND = /^\\(star|right|sigma|dots|neg|text(tt|bf)?|times|to|setminus)$/i;

/**
 * @param {LabDocument} document
 * @returns {LabDocument}
 */
export function fromVersion1(document) {
  const { source, compare, learning, plus } = document;
  const upgraded = (/** @type {string} */ text) => upgradedSource(text, plus === "union");
  return {
    ...document,
    neuromata: 2,
    source: upgraded(source),
    compare: upgraded(compare),
    learning: { ...learning, target: upgraded(learning.target) },
  };
}

/**
 * @param {string} source
 * @param {boolean} prefersUnion
 */
function upgradedSource(source, prefersUnion) {
  if (OTHER_TOOLS.test(source)) return source;
  const lines = source.match(/.+/g) ?? [];
  const isText = lines.some((line) => {
    const [first = "", second = "", third = ""] = line.match(TEXT_TOKEN) ?? [];
    return (KEYWORD.test(first) && second === ":") || ARROW.test(second) || ARROW.test(third);
  });
  if (isText) return source.replace(/.+/g, upgradedLine);
  return upgradedExpression(lines.length > 1 ? lines.join(" ") : source, prefersUnion);
}

/** @param {string} line */
function upgradedLine(line) {
  /** @type {string[]} */
  const before = [];
  return line.replace(TEXT_TOKEN, (token) => {
    const isListed = before.length >= 2 && /^alphabet$/i.test(before[0]) && before[1] === ":";
    const isInput = before.length >= 4 && ARROW.test(before[1]) && before.at(-1) !== "/";
    before.push(token);
    if (!(isListed || isInput) || /^([#"“„,;:/{}]|[λεϵ]$)/.test(token)) return token;
    const name = token.replace(/^[<$\\&@_]+|[>$&@]+$|_symbol_@$/gi, "");
    const isSpecial =
      NAMES.test(name) ||
      DISGUISED.test(token) ||
      (name && `${SIGNS}λεϵ`.includes(name)) ||
      (token.length > 1 ? /[([⟨<|∪∣\\'‘@…–−-]|\.\./.test(token) : isListed && "([⟨".includes(token));
    return isSpecial ? JSON.stringify(token) : token;
  });
}

/**
 * @param {string} expression
 * @param {boolean} prefersUnion
 */
function upgradedExpression(expression, prefersUnion) {
  // Version 1 overruled the choice of union if there was a "|", or a "+" with nothing after it.
  const operators = expression.replace(/\\[^]|\[(?:\\[^]|[^\]\\])*\]?/g, "a");
  const plusRepeats = prefersUnion && /[|∪]|\+\s*($|[)+*∗?{·])/.test(operators);
  return expression.replace(EXPRESSION_TOKEN, (token) => {
    if (token[0] === "\\")
      return LATEX_COMMAND.test(token) ? `${token.slice(0, 2)} ${token.slice(2)}` : token;
    if (token[0] === "[") return token.replace(/\\[^]|\s|[–−]|(?<=^\[)"/g, upgradedClassMember);
    if (token[0] === "+" && plusRepeats) return token.replace("+", "⁺");
    // The first "?" now only makes the repeat lazy.
    if (token.length > 1 && token.endsWith("?")) return `${token}?`;
    if (NAMES.test(token) || /^(U|or|OR)$/.test(token)) return `[${token[0]}]${token.slice(1)}`;
    return SIGNS.includes(token) || OPERATORS.includes(token) || DISGUISED.test(token) ? `\\${token}` : token;
  });
}

/**
 * Version 1 skipped the spaces in a class, and knew only the hyphen for a range.
 * @param {string} member
 */
function upgradedClassMember(member) {
  if (member[0] === "\\") return member;
  return member.trim() && `\\${member}`;
}
