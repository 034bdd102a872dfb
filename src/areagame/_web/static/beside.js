// For the owner of the printed board: who rolls, corrections, house rules, their own notes and the report.

import { $, capital, fill, h, toast } from "./dom.js";
import { read } from "./files.js";

const DICE = { auto: "You roll them all for me", mine: "I roll my side's dice, you roll the rest", manual: "I roll every die" };

const section = (title, ...content) => h("section.sheet.beside", {}, h("h3", {}, title), content);
const row = (...content) => h("p.row", {}, content);
const labelled = (words, control) => h("label", {}, `${words} `, control);
const option = (value, words, selected = false) => h("option", { value, selected }, words);

/** New rules may have a new map, so the page starts again. What it had to tell is told after that. */
export function reopen(notices) {
  sessionStorage.notices = JSON.stringify(notices);
  location.reload();
  return new Promise(() => {});
}

export class Beside {
  #table;
  #choices;
  #fault = h("p.fault", { id: "beside-fault", role: "alert" });

  constructor(table) {
    this.#table = table;
    $("show-beside").onclick = () => this.show();
    JSON.parse(sessionStorage.notices ?? "[]").forEach(toast);
    delete sessionStorage.notices;
  }

  async show() {
    const table = this.#table;
    if (table.playback.isRunning) table.playback.stop();
    this.#choices = await table.look("beside");
    if (!this.#choices) return;
    const inPlay = !table.state.result && [this.#dice(), this.#corrections(), this.#rules()];
    table.records.open("Beside the printed board", "middling", fill(this.#fault), inPlay, this.#notes());
  }

  /** A change that is taken closes the dialog. A refusal is shown in it, so that nothing typed is lost. */
  async #send(event, action, details) {
    fill($("toasts"));
    await this.#table.act(event, action, details);
    if (!$("dialog").open) return;
    this.#refuse($("toasts").textContent);
    fill($("toasts"));
  }

  #refuse(words) {
    fill(this.#fault, words).scrollIntoView({ block: "nearest" });
  }

  #dice() {
    const { dice, draws } = this.#choices;
    const ways = Object.entries({ [dice]: `I roll the ${dice} dice`, ...DICE }).map(([way, words]) => option(way, words, way === dice));
    const rolling = h("select", { id: "rolling" }, ways);
    const drawing = h("input", { id: "drawing", type: "checkbox", checked: draws === "manual" });
    const onclick = (event) => this.#send(event, "dice", { id: rolling.value, text: drawing.checked ? "manual" : "auto" });
    const own = h("label", {}, drawing, " I draw from my own cup or deck");
    return section("Dice and draws", row(labelled("Dice", rolling), own, h("button", { id: "change-dice", onclick }, "Change")));
  }

  #corrections() {
    const { units, gone, parts, places, turn } = this.#choices;
    const forms = new Map();
    const group = (label, items, kind, form) => {
      for (const item of items) forms.set(`${kind}:${item.id}`, () => form(item));
      return items.length > 0 && h("optgroup", { label }, items.map(({ id, name }) => option(`${kind}:${id}`, name ?? capital(id))));
    };
    const values = (prefix, pairs) => pairs.map(([name, now]) => this.#value(`${prefix}${name}`, name, now));
    const remove = ({ id }) => h("button", { id: "remove", onclick: (event) => this.#send(event, "correct", { id: `units.${id}`, text: "none" }) }, "Remove it");
    const form = h("div", { id: "values" });
    const subjects = h(
      "select",
      { id: "subject", onchange: () => fill(form, forms.get(subjects.value)?.()) },
      option("", "Choose…"),
      group("In play", units, "unit", (unit) => [this.#bring(unit, ["add", "Add a copy"], remove(unit)), values(`units.${unit.id}.`, unit.values)]),
      group("Out of play", gone, "gone", (unit) => this.#bring(unit, ["return", "Bring it back"])),
      group("Tracks and piles", parts, "part", (part) => values(`parts.${part.id}.`, part.values)),
      group("Time", [{ id: "turn" }], "turn", () => values("", [["turn", turn]])),
    );
    const list = h("datalist", { id: "all-places" }, places.map(([id, name]) => option(id, name)));
    return section("Correct the position", row(labelled("Unit or track", subjects)), form, list);
  }

  #value(key, name, now) {
    const input = h("input", { value: now, list: name === "place" && "all-places", "data-key": key });
    const set = (event) => this.#send(event, "correct", { id: key, text: input.value });
    input.onkeydown = (event) => event.key === "Enter" && (event.preventDefault(), set(event));
    return h("p.row.value", {}, labelled(capital(name.replaceAll("_", " ")), input), h("button", { onclick: set, "aria-label": `Set ${name}` }, "Set"));
  }

  #bring({ id, place }, [action, words], more) {
    const at = h("input", { id: "bring-at", value: place ?? "none", list: "all-places", size: 10 });
    const onclick = (event) => this.#send(event, action, { id, values: { place: at.value.trim() } });
    return row(h("button", { id: "bring", onclick }, words), labelled("at", at), more);
  }

  #rules() {
    const onchange = async (event) => {
      const picked = [...event.target.files];
      const files = await Promise.all(picked.map(async (file) => ({ name: file.name, ...(await read(file, this.#choices.most_bytes)) })));
      event.target.value = "";
      const broken = files.find((file) => file.unread);
      if (broken) this.#refuse(`${broken.name}: ${broken.unread}`);
      else if (files.length) await this.#send(event, "rules", { files });
    };
    const about = h("p.aside", {}, "The game goes on from here under them, in a new save. Counters in play keep their values.");
    return section("A corrected map or a house rule", row(labelled("Apply files", h("input", { id: "new-rules", type: "file", multiple: true, onchange }))), about);
  }

  #notes() {
    const words = h("textarea", { id: "own-note", rows: 2, "aria-label": "A note of your own" });
    const add = h("button", { id: "add-note", onclick: (event) => this.#send(event, "note", { text: words.value }) }, "Add the note");
    const address = $("download").getAttribute("href").replace("/save?", "/report?");
    const report = h("a", { id: "report", href: address, download: true }, "Download the after-action report");
    return section("Notes and the report", row(words, add), h("p", {}, report));
  }
}
