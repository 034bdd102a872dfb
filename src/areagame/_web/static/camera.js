// Pan and zoom. A box is [left, top, right, bottom] in the picture's units.

import { isCalm } from "./dom.js";

const CLOSEST = 3;
const LEGIBLE = 0.92; // pixels to a unit at which a counter can be read
const TOLERABLE = 0.66;
const AMPLE = 1.1;
const DRAG = 5;
const GLIDE_MS = 350;

export class Camera {
  #svg;
  #onMove;
  #drawn = null; // the view for which the layers were last painted
  #view = { x: 0, y: 0, zoom: 1 };
  #goal = this.#view;
  #bounds = null;
  #pointers = new Map();
  #isWhole = true;
  #isSteered = false;
  /** The press that has just ended was a drag, so its click means nothing. */
  dragged = false;

  constructor(svg, onMove) {
    this.#svg = svg;
    this.#onMove = onMove;
    new ResizeObserver(() => this.refit()).observe(svg.parentElement);
    svg.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    svg.addEventListener("pointerdown", (event) => {
      this.dragged = false;
      if (event.button === 0) this.#pointers.set(event.pointerId, [event.clientX, event.clientY]);
    });
    addEventListener("pointermove", (event) => this.#drag(event));
    for (const name of ["pointerup", "pointercancel"]) addEventListener(name, (event) => this.#release(event));
  }

  set bounds(box) {
    const isNew = `${box}` !== `${this.#bounds}`;
    this.#bounds = box;
    if (isNew) this.refit();
  }

  /** The point of the picture under a pointer. */
  point({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.#svg.getScreenCTM().inverse());
    return [x, y];
  }

  /** Shows the whole map. If the player has just done that, goes back to following the action, at these points. */
  toggleAll(points) {
    if (this.#isWhole && this.#isSteered) {
      this.#isSteered = false;
      return this.follow(points);
    }
    this.#isWhole = this.#isSteered = true;
    this.#glide(this.#framing(this.#bounds));
  }

  /** How far down the stage a point will be once the view is at rest, from 0 to 1. */
  depth([, y]) {
    return 0.5 + ((y - this.#goal.y) * this.#goal.zoom) / this.#size()[1];
  }

  zoomBy(factor, about = [this.#view.x, this.#view.y]) {
    const { x, y, zoom } = this.#view;
    const next = Math.min(Math.max(zoom * factor, this.#framing(this.#bounds).zoom), CLOSEST);
    const keep = zoom / next;
    this.#isSteered = true;
    this.#jump({ x: about[0] + (x - about[0]) * keep, y: about[1] + (y - about[1]) * keep, zoom: next });
  }

  /** Brings some points into sight. It zooms in on a large map only until the player sets a zoom of their own. */
  follow(points, margin = 60) {
    if (!points.length || this.#pointers.size) return;
    const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
    const [left, top, right, bottom] = this.#bounds;
    const box = [
      Math.max(Math.min(...xs) - margin, left),
      Math.max(Math.min(...ys) - margin, top),
      Math.min(Math.max(...xs) + margin, right),
      Math.min(Math.max(...ys) + margin, bottom),
    ];
    const [framing, whole] = [this.#framing(box), this.#framing(this.#bounds).zoom];
    const close = Math.min(Math.max(this.#size()[0] / (right - left), LEGIBLE), AMPLE);
    const usual = this.#isSteered ? this.#goal.zoom : whole < TOLERABLE ? close : whole;
    const zoom = Math.max(Math.min(usual, framing.zoom), whole);
    const [across, down] = this.#size().map((length) => length / zoom / 2 + 1);
    const { x, y } = this.#goal;
    const isInSight = x - across <= box[0] && box[2] <= x + across && y - down <= box[1] && box[3] <= y + down;
    if (isInSight && zoom < this.#goal.zoom * 1.2 && this.#goal.zoom <= framing.zoom) return;
    this.#isWhole = zoom === whole;
    this.#glide({ ...framing, zoom });
  }

  #size() {
    const { clientWidth, clientHeight } = this.#svg.parentElement;
    return [clientWidth || 1, clientHeight || 1];
  }

  #framing([left, top, right, bottom]) {
    const [width, height] = this.#size();
    const zoom = Math.min(width / (right - left + 12), height / (bottom - top + 12), CLOSEST);
    return { x: (left + right) / 2, y: (top + bottom) / 2, zoom };
  }

  refit() {
    if (!this.#bounds) return;
    this.#goal = this.#isWhole ? this.#framing(this.#bounds) : this.#within(this.#goal);
    this.#show(this.#goal);
  }

  /** The nearest view that shows no more of the bare table than it must. */
  #within({ x, y, zoom }) {
    const [left, top, right, bottom] = this.#bounds;
    const [across, down] = this.#size().map((length) => length / zoom / 2 - 6);
    const held = (at, low, high) => (low > high ? (low + high) / 2 : Math.min(Math.max(at, low), high));
    return { x: held(x, left + across, right - across), y: held(y, top + down, bottom - down), zoom };
  }

  #jump(view) {
    this.#isWhole = false;
    this.#goal = this.#within(view);
    this.#show(this.#goal);
  }

  #glide(view) {
    const [from, goal, start] = [this.#view, this.#within(view), performance.now()];
    this.#goal = goal;
    const step = () => {
      if (this.#goal !== goal) return;
      const done = isCalm() ? 1 : Math.min((performance.now() - start) / GLIDE_MS, 1);
      const between = (key) => from[key] + (goal[key] - from[key]) * done * (2 - done);
      this.#show({ x: between("x"), y: between("y"), zoom: between("zoom") });
      if (done < 1) requestAnimationFrame(step);
    };
    step();
  }

  #show(view) {
    const [width, height] = this.#size().map((length) => length / view.zoom);
    this.#view = view;
    // A drag slides the painted layers, as a new view box would paint every counter again for each frame.
    const slides = this.dragged && this.#pointers.size === 1 && view.zoom === this.#drawn?.zoom;
    const shift = slides ? ["x", "y"].map((axis) => `${Math.round((this.#drawn[axis] - view[axis]) * view.zoom)}px`) : "0, 0";
    this.#svg.parentElement.style.transform = `translate(${shift})`;
    if (slides) return;
    this.#drawn = view;
    this.#onMove(`${view.x - width / 2} ${view.y - height / 2} ${width} ${height}`, view.zoom);
  }

  #release(event) {
    if (this.#pointers.delete(event.pointerId) && this.dragged) this.#show(this.#view);
  }

  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 5 : 1);
    this.zoomBy(Math.exp(-pixels / 500), this.point(event));
  }

  #drag(event) {
    const last = this.#pointers.get(event.pointerId);
    if (!last) return;
    const now = [event.clientX, event.clientY];
    const apart = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
    if (!this.dragged && apart(now, last) < DRAG) return;
    this.dragged = true;
    this.#pointers.set(event.pointerId, now);
    const other = [...this.#pointers.values()].find((each) => each !== now);
    if (other) {
      this.zoomBy(apart(now, other) / (apart(last, other) || 1), this.point({ clientX: other[0], clientY: other[1] }));
    } else {
      const { x, y, zoom } = this.#view;
      this.#jump({ x: x - (now[0] - last[0]) / zoom, y: y - (now[1] - last[1]) / zoom, zoom });
    }
  }
}
