// What opens over the table: sheets, the score, the rules, orders and help.

import { orderButton } from "./ask.js";
import { $, capital, fill, finder, h, mentions, picture, searchBox } from "./dom.js";
import { hasNotes, setNotes } from "./notes.js";
import { glossed } from "./terms.js";

const MOST_ORDERS = 60;
const HELP = [
  ["Act", "Click a ringed unit, then a marked place or a bracketed unit. Or choose from the list."],
  ["Look", "Point at anything to read it. Point at or tap an underlined term for its meaning. Click a unit or a place to learn why it is no choice. Click an enemy, or a line of the log, to ask why it did what it did. Arrows show its latest moves."],
  ["Move the map", "Drag it. The wheel, a pinch, + and − zoom. Map (M) shows all of it; press it again to follow the action."],
  ["Keys", "Tab and the arrows go through the options, Enter takes one, and 1 to 9 take the one with that number. P is for typing a point of a measured table. Type your own dice; Backspace takes one back. U undoes, R redoes, H hints, B briefs, Esc skips or closes."],
];

export const points = (number) => `${+number.toFixed(2)}`.replace("-", "−");
export const verdict = ({ winner }) => (winner === null ? "It is a draw" : `The ${capital(winner)} side wins`);

function sheet(title, columns, rows, kind = "") {
  const head = columns.length > 0 && h("thead", {}, h("tr", {}, columns.map((name) => h("th", { scope: "col" }, glossed(name)))));
  const body = h("tbody", {}, rows.map((row) => h("tr", {}, row.map((cell) => h("td", {}, glossed(cell, true))))));
  return h("section.sheet", {}, h("h3", {}, title), rows.length ? h("table", { class: kind }, head, body) : h("p.aside", {}, "Nothing."));
}

function luck(sides) {
  const most = Math.max(...sides.flatMap(({ got, expected }) => [got, expected]), 1);
  const bar = (name, value, kind) => {
    const length = h(`span.bar.${kind}`);
    length.style.width = `${(70 * value) / most}%`;
    return h("p.gauge", {}, h("span", {}, name), h("span", {}, length, points(+value.toFixed(1))));
  };
  const side = ({ side, rolls, expected, got }) => {
    const gap = got - expected;
    const words = Math.abs(gap) < 0.5 ? "as the odds promised" : `${Math.abs(gap).toFixed(1)} ${gap > 0 ? "above" : "below"} the odds`;
    const heading = h("p", {}, h("b", {}, capital(side)), `: ${words}, in ${rolls} roll${rolls === 1 ? "" : "s"}`);
    return [heading, bar("Successes", got, "got"), bar("Expected", expected, "expected")];
  };
  return sides.length > 0 && h("section.sheet", { id: "luck" }, h("h3", {}, "Luck against the odds"), sides.map(side));
}

export class Records {
  #table;

  constructor(table) {
    this.#table = table;
    $("show-score").onclick = () => this.score();
    $("show-briefing").onclick = () => this.briefing();
    $("show-sheets").onclick = () => this.sheets();
    $("show-rules").onclick = () => this.rules();
    $("show-key").onclick = () => this.help();
    $("show-orders").onclick = () => this.orders();
    $("dialog").addEventListener("click", ({ target }) => target === $("dialog") && this.close());
  }

  open(title, width, ...content) {
    $("dialog-title").textContent = title;
    $("dialog").dataset.width = width;
    $("gloss").hidden = true;
    fill($("dialog-body"), content);
    if (!$("dialog").open) $("dialog").showModal();
    $("dialog-body").scrollTop = 0;
    $("dialog-body").querySelector(".finder")?.focus();
  }

  close() {
    $("dialog").close();
    $("gloss").hidden = true;
    fill($("dialog-body"));
  }

  briefing() {
    const { board, state } = this.#table;
    const entry = (name, words) => [h("dt", {}, name), h("dd", {}, words)];
    const notes = h("input", { type: "checkbox", checked: hasNotes(), onchange: ({ target }) => setNotes(target.checked) });
    const begin = h("button.primary", { id: "to-table", onclick: () => this.close() }, "To the table");
    const glossary = h("dl.help", {}, board.glossary.map(([term, meaning]) => entry(term, meaning)));
    this.open(
      board.title,
      "middling",
      h("dl.briefing", {}, state.briefing.map(([heading, text]) => entry(heading, glossed(text)))),
      h("p.closing", {}, begin, h("label", {}, notes, " Brief me before a new game, and give a note on each new kind of decision")),
      board.glossary.length > 0 && [h("h3", {}, "Glossary"), glossary],
    );
  }

