// What the CPC has saved, in the browser's storage. `kept.rs` describes the text.

export class Saves {
  #name;
  /** Empty if there is none. It lasts for the visit even where storage is refused. */
  text = "";
  /** What is stored could not be read, and must not be written over. */
  isUnreadable = false;

  /** @param {string} bundle */
  constructor(bundle) {
    this.#name = bundle.slice(0, bundle.indexOf("."));
    this.#withStorage((storage) => {
      this.text = storage.getItem(this.#name) ?? "";
    });
  }

  get exist() {
    return this.text !== "" || this.isUnreadable;
  }

  /** Returns whether it will outlast the visit. @param {string} text */
  keep(text) {
    this.text = text;
    if (this.isUnreadable) return false;
    return this.#withStorage((storage) => {
      storage.setItem(this.#name, text);
    });
  }

  erase() {
    this.text = "";
    this.isUnreadable = false;
    this.#withStorage((storage) => {
      storage.removeItem(this.#name);
    });
  }

  /** A browser throws when storage is full or forbidden. @param {(storage: Storage) => void} work */
  #withStorage(work) {
    try {
      work(localStorage);
      return true;
    } catch {
      return false;
    }
  }
}
