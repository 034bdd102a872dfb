// The glossary: its terms explain themselves wherever they stand, to a pointer, a finger or the keyboard.

import { $, capital, fill, h } from "./dom.js";

const meanings = new Map();
let pattern = null;

export function learnTerms(terms) {
  for (const [term, meaning] of terms) meanings.set(capital(term), [term, meaning]);
  for (const [term, meaning] of terms) meanings.set(term, [term, meaning]);
  const spellings = [...meanings.keys()].filter(Boolean).sort((one, other) => other.length - one.length);
  const any = spellings.map((each) => each.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")).join("|");
  pattern = any && new RegExp(`(?<![\\p{L}\\p{N}_])(${any})(s?)(?![\\p{L}\\p{N}_])`, "gu");
  for (const type of ["pointerover", "focusin", "click"]) addEventListener(type, explain);
}

/** Each term that a text uses, with its meaning. */
export const termsIn = (text) => [...new Map(pattern ? [...text.matchAll(pattern)].map(([, word]) => meanings.get(word)) : [])];

/** A text with its terms marked. Within a button a tap is the button's, so there they only answer to pointing. */
export function glossed(text, isInButton = false) {
  if (!pattern || !text) return text;
  const parts = text.split(pattern);
  const term = (word, ending) => h("abbr", { "data-term": word, tabindex: !isInButton && "0" }, word + ending);
  return parts.map((part, index) => [part, index % 3 === 1 && term(part, parts[index + 1]), null][index % 3]);
}

function explain({ type, target, pointerType }) {
  const [box, term] = [$("gloss"), target.closest?.("abbr[data-term]")];
  if (type === "pointerover" && pointerType === "touch") return;
  box.hidden = !term || (type === "click" && Boolean(term.closest("button")));
  if (box.hidden) return;
  const [name, meaning] = meanings.get(term.dataset.term);
  (term.closest("dialog") ?? $("table")).append(fill(box, h("b", {}, name), `: ${meaning}`));
  const { left, top, bottom } = term.getBoundingClientRect();
  box.style.left = `${Math.max(4, Math.min(left, innerWidth - box.offsetWidth - 4))}px`;
  box.style.top = `${top > box.offsetHeight + 8 ? top - box.offsetHeight - 4 : bottom + 4}px`;
}
