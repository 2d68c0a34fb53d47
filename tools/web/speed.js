// The benchmark that `tools/web-speed` runs, in a folder that has its pages.

import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

import { chromium } from "@playwright/test";

import { LAUNCH_OPTIONS } from "./chromium.js";

const SECONDS = 10;
const DESKTOP = { width: 1280, height: 720 };

/** A headless browser draws at 60 Hz, so other displays are played by a timer. @param {number} hertz */
function useDisplayOf(hertz) {
  const period = 1000 / hertz;
  let due = 0;
  window.requestAnimationFrame = (callback) => {
    due = Math.max(due + period, Math.ceil(performance.now() / period) * period);
    return window.setTimeout(callback, due - performance.now(), due);
  };
  window.cancelAnimationFrame = (timer) => {
    clearTimeout(timer);
  };
}

/** Counts the pieces of sound, and those which do not start where the last one ended, or start late. */
function listenForGaps() {
  const counts = { pieces: 0, gaps: 0 };
  Object.assign(window, { counts });
  let end = 0;
  /** @type {(this: AudioBufferSourceNode, when: number) => void} */
  const start = Reflect.get(AudioBufferSourceNode.prototype, "start");
  AudioBufferSourceNode.prototype.start = function (when = 0) {
    if (counts.pieces++ > 0 && (Math.abs(when - end) > 1e-6 || when < this.context.currentTime)) counts.gaps++;
    end = when + (this.buffer?.duration ?? 0);
    start.call(this, when);
  };
}

/**
 * @param {string} name
 * @param {string} ready a text that the program shows when it can be played
 * @param {number} hertz
 */
async function measure(name, ready, hertz) {
  const browser = await chromium.launch(LAUNCH_OPTIONS);
  const page = await browser.newPage({ viewport: DESKTOP });
  if (hertz !== 60) await page.addInitScript(useDisplayOf, hertz);
  await page.addInitScript(listenForGaps);
  // A new browser is busy with itself at first.
  await page.waitForTimeout(2000);
  await page.goto(pathToFileURL(resolve(`${name}.html`)).href);
  const shown = await page.waitForFunction(
    (text) => document.getElementById("screen")?.textContent.includes(text) === true && performance.now(),
    ready,
    { polling: 10 },
  );
  await page.keyboard.press("w");
  await page.waitForTimeout(2000);

  const [ofPage, ofBrowser] = [await page.context().newCDPSession(page), await browser.newBrowserCDPSession()];
  await ofPage.send("Performance.enable");
  const sample = async () => {
    // The count of frames is taken as it changes.
    const [frames, time] = await page.locator(".cpc").evaluate(
      (player) =>
        /** @type {Promise<[number, number]>} */ (
          new Promise((done) => {
            new MutationObserver(() => {
              done([Number(player.dataset.frames), performance.now() / 1000]);
            }).observe(player, { attributes: true });
          })
        ),
    );
    const { metrics } = await ofPage.send("Performance.getMetrics");
    const { processInfo } = await ofBrowser.send("SystemInfo.getProcessInfo");
    const thread = metrics.find((it) => it.name === "ThreadTime")?.value ?? NaN;
    return { frames, time, thread, all: processInfo.reduce((sum, it) => sum + it.cpuTime, 0) };
  };
  const before = await sample();
  await page.waitForTimeout(1000 * SECONDS);
  const after = await sample();
  /** @param {"frames" | "thread" | "all"} figure */
  const rate = (figure) => (after[figure] - before[figure]) / (after.time - before.time);
  /** @type {{ pieces: number, gaps: number }} */
  const counts = await page.evaluate("counts");
  const cells = [
    name,
    `${hertz} Hz`,
    `${(Number(await shown.jsonValue()) / 1000).toFixed(2)} s`,
    rate("frames").toFixed(1),
    `${(100 * rate("thread")).toFixed(0)}%`,
    `${(100 * rate("all")).toFixed(0)}%`,
    counts.pieces > 0 ? `${counts.gaps} in ${counts.pieces}` : "no sound",
  ];
  console.log(`| ${cells.join(" | ")} |`);
  await browser.close();
}

console.log("| page | display | playable in | frames a second | the page's thread | all Chromium | gaps in sound |");
console.log("|---|---|---|---|---|---|---|");
await measure("games", "Devine la", 60);
for (const hertz of [30, 60, 144]) await measure("busy", "line", hertz);
await measure("blank", "line", 60);
