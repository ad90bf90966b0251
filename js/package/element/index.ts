// <crd-playground>: shows the code blocks inside it until a frame of the site has made them a live example.
// It writes no markup and no style element, so a Content-Security-Policy need allow only this script and the frame.
import { say } from "../../../web/ts/words/built-in";
import { ENGLISH, firstKnown } from "../../../web/ts/words/choice";
import type { FromFrame, ToFrame } from "./messages";
import { readExample, releaseOf } from "./parts";
import { themeAround, watchTheme } from "./theme";

const TAG = "crd-playground";
/** The attributes that the frame reads from its address. */
const OPTIONS = ["panes", "readonly", "run"];
const LOAD_WITHIN = "400px";
const PATIENCE_MS = 20_000;
const STYLE = `
  :host { display: block; position: relative; margin-block: 1em }
  :host([hidden]), :host(:not([hidden])) [hidden] { display: none }
  iframe { all: initial; display: block; width: 100%; border-radius: 8px }
  slot:not([hidden]) + iframe { position: absolute; top: 0; visibility: hidden }`;

const script = document.currentScript;
const scriptFolder = script instanceof HTMLScriptElement && script.src ? new URL(".", script.src).href : null;

/** Frames start one after another, so that all but the first find the engine in the browser's cache. */
let queue: Promise<unknown> = Promise.resolve();

class CrdPlayground extends HTMLElement {
  readonly #root = this.attachShadow({ mode: "open" });
  readonly #blocks = document.createElement("slot");
  #connection = new AbortController();

  constructor() {
    super();
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    this.#root.adoptedStyleSheets = [sheet];
  }

  connectedCallback() {
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    this.#blocks.hidden = false;
    this.#root.replaceChildren(this.#blocks);
    const observer = new IntersectionObserver(
      (entries) => {
        if (!entries.some((entry) => entry.isIntersecting)) return;
        observer.disconnect();
        this.#takeTurn(signal).catch(reportError);
      },
      { rootMargin: LOAD_WITHIN },
    );
    signal.addEventListener("abort", () => observer.disconnect());
    if (document.readyState !== "loading") observer.observe(this);
    else document.addEventListener("DOMContentLoaded", () => observer.observe(this), { signal });
  }

  disconnectedCallback() {
    this.#connection.abort();
  }

  async #takeTurn(signal: AbortSignal) {
    const address = this.#address();
    const parts = await readExample(this);
    queue = queue.then(() => {
      if (signal.aborted) return;
      const shown = this.#load(address, { crdPlayground: "example", parts }, signal);
      return Promise.race([shown, new Promise((giveUp) => setTimeout(giveUp, PATIENCE_MS))]);
    });
  }

  #address(): URL {
    const site = this.getAttribute("site") ?? scriptFolder;
    if (!site) throw new Error(`<${TAG}> needs a site attribute: the address of a copy of the playground`);
    const options = new URLSearchParams({ embed: "element", theme: this.#theme(), lang: this.#language() });
    for (const name of OPTIONS.filter((name) => this.hasAttribute(name))) {
      options.set(name, this.getAttribute(name) ?? "");
    }
    const release = releaseOf(this);
    if (release !== null) options.set("kubernetes", release);
    const address = new URL(`#${options}`, new URL(site, document.baseURI));
    if (!/^https?:$/.test(address.protocol))
      throw new Error(`<${TAG}> needs a site served over HTTP or HTTPS`);
    return address;
  }

  /** That of the text around the element, as for any HTML. Only where none is given does the browser decide. */
  #language(): string {
    const declared = this.closest("[lang]")?.getAttribute("lang");
    return firstKnown(declared ? [declared] : navigator.languages) ?? ENGLISH;
  }

  #theme(): string {
    const chosen = this.getAttribute("theme");
    return chosen === "light" || chosen === "dark" ? chosen : themeAround(this);
  }

  /** Resolves when the frame has taken the place of the blocks. */
  #load(address: URL, example: ToFrame, signal: AbortSignal): Promise<void> {
    const frame = document.createElement("iframe");
    frame.title = this.getAttribute("label") ?? say("element-frame", {}, this.#language());
    frame.src = address.href;
    this.#root.append(frame);
    const tell = (message: ToFrame) => frame.contentWindow?.postMessage(message, address.origin);
    const tellTheme = () => tell({ crdPlayground: "theme", theme: this.#theme() });

    return new Promise((shown) => {
      const receive = ({ source, origin, data }: MessageEvent<FromFrame | null>) => {
        if (source !== frame.contentWindow || origin !== address.origin) return;
        if (data?.crdPlayground === "listening") {
          tellTheme();
          tell(example);
          watchTheme(this, tellTheme, signal);
        } else if (data?.crdPlayground === "height") {
          frame.style.height = `${data.height}px`;
          this.#blocks.hidden = true;
          shown();
        }
      };
      addEventListener("message", receive, { signal });
    });
  }
}

if (!customElements.get(TAG)) customElements.define(TAG, CrdPlayground);
