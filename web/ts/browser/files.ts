// The visitor's own files: picked, dropped, pasted and downloaded.
import type { Reading } from "./files.generated";
import { type Report, withProgress } from "./progress";
import { decode } from "./streams";

const MOST_FILES = 2000;
const MOST_BYTES = 64 << 20;
/** What kubectl takes from a folder. */
const MANIFEST = /\.(ya?ml|json)$/i;
const IGNORED_FOLDER = /^(\..*|node_modules|vendor)$/;
/** In a folder, a larger file that is no manifest is most likely a program. */
const LARGEST_OTHER_BYTES = 1 << 20;
/** Each read is a round trip to another process. */
const READ_AT_ONCE = 100;

type Receiver = (reading: Reading) => void;
interface Found {
  path: string;
  open(): Promise<File>;
}

export function pickFiles(receive: Receiver) {
  pick({ multiple: true }, (files) => {
    const found = files.map((file) => ({ path: file.name, open: async () => file }));
    bring(found, receive);
  });
}

export function pickFolder(receive: Receiver) {
  pick({ webkitdirectory: true }, (files) => {
    const found = files.map((file) => ({ path: file.webkitRelativePath, open: async () => file }));
    const folders = (path: string) => path.split("/").slice(1, -1);
    const kept = found.filter(({ path }) => !folders(path).some((name) => IGNORED_FOLDER.test(name)));
    bring(kept, receive);
  });
}

function bring(found: Found[] | Promise<Found[]>, receive: Receiver) {
  withProgress(async (report) => receive(await read(await found, report))).catch(reportError);
}

function pick(options: { multiple: true } | { webkitdirectory: true }, picked: (files: File[]) => void) {
  const input = Object.assign(document.createElement("input"), options, { type: "file" });
  input.addEventListener("change", () => picked([...(input.files ?? [])]));
  input.click();
}

/** Listens while capturing, because an editor would insert the dropped text into its own file. */
export function onFilesDropped(receive: Receiver) {
  const { classList } = document.documentElement;
  const listen = (type: "dragover" | "drop", handle: (data: DataTransfer) => void) => {
    const listener = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      classList.toggle("dropping", type === "dragover");
      handle(event.dataTransfer);
    };
    addEventListener(type, listener, { capture: true });
  };
  listen("dragover", (data) => Object.assign(data, { dropEffect: "copy" }));
  listen("drop", (data) => bring(dropped(data), receive));
  addEventListener("dragleave", (event) => event.relatedTarget ?? classList.remove("dropping"));
}

async function dropped(data: DataTransfer): Promise<Found[]> {
  // The items are gone after the first `await`.
  const items = [...data.items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const found: Found[] = [];
  for (const { entry, file } of items) {
    if (entry?.isDirectory) await walk(entry as FileSystemDirectoryEntry, found);
    else if (file) found.push({ path: file.name, open: async () => file });
  }
  return found;
}

async function walk(folder: FileSystemDirectoryEntry, found: Found[]) {
  const reader = folder.createReader();
  const batch = () =>
    new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
  try {
    for (let entries = await batch(); entries.length > 0; entries = await batch()) {
      for (const entry of entries) {
        if (entry.isFile) {
          const open = () =>
            new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
          found.push({ path: entry.fullPath.slice(1), open });
        } else if (!IGNORED_FOLDER.test(entry.name)) {
          await walk(entry as FileSystemDirectoryEntry, found);
        }
      }
    }
  } catch (error) {
    found.push({ path: folder.fullPath.slice(1), open: () => Promise.reject(error) });
  }
}

/** What was chosen by name and the manifests come first. Of a folder's other files, those that are text follow. */
async function read(found: Found[], report: Report): Promise<Reading> {
  const isWanted = ({ path }: Found) => !path.includes("/") || MANIFEST.test(path);
  found.sort((a, b) => Number(isWanted(b)) - Number(isWanted(a)) || (a.path < b.path ? -1 : 1));
  const reading: Reading = { files: [], overLimit: [], unreadable: [] };
  let room = MOST_BYTES;
  const rest = [...found];
  while (rest.length > 0 && reading.files.length < MOST_FILES) {
    report(found.length - rest.length, found.length);
    const batch = rest.splice(0, Math.min(READ_AT_ONCE, MOST_FILES - reading.files.length));
    const opened = await Promise.all(batch.map((candidate) => candidate.open().catch(() => undefined)));
    const taken = [];
    for (const [index, candidate] of batch.entries()) {
      const file = opened[index];
      const size = file?.size ?? 0;
      if (size > LARGEST_OTHER_BYTES && !isWanted(candidate)) continue;
      if (size > room) {
        reading.overLimit.push(candidate.path);
      } else {
        room -= size;
        taken.push({ candidate, size, reader: file && textOf(file) });
      }
    }
    for (const { candidate, size, reader } of taken) {
      const text = await reader;
      if (text !== undefined) {
        reading.files.push([candidate.path, text]);
      } else {
        room += size;
        if (isWanted(candidate)) reading.unreadable.push(candidate.path);
      }
    }
  }
  for (const { path } of rest) reading.overLimit.push(path);
  return reading;
}

async function textOf(file: File): Promise<string | undefined> {
  try {
    const text = decode(new Uint8Array(await file.arrayBuffer()));
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}

/** Only a paste that no field takes. It listens while capturing, because an editor may remove the target. */
export function onTextPasted(receive: (text: string) => void) {
  const listener = ({ target, clipboardData }: ClipboardEvent) => {
    const taken = target instanceof Element && target.closest("input, textarea, [contenteditable], dialog");
    const text = clipboardData?.getData("text/plain");
    if (!taken && text?.trim()) receive(text);
  };
  addEventListener("paste", listener, { capture: true });
}

export function download(name: string, text: string) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
