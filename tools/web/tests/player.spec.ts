// The player's buttons, its saves, its sound and its sleep.

import { readFileSync, writeFileSync } from "node:fs";

import { expect, type Page } from "@playwright/test";

import { gavial, ownFile, storedText, test } from "./fixtures.ts";

const COUNTING = '10 BORDER 6:PRINT"start"\n20 n=n+1:LOCATE 1,3:PRINT"count";n:GOTO 20\n';

/** Real time, in which something is to stay as it is. */
const A_WHILE = 700;

test("the results are those of the command line", async ({ cpc }) => {
  await cpc.run('10 FOR i=1 TO 99:a=a+SIN(i)*RND:NEXT:PRINT a;TIME;"end"\n');
  await cpc.shows("end");
  const [result] = /.*end/.exec(gavial("run", "--headless", "test.bas")) ?? ["no result"];
  expect(await cpc.text()).toContain(result);
});

test("names and listings stay text", async ({ cpc, page }) => {
  await cpc.run('10 PRINT"</pre><img src=x>"\n', "<img src=y>&amp;.bas");
  await cpc.shows("</pre><img src=x>");
  await expect(page.getByRole("heading")).toHaveText("<img src=y>&amp;");
  await expect(page.locator("img")).toHaveCount(0);
});

test("Pause, Rewind and Reset", async ({ cpc, page }) => {
  const count = async () => Number(/count (\d+)/.exec(await cpc.text())?.[1] ?? 0);
  await cpc.run(COUNTING);
  await cpc.shows("count");
  await cpc.wait(3);
  await cpc.button("Pause").click();
  await page.waitForTimeout(A_WHILE);
  const paused = await count();
  await page.waitForTimeout(A_WHILE);
  expect(await count()).toBe(paused);

  await cpc.button("Rewind").click({ delay: 200 });
  await expect.poll(count).toBeLessThan(paused);
  await cpc.button("Pause").click();
  await expect.poll(count).toBeGreaterThan(2 * paused);

  const frames = await cpc.frames();
  await cpc.button("Reset").click();
  await expect.poll(() => cpc.frames(), { intervals: [50] }).toBeLessThan(frames);
  await cpc.shows("count");
});

test("Green monitor and Full screen", async ({ cpc, page }) => {
  await cpc.run(COUNTING);
  await expect.poll(() => cpc.borderColour()).toEqual([255, 0, 0]);
  await cpc.button("Green monitor").click();
  await expect.poll(() => cpc.borderColour()).toEqual([16, 71, 20]);
  for (const count of [1, 0]) {
    await cpc.button("Full screen").click();
    await expect(page.locator(".cpc:fullscreen")).toHaveCount(count);
  }
});

test("what is saved outlasts a reload, is on the downloaded disc, and can be erased", async ({ cpc, page }) => {
  await cpc.run(storedText("visits.bas"));
  await cpc.shows("Visit 1");
  await page.reload();
  await cpc.shows("Visit 2");
  await cpc.button("Reset").click();
  await cpc.shows("Visit 3");
  expect(await cpc.download("Download disc")).toBe("test.dsk");
  expect(gavial("disc", "get", "test.dsk", "VISITS", "-o", "-").trim()).toBe("3");
  page.once("dialog", (dialog) => void dialog.accept());
  await cpc.button("Erase saves").click();
  await cpc.shows("Visit 1");
});

test("saves that cannot be read are told of, and left alone", async ({ cpc, page }) => {
  await cpc.run(storedText("visits.bas"));
  await expect(cpc.button("Erase saves")).toBeVisible();
  await cpc.settles("Visit 1");
  await page.evaluate(() => {
    localStorage.setItem(localStorage.key(0) ?? "", "2.later");
  });
  await page.reload();
  await expect(page.getByRole("status")).toContainText("made by a later version");
  await cpc.settles("Visit 1");
  expect(await page.evaluate(() => localStorage.getItem(localStorage.key(0) ?? ""))).toBe("2.later");
});

test("a browser that refuses storage still plays, and says so", async ({ cpc, page }) => {
  await page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("refused", "SecurityError");
      },
    });
  });
  await cpc.run(storedText("visits.bas"));
  await expect(page.getByRole("status")).toContainText("cannot keep");
  await cpc.shows("Visit 1");
});

