// Keys, the keyboard and the joystick on the screen, and gamepads.

import { expect } from "@playwright/test";

import { PHONE, test } from "./fixtures.ts";

const KEY_CODES = '10 PRINT"go"\n20 k$=INKEY$:IF k$<>"" THEN PRINT ASC(k$);\n30 GOTO 20\n';
const JOYSTICKS = '10 LOCATE 1,1:PRINT"joy";JOY(0);"and";JOY(1);"end ":GOTO 10\n';

test("every printable character can be typed at once", async ({ cpc, page }) => {
  const printable = String.fromCharCode(...Array.from({ length: 93 }, (_, index) => 33 + index));
  await cpc.run('10 MODE 2:LINE INPUT"go",a$:FOR i=1 TO LEN(a$):n=n-(ASC(MID$(a$,i))=32+i):NEXT:PRINT"right:";n\n');
  await cpc.shows("go");
  await page.keyboard.type(`${printable}\n`);
  await cpc.shows("right: 93");
});

test("a key types its character, wherever it lies", async ({ cpc, page }) => {
  await cpc.run(KEY_CODES);
  await cpc.shows("go");
  const session = await page.context().newCDPSession(page);
  // AZERTY's A and &, Russian's ы, and a dead ^ before e.
  for (const [code, key] of [["KeyQ", "a"], ["Digit1", "&"], ["KeyS", "ы"], ["BracketLeft", "Dead"]] as const) {
    for (const type of ["keyDown", "keyUp"] as const) await session.send("Input.dispatchKeyEvent", { type, code, key });
  }
  await session.send("Input.imeSetComposition", { text: "^", selectionStart: 1, selectionEnd: 1 });
  await session.send("Input.insertText", { text: "ê" });
  for (const key of ["Control+c", "ArrowLeft", "Backspace", "End"]) await page.keyboard.press(key);
  await cpc.shows(/go\s+97 +38 +115 +101 +3 +242 +127 +224/);
});

test("a held key stays down until it comes up, or the focus leaves", async ({ cpc, page }) => {
  await cpc.run('10 LOCATE 1,1:PRINT"key";INKEY(69);"end ":GOTO 10\n');
  await cpc.shows("key-1");
  await page.keyboard.down("a");
  await cpc.wait(1);
  await cpc.shows("key 0");
  await page.keyboard.press("Tab");
  await cpc.shows("key-1");
  await expect(cpc.button("Pause")).toBeFocused();
});

test("text is pasted whole, or not at all", async ({ cpc, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await cpc.run('10 PRINT"go"\n');
  await cpc.shows("Ready");
  for (const text of ["?1:😀\n", "a=6\r\n?a*7\r\n"]) {
    await page.evaluate((it) => navigator.clipboard.writeText(it), text);
    await page.keyboard.press("Control+v");
  }
  await expect(page.getByRole("status")).toHaveText("Nothing was pasted: no key types U+1F600");
  await cpc.shows(/Ready\s+a=6\s+Ready\s+\?a\*7\s+42/);
});

test("Ctrl+V pastes on a layout with no Latin letters", async ({ cpc, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await cpc.run('10 PRINT"go"\n');
  await cpc.shows("Ready");
  await page.evaluate(() => navigator.clipboard.writeText("?6*7\n"));
  const session = await page.context().newCDPSession(page);
  const russianControlV = { code: "KeyV", key: "м", windowsVirtualKeyCode: 86, modifiers: 2 };
  for (const type of ["rawKeyDown", "keyUp"] as const) {
    await session.send("Input.dispatchKeyEvent", { type, ...russianControlV });
  }
  await cpc.shows(" 42");
});

test("the cursor keys can be the joystick, also after a reset", async ({ cpc, page }) => {
  await cpc.run(JOYSTICKS);
  await cpc.button("Joystick").click();
  await cpc.button("Reset").click();
  await page.keyboard.down("ArrowLeft");
  await page.keyboard.down("Control");
  await cpc.shows("joy 20 and 0");
});

test("two gamepads are the two joysticks", async ({ cpc, page }) => {
  await cpc.run(JOYSTICKS);
  await cpc.shows("joy 0 and 0");
  const connect = (pads: { axes: number[]; down: number[] }[]) => {
    const buttons = (down: number[]) => Array.from({ length: 16 }, (_, it) => ({ pressed: down.includes(it) }));
    const gamepads = [null, ...pads.map(({ axes, down }) => ({ axes, buttons: buttons(down) }))];
    Object.assign(navigator, { getGamepads: () => gamepads });
    dispatchEvent(new Event("gamepadconnected"));
  };
  await page.evaluate(connect, [
    { axes: [0.8, -0.7], down: [0] },
    { axes: [0.1, 0.1], down: [13, 1] },
  ]);
  await cpc.shows("joy 25 and 34");
  await page.evaluate(connect, []);
  await cpc.shows("joy 0 and 0");
});

test("the wide keyboard on the screen has each of the CPC's keys", async ({ cpc, page }) => {
  await cpc.run(
    "10 DEFINT a-z:CALL &BB48:DIM seen(79)\n" +
      "20 FOR k=0 TO 79:KEY DEF k,0,32+k,32+k,32+k:NEXT:PRINT\"go\"\n" +
      "30 k=ASC(INKEY$+\" \"+CHR$(0))-32:IF k>0 AND seen(k)=0 THEN seen(k)=1:n=n+1:LOCATE 1,3:PRINT\"keys\";n\n" +
      "40 GOTO 30\n",
  );
  await cpc.shows("go");
  await cpc.button("Keyboard").click();
  for (const key of await page.locator(".full .key").all()) await key.click();
  // Of 73, SHIFT and CTRL give no code, and this program takes key 0 for none.
  await cpc.shows("keys 70");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("SHIFT, CTRL and fn hold for one key", async ({ cpc }) => {
    await cpc.run(`5 KEY 1,"z"\n${KEY_CODES}`);
    await cpc.shows("go");
    for (const key of ["SHIFT", "2", "2", "CTRL", "C", "fn", "1", "SPACE", "UP"]) await cpc.button(key).tap();
    await cpc.shows(/go\s+34 +50 +3 +122 +32 +240/);
  });

  test("a SHIFT that is lit still holds after the focus has left", async ({ cpc, page }) => {
    await cpc.run(KEY_CODES);
    await cpc.shows("go");
    await cpc.button("SHIFT").tap();
    await page.getByRole("textbox").dispatchEvent("blur");
    await expect(cpc.button("SHIFT")).toHaveAttribute("aria-pressed", "true");
    await cpc.button("A").tap();
    await cpc.shows(/go\s+65/);
  });

  test("one thumb steers while the other fires", async ({ cpc, page }) => {
    await cpc.run(JOYSTICKS);
    await cpc.button("Joystick").tap();
    const [stick, fire] = [await page.locator(".stick").boundingBox(), await cpc.button("Fire").boundingBox()];
    if (!stick || !fire) throw new Error("there is no joystick");
    const onStick = (x: number, y: number) => ({ id: 0, x: stick.x + x * stick.width, y: stick.y + y * stick.height });
    const onFire = { id: 1, x: fire.x + fire.width / 2, y: fire.y + fire.height / 2 };
    const session = await page.context().newCDPSession(page);
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [onStick(0.5, 0.1), onFire] });
    await cpc.shows("joy 17 ");
    await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [onStick(0.2, 0.8), onFire] });
    await cpc.shows("joy 22 ");
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await cpc.shows("joy 0 ");
  });
});
