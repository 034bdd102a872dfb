// The start page.

import { addressOf, get, post, Refusal, tell } from "./api.js";
import { $, capital, fill, h, toast } from "./dom.js";
import { Files } from "./files.js";
import { showSaves } from "./saves.js";

const imageOf = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;
const ticked = (id) => [...$(id).querySelectorAll("input:checked")].map((input) => input.value);
const kindOfFile = (suffix) => (suffix === ".toml" ? "house rules (.toml)" : `a scenario (${suffix})`);
const seats = () => [...$("seats").querySelectorAll("select")];

let files;
let previews = 0;
/** The scenario, variants and files of the game on show, which is the only one that Begin can start. */
let shown = null;

export async function showStart() {
  const { scenarios, faults, most_bytes } = await get("catalogue");
  $("start").hidden = false;
  faults.forEach(toast);
  showSaves().catch(tell);
  files = new Files(most_bytes, preview);
  const cards = scenarios.map(card);
  $("scenarios").append(...cards);
  $("variants").onchange = preview;
  $("own-dice").onchange = () => ($("my-dice").checked = false);
  $("my-dice").onchange = () => ($("own-dice").checked = false);
  $("setup").onsubmit = begin;
  const last = scenarios.findIndex((each) => each.id === localStorage.getItem("scenario"));
  cards[Math.max(last, 0)]?.querySelector("input").click();
  for (const [index, { id }] of scenarios.entries()) {
    const stock = await post("preview", { scenario: id }).catch(tell);
    if (stock) cards[index].querySelector(".map").append(h("img", { alt: "", src: imageOf(stock.picture) }));
  }
}

function card(scenario) {
  const input = h("input", { type: "radio", name: "scenario", value: scenario.id, onchange: () => choose(scenario) });
  return h("label.scenario", {}, input, h("span.map"), h("strong", {}, scenario.title), h("span", {}, scenario.description));
}

function choose(scenario) {
  localStorage.setItem("scenario", scenario.id);
  $("chosen").textContent = scenario.title;
  $("preview").removeAttribute("src");
  $("files").accept = "";
  fill($("seats"));
  const variant = ([id, description]) =>
    h("label.check", {}, h("input", { type: "checkbox", value: id }), h("span", {}, h("b", {}, id), description && ` · ${description}`));
  fill($("variants"), Object.entries(scenario.variants).map(variant));
  preview();
}

/** A variant or a file can change the map and the sides, so the server is asked what they come to. */
async function preview() {
  const mine = ++previews;
  shown = null;
  $("begin").disabled = true;
  try {
    const asked = { scenario: ticked("scenarios")[0], variants: ticked("variants"), files: await files.uploads() };
    if (mine !== previews) return;
    files.show();
    const game = await post("preview", asked);
    if (mine !== previews) return;
    showGame(game);
    shown = asked;
    $("begin").disabled = false;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (mine !== previews) return;
    const again = h("button.link", { type: "button", onclick: preview }, "Try again");
    const advice = "To begin, remove the refused file, or mend it and add it again.";
    fill($("setup-fault"), files.show(error.message) ? advice : [`${error.message} `, again]);
    $("files-help").textContent = "";
  }
}

function showGame({ sides, automated, players, suffixes, picture, notices }) {
  const before = seats().map((select) => select.value);
  const seat = (side, index) => {
    const choices = [["human", "A person"], ...players.map((name) => [name, `The ${name} bot`])];
    const usual = before[index] ?? (index && players.includes("standard") ? "standard" : index ? "random" : "human");
    const options = choices.map(([value, words]) => h("option", { value, selected: value === usual }, words));
    return h("label.field", {}, capital(side), h("select", { name: side }, options));
  };
  const ruled = (side) => h("p.field", {}, capital(side), h("span", {}, "Played by the rules"));
  fill($("seats"), sides.map(seat), automated.map(ruled));
  fill($("setup-fault"));
  $("preview").src = imageOf(picture);
  $("files").accept = [...suffixes, "image/png", "image/jpeg", "image/webp"].join(",");
  $("files-help").textContent = notices.join(" ") || `Optional: ${suffixes.map(kindOfFile).join(" or ")}, and any images that they name.`;
}

async function begin(event) {
  event.preventDefault();
  if (!shown) return;
  $("begin").disabled = true;
  try {
    const { name } = await post("games", {
      ...shown,
      seed: $("seed").value,
      players: Object.fromEntries(seats().map((select) => [select.name, select.value])),
      dice: $("own-dice").checked ? "manual" : $("my-dice").checked ? "mine" : "auto",
      draws: $("own-draws").checked ? "manual" : "auto",
      undo: $("strict").checked ? "strict" : "free",
    });
    location.assign(addressOf(name));
  } catch (error) {
    $("begin").disabled = !shown;
    tell(error);
  }
}
