// The playground, on a static host of the tests' own.

import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, extname, resolve } from "node:path";
import { pathToFileURL } from "node:url";

import { expect, type Page } from "@playwright/test";

import { Cpc, gatherFaults, gavial, ownFile, PHONE, SITE, STORED, storedText, test } from "./fixtures.ts";

const TYPES: Record<string, string> = { ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };

const server = createServer((request, response) => {
  const name = basename(request.url ?? "") || "index.html";
  response.setHeader("Content-Type", TYPES[extname(name)] ?? "text/html");
  response.end(readFileSync(resolve(SITE, name)));
});
let home = "";

test.beforeAll(async () => {
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  home = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
});

test.afterAll(() => {
  server.close();
});

const editor = (page: Page) => page.getByRole("textbox", { name: "Listing" });
const notice = (page: Page) => page.locator(".notice");

async function write(page: Page, listing: string) {
  await page.goto(home);
  await editor(page).click();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(listing);
}

async function drop(page: Page, path: string) {
  const dataTransfer = await page.evaluateHandle(
    ([name, base64]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(base64), (it) => it.charCodeAt(0))], name));
      return transfer;
    },
    [basename(path), readFileSync(path, "base64")] as const,
  );
  await editor(page).dispatchEvent("drop", { dataTransfer });
}

test("a listing is coloured, checked as it is typed, and run", async ({ cpc, page }) => {
  await write(page, '10 PRINT"<b>sum";6*7\n20 GOTO 3');
  await expect(page.locator(".basic-keyword")).toHaveText(["PRINT", "GOTO"]);
  await expect(page.getByRole("listitem")).toHaveText([/^20 there is no line 3/]);
  await expect(page.locator(".cm-lintRange-error")).toHaveText("3");
  await page.keyboard.type("0\n30 FILL 1");
  await expect(page.getByRole("listitem")).toHaveCount(0);
  await page.keyboard.press("Control+Enter");
  await cpc.shows("<b>sum 42");
  await page.getByLabel("Model").selectOption("464");
  await expect(page.getByRole("listitem")).toHaveText([/^30 /]);
});

test("a link made here runs in a fresh profile", async ({ cpc, page, context, playwright, launchOptions }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await write(page, "REM £ & é\ntop:\nPRINT 6*7;PEEK(6)");
  await page.getByLabel("Model").selectOption("464");
  await cpc.button("Copy link").click();
  await expect(notice(page)).toContainText("copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());

  const fresh = await playwright.chromium.launchPersistentContext(ownFile("profile"), launchOptions);
  const faults = gatherFaults(fresh);
  const friend = new Cpc(await fresh.newPage());
  await friend.page.goto(link);
  await friend.shows(" 42 ");
  await expect(editor(friend.page)).toContainText("REM £ & é");
  await expect(friend.page.getByLabel("Model")).toHaveValue("464");
  await fresh.close();
  expect(faults).toEqual([]);
});

test("the stored link runs from file://, and finds the stored saves", async ({ cpc, page }) => {
  await page.addInitScript(([name = "", text = ""]) => {
    localStorage.setItem(name, text);
  }, storedText("visits.kept").split("\n"));
  await page.goto(`${pathToFileURL(resolve(SITE, "index.html")).href}#${storedText("visits.link")}`);
  await cpc.shows("Visit 3");
});

test("a reload keeps the listing, and Back returns to it from an example", async ({ cpc, page }) => {
  await write(page, '10 PRINT"mine"');
  await expect(page).toHaveURL(/#v=1&listing=/);
  await page.reload();
  await cpc.shows("mine");
  await page.getByLabel("Examples").selectOption("Snake");
  await cpc.shows("SNAKE");
  await page.goBack();
  await cpc.shows("mine");
});

test("Back returns to the listing even straight after an example is chosen", async ({ cpc, page }) => {
  await write(page, '10 PRINT"mine"');
  await page.getByLabel("Examples").evaluate((examples: HTMLSelectElement) => {
    examples.value = "Snake";
    examples.dispatchEvent(new Event("change"));
    history.back();
  });
  await cpc.shows("mine");
  await expect(editor(page)).toContainText("mine");
});

test("a damaged, oversized or later link gets a clear message", async ({ cpc, page }) => {
  const whole = storedText("visits.link");
  for (const [fragment, message] of [
    [whole.slice(0, -30), "This link is damaged"],
    [whole.replace("listing=", `listing=${"A".repeat(70_000)}`), "This link is too large"],
    [whole.replace("v=1", "v=2"), "a later version"],
  ] as const) {
    await page.goto(`${home}#${fragment}`);
    await expect(notice(page)).toContainText(message);
    await cpc.shows("turn");
    expect(page.url()).toBe(`${home}#${fragment}`);
  }
});

test("a listing that cannot be stored, or be put in a link, is told of", async ({ cpc, page }) => {
  await write(page, "10 CLS\n99999 END");
  await cpc.button("Run").click();
  await expect(notice(page)).toContainText("cannot be built: program.bas:2:");
  await editor(page).click();
  await page.keyboard.insertText(" ".repeat(200_000));
  await expect(notice(page)).toContainText("too long for a link");
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText("10 CLS");
  await expect(notice(page)).not.toContainText("too long for a link");
});

test("the downloads are those of the command line, and the page plays", async ({ cpc, page }) => {
  const listing = '10 PRINT"from";6*7';
  await write(page, listing);
  writeFileSync(ownFile("program.bas"), listing);
  for (const extension of ["dsk", "cdt"]) {
    const name = await cpc.download(`Download .${extension}`);
    gavial("build", "program.bas", "-o", `native.${extension}`);
    expect(readFileSync(ownFile(name)).equals(readFileSync(ownFile(`native.${extension}`)))).toBe(true);
  }
  await page.goto(pathToFileURL(ownFile(await cpc.download("Download .html"))).href);
  await cpc.shows("from 42");
});

for (const [name, text] of [["sum.dsk", "Add?"], ["sum.cdt", "Add?"], ["sum.sna", "Sum 40"]] as const) {
  test(`a dropped ${name} runs`, async ({ cpc, page }) => {
    await page.goto(home);
    await cpc.shows("turn");
    await drop(page, resolve(STORED, "0.1.0", name));
    await cpc.shows(text);
    await page.keyboard.type("2\n");
    await cpc.shows(/Sum 4?2/);
  });
}

test("a listing that is opened goes in the editor, and a damaged disc is refused", async ({ cpc, page }) => {
  await page.goto(home);
  await page.locator("input[type=file]").setInputFiles(resolve(STORED, "0.1.0/sum.bas"));
  await cpc.shows("Add?");
  await expect(editor(page)).toContainText("total");
  writeFileSync(ownFile("bad.dsk"), "MV - CPCEMU Disk-File");
  await drop(page, ownFile("bad.dsk"));
  await expect(notice(page)).toContainText("cannot be opened: bad.dsk");
  await cpc.shows("Add?");
});

test("the games are a link away", async ({ cpc, page }) => {
  await page.goto(home);
  await page.getByRole("link", { name: "Play the games" }).click();
  await cpc.shows("JEUX DE LOGIQUE");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("Run goes from the listing to the machine", async ({ cpc, page }) => {
    await page.goto(home);
    for (const name of ["Run", "Open", "Download .html"]) await expect(cpc.button(name)).toBeInViewport({ ratio: 1 });
    await cpc.button("Run").tap();
    await expect(cpc.picture).toBeInViewport({ ratio: 0.95 });
    await cpc.button("Listing").tap();
    await expect(editor(page)).toBeVisible();
  });
});
