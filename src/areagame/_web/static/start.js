// The start page.

import { get, post, tell, upload } from "./api.js";
import { $, capital, fill, h, toast } from "./dom.js";

const address = (name) => `/?${new URLSearchParams({ game: name })}`;
const imageOf = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;
const ticked = (id) => [...$(id).querySelectorAll("input:checked")].map((input) => input.value);
const kindOfFile = (suffix) => (suffix === ".toml" ? "house rules (.toml)" : `a scenario (${suffix})`);
const seats = () => [...$("seats").querySelectorAll("select")];

let previews = 0;

export async function showStart() {
  const { scenarios, saves, faults, folder } = await get("catalogue");
  $("start").hidden = false;
  faults.forEach(toast);
  showSaves(saves, folder);
  const cards = scenarios.map(card);
  $("scenarios").append(...cards);
  $("variants").onchange = $("files").onchange = preview;
  $("setup").onsubmit = begin;
  $("save-file").onchange = openSave;
  const last = scenarios.findIndex((each) => each.id === localStorage.getItem("scenario"));
  cards[Math.max(last, 0)]?.querySelector("input").click();
  for (const [index, { id }] of scenarios.entries()) {
    const shown = await post("preview", { scenario: id }).catch(tell);
    if (shown) cards[index].querySelector(".map").append(h("img", { alt: "", src: imageOf(shown.picture) }));
  }
}

function card(scenario) {
  const input = h("input", { type: "radio", name: "scenario", value: scenario.id, onchange: () => choose(scenario) });
  return h("label.scenario", {}, input, h("span.map"), h("strong", {}, scenario.title), h("span", {}, scenario.description));
}

function choose(scenario) {
  localStorage.setItem("scenario", scenario.id);
  $("chosen").textContent = scenario.title;
  $("files").value = "";
  fill($("seats"));
  const variant = ([id, description]) =>
    h("label.check", {}, h("input", { type: "checkbox", value: id }), h("span", {}, h("b", {}, id), description && ` · ${description}`));
  fill($("variants"), Object.entries(scenario.variants).map(variant));
  preview();
}

async function components() {
  const [scenario] = ticked("scenarios");
  return { scenario, variants: ticked("variants"), files: await Promise.all([...$("files").files].map(upload)) };
}

/** A variant or a file can change the map and the sides, so the server is asked what they come to. */
async function preview() {
  const mine = ++previews;
  $("begin").disabled = true;
  try {
    const { sides, automated, players, suffixes, picture, notices } = await post("preview", await components());
    if (mine !== previews) return;
    const before = seats().map((select) => select.value);
    const seat = (side, index) => {
      const choices = [["human", "A person"], ...players.map((name) => [name, `The ${name} bot`])];
      const usual = before[index] ?? (index ? "standard" : "human");
      const options = choices.map(([value, words]) => h("option", { value, selected: value === usual }, words));
      return h("label.field", {}, capital(side), h("select", { name: side }, options));
    };
    const ruled = (side) => h("p.field", {}, capital(side), h("span", {}, "Played by the rules"));
    fill($("seats"), sides.map(seat), automated.map(ruled));
    $("preview").src = imageOf(picture);
    $("files").accept = suffixes.join(",");
    $("files-help").textContent = notices.join(" ") || `Optional: ${suffixes.map(kindOfFile).join(" or ")}.`;
  } catch (error) {
    if (mine !== previews) return;
    tell(error);
    if (!$("files").files.length) return;
    $("files").value = "";
    await preview(); // so that the map and the sides are not those of a file that has gone
    $("files-help").textContent = error.message;
  } finally {
    if (mine === previews) $("begin").disabled = false;
  }
}

async function begin(event) {
  event.preventDefault();
  $("begin").disabled = true;
  try {
    const { name } = await post("games", {
      ...(await components()),
      seed: $("seed").value,
      players: Object.fromEntries(seats().map((select) => [select.name, select.value])),
      dice: $("own-dice").checked ? "manual" : "auto",
      undo: $("strict").checked ? "strict" : "free",
    });
    location.assign(address(name));
  } catch (error) {
    $("begin").disabled = false;
    tell(error);
  }
}

async function openSave({ target }) {
  try {
    if (target.files.length) location.assign(address((await post("saves", await upload(target.files[0]))).name));
  } catch (error) {
    tell(error);
  }
  target.value = "";
}

function showSaves(saves, folder) {
  const when = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const item = ({ name, about, time }) =>
    h("li", {}, h("a", { href: address(name) }, h("strong", {}, about || name), h("span", {}, `${name} · ${when(time)}`)));
  fill($("saves"), saves.length ? saves.map(item) : h("li.aside", {}, "None yet. A game saves itself at every choice."));
  $("folder").textContent = `Kept in ${folder}`;
}
