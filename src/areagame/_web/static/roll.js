// A roll of the player's own dice. Its faces are gathered here and sent together, so no quick entry is lost on the way.

import { $, fill, h, toast } from "./dom.js";
import { symbol } from "./faces.js";
import { isHasty } from "./haste.js";

export class Roll {
  #table;
  #decision;
  #faces = [];
  /** Digits that could still become a larger face, as 1 can on a d10. */
  #typed = "";

  constructor(table) {
    this.#table = table;
    this.#decision = table.state.decision;
  }

  get #sides() {
    return this.#decision.options.length;
  }

  show() {
    const face = ({ id, title }) =>
      h("li", {}, h("button.option", { "data-id": id, onclick: (event) => this.#isInTime(event) && this.#add(event, id) }, symbol(title.match(/\((.*)\)/)?.[1]), title));
    fill($("answers"), h("p", { id: "entered", role: "status" }), h("ul.faces", { id: "options", "aria-label": "Faces" }, this.#decision.options.map(face)));
    fill($("closers"), h("button.option", { id: "roll", onclick: (event) => this.#send(event) }));
    this.#showEntered();
  }

  #showEntered() {
    const entered = this.#faces;
    const missing = this.#decision.dice.slice(this.#faces.length);
    const blank = (_, index) => h("b.missing", {}, index === 0 && this.#typed ? `${this.#typed}…` : "?");
    const dice = h("span.dice", {}, entered.map((face) => h("b", {}, face)), missing.map(blank));
    const back = this.#faces.length > 0 && h("button.link", { onclick: () => this.takeBack() }, "Take back");
    fill($("entered"), "Entered:", dice, back);
    $("advice").textContent = this.#typed ? `Press Enter for ${this.#typed}, or type the next digit.` : "Click or type each die in turn.";
    $("roll").textContent = entered.length ? "Roll the rest for me" : "Roll these for me";
  }

  /** A die that is not taken is always told of, or the next would be entered in its place. */
  #isInTime(event) {
    const isEarly = isHasty(event) || this.#table.isBusy;
    if (isEarly) toast("That die was not taken: it came before its roll was asked for.");
    return !isEarly;
  }

  #add(event, face) {
    this.#typed = "";
    this.#faces.push(face);
    this.#showEntered();
    if (this.#faces.length === this.#decision.dice.length) this.#send(event);
  }

  async #send(event) {
    if (this.#typed) this.#faces.push(this.#typed);
    this.#typed = "";
    await this.#table.act(event, "roll", { faces: this.#faces });
    if (this.#table.roll !== this) return;
    this.#faces = []; // the server did not take them
    this.#showEntered();
  }

  /** Withdraws the last entry that is not yet sent, and tells whether there was one. */
  takeBack() {
    if (this.#table.isBusy || !(this.#typed || this.#faces.pop())) return false;
    this.#typed = "";
    this.#showEntered();
    return true;
  }

  /** Takes a key if it is for the dice, and tells whether it was. */
  key(event) {
    const { key } = event;
    if (key === "Backspace") return this.takeBack();
    if (this.#typed && ["Enter", " ", ",", "+"].includes(key)) this.#add(event, this.#typed);
    else if (!/^\d$/.test(key)) return key === "+";
    else if (this.#isInTime(event)) this.#digit(event);
    return true;
  }

  #digit(event) {
    document.activeElement.blur(); // or an Enter typed after the number would press a button
    const typed = this.#typed + event.key;
    const face = typed === "0" && this.#sides === 10 ? 10 : Number(typed); // as a d10 is printed
    const isFace = face >= 1 && face <= this.#sides;
    if (isFace && face * 10 > this.#sides) return this.#add(event, `${face}`);
    if (!isFace) toast(`A d${this.#sides} has no ${typed}.`);
    this.#typed = isFace ? typed : "";
    this.#showEntered();
  }
}
