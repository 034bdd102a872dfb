// Dice, as numbers or with the scenario's own faces.

import { h, picture } from "./dom.js";

let faces = new Map();

export const learnFaces = (given) => (faces = new Map(given));

/** What is drawn for a face's word, if anything. */
export function symbol(word) {
  const face = faces.get(word);
  return face?.picture ? picture(face.picture, "-12 -12 24 24") : face?.text;
}

/** The dice of a line of the log. */
export function dice(line, most = Infinity) {
  const shown = (line.faces?.length ? line.faces : line.dice.map(String)).slice(0, most);
  const die = (word) => h("b", { title: word }, symbol(word) ?? word);
  return shown.length > 0 && h("span.dice", { role: "img", "aria-label": `Dice: ${shown.join(", ")}` }, shown.map(die));
}
