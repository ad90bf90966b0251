// The browser's services that the page uses; web/src/browser.rs declares them.
export { deflate, inflate } from "./compression";
export { download, onFilesDropped, onTextPasted, pickFiles, pickFolder } from "./files";
export { announceStart, listenToHost } from "./host";
export { fetchText } from "./network";
export { keepForOffline } from "./offline";
