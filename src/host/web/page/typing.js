// The person's own keyboard. An unseen text field has the focus, since only there does a browser finish
// dead keys and allow pasting.

import { element } from "./dom.js";
import { words } from "./words.js";

/** @typedef {(line: string[], text?: string) => void} Send makes a request of the player */

/** These go by what they mean, wherever they are: on a keypad, or moved by their owner. */
const NAMED_KEY = /^(Arrow.*|Escape|Backspace|Delete|Insert|End|PageDown)$/;
/** With Ctrl, these stay the browser's: reload, the address, tabs, paste and zoom. */
const BROWSER_SHORTCUT = /^[rltwnv0=+-]$/i;

/**
 * @param {Send} send
 * @param {string} name in `cpc/keyboard.rs`
 * @param {boolean} isDown
 */
export function sendCpcKey(send, name, isDown) {
  send([isDown ? "down" : "up", `Cpc${name}`]);
}

/** On a layout with no Latin letters, a browser's shortcuts go by the key's place. @param {KeyboardEvent} event */
function shortcutLetter({ key, code }) {
  return code.startsWith("Key") && /^(?!\p{Script=Latin})\p{Letter}$/u.test(key) ? code.slice("Key".length) : key;
}

/** @param {KeyboardEvent} event */
function isForBrowser(event) {
  const { key } = event;
  const isCharacter = Array.from(key).length === 1;
  const isAltGr = event.getModifierState("AltGraph") || (event.ctrlKey && event.altKey);
  if (event.metaKey || event.isComposing || event.code === "") return true;
  if (["Shift", "Control", "Alt", "AltGraph"].includes(key)) return false;
  if (event.ctrlKey && !isAltGr && BROWSER_SHORTCUT.test(shortcutLetter(event))) return true;
  if (event.shiftKey && key === "Insert") return true;
  // Tab goes on to the buttons, and the function keys are the browser's.
  return !isCharacter && (event.altKey || !(key === "Enter" || NAMED_KEY.test(key)));
}

/** @param {Send} send */
export function typingField(send) {
  const field = element("textarea", {
    class: "unseen",
    "aria-label": words.typeHere,
    inputmode: "none",
    autocapitalize: "off",
    autocomplete: "off",
    spellcheck: "false",
  });
  /** The name under which each key went down. @type {Map<string, string>} */
  const down = new Map();
  const letGo = () => {
    down.clear();
    send(["blur"]);
  };
  const sendText = () => {
    if (field.value !== "") send(["text"], field.value);
    field.value = "";
  };

  field.addEventListener("keydown", (event) => {
    if (isForBrowser(event)) return;
    event.preventDefault();
    const name = NAMED_KEY.test(event.key) ? event.key : event.code;
    if (event.repeat) return;
    down.set(event.code, name);
    send(["down", name], Array.from(event.key).length === 1 ? event.key : "");
  });
  field.addEventListener("keyup", (event) => {
    // macOS tells of no key that goes up while Cmd is down.
    if (event.key === "Meta") letGo();
    const name = down.get(event.code);
    down.delete(event.code);
    if (name !== undefined) send(["up", name]);
  });
  field.addEventListener("input", (event) => {
    if (!(event instanceof InputEvent && event.isComposing)) sendText();
  });
  field.addEventListener("compositionend", sendText);
  field.addEventListener("paste", (event) => {
    event.preventDefault();
    // Ctrl is still down, and is not meant for the CPC.
    letGo();
    send(["paste"], event.clipboardData?.getData("text/plain") ?? "");
  });
  field.addEventListener("blur", letGo);
  return field;
}
