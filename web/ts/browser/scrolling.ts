/** Scrolls as little as it takes, and not at all if the element is in view. */
export function scrollIntoView(element: Element) {
  element.scrollIntoView({ block: "nearest" });
}
