// A hex grid on the chart, and painting it.

import { $ } from "../dom.js";
import { chart } from "./chart.js";
import { colourOf } from "./colours.js";
import { frame, fromChart, hexPoint, isFlat, ROW, toChart } from "./frame.js";
import { change, draft, kind, view } from "./store.js";

export const terrains = () => draft.board.terrains ?? { clear: { costs: { foot: 1 } } };
export const groundTerrain = () => draft.board.ground ?? "clear";
export const painting = () => (Object.hasOwn(terrains(), view.brush.terrain) ? view.brush.terrain : Object.keys(terrains()).at(-1));

const canvas = chart.getPane("grid").appendChild(document.createElement("canvas"));
canvas.style.pointerEvents = "none";

/** The hexes that the brush has crossed since the button went down, and where it is. */
let stroke = null;

export function paintGrid(at = frame()) {
  const size = chart.getSize();
  const isShown = kind() === "rows" && draft.hexes;
  [canvas.width, canvas.height] = isShown ? [size.x * devicePixelRatio, size.y * devicePixelRatio] : [0, 0];
  if (!isShown) return;
  Object.assign(canvas.style, { width: `${size.x}px`, height: `${size.y}px` });
  L.DomUtil.setPosition(canvas, chart.containerPointToLayerPoint([0, 0]));
  const zero = chart.project(toChart([0, 0], at)).subtract(chart.getPixelBounds().min);
  const across = at.scale * 2 ** chart.getZoom();
  const down = across * at.stretch;
  const corners = [0, 1, 2, 3, 4, 5].map((index) => ((index + (isFlat() ? 0 : 0.5)) * Math.PI) / 3).map((turn) => [(Math.cos(turn) * across) / 2 / ROW, (Math.sin(turn) * down) / 2 / ROW]);
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(pen, { font: `bold ${Math.min(13, across / 5)}px sans-serif`, textAlign: "center", lineJoin: "round" });
  const cutOff = new Set(draft.cutOff);
  const colours = new Map(Object.keys(terrains()).map((name) => [name, colourOf(name)]));
  const isFitting = view.tool === "fit";
  for (const [row, column, name] of draft.hexes) {
    const point = hexPoint(row, column);
    const [x, y] = [zero.x + point[0] * across, zero.y - point[1] * down];
    if (x < -across || y < -down || x > size.x + across || y > size.y + down) continue;
    const terrain = stroke?.names.has(name) ? painting() : (draft.board.hexes?.[name] ?? groundTerrain());
    pen.beginPath();
    corners.forEach(([right, low]) => pen.lineTo(x + right, y + low));
    pen.closePath();
    if (terrain !== groundTerrain() || !draft.picture) {
      Object.assign(pen, { fillStyle: colours.get(terrain), globalAlpha: draft.picture ? 0.5 : 0.8 }).fill();
    }
    const ink = cutOff.has(name) ? ["#d21f1f", 4] : isFitting ? ["#1467c4", 1.5] : ["#2b262077", 1];
    if (across > 7 || cutOff.has(name)) Object.assign(pen, { globalAlpha: 1, strokeStyle: ink[0], lineWidth: ink[1] }).stroke();
    if (across < 44) continue;
    Object.assign(pen, { strokeStyle: "#fffdf6cc", lineWidth: 3, fillStyle: isFitting ? "#1467c4" : "#2b2620" });
    for (const [words, low] of [[name, 0.36], [terrain === groundTerrain() || isFitting ? "" : terrain, 0.05]]) {
      pen.strokeText(words, x, y + down * low, across * 0.9);
      pen.fillText(words, x, y + down * low, across * 0.9);
    }
  }
}

chart.on("move resize", () => paintGrid());

/** Takes in the hexes between where the brush was and where it is. */
function brush(event) {
  const to = fromChart(chart.mouseEventToLatLng(event));
  const from = stroke.at ?? to;
  const steps = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) * 4) || 1;
  for (let step = 1; step <= steps; step++) {
    const [x, y] = [0, 1].map((axis) => from[axis] + ((to[axis] - from[axis]) * step) / steps);
    let [least, nearest] = [1 / 3, null]; // the square of the way from a centre to a corner
    for (const [name, point] of stroke.centres) {
      const square = (point[0] - x) ** 2 + (point[1] - y) ** 2;
      if (square < least) [least, nearest] = [square, name];
    }
    if (nearest) stroke.names.add(nearest);
  }
  stroke.at = to;
  paintGrid();
}

$("chart").addEventListener("pointerdown", (event) => {
  const isOnControl = event.target.closest(".leaflet-control");
  if (kind() !== "rows" || view.tool !== "paint" || event.button || isOnControl) return;
  chart.dragging.disable();
  stroke = { names: new Set(), centres: draft.hexes.map(([row, column, name]) => [name, hexPoint(row, column)]) };
  brush(event);
}, true);

addEventListener("pointermove", (event) => stroke && brush(event));

for (const name of ["pointerup", "pointercancel"]) {
  addEventListener(name, () => {
    if (!stroke) return;
    const painted = [...stroke.names].map((hex) => [hex, painting() === groundTerrain() ? null : painting()]);
    stroke = null;
    chart.dragging.enable();
    if (painted.length) change({ hexes: Object.fromEntries(painted) });
  });
}
