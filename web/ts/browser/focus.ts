// Moves the keyboard's focus between the panes, and catches it when its button goes away.

/** Where the focus lands in a pane: on the first of these that the pane has. */
const ENTRANCES = [
  ".action.next, .task.next",
  "nav .primary",
  ":scope > .text",
  ".cm-content",
  ".screen textarea",
  "[role=tab][aria-selected=true]",
  "input, button",
];

const isShown = (element: Element) => element.getClientRects().length > 0;

/** F6 goes to the next pane, and Shift+F6 to the one before. */
export function cyclePanesOnF6() {
  addEventListener("keydown", (event) => {
    if (event.key !== "F6" || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    const panes = [...document.querySelectorAll(".lesson, .side-bar, .pane")].filter(isShown);
    if (event.shiftKey) panes.reverse();
    const current = panes.findIndex((pane) => pane.contains(document.activeElement));
    const next = panes[(current + 1) % panes.length];
    const candidates = ENTRANCES.flatMap((selector) => [
      ...(next?.querySelectorAll<HTMLElement>(selector) ?? []),
    ]);
    candidates.find(isShown)?.focus();
  });
}

/** Many buttons in and around a lesson go away once pressed. The focus then moves to their task, or to the step. */
export function keepFocusInLesson() {
  let observer: MutationObserver | undefined;
  addEventListener("pointerdown", () => observer?.disconnect());
  addEventListener("focusin", ({ target }) => {
    observer?.disconnect();
    if (!(target instanceof Element) || !target.closest(".lesson, .welcome, .notices")) return;
    const task = target.closest<HTMLElement>(".task");
    observer = new MutationObserver(() => {
      // An embed must not take the focus back from the page around it.
      if ((target.isConnected && !target.matches(":disabled")) || !document.hasFocus()) return;
      const heir = task?.isConnected ? task : document.querySelector<HTMLElement>(".lesson > .text");
      heir?.focus({ preventScroll: true });
    });
    observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ["disabled"] });
  });
}
