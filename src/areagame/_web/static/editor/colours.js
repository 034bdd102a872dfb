// The colours of terrain, zones and lines. A name that is not known gets one of its own.

const GROUNDS = {
  "clear open land grass": "#dfe3b0",
  "woods forest orchard hedgerow jungle park cover": "#2f7d32",
  "town village city building factory station church barracks": "#b4553a",
  "hill hills high ridge": "#c8922e",
  "mountain cliff bluff": "#6b5540",
  "rough rubble": "#8d8060",
  "marsh swamp": "#3f9c8c",
  "water sea ocean lake river pond": "#2f7fc4",
  "beach desert fields": "#ecd068",
  "road bridge rail railway": "#7a5aa0",
  map: "#30343a",
};
const BY_WORD = new Map(Object.entries(GROUNDS).flatMap(([words, colour]) => words.split(" ").map((word) => [word, colour])));

function own(name) {
  const number = [...name].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 9973, 7);
  return `hsl(${Math.round(number * 137.5) % 360} 65% 55%)`;
}

export const colourOf = (name) => name.toLowerCase().split(/[- ]/).map((word) => BY_WORD.get(word)).findLast(Boolean) ?? own(name);

export const STROKES = {
  single: { color: "#2b2620", weight: 2 },
  double: { color: "#b25a00", weight: 4 },
  triple: { color: "#7a2a8c", weight: 5 },
  dashed: { color: "#b3302a", weight: 2, dashArray: "6 6" },
  hidden: { color: "#1f5876", weight: 2, dashArray: "1 6" },
  river: { color: "#0f6fd6", weight: 5 },
  bridge: { color: "#e07b00", weight: 5 },
  wall: { color: "#111111", weight: 6, dashArray: "2 9", lineCap: "square" },
  none: { color: "#d21f1f", weight: 3, dashArray: "2 7" },
};
