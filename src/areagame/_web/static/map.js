// The map: the server's picture, with the page's own marks on it.

import { Camera } from "./camera.js";
import { $, fill, s } from "./dom.js";
import { grown, growthAt } from "./growth.js";

const placed = ([x, y, scale]) => `translate(${x}px, ${y}px) scale(${scale})`;
const SMALL = 60; // a place no wider than this is hidden by a counter
const MANY = 70; // so many marked places would hide the ground
const CLEAR = 22;
const CAPTION_DEPTH = 0.2; // the share of the stage that a caption may cover

function short([x, y], [toX, toY]) {
  const share = Math.min(CLEAR / Math.hypot(toX - x, toY - y), 0.3);
  return [x + (toX - x) * share, y + (toY - y) * share];
}

const distinctSteps = (points) => points.filter(Boolean).filter((point, index, all) => `${point}` !== `${all[index - 1]}`);

/** A line through some points that stops short of the counters at its ends. */
const through = (points) => `M${[short(points[0], points[1]), ...points.slice(1, -1), short(points.at(-1), points.at(-2))].join("L")}`;

function arrowhead(points, kind) {
  const [[fromX, fromY], [x, y]] = points.slice(-2);
  const transform = `translate(${short([x, y], [fromX, fromY])}) rotate(${(Math.atan2(y - fromY, x - fromX) * 180) / Math.PI})`;
  return s("g", { transform }, s("path", { d: "M4 0l-14-7v14z", class: kind }));
}

export class MapView {
  #drawn = new Map();
  #under = null;
  #growth = 1;
  #pixel = 1;
  #scene = null;
  #targets = null;
  #pointed = {};
  /** The counters in sight, by unit. */
  units = new Map();

