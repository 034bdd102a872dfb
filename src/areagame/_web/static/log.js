// The log, by turn and phase, with the player's own choices. A line opens to show its dice, its rule and its reasons.

import { $, fill, h } from "./dom.js";
import { dice } from "./faces.js";
import { glossed, termsIn } from "./terms.js";

const MOST_DEEDS = 3;

export class Log {
  #table;
  /** The lines and the asides between them, each with how many lines must be shown for it to be. */
  #items = [];
  #rows = [];
  #asides = [];
  /** Every line that the page has been sent. Playback shows them one by one. */
  lines = [];
  /** The details of the open line. */
  opened = null;

  constructor(table) {
    this.#table = table;
    $("full-log").onchange = ({ target }) => $("log").classList.toggle("full", target.checked);
    $("show-log").onclick = () => {
      $("show-log").ariaPressed = $("table").classList.toggle("reading");
      $("log").scrollTop = $("log").scrollHeight;
    };
  }

  /** Takes the server's lines from `start` on, in place of those that it had. */
  take({ start, lines, asides }) {
    this.close();
    this.#cut(this.#items.filter(({ rank }) => rank < start).length);
    this.lines = this.lines.slice(0, start).concat(lines);
    this.#asides = this.#asides.filter(({ before }) => before < start).concat(asides);
    this.#items = [
      ...this.#asides.map((line) => ({ line, rank: line.before })),
      ...this.lines.map((line, number) => ({ line, number, rank: number + 0.5 })),
    ].sort((one, other) => one.rank - other.rank);
  }

  #cut(count) {
    if (count < this.#rows.length) this.close();
    for (const row of this.#rows.splice(count)) {
      const [phase, turn] = [row.parentElement, row.closest("details")];
      row.remove();
      if (!phase.querySelector(".line")) phase.remove();
      if (!turn.querySelector(".line")) turn.remove();
    }
  }

  /** Shows just the first so many lines. Only the last two turns stay unfolded. */
  show(count = this.lines.length) {
    const turns = $("log").children;
    const before = turns.length;
    const wanted = this.#items.filter(({ rank }) => rank <= count).length;
    this.#cut(wanted);
    while (this.#rows.length < wanted) this.#add(this.#rows.length);
    if (turns.length !== before) [...turns].forEach((turn, index) => (turn.open = index >= turns.length - 2));
    if (turns.length) $("log").lastChild.open = true;
    $("log").scrollTop = $("log").scrollHeight;
  }

  isEnemys({ side }) {
    return Boolean(side) && side !== this.#table.state.reader;
  }

  /** The first line of the phase in which another side last moved, unless that is over a turn ago. */
  lastEnemyMoves() {
    const last = this.lines.findLast((line) => line.path.length && this.isEnemys(line));
    if (!last || last.turn < this.lines.at(-1).turn - 1) return Infinity;
    return this.lines.findIndex(({ turn, phase }) => turn === last.turn && phase === last.phase);
  }

  /** A move, or a choice with a reason, is told even where the rules call it minor. */
  isMinor({ minor, kind, candidates }) {
    return minor && kind !== "move" && !candidates;
  }

  #add(index) {
    const [{ line, number }, last] = [this.#items[index], this.#items[index - 1]?.line];
    if (line.turn !== last?.turn) $("log").append(h("details", {}, h("summary", {}, this.#turn(line))));
    const turn = $("log").lastChild;
    if (line.turn !== last?.turn || line.phase !== last.phase) turn.append(h("section", {}, h("h3", {}, this.#phase(line))));
    const [isOwn, isMinor] = [number === undefined, this.isMinor(line)];
    const kind = [isOwn ? "p.line.own" : "button.line", isMinor && "minor", line.depth && "effect", line.kind === "loss" && "loss"];
    const attributes = isOwn ? {} : { "aria-expanded": "false", "data-line": number, onclick: () => this.#open(number, row) };
    const why = (line.reason || (this.isEnemys(line) && isDeed(line))) && [" ", h("i.why", {}, "why?")];
    const words = h("span", {}, glossed(line.text, true), why);
    const row = h(kind.filter(Boolean).join("."), attributes, h("small", {}, line.rule), words);
    if (!isMinor) turn.lastChild.classList.add("told");
    turn.lastChild.append(row);
    this.#rows.push(row);
  }

  #turn(line) {
    return line.turn ? `${this.#table.board.turn} ${line.turn}` : "Set-up";
  }

  #phase(line) {
    return this.#table.board.phases[line.phase] ?? line.phase;
  }

  /** When a line was logged, in words. */
  when(line) {
    return `${this.#turn(line)}, ${this.#phase(line)}`;
  }

  close() {
    this.opened?.previousSibling.setAttribute("aria-expanded", "false");
    this.opened?.remove();
    this.opened = null;
  }

  #facts(line) {
    const { map, rules } = this.#table;
    const name = (place) => map.places.get(place)?.name ?? place;
    const fact = (title, value) => value && [h("dt", {}, title), h("dd", {}, value)];
    return h(
      "dl",
      {},
      fact("Why", glossed(line.reason)),
      fact("Chosen among", glossed(line.candidates?.map(name).join("; "))),
      line.rule && fact(`Rule ${line.rule}`, glossed(rules.get(line.rule))),
      fact("Dice", dice(line)),
      line.path.length ? fact("Way", line.path.map(name).join(" → ")) : fact("Place", name(line.place)),
      termsIn(line.text).map(([term, meaning]) => fact(term, meaning)),
    );
  }

  /** A unit's latest moves and shots, each of which opens to say why. */
  deeds(unit) {
    const shown = this.#items.slice(0, this.#rows.length).map(({ line }) => line);
    const deed = (line) => {
      const ontoggle = ({ target }) => target.open && this.#table.map.pointAtLine(line);
      return h("details.deed", { ontoggle }, h("summary", {}, line.text, " ", h("i.why", {}, "why?")), this.#facts(line));
    };
    return shown.filter((line) => line.units[0] === unit && isDeed(line)).slice(-MOST_DEEDS).map(deed);
  }

  #open(number, row) {
    const [table, line] = [this.#table, this.lines[number]];
    const wasOpen = this.opened?.previousSibling === row;
    this.close();
    if (wasOpen) return table.map.point();
    const undo = (event) => table.act(event, "undo", { line: number });
    const canUndo = table.state.can_undo && number >= table.state.first_undoable && !table.isBusy;
    this.opened = h(
      "div.facts",
      {},
      this.#facts(line),
      !table.isBusy && h("button.link", { onclick: () => table.playback.replay(number) }, "Show the map as it was"),
      canUndo && h("button.link", { onclick: undo }, "Undo to before this"),
    );
    row.setAttribute("aria-expanded", "true");
    row.after(this.opened);
    this.opened.scrollIntoView({ block: "nearest" });
    table.map.camera.follow(table.map.pointAtLine(line));
  }
}

const isDeed = (line) => Boolean(line.reason) || (!line.depth && (line.kind === "move" || line.dice.length > 0));

const MOST_CAPTIONED = 4;

/** Tells some lines over the map. */
export function caption(lines) {
  const told = (line) => h(line.kind === "loss" ? "p.loss" : "p", {}, dice(line, 10), h("span", {}, line.text));
  fill($("caption"), lines.slice(-MOST_CAPTIONED).map(told));
}