  sheets() {
    const shown = ({ title, columns, rows, cards }) =>
      cards ? sheet(title, [], rows.map((row) => row.slice(1))) : sheet(title, columns, rows);
    const sheets = [...this.#table.state.sheets.map(shown), this.#counters()];
    const link = (each) => h("button.link", { onclick: () => each.scrollIntoView() }, each.firstChild.textContent.split(":")[0]);
    this.open("Sheets", "wide", sheets.length > 3 && h("p.contents", {}, sheets.map(link)), h("div.sheets", {}, sheets));
  }

  score() {
    const { state, standing, playback } = this.#table;
    const { score, scores } = standing;
    const result = playback.isRunning || playback.isReplay ? null : state.result;
    const distance = (goal, total) => {
      const words = total >= goal ? `The goal of ${points(goal)} is reached.` : `${points(goal - total)} more to the goal of ${points(goal)}.`;
      return h("p.goal", {}, h("meter", { max: goal, value: total, "aria-label": "The score against the goal" }), words);
    };
    const side = ([id, total]) => {
      const rows = (result?.lines ?? score).filter((line) => line.side === id).map((line) => [line.label, points(line.points)]);
      const lines = sheet(capital(id), [], [...rows, ["In all", points(total)]], "score");
      if (id in state.goals) lines.append(distance(state.goals[id], total));
      return lines;
    };
    const sides = Object.entries(result?.scores ?? scores).map(side);
    const wins = state.briefing.filter(([heading]) => heading === "What wins").map(([, text]) => h("p", {}, glossed(text)));
    if (!result) return this.open("The score so far", "narrow", sides.length ? sides : h("p", {}, "This game keeps no score."), wins);
    const replay = h("button.primary", { onclick: () => this.#table.playback.replay(0) }, "Replay the game");
    const closing = h("p.closing", {}, replay, h("span.aside", {}, `The seed was ${result.seed}.`));
    const halves = h("div.halves", {}, h("div", {}, sides), h("div", {}, luck(result.luck), closing));
    this.open(verdict(result), "middling", h("p.lead", {}, result.reason), halves);
  }

  rules(wanted) {
    const row = ([id, summary]) => h(id === wanted ? "li.wanted" : "li", {}, h("b", {}, `${id} `), h("span", {}, glossed(summary, true)));
    const rows = [...this.#table.rules].map(row);
    this.open("The rules in brief", "middling", finder("Find a rule", rows), h("ul.rules", {}, rows));
    $("dialog").querySelector(".wanted")?.scrollIntoView({ block: "center" });
  }

  help() {
    const { board, state } = this.#table;
    const key = ({ sample, meaning }) => h("li", {}, picture(sample, "-18 -16 36 32"), capital(meaning));
    this.open(
      board.title,
      "middling",
      h("p.lead", {}, board.description, board.variants.length > 0 && ` Played with ${board.variants.join(", ")}.`),
      h("dl.help", {}, HELP.map(([name, words]) => [h("dt", {}, name), h("dd", {}, words)])),
      h("p", {}, h("a", { href: $("download").getAttribute("href"), download: true }, "Download a copy of the save")),
      h("h3", {}, "Key to the map"),
      h("ul.key", {}, state.key.map(key)),
    );
  }

  /** Every order, or one unit's. Those for groups come first, unless a unit is given. */
  async orders(unit) {
    const table = this.#table;
    const all = (await table.orders()).filter((order) => !unit || order.units.includes(unit));
    const { petty } = table.state.orders;
    const groups = all.filter((order) => order.units.length !== 1);
    const singles = all.filter((order) => order.units.length === 1);
    const bot = petty ? [{ id: petty, label: "Leave petty decisions to the bot", units: [] }] : [];
    const orders = unit ? [...singles, ...groups] : [...groups, ...bot, ...singles];
    const list = h("ul.orders");
    const show = (typed) => {
      const found = orders.filter((order) => mentions(order.label, typed));
      const rest = found.length > MOST_ORDERS && h("li.aside", {}, `${found.length - MOST_ORDERS} more: type a unit or a place.`);
      fill(list, found.slice(0, MOST_ORDERS).map((order) => h("li", {}, orderButton(table, order))), rest);
    };
    show("");
    const about = h("p.aside", {}, "An order answers your decisions until it is done, stopped or cancelled. One to named units comes before a general one.");
    this.open(`Orders (${orders.length})`, "narrow", about, searchBox("Find an order", show), list);
  }

  /** Every counter as a button, so that the keyboard reaches what a click on the map does. */
  #counters() {
    const { map, pointer } = this.#table;
    const show = (unit) => {
      this.close();
      map.camera.follow(map.point({ units: [unit] }));
      pointer.inspect(unit);
      $("inspector").querySelector("button").focus();
    };
    const button = ({ unit, title, face }) => h("button", { title, "aria-label": title, onclick: () => show(unit) }, picture(face));
    return h("section.sheet.counters", {}, h("h3", {}, "Counters"), h("div.stack", {}, [...map.units.values()].map(button)));
  }
}
