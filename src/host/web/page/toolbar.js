// The player's buttons, in the order in which they stand.

import { element, icon } from "./dom.js";
import { words } from "./words.js";

const DOWNLOAD_ICON = "M12 4v11m-4.5-4.5L12 15l4.5-4.5M5 19.5h14";

const ICONS = {
  pause: "M8.5 5v14M15.5 5v14",
  rewind: "M11 6v12l-8-6zM21 6v12l-8-6z",
  reset: "M12 3v8M7.2 6.5a7.5 7.5 0 1 0 9.6 0",
  mute: "M3.5 9.5v5H7l5 4v-13l-5 4zM16 9.5l5 5m0-5-5 5",
  green: "M3.5 4.5h17v12h-17zM8.5 20h7M7 8.5h6M7 12h3",
  fullScreen: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  keyboard: "M2.5 6h19v12h-19zM6.5 10h.01M10.2 10h.01M13.8 10h.01M17.5 10h.01M8 14.3h8",
  joystick: "M4.5 16.5h15v4h-15zM12 16.5V9.5a3 3 0 1 1 .01 0M7.5 16.5v-2",
  downloadDisc: DOWNLOAD_ICON,
  downloadTape: DOWNLOAD_ICON,
  nextDisc: "M12 5l7 8H5zM5 18h14",
  eraseSaves: "M4.5 7h15M9.5 7V4h5v3M6.5 7l1 13h9l1-13",
};

/** @typedef {keyof typeof ICONS} ButtonName */

export class Toolbar {
  element = element("div", { class: "toolbar", role: "group", "aria-label": words.controls });
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();

  constructor() {
    for (const [name, outline] of Object.entries(ICONS)) {
      const label = element("span", {}, words[/** @type {ButtonName} */ (name)]);
      this.#buttons.set(name, this.element.appendChild(element("button", { type: "button" }, icon(outline), label)));
    }
  }

  /** @param {ButtonName} name */
  button(name) {
    return /** @type {HTMLButtonElement} */ (this.#buttons.get(name));
  }

  /**
   * @param {ButtonName} name
   * @param {() => void} clicked
   */
  onClick(name, clicked) {
    this.button(name).addEventListener("click", clicked);
  }

  /**
   * Makes a button one that stays in.
   * @param {ButtonName} name
   * @param {(isOn: boolean) => void} changed
   */
  onToggle(name, changed) {
    this.setOn(name, false);
    this.onClick(name, () => {
      this.setOn(name, !this.isOn(name));
      changed(this.isOn(name));
    });
  }

  /** @param {ButtonName} name */
  isOn(name) {
    return this.button(name).getAttribute("aria-pressed") === "true";
  }

  /**
   * @param {ButtonName} name
   * @param {boolean} isOn
   */
  setOn(name, isOn) {
    this.button(name).setAttribute("aria-pressed", String(isOn));
  }
}
