// What the element and its frame tell each other. They may come from different releases, so only add to this.

/** One piece of an example; `Part` in replay/src/blocks.rs. */
export interface Part {
  /** `file` is a block with `data-file`. `source` is the URL of a scenario that the host page could not fetch. */
  kind: "code" | "file" | "prose" | "scenario" | "source";
  text: string;
  language: string;
  name: string;
  hidden: boolean;
  earlier?: boolean;
  exact?: boolean;
}

export type ToFrame = { crdPlayground: "example"; parts: Part[] } | { crdPlayground: "theme"; theme: string };

/** The first height also says that the example is ready to be shown. */
export type FromFrame = { crdPlayground: "listening" } | { crdPlayground: "height"; height: number };
