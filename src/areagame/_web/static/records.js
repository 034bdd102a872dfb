// What opens over the table: sheets, the score, the rules, orders and help.

import { orderButton } from "./ask.js";
import { $, capital, fill, finder, h, mentions, picture, searchBox } from "./dom.js";

const MOST_ORDERS = 60;
const HELP = [
  ["Act", "Click a ringed unit, then a marked place or a bracketed unit. Or choose from the list."],
  ["Look", "Point at anything to read it. Click a unit to learn why it cannot act. Click a line of the log for its dice, rule and reasons."],
  ["Move the map", "Drag it. The wheel, a pinch, + and − zoom. Map (M) shows all of it; press it again to follow the action."],
  ["Keys", "Tab and the arrows go through the options, Enter takes one, and 1 to 9 take the first nine. Type your own dice; Backspace takes one back. U undoes, R redoes, H hints, Esc skips or closes."],
];

export const points = (number) => `${+number.toFixed(2)}`.replace("-", "−");
export const verdict = ({ winner }) => (winner === null ? "It is a draw" : `The ${capital(winner)} side wins`);

function sheet(title, columns, rows, kind = "") {
  const head = columns.length > 0 && h("thead", {}, h("tr", {}, columns.map((name) => h("th", { scope: "col" }, name))));
  const body = h("tbody", {}, rows.map((row) => h("tr", {}, row.map((cell) => h("td", {}, cell)))));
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
    $("show-sheets").onclick = () => this.sheets();
    $("show-rules").onclick = () => this.rules();
    $("show-key").onclick = () => this.help();
    $("show-orders").onclick = () => this.orders();
    $("dialog").onclick = ({ target }) => target === $("dialog") && this.close();
  }

  #open(title, width, ...content) {
    $("dialog-title").textContent = title;
    $("dialog").dataset.width = width;
    fill($("dialog-body"), content);
    if (!$("dialog").open) $("dialog").showModal();
    $("dialog-body").scrollTop = 0;
    $("dialog-body").querySelector(".finder")?.focus();
  }

  close() {
    $("dialog").close();
    fill($("dialog-body"));
  }

  sheets() {
    const shown = ({ title, columns, rows, cards }) =>
      cards ? sheet(title, [], rows.map((row) => row.slice(1))) : sheet(title, columns, rows);
    const sheets = [...this.#table.state.sheets.map(shown), this.#counters()];
    const link = (each) => h("button.link", { onclick: () => each.scrollIntoView() }, each.firstChild.textContent.split(":")[0]);
    this.#open("Sheets", "wide", sheets.length > 3 && h("p.contents", {}, sheets.map(link)), h("div.sheets", {}, sheets));
  }

  score() {
    const { result, score, scores } = this.#table.state;
    const side = ([id, total]) => {
      const rows = (result?.lines ?? score).filter((line) => line.side === id).map((line) => [line.label, points(line.points)]);
      return sheet(capital(id), [], [...rows, ["In all", points(total)]], "score");
    };
    const sides = Object.entries(result?.scores ?? scores).map(side);
    if (!result) return this.#open("The score so far", "narrow", sides.length ? sides : h("p", {}, "This game keeps no score."));
    const replay = h("button.primary", { onclick: () => this.#table.playback.replay(0) }, "Replay the game");
    const closing = h("p.closing", {}, replay, h("span.aside", {}, `The seed was ${result.seed}.`));
    const halves = h("div.halves", {}, h("div", {}, sides), h("div", {}, luck(result.luck), closing));
    this.#open(verdict(result), "middling", h("p.lead", {}, result.reason), halves);
  }

  rules(wanted) {
    const row = ([id, summary]) => h(id === wanted ? "li.wanted" : "li", {}, h("b", {}, `${id} `), h("span", {}, summary));
    const rows = [...this.#table.rules].map(row);
    this.#open("The rules in brief", "middling", finder("Find a rule", rows), h("ul.rules", {}, rows));
    $("dialog").querySelector(".wanted")?.scrollIntoView({ block: "center" });
  }

  help() {
    const { board, state } = this.#table;
    const key = ({ sample, meaning }) => h("li", {}, picture(sample, "-18 -16 36 32"), capital(meaning));
    this.#open(
      board.title,
      "middling",
      h("p.lead", {}, board.description, board.variants.length > 0 && ` Played with ${board.variants.join(", ")}.`),
      h("dl.help", {}, HELP.map(([name, words]) => [h("dt", {}, name), h("dd", {}, words)])),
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
    const about = h("p.aside", {}, "An order answers your decisions until it is done, stopped or cancelled.");
    this.#open("Orders", "narrow", about, searchBox("Find an order", show), list);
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
