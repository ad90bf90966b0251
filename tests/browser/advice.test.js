// From something that was pasted to an object that the server accepts.
import assert from "node:assert/strict";
import { browserTest, open, sees } from "./harness.js";

const BACKUP = `apiVersion: storage.example.com/v1
kind: Backup
metadata:
  name: nightly
spec:
  schedule: "0 3 * * *"
  keep: 7
`;

/**
 * Opens the card of the mark on some text, and takes one of its fixes.
 * @param {import("playwright-core").Locator} pane
 * @param {string} marked
 * @param {string} title
 */
async function fix(pane, marked, title) {
  await pane.locator(".mark", { hasText: marked }).first().hover();
  await pane.getByRole("button", { name: title }).click();
}

browserTest("a pasted object with no CRD gets one, and is accepted", async (context) => {
  const ui = await open(context);
  await ui.addFile("weekly.yaml", `${BACKUP.replace("nightly", "weekly")}  targets: [{bucket: cold}]\n`);
  const numbered = BACKUP.trimEnd()
    .split("\n")
    .map((line, index) => `0${index + 1}${line}\n`);
  await ui.addFile("nightly.yaml", numbered.join(""));
  await fix(ui.right, "01", "Remove the line numbers");
  await fix(ui.right, "Backup", "Write a CRD for this");
  await sees(ui.left, "backups.storage.example.com");
  await ui.right.locator(".card").waitFor({ state: "detached" });

  assert.match(await ui.apply(ui.left), /backups\.storage\.example\.com created/);
  assert.match(await ui.apply(ui.right), /backup\.storage\.example\.com\/nightly created/);
  assert.match(await ui.run("kubectl apply -f weekly.yaml"), /weekly created/);
});

browserTest("an object that no CRD can define is told why, and stays", async (context) => {
  const ui = await open(context);
  const text = BACKUP.replace("storage.example.com", "storage");
  await ui.write("crontab.yaml", text);
  await fix(ui.right, "Backup", "Write a CRD for this");
  await sees(ui.page.locator("body"), "the group of a CRD has a dot");
  assert.equal(await ui.run("cat crontab.yaml"), text);
});

browserTest("a schema is wrapped in a CRD, with an object to try", async (context) => {
  const ui = await open(context);
  await ui.write("crd.yaml", "required: [size]\nproperties:\n  size: {type: integer, minimum: 3} # in GiB\n");
  await fix(ui.left, "required", "Wrap it in a CRD");
  await sees(ui.right, "size: 3");

  assert.match(await ui.apply(ui.left), /examples\.example\.com created/);
  assert.match(await ui.apply(ui.right), /my-example created/);
  assert.match(await ui.run("cat crd.yaml"), /# in GiB/);
});
