// Small helpers for the document. Text always goes in as text, never as markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** @param {string} outline an SVG path on a square of 24 */
export function icon(outline) {
  const namespace = "http://www.w3.org/2000/svg";
  const picture = document.createElementNS(namespace, "svg");
  picture.setAttribute("viewBox", "0 0 24 24");
  picture.setAttribute("aria-hidden", "true");
  picture.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", outline);
  return picture;
}

/**
 * Tells when a button goes down and when it comes up, by a finger, the mouse, Space or Enter.
 * @param {HTMLElement} button
 * @param {(isDown: boolean) => void} changed
 */
export function whileHeld(button, changed) {
  let isDown = false;
  /** @param {boolean} wanted */
  const hold = (wanted) => {
    if (isDown === wanted) return;
    isDown = wanted;
    button.classList.toggle("down", isDown);
    changed(isDown);
  };
  button.addEventListener("pointerdown", (event) => {
    button.setPointerCapture(event.pointerId);
    hold(true);
  });
  button.addEventListener("keydown", (event) => {
    if (event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    hold(true);
  });
  for (const ending of ["pointerup", "pointercancel", "keyup", "blur"]) {
    button.addEventListener(ending, () => {
      hold(false);
    });
  }
  // A screen reader clicks with no pointer and no key.
  button.addEventListener("click", (event) => {
    if (event.detail !== 0 || isDown || ("pointerType" in event && event.pointerType)) return;
    hold(true);
    setTimeout(hold, 100, false);
  });
  button.addEventListener("contextmenu", (event) => {
    event.preventDefault();
  });
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 60_000);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
