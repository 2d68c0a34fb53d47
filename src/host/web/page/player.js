// A CPC with its monitor, its buttons and its keys, and the loop that runs it.

import { download, element, messageOf, whileHeld } from "./dom.js";
import { gamepadReader } from "./gamepads.js";
import { fireButtons, screenStick } from "./joystick.js";
import { screenKeyboard } from "./keyboard.js";
import { Monitor } from "./monitor.js";
import { Saves } from "./saves.js";
import { Sound } from "./speaker.js";
import { Toolbar } from "./toolbar.js";
import { typingField } from "./typing.js";
import { words } from "./words.js";

/** @import { Core } from "./core.js" */
/** @import { Send } from "./typing.js" */
/** @typedef {{ bundle: string, name: string, saves: Saves }} Program */
/** @typedef {{ discs: number, hasTape: boolean, hasGames: boolean }} Contents */

// In milliseconds.
/** A machine that hurries runs for this long between two pictures. */
const LONGEST_TURN = 50;
/** How often the screen's text, the lamp and the saves are brought up to date. */
const BETWEEN_REPORTS = 100;
/** A mere click on Rewind goes back for this long. */
const SHORTEST_REWIND = 250;
const MESSAGE_TIME = 6000;

/** The games seed themselves from the time, so they start after a random wait. */
const MOST_FRAMES_AT_PROMPT = 100;

export class Player {
  #core;
  /** There is none before the first is opened, or after a failure. @type {Program | undefined} */
  #program;
  #isRunning = false;
  #rewindsUntil = 0;
  #nextReport = 0;
  #animation = 0;
  #messageTimer = 0;

  /** @type {Send} */
  #send = (line, text) => {
    if (!this.#isRunning) return;
    try {
      this.#core.ask(line, text);
    } catch (error) {
      this.#say(`${line[0] === "paste" ? words.notPasted : words.stopped} ${messageOf(error)}`);
    }
  };