test("a page of a tape starts by itself, and one of two discs changes them", async ({ cpc, page }) => {
  writeFileSync(ownFile("first.bas"), '10 PRINT"side one"\n');
  writeFileSync(ownFile("second.bas"), "10 REM\n");
  gavial("build", "first.bas", "-o", "first.cdt");
  await cpc.open("first.cdt", "--model", "464");
  await cpc.shows("side one");
  expect(gavial("list", await cpc.download("Download tape"), "FIRST")).toContain("side one");

  for (const name of ["first", "second"]) gavial("build", `${name}.bas`, "-o", `${name}.dsk`);
  await cpc.open("first.dsk", "second.dsk");
  await cpc.shows("side one");
  await cpc.button("Next disc").click();
  await page.keyboard.type("cat\n");
  await cpc.shows("SECOND");
});

/** Returns a function that gives how many pieces of sound have been played. */
async function countPieces(page: Page): Promise<() => Promise<number>> {
  await page.addInitScript(() => {
    window.AudioContext = class extends AudioContext {
      override createBufferSource() {
        const { dataset } = document.documentElement;
        dataset.pieces = String(Number(dataset.pieces ?? 0) + 1);
        return super.createBufferSource();
      }
    };
  });
  return async () => Number(await page.locator("html").getAttribute("data-pieces"));
}

test("sound starts with the first gesture, and Mute stops it", async ({ cpc, page }) => {
  const pieces = await countPieces(page);
  await cpc.run("10 SOUND 1,200,100:GOTO 10\n");
  await cpc.wait(1);
  expect(await pieces()).toBe(0);
  await page.keyboard.press("a");
  await expect.poll(pieces).toBeGreaterThan(10);
  await cpc.button("Mute").click();
  const muted = await pieces();
  await cpc.wait(1);
  expect(await pieces()).toBe(muted);
  await cpc.button("Mute").click();
  await expect.poll(pieces).toBeGreaterThan(muted);
});

test("pieces of sound join with no sample lost, doubled or changed", async ({ page }) => {
  const source = readFileSync(`${import.meta.dirname}/../../../src/host/web/page/speaker.js`, "utf8");
  const worstError = await page.evaluate(async (url) => {
    const { Speaker, SAMPLE_RATE } = (await import(url)) as typeof import("../../../src/host/web/page/speaker.js");
    const context = new OfflineAudioContext(2, SAMPLE_RATE, SAMPLE_RATE);
    const speaker = new Speaker(context);
    const tone = Int16Array.from({ length: 2 * 8806 }, (_, at) => 20_000 * Math.cos(at / 9));
    for (let at = 0; at < tone.length; at += 2 * 881) speaker.play(tone.subarray(at, at + 2 * 881));
    const left = (await context.startRendering()).getChannelData(0);
    const heard = Array.from(left.subarray(left.findIndex((it) => it > 0.1)).subarray(0, tone.length / 2));
    return Math.max(...heard.map((level, at) => Math.abs(level * 0x8000 - (tone[2 * at] ?? 0))));
  }, `data:text/javascript,${encodeURIComponent(source)}`);
  expect(worstError).toBeLessThan(1);
});

test("it sleeps in a hidden tab", async ({ cpc, page }) => {
  // A headless browser hides no tab, so the page is only told that it is hidden.
  const hide = (value: boolean) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
  await cpc.run(COUNTING);
  await cpc.shows("count");
  await page.evaluate(hide, true);
  const frames = await cpc.frames();
  await page.waitForTimeout(A_WHILE);
  expect(await cpc.frames()).toBe(frames);
  await page.evaluate(hide, false);
  await cpc.wait(1);
});

test.describe("in a French browser", () => {
  test.use({ locale: "fr-CA" });

  test("the buttons speak French", async ({ cpc, page }) => {
    await cpc.run(COUNTING);
    await expect(cpc.button("Plein écran")).toBeVisible();
    await expect(page.locator("html")).toHaveAttribute("lang", "fr");
  });
});
