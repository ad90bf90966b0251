// What reads Markdown. web/ts/browser/prose.ts fetches it when the first prose is shown.
export { render } from "./render";
export { tutorialParts } from "./tutorial";
