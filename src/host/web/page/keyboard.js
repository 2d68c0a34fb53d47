// The CPC's keyboard, on the screen. SHIFT, CTRL and fn stay down until another key has been pressed.

import { element, whileHeld } from "./dom.js";
import { sendCpcKey } from "./typing.js";
import { words } from "./words.js";

/** @import { Send } from "./typing.js" */

// A key is its name in `cpc/keyboard.rs`, and perhaps a star and its width.
const FULL_LAYOUT = [
  "ESC 1 2 3 4 5 6 7 8 9 0 - ^ CLR DEL F7 F8 F9",
  "TAB*1.5 Q W E R T Y U I O P @ [ RETURN*1.5 F4 F5 F6",
  "CAPS*1.75 A S D F G H J K L : ; ] RETURN*1.25 F1 F2 F3",
  "SHIFT*2.25 Z X C V B N M , . / \\ SHIFT*1.75 F0 UP F.",
  "CTRL*2.25 COPY*1.75 SPACE*8 ENTER*3 LEFT DOWN RIGHT",
];
const NARROW_LAYOUT = [
  "ESC TAB - ^ @ [ ] \\ CLR DEL",
  "1 2 3 4 5 6 7 8 9 0",
  "Q W E R T Y U I O P",
  "A S D F G H J K L :",
  "Z X C V B N M , . /",
  "SHIFT*2 ; SPACE*4.5 RETURN*2.5",
  "CTRL*1.5 CAPS*1.5 COPY*1.5 fn*1.5 LEFT UP DOWN RIGHT",
];

const PLAIN_SIGNS = "1234567890-^@[:;],./\\";
const SHIFTED_SIGNS = "!\"#$%&'()_=£|{*+}<>?`";
/** @type {Record<string, string>} */
const LEGENDS = { UP: "↑", DOWN: "↓", LEFT: "←", RIGHT: "→", SPACE: "" };
/** The name that the player knows each by. @type {Record<string, string>} */
const MODIFIERS = { SHIFT: "ShiftLeft", CTRL: "ControlLeft", fn: "fn" };
/** As on a 464. @type {[RegExp, string][]} */
const COLOURS = [
  [/^ESC$/, "red"],
  [/^(RETURN|ENTER)$/, "blue"],
  [/^(TAB|CAPS|SHIFT|CTRL|COPY|DEL)$/, "green"],
];

/** @param {string} name */
function keyButton(name) {
  const colour = COLOURS.find(([names]) => names.test(name))?.[1] ?? "";
  const legend = LEGENDS[name] ?? name.replace(/^F(?=.)/, "f");
  const kind = legend.length > 1 ? "word" : "";
  const attributes = { type: "button", tabindex: "-1", class: `key ${colour} ${kind}`, "aria-label": name };
  const button = element("button", attributes, element("span", {}, legend));
  const shifted = name.length === 1 ? SHIFTED_SIGNS[PLAIN_SIGNS.indexOf(name)] : undefined;
  if (shifted) button.prepend(element("small", {}, shifted));
  return button;
}

/** @param {Send} send */
export function screenKeyboard(send) {
  const keyboard = element("div", { class: "keyboard", role: "group", "aria-label": words.keyboard });
  /** @type {Set<string>} */
  const latched = new Set();

  /**
   * @param {string} name
   * @param {boolean} isDown
   */
  const latch = (name, isDown) => {
    if (isDown) latched.add(name);
    else latched.delete(name);
    send([isDown ? "down" : "up", MODIFIERS[name] ?? ""]);
    keyboard.classList.toggle(`with-${name.toLowerCase()}`, isDown);
    for (const key of keyboard.querySelectorAll(`[aria-label="${name}"]`)) {
      key.setAttribute("aria-pressed", String(isDown));
    }
  };

  /** @param {string} description */
  const makeKey = (description) => {
    const [name = "", width = "1"] = description.split("*");
    const button = keyButton(name);
    button.style.flexGrow = width;
    let pressed = name;
    whileHeld(button, (isDown) => {
      if (name in MODIFIERS) {
        if (isDown) latch(name, !latched.has(name));
      } else if (isDown) {
        pressed = latched.has("fn") ? name.replace(/^[\d.]$/, "F$&").replace("RETURN", "ENTER") : name;
        // The CPC lets go of all its keys at a reset, and when the page loses the focus.
        for (const modifier of latched) latch(modifier, true);
        sendCpcKey(send, pressed, true);
      } else {
        sendCpcKey(send, pressed, false);
        for (const modifier of latched) latch(modifier, false);
      }
    });
    return button;
  };

  for (const [name, layout] of Object.entries({ full: FULL_LAYOUT, narrow: NARROW_LAYOUT })) {
    const rows = layout.map((row) => element("div", { class: "row" }, ...row.split(" ").map(makeKey)));
    keyboard.append(element("div", { class: name }, ...rows));
  }
  return keyboard;
}
