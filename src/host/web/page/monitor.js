// The picture, with its lamp, and the same screen as text.

import { element } from "./dom.js";
import { words } from "./words.js";

// Parts of the picture, whose pixels are half as wide as they are high.
const WHOLE = { left: 0, top: 0, width: 768, height: 272 };
const THIN_BORDER = { left: 52, top: 28, width: 664, height: 216 };
/** The least that a pixel is wide on the page before the border is thinned to make room. */
const CRAMPED_SCALE = 0.85;
const MOST_ENLARGEMENT = 3;
/** The browser may stretch a pixel by this much more, which spares it a much larger canvas. */
const UNNOTICED_BLUR = 0.25;

export class Monitor {
  #source = element("canvas", { width: String(WHOLE.width), height: String(WHOLE.height) });
  #canvas = element("canvas", { "aria-hidden": "true" });
  #text = element("pre", { id: "screen", role: "log", "aria-label": words.screen, class: "unseen" });
  #lamp = element("span", { class: "lamp" });
  #tube = element("div", { class: "tube", "data-paused": words.paused }, this.#canvas, this.#lamp);
  #shown = WHOLE;
  #mayThinBorder = false;
  element = element("div", { class: "monitor" }, this.#tube, this.#text);

  /** @param {(x: number, y: number) => void} clicked takes a pixel of the picture */
  constructor(clicked) {
    new ResizeObserver(() => {
      this.#fit();
    }).observe(this.element);
    this.#canvas.addEventListener("click", (event) => {
      const box = this.#canvas.getBoundingClientRect();
      const { left, top, width, height } = this.#shown;
      const x = left + (Math.max(0, event.clientX - box.left) / box.width) * width;
      const y = top + (Math.max(0, event.clientY - box.top) / box.height) * height;
      clicked(Math.floor(x), Math.floor(y));
    });
  }

  /** @param {boolean} hasGames they take clicks, and never draw in the border */
  setHasGames(hasGames) {
    this.#mayThinBorder = hasGames;
    this.#tube.classList.toggle("clickable", hasGames);
    this.#fit();
  }

  /** @param {Uint8Array<ArrayBuffer>} pixels none if they have not changed */
  draw(pixels) {
    if (pixels.length === 0) return;
    const levels = new Uint8ClampedArray(pixels.buffer, pixels.byteOffset, pixels.length);
    this.#source.getContext("2d", { alpha: false })?.putImageData(new ImageData(levels, WHOLE.width), 0, 0);
    this.#enlarge();
  }

  /** Only the rows that differ are changed, so that a screen reader tells no others. @param {string} text */
  write(text) {
    const rows = text.split("\n");
    while (this.#text.children.length > rows.length) this.#text.lastElementChild?.remove();
    rows.forEach((row, index) => {
      const line = this.#text.children[index] ?? this.#text.appendChild(element("span"));
      if (line.textContent !== `${row}\n`) line.textContent = `${row}\n`;
    });
  }

  /** @param {{ disc: boolean, tape: number | null }} status */
  showLamp({ disc, tape }) {
    const discLabel = disc ? words.disc : "";
    const label = tape === null ? discLabel : `${words.tape} ${String(tape)} %`;
    if (this.#lamp.textContent !== label) this.#lamp.textContent = label;
  }

  #fit() {
    const { clientWidth, clientHeight } = this.element;
    /** @param {typeof WHOLE} part */
    const scaleFor = (part) => Math.min(clientWidth / part.width, clientHeight / (2 * part.height));
    this.#shown = this.#mayThinBorder && scaleFor(WHOLE) < CRAMPED_SCALE ? THIN_BORDER : WHOLE;
    const { width, height } = this.#shown;
    const scale = scaleFor(this.#shown);
    this.#tube.style.width = `${String(Math.floor(scale * width))}px`;
    this.#tube.style.height = `${String(Math.floor(scale * 2 * height))}px`;
    // The canvas enlarges by whole numbers, and the browser smooths the rest: so pixels are sharp, and even.
    const across = Math.max(1, Math.min(scale * devicePixelRatio, MOST_ENLARGEMENT));
    this.#canvas.width = width * Math.ceil(across - UNNOTICED_BLUR);
    this.#canvas.height = height * Math.ceil(2 * (across - UNNOTICED_BLUR));
    this.#enlarge();
  }

  #enlarge() {
    const context = this.#canvas.getContext("2d", { alpha: false });
    if (!context) return;
    const { left, top, width, height } = this.#shown;
    context.imageSmoothingEnabled = false;
    context.drawImage(this.#source, left, top, width, height, 0, 0, this.#canvas.width, this.#canvas.height);
  }
}
