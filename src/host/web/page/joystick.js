// A joystick on the screen: a pad that a thumb slides over, and two buttons.

import { element, icon, whileHeld } from "./dom.js";
import { sendCpcKey } from "./typing.js";
import { words } from "./words.js";

/** @import { Send } from "./typing.js" */

/** Nothing is pressed within this share of the way from the middle to the edge. */
const DEAD_ZONE = 0.3;
/** A direction counts within 60 degrees of its own, which makes the diagonals the narrower. */
const LEAST_SHARE = 0.5;
const ARROWS = "M10.6 3.6 12 2.2l1.4 1.4M10.6 20.4l1.4 1.4 1.4-1.4M3.6 10.6 2.2 12l1.4 1.4M20.4 10.6l1.4 1.4-1.4 1.4";

/** Whether each of up, down, left and right is pressed. @param {number} x @param {number} y from -1 to 1 */
export function directions(x, y) {
  const distance = Math.hypot(x, y);
  return [-y, y, -x, x].map((way) => distance > DEAD_ZONE && way > LEAST_SHARE * distance);
}

export const FIRST_JOYSTICK = ["JOYUP", "JOYDOWN", "JOYLEFT", "JOYRIGHT", "FIRE2", "FIRE1"];

/**
 * Returns a function that takes the CPC's keys which are down now, and sends the changes.
 * @param {Send} send
 */
export function keyHolder(send) {
  /** @type {string[]} */
  let before = [];
  return (/** @type {string[]} */ now) => {
    for (const name of before) if (!now.includes(name)) sendCpcKey(send, name, false);
    for (const name of now) if (!before.includes(name)) sendCpcKey(send, name, true);
    before = now;
  };
}

/** @param {Send} send */
export function screenStick(send) {
  const knob = element("span", { class: "knob" });
  const arrows = icon(ARROWS);
  const stick = element("div", { class: "stick", role: "img", "aria-label": words.joystick }, arrows, knob);
  const hold = keyHolder(send);

  /** @param {PointerEvent} event */
  const follow = (event) => {
    if (!stick.hasPointerCapture(event.pointerId)) return;
    const box = stick.getBoundingClientRect();
    const x = (2 * (event.clientX - box.left)) / box.width - 1;
    const y = (2 * (event.clientY - box.top)) / box.height - 1;
    const pressed = directions(x, y);
    hold(FIRST_JOYSTICK.filter((_, index) => pressed[index]));
    const travel = 55 / Math.max(1, Math.hypot(x, y));
    knob.style.translate = `${String(x * travel)}% ${String(y * travel)}%`;
  };
  stick.addEventListener("pointerdown", (event) => {
    stick.setPointerCapture(event.pointerId);
    follow(event);
  });
  stick.addEventListener("pointermove", follow);
  for (const ending of ["pointerup", "pointercancel"]) {
    stick.addEventListener(ending, () => {
      hold([]);
      knob.style.translate = "";
    });
  }
  return stick;
}

/** The button that every joystick has is the one that the firmware calls the second. @param {Send} send */
export function fireButtons(send) {
  const buttons = Object.entries({ FIRE1: words.fire2, FIRE2: words.fire }).map(([name, label]) => {
    const button = element("button", { type: "button", tabindex: "-1" }, label);
    whileHeld(button, (isDown) => {
      sendCpcKey(send, name, isDown);
    });
    return button;
  });
  return element("div", { class: "fire" }, ...buttons);
}
