// A page that is only a player. `page.rs` writes the elements that are read here.

import { Core } from "./core.js";
import { element, messageOf } from "./dom.js";
import { Player } from "./player.js";
import { language, words } from "./words.js";

/** @param {string} id */
const contentOf = (id) => document.getElementById(id)?.textContent ?? "";

document.documentElement.lang = language;
try {
  const player = new Player(await Core.load(contentOf("module")));
  document.body.append(element("h1", { class: "brand" }, document.title), player.element);
  player.open(contentOf("bundle"), document.title);
  player.focus();
  document.addEventListener("keydown", (event) => {
    if (event.target === document.body && event.key !== "Tab") player.focus();
  });
} catch (error) {
  document.getElementById("failure")?.append(`${words.notStarted} ${messageOf(error)}`);
}
