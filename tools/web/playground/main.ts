import "../../../src/host/web/page/player.css";
import "./playground.css";

import playerModule from "player.wasm.gz";
import toolkitModule from "toolkit.wasm.gz";

import { Core } from "../../../src/host/web/page/core.js";
import { messageOf } from "../../../src/host/web/page/dom.js";
import { Player } from "../../../src/host/web/page/player.js";
import { language, words } from "../../../src/host/web/page/words.js";
import { Playground } from "./playground.ts";
import { Toolkit } from "./toolkit.ts";

async function main(): Promise<void> {
  document.documentElement.lang = language;
  const [toolkit, player] = await Promise.all([Core.load(toolkitModule), Core.load(playerModule)]);
  const playground = new Playground(new Toolkit(toolkit), new Player(player));
  document.body.append(playground.element);
  playground.followAddress();
}

main().catch((error: unknown) => {
  document.getElementById("failure")?.append(`${words.notStarted} ${messageOf(error)}`);
});