  constructor(board) {
    this.board = board;
    this.places = new Map(Object.entries(board.places));
    this.camera = new Camera($("map"), (viewBox, zoom) => {
      if (viewBox === $("map").getAttribute("viewBox")) return; // setting it again would lay the whole map out anew
      for (const layer of ["ground", "map"]) $(layer).setAttribute("viewBox", viewBox);
      const pixel = Math.min(Math.ceil(8 / zoom) / 8, 1.7);
      const isResized = pixel !== this.#pixel;
      this.#pixel = pixel;
      for (const layer of ["over", "arrows"]) $(layer).style.setProperty("--pixel", pixel);
      this.#grow(board.measured ? 1 : growthAt(zoom));
      if (isResized) this.#showChances();
    });
    $("backdrop").innerHTML = board.backdrop;
    if (!board.measured) fill($("places"), [...this.places.keys()].map((id) => this.#outline(id, "place")));
    $("zoom-in").onclick = () => this.camera.zoomBy(1.4);
    $("zoom-out").onclick = () => this.camera.zoomBy(1 / 1.4);
    $("zoom-all").onclick = () => this.camera.toggleAll(this.#targets?.points() ?? []);
  }

  /** Takes in the points of a measured table that an answer has named. */
  learn(places) {
    for (const [id, place] of Object.entries(places)) this.places.set(id, place);
  }

  has = (place) => this.places.has(place);

  /** Draws a scene. A token that was there before slides to its new spot. */
  draw({ under, tokens, bounds }) {
    if (under !== this.#under) $("under").innerHTML = this.#under = under;
    this.#scene = { tokens, bounds };
    this.#layOut();
    this.camera.bounds = bounds;
  }

  #grow(growth) {
    if (growth === this.#growth) return;
    this.#growth = growth;
    this.#layOut();
    this.offer(this.#targets);
    this.point(this.#pointed);
  }

  #layOut() {
    const tokens = grown(this.#scene, this.places, this.#growth);
    const keys = new Set(tokens.map((token) => token.key));
    for (const [key, { element }] of this.#drawn) {
      if (keys.has(key)) continue;
      element.remove();
      this.#drawn.delete(key);
    }
    let next = $("tokens").firstChild;
    for (const token of tokens) {
      const element = this.#token(token);
      if (element === next) next = next.nextSibling;
      else $("tokens").insertBefore(element, next);
    }
    $("tokens").getBoundingClientRect(); // a token that has changed layers slides only if it has been laid out since
    for (const token of tokens) this.#drawn.get(token.key).element.style.transform = placed(token.spot);
    this.units = new Map(tokens.filter((token) => token.unit).map((token) => [token.unit, token]));
  }

  #token(token) {
    const before = this.#drawn.get(token.key);
    const element = before?.element ?? s("g", { class: "token", "data-key": token.key, "data-unit": token.unit });
    if (!before) element.style.transform = placed(token.spot);
    if (before?.token.face !== token.face) element.innerHTML = token.face;
    this.#drawn.set(token.key, { token, element });
    return element;
  }

  /** What a pointer is on: a token, a place, or just a point; and on a table, every dot that lies there. */
  thingAt(event) {
    const under = event.target.matches(".dot") ? document.elementsFromPoint(event.clientX, event.clientY) : [];
    const marker = under.map((each) => each.closest(".token:not([data-unit])")).find(Boolean);
    const dots = under.filter((each) => each.matches(".dot")).map((each) => each.dataset.place);
    const token = this.#drawn.get((marker ?? event.target.closest(".token"))?.dataset.key)?.token;
    const pixel = { clientX: Math.floor(event.clientX), clientY: Math.floor(event.clientY) }; // as a click has it
    const [x, y] = this.camera.point(pixel).map((length) => length / this.board.scale);
    const point = `${+x.toFixed(1)},${+(-y).toFixed(1)}`;
    return { token, unit: token?.unit ?? null, place: token?.place ?? event.target.dataset.place ?? null, point, dots };
  }

  /** Where a unit or a place is drawn, if it is. */
  where({ unit, place }) {
    return this.units.get(unit)?.spot.slice(0, 2) ?? this.places.get(place)?.at;
  }

  stack(place) {
    return place === null ? [] : [...this.units.values()].filter((token) => token.place === place);
  }

  #outline(place, kind) {
    return s("path", { d: this.places.get(place).outline, class: kind, "data-place": place });
  }

  #ring(unit, kind) {
    const ring = s("rect", { x: -22, y: -22, width: 44, height: 44, rx: 8, class: `ring ${kind}`, "data-unit": unit });
    ring.style.transform = placed(this.units.get(unit).spot);
    return ring;
  }

  /** A counter's status tags once more, to lie over the mark that would hide them. */
  #status(unit) {
    const { key, spot } = this.units.get(unit);
    const tags = [...this.#drawn.get(key).element.querySelectorAll(".status")].map((tag) => tag.cloneNode(true));
    const group = s("g", { "font-weight": "bold" }, tags);
    group.style.transform = placed(spot);
    return tags.length > 0 && group;
  }

  #sights(unit) {
    const sights = s("path", { d: "M-25-11v-14h14M11-25h14v14M25 11v14h-14M-11 25h-14v-14" });
    const group = s("g", { class: "sights", "data-unit": unit }, sights.cloneNode(), sights);
    group.style.transform = placed(this.units.get(unit).spot);
    return group;
  }

  #pin(unit) {
    const [x, y, scale] = this.units.get(unit).spot;
    return s("g", { transform: `translate(${x} ${y - 23 * scale})` }, s("path", { d: "M0 0l-8-13h16z", class: "pin" }));
  }

  #showChances() {
    const taken = [...this.units.values()].map(({ spot: [x, y, scale] }) => [x, y, 20 * scale, 20 * scale]);
    fill($("badges"), (this.#targets?.marks().chances ?? []).map(([aim, words]) => this.#badge(aim, words, taken)));
  }

  /** A chance, on a free side of what it is aimed at. In a crowd it lies on that counter's picture, below its name. */
  #badge(aim, words, taken) {
    const [x, y, scale] = (this.units.get(aim.unit) ?? this.stack(aim.place ?? null).at(-1))?.spot ?? [...this.where(aim), 0];
    const [across, down, gap] = [18 * this.#pixel, 8 * this.#pixel, scale ? 20 * scale + 1 : 10];
    const sides = [[x, y - gap - down], [x, y + gap + down + 4], [x + gap + across, y], [x - gap - across, y]];
    const isFree = ([atX, atY]) => taken.every(([otherX, otherY, wide, high]) => Math.abs(otherX - atX) >= wide + across || Math.abs(otherY - atY) >= high + down);
    const free = sides.find(isFree);
    if (free) taken.push([...free, across, down]);
    const transform = `translate(${free ?? [x, y + scale]}) scale(${free ? this.#pixel : 0.85 * (scale || 1)})`;
    return s("g", { class: "badge", transform }, s("rect", { x: -18, y: -8, width: 36, height: 16, rx: 8 }), s("text", { y: 4 }, words));
  }

  /** Marks what can be clicked: each kind by its shape as well as its colour. */
  offer(targets) {
    const { places = [], victims = [], ready = [], focus = null } = targets?.marks() ?? {};
    const { measured } = this.board;
    this.#targets = targets;
    const taken = new Set([...this.#drawn.values()].map(({ token }) => token.place));
    const aims = places.map((place) => this.#outline(place, !measured ? "aim" : taken.has(place) ? "aim dot hollow" : "aim dot"));
    fill($("aims"), !measured && aims);
    const covering = aims.filter((aim) => !measured && aim.getBBox().width < SMALL).flatMap((aim) => this.stack(aim.dataset.place));
    $("aims").append(...covering.flatMap(({ unit }) => [this.#ring(unit, "halo"), this.#ring(unit, "halo dashes")]));
    fill(
      $("over"),
      ready.map((unit) => [this.#ring(unit, "edging wide"), this.#ring(unit, "ready")]),
      focus && [this.#ring(focus, "edging wide"), this.#ring(focus, "focus"), this.#pin(focus)],
      victims.map((unit) => this.#sights(unit)),
      [...ready, ...victims, focus].filter(Boolean).map((unit) => this.#status(unit)),
      measured && aims,
    );
    this.#showChances();
    $("aims").classList.toggle("many", places.length > MANY);
    $("map").classList.toggle("anywhere", Boolean(targets?.decision.anywhere));
  }

  /** Points at some units and places, with a line through `route`. Returns where they are. */
  point({ units = [], places = [], route = [] } = {}) {
    this.#pointed = { units, places, route };
    const isBare = (place) => this.has(place) && !units.some((unit) => this.units.get(unit)?.place === place);
    const shown = { units: units.filter((unit) => this.units.has(unit)), places: places.filter(isBare) };
    const way = distinctSteps(route.map((each) => this.where(each)));
    fill(
      $("marks"),
      way.length > 1 && [["way edging", "way"].map((kind) => s("path", { d: through(way), class: kind })), arrowhead(way, "way-head")],
      shown.places.map((place) => [this.#outline(place, "edging wide"), this.#outline(place, "pointed")]),
      shown.units.map((unit) => [this.#ring(unit, "edging wide"), this.#ring(unit, "pointed"), this.#status(unit)]),
    );
    return [...shown.units.map((unit) => this.where({ unit })), ...shown.places.map((place) => this.where({ place }))];
  }

  /** Draws moves as arrows, each through its places. */
  trace(paths) {
    const ways = paths.map((path) => distinctSteps(path.map((place) => this.where({ place })))).filter((way) => way.length > 1);
    const arrow = (way) => s("g", { class: "arrow" }, s("path", { d: through(way), class: "casing" }), s("path", { d: through(way) }), arrowhead(way, "head"));
    fill($("arrows"), ways.map(arrow));
  }

  /** Puts the caption at the foot of the map if it would cover some points at the top, and fewer there. */
  clearCaption(points) {
    const depths = points.map((point) => this.camera.depth(point));
    const [high, low] = [(depth) => depth < CAPTION_DEPTH, (depth) => depth > 1 - CAPTION_DEPTH].map((is) => depths.filter(is));
    $("caption").classList.toggle("low", high.length > low.length);
  }

  pointAtOption({ unit, places, target }) {
    const route = [{ unit }, ...(this.units.has(target) ? [{ unit: target }] : places.map((place) => ({ place })))];
    return this.point({ units: [target ?? (places.length ? null : unit)], places: this.units.has(target) ? [] : places.slice(-1), route });
  }

  pointAtLine({ units, place, dice, path }) {
    const shot = dice.length && units.length === 2 ? units.map((unit) => ({ unit })) : [];
    const route = path.length ? path.map((step) => ({ place: step })) : shot;
    return this.point({ units, places: [place], route });
  }
}
