// The log, by turn and phase. A line opens to show its dice, its rule and its reasons.

import { $, dice, fill, h } from "./dom.js";

export class Log {
  #table;
  #rows = [];
  /** Every line that the page has been sent. Playback shows them one by one. */
  lines = [];
  /** The details of the open line. */
  opened = null;

  constructor(table) {
    this.#table = table;
    $("full-log").onchange = ({ target }) => $("log").classList.toggle("full", target.checked);
  }

  /** Takes the server's lines from `start` on, in place of those that it had. */
  take({ start, lines }) {
    this.close();
    this.#cut(start);
    this.lines = this.lines.slice(0, start).concat(lines);
  }

  #cut(count) {
    for (const row of this.#rows.splice(count)) {
      const [phase, turn] = [row.parentElement, row.closest("details")];
      row.remove();
      if (!phase.querySelector(".line")) phase.remove();
      if (!turn.querySelector(".line")) turn.remove();
    }
  }

  /** Shows the first so many lines. Only the last two turns stay unfolded. */
  show(count = this.lines.length) {
    const turns = $("log").children;
    const before = turns.length;
    while (this.#rows.length < count) this.#add(this.#rows.length);
    if (turns.length !== before) [...turns].forEach((turn, index) => (turn.open = index >= turns.length - 2));
    if (turns.length) $("log").lastChild.open = true;
    $("log").scrollTop = $("log").scrollHeight;
  }

  #add(number) {
    const [line, last] = [this.lines[number], this.lines[number - 1]];
    if (line.turn !== last?.turn) $("log").append(h("details", {}, h("summary", {}, turnName(line))));
    const turn = $("log").lastChild;
    if (line.turn !== last?.turn || line.phase !== last.phase) turn.append(h("section", {}, h("h3", {}, this.#phase(line))));
    const kind = ["button.line", line.minor && "minor", line.depth && "effect", line.kind === "loss" && "loss"];
    const attributes = { "aria-expanded": "false", "data-line": number, onclick: () => this.#open(number) };
    const row = h(kind.filter(Boolean).join("."), attributes, h("small", {}, line.rule), h("span", {}, line.text));
    if (!line.minor) turn.lastChild.classList.add("told");
    turn.lastChild.append(row);
    this.#rows.push(row);
  }

  #phase(line) {
    return this.#table.board.phases[line.phase] ?? line.phase;
  }

  /** When a line was logged, in words. */
  when(line) {
    return `${turnName(line)}, ${this.#phase(line)}`;
  }

  close() {
    this.opened?.previousSibling.setAttribute("aria-expanded", "false");
    this.opened?.remove();
    this.opened = null;
  }

  #open(number) {
    const [table, line, row] = [this.#table, this.lines[number], this.#rows[number]];
    const wasOpen = this.opened?.previousSibling === row;
    this.close();
    if (wasOpen) return table.map.point();
    const fact = (name, value) => value && [h("dt", {}, name), h("dd", {}, value)];
    const undo = (event) => table.act(event, "undo", { line: number });
    this.opened = h(
      "div.facts",
      {},
      h(
        "dl",
        {},
        fact("Dice", dice(line.dice)),
        fact("Place", table.map.places.get(line.place)?.name ?? line.place),
        fact("Candidates", line.candidates?.join("; ")),
        fact("Decided by", line.reason),
        fact(`Rule ${line.rule}`, table.rules.get(line.rule)),
      ),
      h("button.link", { onclick: () => table.playback.replay(number) }, "Show the map as it was"),
      table.state.can_undo && h("button.link", { onclick: undo }, "Undo to before this"),
    );
    row.setAttribute("aria-expanded", "true");
    row.after(this.opened);
    this.opened.scrollIntoView({ block: "nearest" });
    table.map.camera.follow(table.map.pointAtLine(line));
  }
}

const turnName = (line) => (line.turn ? `Turn ${line.turn}` : "Set-up");

const MOST_CAPTIONED = 4;

/** Tells some lines over the map. */
export function caption(lines) {
  const told = (line) => h(line.kind === "loss" ? "p.loss" : "p", {}, dice(line.dice.slice(0, 10)), h("span", {}, line.text));
  fill($("caption"), lines.slice(-MOST_CAPTIONED).map(told));
}
