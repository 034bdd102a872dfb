// Counters on a map that is seen from afar: each stack is drawn larger, as far as it has room.

const READABLE = 0.75; // pixels to a unit
const MOST = 2;
const HALF = { counter: 21, marker: 11 };
const SPARED = 10; // round the middle of another place, which must still take a click

/** How much larger counters should be at a zoom. It goes by steps, so that zooming seldom lays them out anew. */
export const growthAt = (zoom) => Math.min(Math.max(Math.floor((4 * READABLE) / zoom) / 4, 1), MOST);

function boxOf(tokens) {
  const reach = ({ unit, spot }) => (unit ? HALF.counter : HALF.marker) * spot[2];
  const edges = (axis) => tokens.flatMap((token) => [token.spot[axis] - reach(token), token.spot[axis] + reach(token)]);
  const spans = [0, 1].map((axis) => [Math.min(...edges(axis)), Math.max(...edges(axis))]);
  return { middle: spans.map(([low, high]) => (low + high) / 2), half: spans.map(([low, high]) => (high - low) / 2) };
}

/** A scene's tokens, each stack grown about its middle until it would touch another, a place's middle or the edge.
 * Those in an outlined area are already as large as it has room for. */
export function grown({ tokens, bounds }, places, growth) {
  if (growth === 1) return tokens;
  const lowest = tokens.findIndex(({ unit }) => unit); // what lies under the counters is part of the ground
  const stacked = new Set(tokens.filter(({ unit, place }) => unit && place !== null).map(({ place }) => place));
  const stack = (place) => tokens.slice(lowest).filter((token) => token.place === place);
  const boxes = new Map([...stacked].map((place) => [place, boxOf(stack(place))]));
  for (const [place, box] of boxes) {
    const gap = (point, axis) => Math.abs(point[axis] - box.middle[axis]);
    const toStack = ({ middle, half }) => Math.max(...[0, 1].map((axis) => gap(middle, axis) / (half[axis] + box.half[axis])));
    const toPlace = (at) => Math.max(...[0, 1].map((axis) => (gap(at, axis) - SPARED) / box.half[axis]));
    const others = (all) => [...all].filter(([id]) => id !== place).map(([, each]) => each);
    const toEdges = bounds.map((edge, index) => Math.abs(edge - box.middle[index % 2]) / box.half[index % 2]);
    const limits = [...others(boxes).map(toStack), ...others(places).map(({ at }) => toPlace(at)), ...toEdges];
    box.growth = Math.max(1, Math.min(growth, ...limits));
  }
  return tokens.map((token, index) => {
    const box = index >= lowest && !places.get(token.place)?.bounded && boxes.get(token.place);
    if (!box) return token;
    const [x, y] = box.middle.map((middle, axis) => middle + (token.spot[axis] - middle) * box.growth);
    return { ...token, spot: [x, y, token.spot[2] * box.growth] };
  });
}
