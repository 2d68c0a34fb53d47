// A WebAssembly module, and the requests that it answers. `player.rs` and `toolkit.rs` list them.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} reserve
 * @property {() => number} ask
 * @property {() => number} answer_address
 * @property {() => number} answer_length
 */

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/**
 * The zip crate brings in a few imports, for random numbers that are never wanted. So each of them only fails.
 * @param {WebAssembly.Module} module
 */
function refusedImports(module) {
  /** @type {WebAssembly.Imports} */
  const imports = {};
  for (const { module: group, name } of WebAssembly.Module.imports(module)) {
    (imports[group] ??= {})[name] = () => {
      throw new Error(`the module has called ${name}`);
    };
  }
  return imports;
}

export class Core {
  #exports;

  /** @param {Exports} exports */
  constructor(exports) {
    this.#exports = exports;
  }

  /** @param {string} base64 the module, compressed with gzip */
  static async load(base64) {
    const text = atob(base64);
    const compressed = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
    const stream = new Blob([compressed]).stream().pipeThrough(new DecompressionStream("gzip"));
    const module = await WebAssembly.compile(await new Response(stream).arrayBuffer());
    const instance = await WebAssembly.instantiate(module, refusedImports(module));
    return new Core(/** @type {Exports} */ (instance.exports));
  }

  /**
   * The answer lies in the module's memory, and lasts until the next request. A refusal is thrown.
   * @param {(string | number | boolean)[]} line
   * @param {string | Uint8Array} body
   */
  ask(line, body = "") {
    const { memory, reserve, ask, answer_address, answer_length } = this.#exports;
    const head = encoder.encode(`${line.join(" ")}\n`);
    const rest = typeof body === "string" ? encoder.encode(body) : body;
    // Addresses come as signed numbers.
    const address = reserve(head.length + rest.length) >>> 0;
    new Uint8Array(memory.buffer, address).set(head);
    new Uint8Array(memory.buffer, address + head.length).set(rest);
    const isGranted = ask();
    const answer = new Uint8Array(memory.buffer, answer_address() >>> 0, answer_length());
    if (!isGranted) throw new Error(decoder.decode(answer));
    return answer;
  }

  /**
   * @param {(string | number | boolean)[]} line
   * @param {string | Uint8Array} body
   */
  askText(line, body = "") {
    return decoder.decode(this.ask(line, body));
  }
}
