// Builds elements from text that users wrote, never from markup.

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

/** A paragraph in which backticks enclose code. */
export function prose(text: string): HTMLElement {
  const parts = text.split("`").map((part, index) => (index % 2 ? element("code", "", part) : part));
  return element("p", "", ...parts);
}

export function button(className: string, label: string, action: () => void): HTMLElement {
  const node = element("button", className, label);
  node.addEventListener("click", action);
  return node;
}
