// Gamepads, as the CPC's two joysticks. Their buttons are numbered as in the browser's standard layout.

import { directions, FIRST_JOYSTICK, keyHolder } from "./joystick.js";

/** @import { Send } from "./typing.js" */

/** The second joystick is wired to these keys. */
const SECOND_JOYSTICK = ["6", "5", "R", "T", "G", "F"];
const DIRECTION_PAD = 12;
const SELECT = 8;
const START = 9;

/**
 * @param {Gamepad} gamepad
 * @param {string[]} joystick
 */
function keysOf(gamepad, joystick) {
  /** @param {number} button */
  const isDown = (button) => gamepad.buttons[button]?.pressed ?? false;
  const ways = directions(gamepad.axes[0] ?? 0, gamepad.axes[1] ?? 0);
  const pressed = [
    ...ways.map((isPushed, index) => isPushed || isDown(DIRECTION_PAD + index)),
    isDown(0) || isDown(2),
    isDown(1) || isDown(3),
    isDown(SELECT),
    isDown(START),
  ];
  return [...joystick, "SPACE", "RETURN"].filter((_, index) => pressed[index]);
}

/** Returns a function to call before each frame. @param {Send} send */
export function gamepadReader(send) {
  const hold = keyHolder(send);
  let hasSeenOne = false;
  // A page that may not use gamepads is never told of one, and would be refused if it asked.
  addEventListener("gamepadconnected", () => {
    hasSeenOne = true;
  });
  return () => {
    if (!hasSeenOne) return;
    const gamepads = navigator.getGamepads().filter((it) => it !== null);
    hold(gamepads.flatMap((it, index) => keysOf(it, index === 0 ? FIRST_JOYSTICK : SECOND_JOYSTICK)));
  };
}
