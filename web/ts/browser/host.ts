// The frame's end of the conversation with a <crd-playground> element.
import type { FromFrame, ToFrame } from "../../../js/package/element/messages";

function tell(message: FromFrame) {
  parent.postMessage(message, "*");
}

/** `open` gets the parts as JSON. */
export function listenToHost(open: (parts: string, origin: string) => void, theme: (name: string) => void) {
  addEventListener("message", ({ source, origin, data }: MessageEvent<ToFrame | null>) => {
    if (source !== parent) return;
    if (data?.crdPlayground === "example") open(JSON.stringify(data.parts), origin);
    if (data?.crdPlayground === "theme") theme(String(data.theme));
  });
  tell({ crdPlayground: "listening" });
}

/** A frame that is out of view gets no resize events, so the first height is measured at once. */
export function announceStart() {
  const measure = () =>
    tell({ crdPlayground: "height", height: Math.ceil(document.body.getBoundingClientRect().height) });
  measure();
  new ResizeObserver(measure).observe(document.body);
}
