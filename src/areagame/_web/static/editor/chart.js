// The Leaflet map, the picture in it, and layers that are made anew only when what they show has changed.

import { $, h } from "../dom.js";
import { draft, view } from "./store.js";

L.Marker.mergeOptions({ keyboard: false }); // or Tab would stop at every corner

export const chart = L.map("chart", {
  crs: L.CRS.Simple,
  minZoom: -7,
  maxZoom: 5,
  zoomSnap: 0,
  zoomDelta: 0.6,
  wheelPxPerZoomLevel: 130,
  zoomAnimation: false,
  fadeAnimation: false,
  inertia: false,
  doubleClickZoom: false,
  boxZoom: false,
  attributionControl: false,
}).setView([0, 0], 0);

["picture", "grid", "grounds"].forEach((name, index) => (chart.createPane(name).style.zIndex = 210 + index));
$("chart").addEventListener("contextmenu", (event) => event.preventDefault());

/** What the editing library is to leave alone. */
export const INERT = { pmIgnore: true, snapIgnore: true };

let shown = new Map();

/** Shows these layers and no others. Each is [make, ...its plain arguments]. Gives those that are new. */
export function lay(wanted) {
  const next = new Map();
  const made = [];
  for (const [make, ...facts] of wanted) {
    const key = make.name + JSON.stringify(facts);
    if (!shown.has(key) && !next.has(key)) made.push([key, make, facts]);
    next.set(key, shown.get(key));
  }
  for (const [key, layer] of shown) if (!next.has(key)) layer.remove();
  for (const [key, make, facts] of made) next.set(key, make(...facts).addTo(chart));
  shown = next;
  return made.length ? [...next.values()] : [];
}

export const pictureBounds = () => draft.picture && [[0, 0], [-draft.picture.size[1], draft.picture.size[0]]];

function scan(name, bounds) {
  return L.imageOverlay(`/images/${name}`, bounds, { pane: "picture", ...INERT });
}

export function pictureLayers() {
  chart.getPane("picture").style.opacity = 1 - view.fade;
  $("chart").classList.toggle("blank", !draft.picture || view.fade > 0);
  return draft.picture ? [[scan, draft.picture.name, pictureBounds()]] : [];
}

/** A mark with a name under it, and `more` of that while the mouse is on it. */
export function mark(at, name, classes, { size = 16, tint, more, ...options } = {}) {
  const html = h("span", {}, h("i"), name && h("b", {}, name, more && h("span", {}, ` ${more}`)));
  if (tint) html.style.setProperty("--tint", tint);
  const icon = L.divIcon({ html, className: ["place", ...classes].filter(Boolean).join(" "), iconSize: [size, size] });
  return L.marker(at, { icon, ...INERT, ...options });
}
