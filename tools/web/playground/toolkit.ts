// The toolkit's module, with types. `src/host/web/toolkit.rs` is its other side.

import type { Core } from "../../../src/host/web/page/core.js";
import { messageOf } from "../../../src/host/web/page/dom.js";
import { words } from "./words.ts";

export const MODELS = ["464", "664", "6128"];

export interface Program {
  model: string;
  listing: string;
}

/** A token or a finding. The row counts from 1, and the columns from 0. */
export interface Mark {
  kind: string;
  row: number;
  start: number;
  end: number;
  message: string;
}

const LINK_FAULTS: Record<string, string> = { "too-large": words.tooLargeLink, newer: words.newerLink };

export class Toolkit {
  constructor(private readonly core: Core) {}

  marks({ model, listing }: Program): Mark[] {
    const lines = this.core.askText(["check", model], listing).split("\n").slice(0, -1);
    return lines.map((line) => {
      const [kind = "", row, start, end, message = ""] = line.split("\t");
      return { kind, row: Number(row), start: Number(start), end: Number(end), message };
    });
  }

  /** What the player takes. */
  bundle({ model, listing }: Program): string {
    return this.core.askText(["bundle", model], listing);
  }

  bundleOfFile(model: string, name: string, content: Uint8Array): string {
    const head = new TextEncoder().encode(`${name}\0`);
    const body = new Uint8Array(head.length + content.length);
    body.set(head);
    body.set(content, head.length);
    return this.core.askText(["open", model], body);
  }

  listingOfFile(model: string, content: Uint8Array): string {
    return this.core.askText(["list", model], content);
  }

  build(extension: string, { model, listing }: Program): Uint8Array<ArrayBuffer> {
    return this.core.ask([extension, model], listing).slice();
  }

  /** There is none for a listing that is too long. */
  fragment({ model, listing }: Program): string | undefined {
    try {
      return this.core.askText(["link", model], listing);
    } catch {
      return undefined;
    }
  }

  /** What it throws is in the reader's language. */
  follow(fragment: string): Program {
    try {
      const answer = this.core.askText(["follow"], fragment);
      const end = answer.indexOf("\n");
      return { model: answer.slice(0, end), listing: answer.slice(end + 1) };
    } catch (error) {
      throw new Error(LINK_FAULTS[messageOf(error)] ?? words.damagedLink);
    }
  }
}
