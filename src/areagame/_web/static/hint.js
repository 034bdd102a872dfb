// Hints: the expert's or the standard bot's at once, and the search bot's for a player who will wait.

import { $, fill, h } from "./dom.js";
import { justAppeared } from "./haste.js";
import { glossed } from "./terms.js";

const say = (...words) => fill($("advice"), h("span.hint", {}, words));
const hasStandard = (table) => table.board.standard === "standard";

export async function showHint(table) {
  if (!hasStandard(table) && !table.board.expert) return search(table);
  const hint = await about(table, "hint");
  const deeper = h("button.link", { id: "search", onclick: () => search(table) }, "Think harder");
  if (hint) show(table, hint, `The ${hint.player === "expert" ? "expert" : "bot"} would choose: `, deeper);
}

async function search(table) {
  const waiting = say("The search bot is playing imagined games. You need not wait for it.").firstChild;
  const hint = await about(table, "search");
  waiting.remove();
  if (!hint) return;
  const verdict = !hasStandard(table) ? "would choose" : hint.overrules ? "prefers" : "agrees";
  show(table, hint, `The search bot ${verdict}: `);
  justAppeared(); // it comes at any moment, and moves the options
}

/** The server's answer, unless the map has left the decision meanwhile. */
async function about(table, what) {
  const hint = await table.look(what);
  return table.targets && hint;
}

function show(table, { option, reason, places }, lead, more) {
  table.map.learn(places);
  table.select(option.unit);
  const take = h("button.link", { id: "take-hint", onclick: (event) => table.act(event, "choose", { id: option.id }) }, "Do that");
  say(lead, h("b", {}, option.title), reason ? glossed(` (${reason}). `) : ". It gives no reason. ", take, more);
  const button = [...$("ask").querySelectorAll(".option")].find((each) => each.dataset.id === option.id);
  button?.classList.add("hinted");
  (button ?? take).focus();
  table.map.camera.follow(table.map.pointAtOption(option));
}
