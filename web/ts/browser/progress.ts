// Shows how far the reading of a folder has come.
import { say } from "../words";

export type Report = (done: number, count: number) => void;

/** Until the first report, the files are still being listed. */
export async function withProgress(work: (report: Report) => Promise<void>) {
  const text = new Text(say("open-looking"));
  const bar = document.createElement("progress");
  const label = Object.assign(document.createElement("label"), { className: "reading" });
  label.append(text, bar);
  document.body.append(label);
  try {
    await work((done, count) => {
      text.data = say("open-reading", { done, count });
      Object.assign(bar, { max: count, value: done });
    });
  } finally {
    label.remove();
  }
}
