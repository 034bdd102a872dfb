// The saved games on the start page: opening, renaming and deleting them.

import { addressOf, get, pathOf, post, Refusal, send, tell, tooLarge } from "./api.js";
import { $, fill, h } from "./dom.js";

const when = (time) => new Date(Number(time)).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
const link = (words, onclick, label) => h("button.link", { type: "button", onclick, "aria-label": label }, words);

export async function showSaves() {
  const { saves, folder, most_bytes } = await get("saves");
  fill($("saves"), saves.length ? saves.map(item) : h("li.aside", {}, "None yet. A game saves itself at every choice."));
  $("folder").textContent = `Kept in ${folder}`;
  $("save-file").onchange = ({ target }) => upload(target, most_bytes);
}

function item({ name, file, about, time }) {
  const tools = h("div.tools");
  const change = (what, details) => post(`${pathOf(name)}/${what}`, details);
  const atRest = () => fill(tools, h("span", {}, when(time)), link("Rename", rename, `Rename ${file}`), link("Delete", ask, `Delete ${file}`));
  const back = () => atRest().querySelector("button").focus();

  function rename() {
    const input = h("input", { value: name, "aria-label": `New name of ${file}`, onkeydown: ({ key }) => key === "Escape" && back() });
    const onsubmit = (event) => {
      event.preventDefault();
      change("rename", { to: input.value }).then(showSaves).catch(tell);
    };
    fill(tools, h("form", { onsubmit }, input, h("button", {}, "Rename"), link("Cancel", back)));
    input.select();
  }

  function ask() {
    const keep = h("button", { onclick: back }, "Keep");
    const onclick = () => change("delete", { time }).catch(tell).then(showSaves).catch(tell);
    fill(tools, h("span", {}, "Delete it for good?"), h("button.danger", { onclick }, "Delete"), keep);
    keep.focus();
  }

  return h("li", {}, h("a", { href: addressOf(name) }, h("strong", {}, about || file), about && h("span", {}, file)), atRest());
}

async function upload(target, mostBytes) {
  const [file] = target.files;
  if (!file) return;
  $("save-fault").textContent = "";
  $("saved").ariaBusy = target.disabled = true;
  try {
    if (file.size > mostBytes) throw new Refusal(`${file.name}: ${tooLarge(mostBytes)}`);
    location.assign(addressOf((await send("saves", file)).name));
  } catch (error) {
    $("save-fault").textContent = error.message;
  }
  $("saved").ariaBusy = target.disabled = false;
  target.value = "";
}
