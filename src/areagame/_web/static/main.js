// The address says which page this is: "/" is the start page, and "/?game=NAME" a game.

import { tell } from "./api.js";
import { guardAgainstHaste } from "./haste.js";
import { showStart } from "./start.js";
import { Table } from "./table.js";

addEventListener("pageshow", (event) => event.persisted && location.reload()); // the Back button shows no old news
guardAgainstHaste();

const name = new URLSearchParams(location.search).get("game");
try {
  await (name ? Table.open(name) : showStart());
} catch (error) {
  tell(error);
  if (name) await showStart().catch(tell);
}
