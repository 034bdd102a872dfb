// The coach: the chance of winning as the game goes, and the review.

import { addressOf, tell } from "./api.js";
import { $, capital, fill, h, s } from "./dom.js";

const PLOT = { height: 150, left: 42, right: 12, top: 12, bottom: 22 };
const LABEL_WIDTH = 26;

const isOn = () => localStorage.getItem("chance") === "on";
const typeset = (words) => words.replace(/(^|\s)-(?=\d)/g, "$1−");
const section = (title, ...content) => h("section.sheet", {}, h("h3", {}, title), content);

/** One curve over the side's choices, with the turns below and each costly choice marked by its rank. */
function plot({ course, choices, turns, costs, turn_title }, { title, unit, low, high, values }, width) {
  const { height, left, right, top, bottom } = PLOT;
  const x = (number) => left + ((number - 1) / choices) * (width - left - right);
  const y = (value) => top + ((high - value) / (high - low)) * (height - top - bottom);
  const level = (value) => [
    s("line", { x1: left, x2: width - right, y1: y(value), y2: y(value) }),
    s("text", { x: left - 6, y: y(value) + 4, "text-anchor": "end" }, typeset(`${value}${unit}`)),
  ];
  let free = 0;
  const turn = ([number, name]) => x(number) >= free && ((free = x(number) + LABEL_WIDTH), s("text", { x: x(number), y: height - 4 }, `${name}`));
  const mark = ({ number, is_mistake }, rank) => {
    const at = course.findLastIndex((point) => point.number <= number);
    const share = (number - course[at].number) / (course[at + 1].number - course[at].number);
    const transform = `translate(${x(number)} ${y(values[at] + share * (values[at + 1] - values[at]))})`;
    return s("g", { class: is_mistake ? "rank mistake" : "rank", transform }, s("circle", { r: 9 }), s("text", { y: 4 }, `${rank + 1}`));
  };
  const [first, last, least, most] = [values[0], values.at(-1), Math.min(...values), Math.max(...values)].map((value) => `${Math.round(value)}${unit}`);
  return s(
    "svg",
    { class: "course", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `${title}: from ${first} to ${last}, at least ${least} and at most ${most}.` },
    [low, (low + high) / 2, high].map(level),
    s("text", { x: 0, y: height - 4 }, turn_title.slice(0, 5)),
    turns.map(turn),
    s("polyline", { points: course.map(({ number }, at) => `${x(number)},${y(values[at])}`).join(" ") }),
    costs.map(mark).reverse(),
  );
}

export class Coach {
  #table;
  #isAsking = false;

  constructor(table) {
    this.#table = table;
    $("show-coach").onclick = () => this.show();
  }

  show() {
    const onchange = ({ target }) => {
      localStorage.setItem("chance", target.checked ? "on" : "off");
      this.showChance();
    };
    const wanted = h("input", { id: "want-chance", type: "checkbox", checked: isOn(), onchange });
    const review = h("button.primary", { id: "review", onclick: () => this.review() }, this.#table.state.result ? "Review the game" : "Review the game so far");
    this.#table.records.open(
      "The coach",
      "narrow",
      h("p", {}, h("label", {}, wanted, " Show my chance of winning as the game goes")),
      h("p", { id: "forecast", role: "status" }),
      h("p", {}, "A review plots the game, tells dice from choices, and finds your costliest choices. It knows only what you knew."),
      h("p", {}, review),
    );
    this.showChance();
  }

  /** It asks about one moment at a time, so quick play piles up no work. */
  async showChance() {
    const table = this.#table;
    const { stamp, reader, result } = table.state;
    $("chance").hidden = !isOn() || !reader || Boolean(result);
    if ($("chance").dataset.reader !== reader) fill($("chance"), "Chance of winning: …").dataset.reader = reader;
    if ($("forecast")) fill($("forecast"));
    if ($("chance").hidden || this.#isAsking) return;
    $("chance").ariaBusy = this.#isAsking = true;
    const found = await table.look("chance").finally(() => (this.#isAsking = false));
    if (table.state.stamp !== stamp) return table.playback.isRunning || this.showChance();
    fill($("chance"), found && typeset(found.text)).ariaBusy = false;
    if (found && isOn() && $("forecast")) fill($("forecast"), h("b", {}, typeset(found.text)), ` ${found.basis}`);
  }

  async review(side = "") {
    const table = this.#table;
    const bar = h("progress", { max: 1, value: 0, "aria-label": "The review" });
    table.records.open("Review", "middling", h("p", {}, "The coach is playing your choices again in imagined games. Close this to stop."), bar);
    const isWanted = () => bar.isConnected && $("dialog").open;
    while (isWanted()) {
      const found = await table.look("review", { side });
      if (!isWanted()) return;
      if (!found) return table.records.close();
      if (found.course) return this.#showReview(found);
      bar.value = found.done;
    }
  }

  #showReview(review) {
    const { side, sides, is_over, curves, account, costs } = review;
    const width = $("dialog-body").firstChild.clientWidth;
    const line = ([label, figure, meaning]) => h("tr", {}, h("th", { scope: "row" }, label), h("td.figure", {}, typeset(figure)), h("td", {}, meaning));
    const other = (each) => each !== side && h("p", {}, h("button.link", { onclick: () => this.review(each) }, `Review the ${capital(each)} side's game`));
    this.#table.records.open(
      `Review: the ${capital(side)} side${is_over ? "" : ", so far"}`,
      "middling",
      curves.map((curve) => section(curve.title, plot(review, curve, width))),
      section("Dice and choices", h("table", { id: "account" }, h("tbody", {}, account.map(line))), h("p", {}, review.split)),
      section("The costliest choices", h("p", {}, review.mistakes), costs.length > 0 && h("ol", { id: "costs" }, costs.map((cost) => this.#cost(side, cost)))),
      h("p.aside", {}, review.basis),
      sides.map(other),
    );
    $("dialog-body").focus();
  }

  #cost(side, { number, when, question, chosen, better, other, reason, loss, verdict, is_mistake }) {
    const onclick = async ({ target }) => {
      target.disabled = true;
      try {
        const { name } = await this.#table.send("play-on", { side, number });
        sessionStorage.notices = JSON.stringify([`This is a new save, and the reviewed game stays as it was. The other move was: ${better}`]);
        location.assign(addressOf(name));
      } catch (error) {
        target.disabled = false;
        tell(error);
      }
    };
    const entry = (name, ...words) => [h("dt", {}, name), h("dd", {}, words)];
    return h(
      is_mistake ? "li.mistake" : "li",
      {},
      h("p", {}, h("b", {}, `${verdict}. `), `${when}. ${question}`),
      h("dl", {}, entry("Chosen", chosen), entry(other, h("b", {}, better), ` (${reason})`), entry("Gains", typeset(loss))),
      h("button.play-on", { onclick }, "Play on from here"),
    );
  }
}
