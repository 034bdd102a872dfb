// Where the board lies on its picture. The chart's units are the picture's pixels, with y upward as on a board.

import { draft, kind } from "./store.js";

export const ROW = Math.sqrt(3) / 2;
export const isFlat = () => draft.board.top === "flat";
export const rounded = (value, digits) => Number(value.toFixed(digits)) + 0;

/** A hex's centre, from that of the top left one. */
export function hexPoint(row, column) {
  const first = Number(draft.board["first-shifted"] ?? false);
  const [line, along] = isFlat() ? [column, row] : [row, column];
  const way = along + (((line + first) % 2) - first) / 2;
  return isFlat() ? [line * ROW, -way] : [way, -line * ROW];
}

export function boxOf(points) {
  const box = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) box.splice(0, 4, Math.min(box[0], x), Math.min(box[1], y), Math.max(box[2], x), Math.max(box[3], y));
  return box;
}

export function hexField() {
  const [left, bottom, right, top] = boxOf(draft.hexes?.map(([row, column]) => hexPoint(row, column)) ?? [[0, 0]]);
  const [across, down] = isFlat() ? [0.5 / ROW, 0.5] : [0.5, 0.5 / ROW];
  return [left - across, bottom - down, right + across, top + down];
}

/** For areas with no picture: a power of ten that makes the map at least some hundreds of pixels wide. */
let plainScale;

/** `[board.image]` with its defaults, which are those of the table. */
export function frame() {
  const { image = {}, width: inches, areas } = draft.board;
  const [width, height] = draft.picture?.size ?? [1000, 0];
  const stretch = image.stretch ?? 1;
  if (kind() === "rows" && !(image.origin && image.scale)) {
    const [left, , right, top] = hexField();
    const scale = image.scale ?? width / (right - left);
    return { origin: image.origin ?? [-left * scale, top * scale * stretch], scale, stretch };
  }
  if (areas && !plainScale) {
    const [left, bottom, right, top] = boxOf(Object.values(areas).flatMap((area) => (area.outline ?? []).flat(2).map((at) => [at, at]).concat([[area.x ?? 0, area.y ?? 0]])));
    const span = Math.max(right - left, top - bottom);
    plainScale = span > 0 ? 10 ** Math.max(0, Math.ceil(Math.log10(200 / span))) : 1;
  }
  const scale = image.scale ?? (inches ? width / inches : (!draft.board.image && plainScale) || 1);
  return { origin: image.origin ?? [0, height], scale, stretch };
}

export const toChart = ([x, y], { origin, scale, stretch } = frame()) => [y * scale * stretch - origin[1], origin[0] + x * scale];

export const fromChart = ({ lat, lng }, { origin, scale, stretch } = frame()) => [(lng - origin[0]) / scale, (lat + origin[1]) / scale / stretch];

/** A point of the board, with no more digits than a pixel needs. */
export const tidy = (point, { scale } = frame()) => point.map((at) => rounded(at, Math.max(0, Math.ceil(Math.log10(scale) - 0.2))));

/** The patch that puts the picture so. */
export const placing = ({ origin, scale, stretch }) => ({
  origin: origin.map((at) => rounded(at, 1)),
  scale: Number(scale.toPrecision(6)),
  stretch: rounded(stretch, 4) === 1 ? null : rounded(stretch, 4),
});
