// An editor beside a player. The address always holds the listing, so it is also what a reload keeps.

import { download, element, icon, messageOf } from "../../../src/host/web/page/dom.js";
import type { Player } from "../../../src/host/web/page/player.js";
import { Editor } from "./editor.ts";
import { EXAMPLES, FIRST_EXAMPLE } from "./examples.ts";
import { MODELS, type Program, type Toolkit } from "./toolkit.ts";
import { words } from "./words.ts";

const PROGRAM_NAME = "program";
const LARGEST_FILE = 64 << 20;
const LISTING_FILE = /\.(bas|asc|txt)$/i;
// Milliseconds after the last key. Safari refuses a page that changes its address too often.
const CHECK_DELAY = 60;
const ADDRESS_DELAY = 400;

const RUN_ICON = "M7 4.5v15l12-7.5z";
const LINK_ICON =
  "M9.5 14.5l5-5M11 6.5l1.5-1.5a4.6 4.6 0 0 1 6.5 6.5L17.5 13M13 17.5 11.5 19A4.6 4.6 0 0 1 5 12.5L6.5 11";
const OPEN_ICON = "M3.5 5.5h6l2 2.5h9v10.5h-17z";

function button(clicked: () => void, attributes: Record<string, string>, ...content: (Node | string)[]) {
  const made = element("button", { type: "button", ...attributes }, ...content);
  made.addEventListener("click", clicked);
  return made;
}

function choice(label: string, options: HTMLOptionElement[], chosen: (value: string) => void) {
  const select = element("select", { "aria-label": label }, ...options);
  select.addEventListener("change", () => {
    chosen(select.value);
  });
  return select;
}

export class Playground {
  private checkTimer = 0;
  private addressTimer = 0;
  private readonly editor = new Editor(this.edited.bind(this), this.run.bind(this));
  private readonly notice = element("span", { role: "alert" });
  private readonly model = choice(
    words.model,
    MODELS.map((it) => new Option(`CPC ${it}`, it, it === "6128", it === "6128")),
    this.edited.bind(this),
  );
  private readonly tabs = {
    listing: button(this.showPane.bind(this, "listing"), {}, words.listing),
    machine: button(this.showPane.bind(this, "machine"), {}, words.machine),
  };
  readonly element = element("div", { class: "playground", "data-drop": words.dropHere });

  constructor(
    private readonly toolkit: Toolkit,
    private readonly player: Player,
  ) {
    const close = button(this.tell.bind(this, ""), { "aria-label": words.close }, icon("M6 6l12 12M18 6 6 18"));
    const header = element(
      "header",
      {},
      element("h1", { class: "brand" }, "gavial"),
      element("div", { class: "tabs" }, this.tabs.listing, this.tabs.machine),
      element("a", { href: "games.html" }, words.games),
    );
    this.element.append(
      header,
      element("div", { class: "notice" }, this.notice, close),
      element("section", { class: "listing" }, this.commands(), this.editor.element, this.downloads()),
      player.element,
    );
    this.acceptDrops();
    addEventListener("hashchange", this.followAddress.bind(this));
  }

  /** Runs the listing that the address holds, or else an example. */
  followAddress(): void {
    const fragment = location.hash.slice(1);
    let program = { model: this.model.value, listing: this.editor.text || FIRST_EXAMPLE };
    let fault = "";
    try {
      if (fragment !== "") program = this.toolkit.follow(fragment);
    } catch (error) {
      fault = messageOf(error);
    }
    this.model.value = program.model;
    this.editor.text = program.listing;
    // The address stays as it came, until the listing is edited.
    clearTimeout(this.addressTimer);
    this.run();
    if (fault !== "") this.tell(fault, "error");
    if (fragment === "" || fault !== "") this.showPane("listing");
  }

  private get program(): Program {
    return { model: this.model.value, listing: this.editor.text };
  }

  private commands(): HTMLElement {
    const titles = [...EXAMPLES.keys()].map((title) => new Option(title));
    const heading = element("option", { value: "", hidden: "" }, words.examples);
    const examples = choice(words.examples, [heading, ...titles], (title) => {
      examples.value = "";
      this.replaceListing(EXAMPLES.get(title) ?? "");
    });
    const picker = element("input", { type: "file", hidden: "" });
    picker.addEventListener("change", () => {
      void this.openFile(picker.files?.[0]);
      picker.value = "";
    });
    return element(
      "div",
      { class: "commands" },
      button(this.run.bind(this), { class: "run", title: words.runHint }, icon(RUN_ICON), words.run),
      examples,
      this.model,
      button(picker.click.bind(picker), { title: words.openHint }, icon(OPEN_ICON), words.open),
      picker,
    );
  }

