// Lining a map up with its picture.

import { toast } from "../dom.js";
import { mark } from "./chart.js";
import { frame, fromChart, hexPoint, placing, tidy, toChart } from "./frame.js";
import { area, places, shapeOf } from "./places.js";
import { change, draft, kind, show, view } from "./store.js";

// Hexes and tables: two handles, at opposite corners

function handles() {
  if (kind() === "width") return [["Near left corner", [0, 0]], ["Far right corner", [draft.board.width, draft.board.depth]]];
  return draft.hexes ? [draft.hexes[0], draft.hexes.at(-1)].map(([row, column, name]) => [name, hexPoint(row, column)]) : [];
}

/** The frame that puts one handle at a point of the chart, and leaves the other where it is. */
function held(index, { lat, lng }, before) {
  const [moved, fixed] = [handles()[index][1], handles()[1 - index][1]];
  const [fixedLat, fixedLng] = toChart(fixed, before);
  const [run, rise] = [moved[0] - fixed[0], moved[1] - fixed[1]];
  const [across, down] = [Math.abs(run) > 0.6 && (lng - fixedLng) / run, Math.abs(rise) > 0.6 && (lat - fixedLat) / rise];
  const scale = across || down || before.scale;
  const stretch = down ? down / scale : 1;
  return scale > 0 && stretch > 0.1 && stretch < 10 ? { origin: [lng - moved[0] * scale, moved[1] * scale * stretch - lat], scale, stretch } : null;
}

function handle(index, name, at, repaint) {
  const layer = mark(at, name, ["handle"], { size: 30, draggable: true, zIndexOffset: 9000 });
  const wanted = () => held(index, layer.getLatLng(), frame());
  layer.on("drag", () => repaint(wanted() ?? frame()));
  return layer.on("dragend", () => {
    const found = wanted();
    layer.setLatLng(at);
    if (found) change({ image: placing(found) });
    else toast("The two rings belong at opposite corners, each on its own side.");
    show();
  });
}

/** `repaint` shows a frame while a handle is being dragged. */
export const handleLayers = (repaint) => handles().map(([name, point], index) => [handle, index, name, toChart(point), repaint]);

// Areas: any number of pins

export const isBending = () => view.bends ?? places().every(({ rings }) => !rings.length);

/** The shift, scale and turn that best take some points to others, by least squares. Points are [y, x]. */
function likeness(pairs, weights, mayTurn) {
  const total = weights.reduce((sum, each) => sum + each);
  const mean = (side) => [0, 1].map((axis) => pairs.reduce((sum, pair, index) => sum + pair[side][axis] * weights[index], 0) / total);
  const [from, to] = [mean(0), mean(1)];
  let [cos, sin, spread] = [0, 0, 0];
  pairs.forEach(([one, other], index) => {
    const [y, x, toY, toX] = [one[0] - from[0], one[1] - from[1], other[0] - to[0], other[1] - to[1]];
    cos += weights[index] * (x * toX + y * toY);
    sin += weights[index] * (x * toY - y * toX);
    spread += weights[index] * (x * x + y * y);
  });
  [cos, sin] = spread > 1e-12 * total ? [cos / spread, mayTurn ? sin / spread : 0] : [1, 0];
  const move = ([y, x]) => [to[0] + sin * (x - from[1]) + cos * (y - from[0]), to[1] + cos * (x - from[1]) - sin * (y - from[0])];
  return { move, zoom: mayTurn ? Math.hypot(cos, sin) : cos };
}

/** Takes an area to a point of the chart. The pinned ones stay, and the rest follow those that they are near. */
export function pin(id, { lat, lng }) {
  const before = frame();
  const others = view.pins.filter((each) => each !== id && area(each));
  const pins = [...(isBending() ? others : others.slice(-1)), id];
  const pairs = pins.map((each) => toChart(area(each).point, before)).map((at, index) => [at, pins[index] === id ? [lat, lng] : at]);
  const whole = likeness(pairs, pairs.map(() => 1), isBending());
  if (!(whole.zoom > 0.01)) return toast("That would turn the map over. To turn it, tick “Turn and bend the map”.");
  const [originLat, originLng] = whole.move(toChart([0, 0], before));
  const after = { ...before, origin: [originLng, -originLat], scale: before.scale * whole.zoom };
  const bent = (point) => {
    const at = toChart(point, before);
    const weights = pairs.map(([from]) => 1 / (1e-6 + (from[0] - at[0]) ** 2 + (from[1] - at[1]) ** 2));
    const [lat, lng] = likeness(pairs, weights, true).move(at);
    return tidy(fromChart({ lat, lng }, after), after);
  };
  const moved = (each) => {
    const [x, y] = bent(each.point);
    const [rings, holes] = [each.rings, each.holes].map((list) => list.map((ring) => ring.map(bent)));
    return [each.id, { ...(rings.length && shapeOf(each, rings, holes)), ...(("x" in each.data || "y" in each.data) && { x, y }) }];
  };
  change({ image: placing(after), ...(isBending() && pins.length > 1 && { areas: Object.fromEntries(places().map(moved)) }) });
  show({ pins });
}
