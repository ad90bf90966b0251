// The visitor's own files: picked, dropped, pasted and downloaded.
import { decode } from "./streams";

const MOST_FILES = 300;
const MOST_BYTES = 8 << 20;
/** What kubectl takes from a folder. */
const MANIFEST = /\.(ya?ml|json)$/i;
const IGNORED_FOLDER = /^(\..*|node_modules)$/;

/** Names alternate with texts in the first list, and with reasons in the second. */
type Receiver = (files: string[], refused: string[]) => void;
type Named = [path: string, file: File];

export function pickFiles(receive: Receiver) {
  pick({ multiple: true }, (files) =>
    read(
      files.map((file) => [file.name, file]),
      receive,
    ),
  );
}

export function pickFolder(receive: Receiver) {
  pick({ webkitdirectory: true }, (files) => {
    const wanted = files.filter(({ webkitRelativePath: path }) => {
      const folders = path.split("/").slice(1, -1);
      return MANIFEST.test(path) && !folders.some((name) => IGNORED_FOLDER.test(name));
    });
    read(
      wanted.map((file) => [file.webkitRelativePath, file]),
      receive,
    );
  });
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
  listen("drop", (data) => dropped(data).then((found) => read(found, receive)));
  addEventListener("dragleave", (event) => event.relatedTarget ?? classList.remove("dropping"));
}

async function dropped(data: DataTransfer): Promise<Named[]> {
  // The items are gone after the first `await`.
  const items = [...data.items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const found: Named[] = [];
  for (const { entry, file } of items) {
    if (entry?.isDirectory) await walk(entry as FileSystemDirectoryEntry, found).catch(() => {});
    else if (file) found.push([file.name, file]);
  }
  return found;
}

async function walk(folder: FileSystemDirectoryEntry, found: Named[]) {
  const reader = folder.createReader();
  const batch = () =>
    new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
  for (let entries = await batch(); entries.length > 0; entries = await batch()) {
    for (const entry of entries) {
      if (entry.isDirectory && !IGNORED_FOLDER.test(entry.name)) {
        await walk(entry as FileSystemDirectoryEntry, found);
      } else if (entry.isFile && MANIFEST.test(entry.name)) {
        const file = new Promise<File>((resolve, reject) =>
          (entry as FileSystemFileEntry).file(resolve, reject),
        );
        found.push([entry.fullPath.slice(1), await file]);
      }
    }
  }
}

async function read(found: Named[], receive: Receiver) {
  const files: [name: string, text: string][] = [];
  const refused: [name: string, reason: string][] = [];
  let room = MOST_BYTES;
  for (const [path, file] of found.sort(([a], [b]) => (a < b ? -1 : 1))) {
    if (files.length >= MOST_FILES || file.size > room) {
      refused.push([path, `over the limit of ${MOST_FILES} files and ${MOST_BYTES >> 20} MiB at a time`]);
      continue;
    }
    try {
      files.push([path, decode(new Uint8Array(await file.arrayBuffer()))]);
      room -= file.size;
    } catch {
      refused.push([path, "not readable as text"]);
    }
  }
  receive(files.flat(), refused.flat());
}

/** Only a paste that no field takes. */
export function onTextPasted(receive: (text: string) => void) {
  addEventListener("paste", ({ target, clipboardData }) => {
    const taken = target instanceof Element && target.closest("input, textarea, [contenteditable], dialog");
    const text = clipboardData?.getData("text/plain");
    if (!taken && text?.trim()) receive(text);
  });
}

export function download(name: string, text: string) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