  #sound = new Sound();
  #toolbar = new Toolbar();
  #readGamepads = gamepadReader(this.#send);
  #field = typingField(this.#send);
  #message = element("p", { class: "message", role: "status" });
  #monitor = new Monitor((x, y) => {
    if (this.#toolbar.isOn("pause")) this.#toolbar.button("pause").click();
    else this.#send(["click", String(x), String(y)]);
  });
  element = element("div", { class: "cpc" });

  /** @param {Core} core */
  constructor(core) {
    this.#core = core;
    this.#monitor.element.append(this.#field, this.#message);
    const touchControls = [screenKeyboard(this.#send), screenStick(this.#send), fireButtons(this.#send)];
    const parts = element("div", { class: "parts" }, this.#monitor.element, this.#toolbar.element, ...touchControls);
    this.element.append(parts);
    // A click leaves the keys with the CPC, whatever it falls on.
    this.element.addEventListener("mousedown", (event) => {
      event.preventDefault();
      this.focus();
    });
    document.addEventListener("visibilitychange", () => {
      this.#sleepOrWake();
    });
    addEventListener("pagehide", () => {
      this.#keep(true);
    });
    this.#connectMachineButtons();
    this.#connectViewButtons();
    this.#connectMediaButtons();
    if (matchMedia("(pointer: coarse) and (orientation: portrait)").matches) this.#showControls("keyboard");
  }

  focus() {
    this.#field.focus({ preventScroll: true });
  }

  /**
   * Starts a program. If it cannot be started, that is thrown, and the one before goes on.
   * @param {string} bundle
   * @param {string} name what downloads are called after
   */
  open(bundle, name) {
    this.#keep(true);
    this.#start({ bundle, name, saves: new Saves(bundle) });
  }

  /** @param {Program} program */
  #start(program) {
    const frames = Math.floor(Math.random() * MOST_FRAMES_AT_PROMPT);
    const { saves, bundle } = program;
    let answer;
    try {
      answer = this.#core.askText(["open", frames, saves.text], bundle);
    } catch (error) {
      if (saves.text === "") throw error;
      answer = this.#core.askText(["open", frames, ""], bundle);
      saves.text = "";
      saves.isUnreadable = true;
      this.#say(`${words.notRestored} ${messageOf(error)}`);
    }
    /** @type {unknown} */
    const contents = JSON.parse(answer);
    const { discs, hasTape, hasGames } = /** @type {Contents} */ (contents);
    this.#program = program;
    this.#isRunning = true;
    this.#toolbar.button("downloadDisc").hidden = discs === 0;
    this.#toolbar.button("downloadTape").hidden = !hasTape;
    this.#toolbar.button("nextDisc").hidden = discs < 2;
    this.#toolbar.button("eraseSaves").hidden = !saves.exist;
    this.#toolbar.setOn("pause", false);
    this.element.classList.remove("paused");
    if (this.#areKeysJoystick()) this.#send(["joystick"]);
    this.#monitor.setHasGames(hasGames);
    this.#monitor.write("");
    this.#sleepOrWake();
  }

  #connectMachineButtons() {
    const toolbar = this.#toolbar;
    toolbar.onToggle("pause", (isOn) => {
      this.element.classList.toggle("paused", isOn);
      this.#send(["pause"]);
      this.#keep(true);
    });
    toolbar.onClick("reset", () => {
      this.#keep(true);
      if (this.#program) this.#start(this.#program);
    });
    let pressedAt = 0;
    toolbar.button("rewind").title = words.holdToRewind;
    whileHeld(toolbar.button("rewind"), (isDown) => {
      if (isDown) pressedAt = performance.now();
      this.#rewindsUntil = isDown ? Infinity : pressedAt + SHORTEST_REWIND;
    });
  }

  #connectViewButtons() {
    const toolbar = this.#toolbar;
    toolbar.onToggle("mute", (isOn) => {
      this.#sound.want(!isOn);
    });
    toolbar.onToggle("green", () => {
      if (this.#isRunning) this.#draw();
    });
    toolbar.button("fullScreen").hidden = !document.fullscreenEnabled;
    toolbar.onToggle("fullScreen", (isOn) => {
      (isOn ? this.element.requestFullscreen() : document.exitFullscreen()).catch(() => {
        toolbar.setOn("fullScreen", !isOn);
      });
    });
    document.addEventListener("fullscreenchange", () => {
      toolbar.setOn("fullScreen", document.fullscreenElement === this.element);
    });
    for (const name of /** @type {const} */ (["keyboard", "joystick"])) {
      toolbar.onToggle(name, (isOn) => {
        this.#showControls(isOn ? name : "");
      });
    }
  }

  #connectMediaButtons() {
    const toolbar = this.#toolbar;
    toolbar.onClick("downloadDisc", () => {
      this.#download("disc", "dsk");
    });
    toolbar.onClick("downloadTape", () => {
      this.#download("tape", "cdt");
    });
    toolbar.onClick("nextDisc", () => {
      this.#say(`${words.disc} ${this.#core.askText(["next-disc"])}`);
    });
    toolbar.onClick("eraseSaves", () => {
      if (!this.#program || !confirm(words.confirmErase)) return;
      this.#program.saves.erase();
      this.#start(this.#program);
    });
  }

  /**
   * @param {string} request
   * @param {string} extension
   */
  #download(request, extension) {
    if (this.#program) download(`${this.#program.name}.${extension}`, this.#core.ask([request]));
  }

  /** Where there is a mouse there are keys, and they make a better joystick than the one on the screen. */
  #areKeysJoystick() {
    return this.element.dataset.controls === "joystick" && matchMedia("(pointer: fine)").matches;
  }

  /** There is room for one at a time. @param {"keyboard" | "joystick" | ""} name */
  #showControls(name) {
    const wereKeysJoystick = this.#areKeysJoystick();
    this.element.dataset.controls = name;
    this.#toolbar.setOn("keyboard", name === "keyboard");
    this.#toolbar.setOn("joystick", name === "joystick");
    if (this.#areKeysJoystick() !== wereKeysJoystick) this.#send(["joystick"]);
    if (this.#areKeysJoystick()) this.#say(words.joystickKeys);
  }

  /** @param {string} text */
  #say(text) {
    this.#message.textContent = text;
    clearTimeout(this.#messageTimer);
    this.#messageTimer = window.setTimeout(() => {
      this.#message.textContent = "";
    }, MESSAGE_TIME);
  }

  /** @param {boolean} now whether to take a disc that the CPC may still be writing to */
  #keep(now) {
    if (!this.#program || !this.#isRunning) return;
    const text = this.#core.askText(["kept", now]);
    if (text === "") return;
    if (!this.#program.saves.keep(text)) this.#say(words.notKept);
    this.#toolbar.button("eraseSaves").hidden = false;
  }

  #sleepOrWake() {
    cancelAnimationFrame(this.#animation);
    this.#sound.want(!document.hidden && !this.#toolbar.isOn("mute"));
    if (document.hidden) {
      this.#send(["blur"]);
      this.#keep(true);
    } else if (this.#isRunning) {
      this.#animation = requestAnimationFrame(this.#turn);
    }
  }

  /** The display sets how often this comes, and the console how many frames are then due. */
  #turn = (/** @type {number} */ now) => {
    try {
      this.#readGamepads();
      const rewinds = now < this.#rewindsUntil;
      if (this.#rewindsUntil > 0) this.#send([rewinds ? "down" : "up", "Rewind"]);
      if (!rewinds) this.#rewindsUntil = 0;
      if (this.#runFrames(now) > 0 || rewinds) this.#draw();
      if (now >= this.#nextReport) this.#report(now);
      this.#animation = requestAnimationFrame(this.#turn);
    } catch (error) {
      this.#isRunning = false;
      clearTimeout(this.#messageTimer);
      this.#message.textContent = `${words.stopped} ${messageOf(error)}`;
    }
  };

  /** Returns how many were due. @param {number} now */
  #runFrames(now) {
    const { speaker } = this.#sound;
    const request = ["run", Math.round(now * 1000), speaker !== undefined, Math.round((speaker?.stretch ?? 1) * 1e6)];
    const end = performance.now() + LONGEST_TURN;
    let frames = 0;
    while (performance.now() < end && this.#core.ask(request).length > 0) frames++;
    if (frames > 0) speaker?.play(new Int16Array(this.#core.ask(["sound"]).slice().buffer));
    return frames;
  }

  #draw() {
    this.#monitor.draw(this.#core.ask(["picture", this.#toolbar.isOn("green") ? "green" : "colour"]));
  }

  /** @param {number} now */
  #report(now) {
    this.#nextReport = now + BETWEEN_REPORTS;
    /** @type {unknown} */
    const answer = JSON.parse(this.#core.askText(["status"]));
    const status = /** @type {{ frames: number, disc: boolean, tape: number | null }} */ (answer);
    this.element.dataset.frames = String(status.frames);
    this.#monitor.showLamp(status);
    this.#monitor.write(this.#core.askText(["screen"]));
    this.#keep(false);
  }
}
