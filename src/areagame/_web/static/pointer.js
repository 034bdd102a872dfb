// The pointer on the map: what hovering tells, and what a click does.

import { described, optionButton, orderButton } from "./ask.js";
import { $, fill, h, picture } from "./dom.js";
import { glossed } from "./terms.js";

const PAUSE_MS = 70;

function portrait(token) {
  const [name, ...facts] = token.title.split("\n");
  const words = h("div", {}, h("strong", {}, name), facts.map((fact) => h("small", {}, fact)));
  return h("div.portrait", {}, token.unit && picture(token.face), words);
}

/** Shows a box beside the pointer, inside the map, and if it can on the side away from the unit that acts. */
function float(box, { clientX, clientY }, gap) {
  box.hidden = false;
  const stage = $("stage").getBoundingClientRect();
  const actor = $("over").querySelector(".focus")?.getBoundingClientRect();
  const beside = (at, size, room, isActorAfter) => {
    const isBefore = at + gap + size > room || (isActorAfter && at - gap - size > 0);
    return `${Math.max(4, isBefore ? at - gap - size : at + gap)}px`;
  };
  box.style.left = beside(clientX - stage.left, box.offsetWidth, stage.width, actor?.left > clientX);
  box.style.top = beside(clientY - stage.top, box.offsetHeight, stage.height, actor?.top > clientY);
}

export class Pointer {
  #table;
  #map;
  #asking;
  #looks = 0;

