// Both games are won, from the disc's menu: by the keyboard, and on a phone by touch alone.

import { expect } from "@playwright/test";

import { type Cpc, GAMES, PHONE, test } from "./fixtures.ts";

/** A game of Eleusis, and six cards in a row that are true in it. */
const ELEUSIS_GAME = "60001";
const TRUE_CARDS = ["2c", "4p", "6k", "8t", "10c", "dk"];

/** Following Indice always wins. */
async function followHints(cpc: Cpc, askForHint: () => Promise<void>, submit: () => Promise<void>) {
  for (let row = 1; row <= 10 && !/essai/.test(await cpc.text()); row++) {
    await askForHint();
    await cpc.wait(2);
    await submit();
    await cpc.wait(3);
  }
  await cpc.shows("Rejouer");
  await cpc.shows(/en \d+ essai/);
}

test.describe("by the keyboard", () => {
  test.beforeEach(async ({ cpc }) => {
    await cpc.page.goto(GAMES);
    await cpc.settles("Devine la");
  });

  test("Casse-code is won", async ({ cpc, page: { keyboard } }) => {
    await keyboard.press("2");
    await cpc.settles("Je devine");
    await keyboard.press("j");
    await cpc.settles("Annuler");
    await followHints(
      cpc,
      () => keyboard.press("i"),
      () => keyboard.press("Enter"),
    );
  });

  test("Eleusis is won", async ({ cpc, page: { keyboard } }) => {
    await keyboard.press("1");
    await cpc.settles("une touche");
    await keyboard.type(` ${ELEUSIS_GAME}\n`);
    for (const [index, card] of TRUE_CARDS.entries()) {
      await cpc.settles(`${index} sur 6`);
      await keyboard.type(`${card}\n`);
    }
    await cpc.settles("Cartes : 6");
    await keyboard.press("r");
    await cpc.settles("autre partie");
    await keyboard.press("n");
    await cpc.shows("JEUX DE LOGIQUE");
  });
});

test.describe("on a phone, by touch", () => {
  test.use(PHONE);

  /** At a point of the 640 by 200 display, which has 12 and 8 pixels of border here. */
  async function tapAt(cpc: Cpc, x: number, y: number) {
    const box = await cpc.picture.boundingBox();
    if (!box) throw new Error("there is no picture");
    await cpc.page.touchscreen.tap(box.x + ((x + 12) * box.width) / 664, box.y + ((y + 8) * box.height) / 216);
  }

  async function tapOn(cpc: Cpc, text: string, columns: number) {
    await cpc.shows(text);
    const rows = (await cpc.text()).split("\n");
    const row = rows.findIndex((it) => it.includes(text));
    const column = (rows[row] ?? "").indexOf(text) + text.length / 2;
    await tapAt(cpc, (column * 640) / columns, 8 * row + 4);
  }

  test.beforeEach(async ({ cpc }) => {
    await cpc.page.goto(GAMES);
    await cpc.settles("Devine la");
  });

  test("Casse-code is won", async ({ cpc }) => {
    await tapOn(cpc, "Casse-code", 40);
    await cpc.settles("Je devine");
    await tapOn(cpc, "Je devine", 20);
    await cpc.settles("Annuler");
    await followHints(
      cpc,
      () => tapAt(cpc, 480, 124),
      () => tapAt(cpc, 480, 108),
    );
  });

  test("Eleusis is won", async ({ cpc }) => {
    await tapOn(cpc, "Eleusis", 40);
    await cpc.settles("une touche");
    await tapAt(cpc, 320, 100);
    await cpc.settles("Nombre de");
    for (const key of [...Array.from(ELEUSIS_GAME), "RETURN"]) await cpc.button(key).tap();
    for (const [index, card] of TRUE_CARDS.entries()) {
      await cpc.settles(`${index} sur 6`);
      const rank = ["a", "2", "3", "4", "5", "6", "7", "8", "9", "10", "v", "d", "r"].indexOf(card.slice(0, -1));
      await tapAt(cpc, 440 + 56 * "tkcp".indexOf(card.slice(-1)), 14 + 12 * rank);
    }
    await cpc.settles("Cartes : 6");
    await tapOn(cpc, "Voir la", 40);
    await cpc.settles("autre partie");
    await tapOn(cpc, "Non", 40);
    await cpc.shows("JEUX DE LOGIQUE");
  });

  test("all fits the screen, upright and on its side", async ({ cpc, page }) => {
    for (const [width, height] of [[390, 664], [320, 568], [844, 340]] as const) {
      await page.setViewportSize({ width, height });
      for (const controls of ["Joystick", "Keyboard"]) {
        await cpc.button(controls).tap();
        const parts = page.locator(".tube, .stick, button").filter({ visible: true });
        for (const part of await parts.all()) await expect(part).toBeInViewport({ ratio: 0.95 });
      }
    }
  });
});