  private downloads(): HTMLElement {
    const files = ["dsk", "cdt", "html"].map((extension) =>
      button(this.download.bind(this, extension), { "aria-label": `${words.download} .${extension}` }, `.${extension}`),
    );
    const link = button(() => void this.copyLink(), {}, icon(LINK_ICON), words.copyLink);
    return element("div", { class: "commands" }, link, element("span", {}, words.download), ...files);
  }

  /** Only one shows at a time on a narrow screen. */
  private showPane(name: "listing" | "machine"): void {
    this.element.dataset.pane = name;
    for (const [own, tab] of Object.entries(this.tabs)) tab.setAttribute("aria-pressed", String(own === name));
  }

  private tell(text: string, kind: "note" | "error" = "note"): void {
    this.notice.textContent = text;
    this.element.dataset.notice = text === "" ? "" : kind;
  }

  private edited(): void {
    clearTimeout(this.checkTimer);
    clearTimeout(this.addressTimer);
    this.checkTimer = window.setTimeout(this.check.bind(this), CHECK_DELAY);
    this.addressTimer = window.setTimeout(this.updateAddress.bind(this), ADDRESS_DELAY);
  }

  private check(): void {
    try {
      this.editor.show(this.toolkit.marks(this.program));
    } catch (error) {
      this.editor.show([{ kind: "error", row: 1, start: 0, end: 0, message: messageOf(error) }]);
    }
  }

  /** Returns whether the listing fits. */
  private updateAddress(): boolean {
    clearTimeout(this.addressTimer);
    const fragment = this.toolkit.fragment(this.program);
    history.replaceState(null, "", `#${fragment ?? ""}`);
    if (fragment === undefined) this.tell(words.tooLongForLink, "error");
    else if (this.notice.textContent === words.tooLongForLink) this.tell("");
    return fragment !== undefined;
  }

  /** The browser's Back button returns to the listing that is replaced. */
  private replaceListing(listing: string): void {
    this.updateAddress();
    history.pushState(null, "");
    this.editor.text = listing;
    this.run();
    // At once, since Back is only noticed if the two addresses differ.
    this.updateAddress();
  }

  private run(): void {
    try {
      this.start(this.toolkit.bundle(this.program), PROGRAM_NAME);
    } catch (error) {
      this.tell(`${words.notBuilt} ${messageOf(error)}`, "error");
      this.showPane("listing");
    }
  }

  private start(bundle: string, name: string): void {
    this.player.open(bundle, name);
    this.tell("");
    this.showPane("machine");
    this.player.focus();
  }

  private download(extension: string): void {
    try {
      download(`${PROGRAM_NAME}.${extension}`, this.toolkit.build(extension, this.program));
    } catch (error) {
      this.tell(`${words.notBuilt} ${messageOf(error)}`, "error");
    }
  }

  private async copyLink(): Promise<void> {
    if (!this.updateAddress()) return;
    try {
      await navigator.clipboard.writeText(location.href);
      this.tell(words.copied);
    } catch {
      this.tell(words.notCopied);
    }
  }

  private async openFile(file: File | undefined): Promise<void> {
    if (!file) return;
    try {
      if (file.size > LARGEST_FILE) throw new Error(words.fileTooLarge);
      const content = new Uint8Array(await file.arrayBuffer());
      const { model } = this.program;
      if (LISTING_FILE.test(file.name)) this.replaceListing(this.toolkit.listingOfFile(model, content));
      else this.start(this.toolkit.bundleOfFile(model, file.name, content), file.name.replace(/\.[^.]*$/, ""));
    } catch (error) {
      const why = messageOf(error);
      this.tell(`${words.notOpened} ${why.includes(file.name) ? why : `${file.name}: ${why}`}`, "error");
    }
  }

  /** Files are caught on their way down, or the editor would take a disc for text. */
  private acceptDrops(): void {
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      const handle = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        this.element.classList.toggle("dropping", type === "dragover");
        if (type === "drop") void this.openFile(event.dataTransfer.files[0]);
      };
      addEventListener(type, handle, { capture: true });
    }
  }
}
