// What the tests share. Each fails on a console error or warning, and on a request that leaves the page.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

import { test as base, type BrowserContext, expect, type Locator, type Page } from "@playwright/test";

/** As `tools/site` has built it. */
export const SITE = resolve(process.env.GAVIAL_SITE ?? resolve(import.meta.dirname, "../../../target/site"));
export const GAMES = pathToFileURL(resolve(SITE, "games.html")).href;
export const STORED = resolve(import.meta.dirname, "../../../tests/stored");

export const PHONE = { viewport: { width: 390, height: 664 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

/** Runs the binary in the test's own folder. */
export function gavial(...words: string[]): string {
  return execFileSync(process.env.GAVIAL ?? "gavial", words, { cwd: ownFile(""), encoding: "utf8" });
}

/** A path in the test's own folder. */
export function ownFile(name: string): string {
  mkdirSync(test.info().outputDir, { recursive: true });
  return resolve(test.info().outputDir, name);
}

/** Returns the list in which faults gather. A page may ask for itself, and the site for its own three files. */
export function gatherFaults(context: BrowserContext): string[] {
  const faults: string[] = [];
  context.on("console", (message) => {
    if (["error", "warning"].includes(message.type())) faults.push(message.text());
  });
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("request", (request) => {
    const url = request.url();
    const isOfSite = /^(file:\/\/.*|http:\/\/127\.0\.0\.1:\d+)\/(playground\.(js|css)|icon\.svg)$/.test(url);
    if (!request.isNavigationRequest() && !isOfSite) faults.push(`a request for ${url}`);
  });
  return faults;
}

/** A player, as a person sees it. */
export class Cpc {
  readonly screen: Locator;
  readonly picture: Locator;

  constructor(readonly page: Page) {
    this.screen = page.locator("#screen");
    this.picture = page.locator(".tube canvas");
  }

  /** Builds a page of this listing, and opens it. */
  async run(listing: string, name = "test.bas"): Promise<void> {
    writeFileSync(ownFile(name), listing);
    await this.open(name);
  }

  async open(...sources: string[]): Promise<void> {
    gavial("build", ...sources, "-o", "page.html");
    await this.page.goto(pathToFileURL(ownFile("page.html")).href);
  }

  async shows(text: string | RegExp): Promise<void> {
    await expect(this.screen).toContainText(text);
  }

  async text(): Promise<string> {
    return (await this.screen.textContent()) ?? "";
  }

  async frames(): Promise<number> {
    return Number(await this.page.locator(".cpc").getAttribute("data-frames"));
  }

  /** Waits by the CPC's clock, so a slow host changes nothing. */
  async wait(seconds: number): Promise<void> {
    const end = (await this.frames()) + 50 * seconds;
    await expect.poll(() => this.frames(), { intervals: [100] }).toBeGreaterThanOrEqual(end);
  }

  /** Waits until the screen shows this, and has stopped changing. */
  async settles(text: string): Promise<void> {
    await this.shows(text);
    let before;
    do {
      before = await this.text();
      await this.wait(1);
    } while (before !== (await this.text()));
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true }).first();
  }

  /** Red, green and blue at the left edge. */
  async borderColour(): Promise<number[]> {
    return this.picture.evaluate((canvas: HTMLCanvasElement) => {
      const copy = new OffscreenCanvas(1, 1).getContext("2d");
      copy?.drawImage(canvas, -2, -100);
      return Array.from(copy?.getImageData(0, 0, 1, 1).data.slice(0, 3) ?? []);
    });
  }

  /** Presses a button that downloads a file, and keeps that in the test's folder. Returns its name. */
  async download(button: string): Promise<string> {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.button(button).click()]);
    await file.saveAs(ownFile(file.suggestedFilename()));
    return file.suggestedFilename();
  }
}

export function storedText(name: string): string {
  return readFileSync(resolve(STORED, "0.2.0", name), "utf8").trimEnd();
}

export const test = base.extend<{ cpc: Cpc }>({
  cpc: async ({ page, context }, use) => {
    const faults = gatherFaults(context);
    await use(new Cpc(page));
    expect(faults).toEqual([]);
  },
});
