// Shows the prose of lessons, with the module web/ts/prose/, which most visits never need.
import type * as Prose from "../prose";
import { say } from "../words";

let loaded: typeof Prose | undefined;
/** The origins whose images the reader has agreed to, until the page is closed. */
const agreed = new Set([location.origin]);
const agreements = new EventTarget();

const isEmbed = () => document.documentElement.hasAttribute("data-embed");

export async function loadProse(): Promise<typeof Prose> {
  const module: typeof Prose = await import(new URL("on-demand/prose.js", import.meta.url).href);
  loaded = module;
  return module;
}

/** If the module cannot be fetched, the Markdown itself shows. */
export function drawProse(parent: Element, text: string, isInline: boolean) {
  const draw = ({ render }: typeof Prose) =>
    parent.replaceChildren(render(text, isInline, { image, isEmbed: isEmbed() }));
  if (loaded) draw(loaded);
  else loadProse().then(draw, () => parent.replaceChildren(text));
}

/** As JSON. */
export async function tutorialParts(text: string): Promise<string> {
  return JSON.stringify((await loadProse()).tutorialParts(text));
}

/** An embed scrolls only its own pane, and never the page around it. */
export async function revealInLesson(element: Element) {
  await loadProse().catch(() => undefined);
  await new Promise(requestAnimationFrame);
  if (!isEmbed()) return element.scrollIntoView({ block: "nearest" });
  const pane = element.closest(".text");
  if (!pane) return;
  const hidden = element.getBoundingClientRect().bottom - pane.getBoundingClientRect().bottom;
  if (hidden > 0) pane.scrollTop += Math.ceil(hidden);
}

function image(source: string, description: string): Node {
  const url = webAddress(source);
  const picture = () => {
    const element = new Image();
    return Object.assign(element, {
      alt: description,
      referrerPolicy: "no-referrer",
      src: url?.href ?? source,
    });
  };
  if (source.startsWith("data:image/") || (url && agreed.has(url.origin))) return picture();
  if (!url) return new Text(description);

  const button = document.createElement("button");
  button.className = "image-question";
  button.append(say("lesson-load-image", { host: url.host }));
  button.appendChild(document.createElement("small")).append(description);
  button.addEventListener("click", (event) => {
    // The image may be the text of a link.
    event.preventDefault();
    agreed.add(url.origin);
    agreements.dispatchEvent(new Event(url.origin));
  });
  agreements.addEventListener(url.origin, () => button.replaceWith(picture()), { once: true });
  return button;
}

function webAddress(source: string): URL | undefined {
  try {
    const url = new URL(source, document.baseURI);
    return /^https?:$/.test(url.protocol) ? url : undefined;
  } catch {
    return undefined;
  }
}