  constructor(table) {
    this.#table = table;
    this.#map = table.map;
    $("map").addEventListener("click", (event) => this.#map.camera.dragged || this.#click(event));
    $("map").addEventListener("pointermove", (event) => this.#hover(event));
    $("map").addEventListener("pointerleave", () => this.#unhover());
  }

  /** Puts away all that floats over the map. */
  clear() {
    this.#unhover();
    for (const id of ["menu", "inspector"]) fill($(id)).hidden = true;
  }

  #unhover() {
    clearTimeout(this.#asking);
    this.#looks++;
    fill($("tip")).hidden = true;
  }

  /** What the scenario says of a place's terrain. */
  #ground(place) {
    const [words] = Object.entries(this.#table.state.ground).find(([, places]) => places.includes(place)) ?? [];
    return words && h("p.ground", {}, words);
  }

  /** A refusal, with a line on the map to the place refused, and a mark on each other place that it names. */
  #refused(words, unit, place) {
    const named = words.split(/[\s,.()]+/).filter((word) => /^[A-Z]+\d+$/.test(word));
    const others = named.filter((each) => each !== place && each !== this.#map.units.get(unit)?.place);
    if (others.length) this.#map.point({ places: others, route: [{ unit }, { place }] });
    return h("p.refusal", {}, glossed(words));
  }

  #hover(event) {
    this.#unhover();
    if (event.buttons || event.pointerType === "touch" || !$("menu").hidden) return;
    const { targets } = this.#table;
    const thing = this.#map.thingAt(event);
    const options = targets?.at(thing) ?? [];
    $("map").classList.toggle("inviting", options.length > 0 || Boolean(targets?.canSelect(thing.unit)));
    if (options.length === 1) this.#map.pointAtOption(options[0]);
    else if (targets && !this.#table.log.opened) this.#map.point();
    const tell = (...more) => float(fill($("tip"), thing.token && portrait(thing.token), more), event, 18);
    const place = this.#map.places.get(thing.place)?.name;
    const offers = options.slice(0, 4).map((option) => h("p.offer", {}, described(option, this.#table.board)));
    if (thing.token || place) tell(place && h("small", {}, place), this.#ground(thing.place), offers);
    if (!options.length && !thing.unit && targets?.decision.anywhere) {
      const look = this.#looks;
      this.#asking = setTimeout(async () => {
        const answer = await this.#table.look("point", { id: thing.point });
        if (!answer || look !== this.#looks) return;
        tell(answer.option ? h("p.offer", {}, described(answer.option, this.#table.board)) : h("p.refusal", {}, answer.refusal));
      }, PAUSE_MS);
    }
  }

  async #click(event) {
    const table = this.#table;
    const { targets } = table;
    const thing = this.#map.thingAt(event);
    const wasOpen = !$("menu").hidden || !$("inspector").hidden;
    this.clear();
    if (table.playback.isRunning) return table.playback.stop();
    const ground = !thing.unit && this.#ground(thing.place);
    if (!targets && ground) return float(fill($("menu"), thing.token && portrait(thing.token), ground), event, 6);
    if (!targets) return thing.unit && this.inspect(thing.unit);

    const options = targets.at(thing);
    const canSelect = targets.canSelect(thing.unit);
    const isFocus = thing.unit !== null && thing.unit === targets.focus;
    if (canSelect && (!options.length || !targets.selected)) return table.select(thing.unit);
    // A click may be meant to put a card away, and one on a marker for what the marker stands for.
    const isMarker = Boolean(thing.token) && !thing.unit;
    const isHere = thing.place === this.#map.units.get(targets.focus)?.place;
    const onTheSpot = isMarker && (table.board.measured || isHere) ? targets.around(thing.token) : [];
    const isDoubtful = wasOpen || (isMarker && table.board.measured);
    if (options.length === 1 && !canSelect && !isFocus && !isDoubtful) return table.act(event, "choose", { id: options[0].id });
    if (wasOpen && !options.length && !thing.token) return;

    const isPoint = targets.decision.anywhere && !options.length && !thing.unit;
    // A finger cannot point first to see what a point would do.
    if (isPoint && !isMarker && event.pointerType !== "touch") return table.act(event, "choose", { id: thing.point });
    const point = isPoint ? await table.look("point", { id: thing.point }) : null;
    const buttons = [...new Set([...onTheSpot, ...options, point?.option])].filter(Boolean).map((option) => optionButton(table, option));
    if (canSelect) buttons.push(h("button.option", { onclick: () => table.select(thing.unit) }, "Pick this unit instead"));
    const isRefused = !buttons.length && thing.place && !isFocus;
    if (isRefused) buttons.push(...(await this.#ordersTo(thing.place)));
    const isAsked = isRefused && !thing.unit && !isPoint && targets.focus && this.#map.has(thing.place);
    const refusal = isAsked ? await table.look("refusal", { place: thing.place, unit: targets.focus }) : point?.refusal;
    if (targets !== table.targets) return;
    if (thing.unit) this.inspect(thing.unit);
    else if (!buttons.length && !point) table.select(null);
    if (buttons.length || refusal || ground) {
      const why = refusal && this.#refused(refusal, targets.focus, thing.place);
      const isTold = ground && refusal?.includes(ground.textContent);
      float(fill($("menu"), isMarker && portrait(thing.token), why, !isTold && ground, buttons), event, 6);
      buttons[0]?.focus({ preventScroll: true });
    }
  }

  /** The orders that would send the unit in focus to a place that is out of its reach. */
  async #ordersTo(place) {
    const { focus } = this.#table.targets;
    const orders = focus ? await this.#table.orders() : [];
    const fitting = orders.filter((order) => order.place === place && order.units.includes(focus));
    return fitting.map((order) => orderButton(this.#table, order));
  }

  /** A unit at full size, with the rest of its stack, why it cannot act, and the way to its orders. */
  async inspect(unit) {
    const table = this.#table;
    const token = this.#map.units.get(unit);
    const others = this.#map.stack(token.place).filter((each) => each !== token);
    const other = (each) =>
      h("button", { title: each.title, "aria-label": each.title, onclick: () => this.inspect(each.unit) }, picture(each.face));
    const more = h("div");
    fill(
      $("inspector"),
      h("button.close", { "aria-label": "Close", onclick: () => this.clear() }, "×"),
      portrait(token),
      this.#ground(token.place),
      more,
      table.log.isEnemys({ side: table.state.sides[unit] }) && table.log.deeds(unit),
      others.length > 0 && [h("small", {}, "Also here:"), h("div.stack", {}, others.map(other))],
    ).hidden = false;
    if (table.playback.isReplay) return;
    const { focus, decision } = table.targets ?? {};
    const isSpared = focus && token.place && decision.options.some(({ target }) => target) && !decision.options.some(({ target }) => target === unit);
    const isEnemy = table.log.isEnemys({ side: table.state.sides[unit] });
    const asking = isSpared && isEnemy && table.look("refusal", { place: token.place, unit: focus });
    const [why, refusal, orders] = await Promise.all([table.look("why", { unit }), asking, table.orders()]);
    const own = orders.filter((order) => order.units.includes(unit));
    const plain = own.filter((order) => order.units.length === 1 && !order.place).slice(0, 3);
    fill(
      more,
      why && h("p.refusal", { id: "why" }, glossed(why)),
      refusal && this.#refused(refusal, focus, token.place),
      plain.map((order) => orderButton(table, order)),
      own.length > plain.length && h("button.link", { onclick: () => table.records.orders(unit) }, `All its orders (${own.length})`),
    );
  }
}
