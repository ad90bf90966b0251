// The browser's services that the page uses; web/src/browser.rs declares them.
// Records cross as lists of strings, which cost the page no parser.
export { SavedWork } from "../storage";
export { deflate, inflate } from "./compression";
export { startWorker } from "./engine";
export { download, onFilesDropped, onTextPasted, pickFiles, pickFolder } from "./files";
export { cyclePanesOnF6, keepFocusInLesson } from "./focus";
export { announceStart, listenToHost } from "./host";
export * from "./lessons";
export { fetchText } from "./network";
export { keepForOffline } from "./offline";
export { drawProse, revealInLesson, tutorialParts } from "./prose";
export { scrollIntoView } from "./scrolling";
