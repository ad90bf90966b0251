// Tells whether the host's page is light or dark. Sites switch themes in many ways, but all change the text's colour.

export function themeAround(element: Element): "light" | "dark" {
  // A canvas turns every colour syntax into bytes.
  const canvas = document.createElement("canvas").getContext("2d");
  if (!canvas) return "light";
  canvas.fillStyle = getComputedStyle(element).color;
  canvas.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = canvas.getImageData(0, 0, 1, 1).data;
  return 0.299 * red + 0.587 * green + 0.114 * blue > 140 ? "dark" : "light";
}

/** Calls `changed` whenever the theme may have changed, until `signal` aborts. */
export function watchTheme(element: Element, changed: () => void, signal: AbortSignal) {
  const observer = new MutationObserver(changed);
  for (let node: Element | null = element; node; node = node.parentElement) {
    observer.observe(node, { attributes: true });
  }
  signal.addEventListener("abort", () => observer.disconnect());
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", changed, { signal });
  addEventListener("transitionend", (event) => event.propertyName === "color" && changed(), { signal });
}
