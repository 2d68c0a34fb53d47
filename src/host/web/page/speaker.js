// The sound. Each piece is scheduled at the very sample where the last one ends, in a context that has
// the CPC's own rate, so the joins cannot be heard. A worklet would need a secure host, and this does not.

export const SAMPLE_RATE = 44_100;

// How far ahead of the device the pieces are scheduled, in samples: as a rule, and at most.
const USUAL_LEAD = 0.11 * SAMPLE_RATE;
const LONGEST_LEAD = 0.3 * SAMPLE_RATE;
/** A frame's length changes by this much at most, which nobody sees. */
const MOST_STRETCH = 0.005;
const SMOOTHING_PIECES = 50;
/** How much the device takes at a time. The browser's own choice is less, and wakes the processor more often. */
const DEVICE_SECONDS = 0.03;

export class Speaker {
  #context;
  /** Where the next piece starts, in samples of the context's time. */
  #next = 0;
  #meanLead = USUAL_LEAD;

  /** @param {BaseAudioContext} context */
  constructor(context) {
    this.#context = context;
  }

  /** How much longer than its true length a frame should last, for the CPC to keep in step with the device. */
  get stretch() {
    const excess = Math.max(-1, Math.min(1, 4 * (this.#meanLead / USUAL_LEAD - 1)));
    return 1 + MOST_STRETCH * excess;
  }

  /** @param {Int16Array} samples left and right */
  play(samples) {
    const length = samples.length / 2;
    const now = this.#context.currentTime * SAMPLE_RATE;
    if (length === 0 || this.#next > now + LONGEST_LEAD) return;
    if (this.#next <= now) this.#next = Math.ceil(now + USUAL_LEAD);
    this.#meanLead += (this.#next - now - this.#meanLead) / SMOOTHING_PIECES;
    if (samples.some((sample) => sample !== 0)) this.#schedule(samples, length);
    this.#next += length;
  }

  /**
   * @param {Int16Array} samples
   * @param {number} length
   */
  #schedule(samples, length) {
    const buffer = this.#context.createBuffer(2, length, SAMPLE_RATE);
    for (const side of [0, 1]) {
      const levels = buffer.getChannelData(side);
      for (let at = 0; at < length; at++) levels[at] = (samples[2 * at + side] ?? 0) / 0x8000;
    }
    const source = this.#context.createBufferSource();
    source.buffer = buffer;
    source.connect(this.#context.destination);
    source.start(this.#next / SAMPLE_RATE);
  }
}

/** The device, which a browser opens only after a gesture. */
export class Sound {
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {Speaker | undefined} */
  #speaker;
  #isWanted = true;

  constructor() {
    for (const gesture of ["pointerup", "keydown", "click"]) {
      document.addEventListener(gesture, this.#open, { capture: true });
    }
  }

  /** There is none while nothing would be heard. */
  get speaker() {
    return this.#isWanted && this.#context?.state === "running" ? this.#speaker : undefined;
  }

  /** @param {boolean} isWanted */
  want(isWanted) {
    this.#isWanted = isWanted;
    (isWanted ? this.#context?.resume() : this.#context?.suspend())?.catch(console.warn);
  }

  #open = () => {
    // Esc and Shift are not gestures.
    const mayOpen = !("userActivation" in navigator) || navigator.userActivation.hasBeenActive;
    if (!mayOpen || !this.#isWanted || this.#context?.state === "running") return;
    this.#context ??= new AudioContext({ sampleRate: SAMPLE_RATE, latencyHint: DEVICE_SECONDS });
    this.#speaker ??= new Speaker(this.#context);
    this.want(true);
  };
}
