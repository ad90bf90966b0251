// A project of many files: the side bar, Apply all, and links in the terminal.
import assert from "node:assert/strict";
import { join } from "node:path";
import { temporaryFolder } from "./elsewhere.js";
import { browserTest, open, sees } from "./harness.js";
import { drop, LARGEST_CRD, largeProject } from "./large-project.js";

const TYPO = "project/samples/area-3/grant-38.yaml";

/**
 * @param {import("playwright-core").BrowserContext} context
 * @param {Record<string, string>} files all in the folder `project`
 */
async function withDropped(context, files) {
  const ui = await open(context);
  await drop(ui.page, [join(temporaryFolder(files), "project")]);
  return { ui, sideBar: ui.page.getByRole("complementary", { name: "Project" }) };
}

/** The two smallest CRDs, and their samples. */
function smallProject() {
  return Object.fromEntries(Object.entries(largeProject()).filter(([path]) => /grant|pool/.test(path)));
}

browserTest("three actions lead from a dropped folder to its one typo", async (context) => {
  const files = largeProject();
  assert.equal(Object.keys(files).length, 92);
  assert.ok((files[LARGEST_CRD] ?? "").split("\n").length > 6919);
  files[TYPO] = files[TYPO]?.replace("weight", "wieght") ?? "";

  const { ui, sideBar } = await withDropped(context, files);
  await sideBar.getByRole("button", { name: "1 file has problems" }).click({ timeout: 180_000 });
  await sideBar.getByRole("treeitem", { name: "grant-38.yaml, 1 problem" }).click();

  await sees(ui.editor(TYPO).locator(".mark"), "wieght");
  await ui.page.waitForFunction(() => getSelection()?.toString() === "wieght: 10");
});

browserTest("Apply all applies the CRDs and the namespaces before their objects", async (context) => {
  const files = smallProject();
  files["project/a.yaml"] = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a, namespace: zoo}\n";
  files["project/zoo.yaml"] = "apiVersion: v1\nkind: Namespace\nmetadata: {name: zoo}\n";
  files["project/samples/kustomization.yaml"] = "resources: []\n";
  files["project/workflow.yaml"] = "jobs: {}\n";
  const { ui, sideBar } = await withDropped(context, files);
  await sideBar.getByRole("button", { name: "Apply all" }).click();
  await sideBar.getByRole("treeitem", { name: "a.yaml, applied" }).waitFor();

  assert.deepEqual(await ui.log.locator(".stderr").allTextContents(), []);
  const samples = Object.keys(files).filter((path) => path.includes("/area-"));
  assert.equal((await ui.run("kubectl get grants,pools -o name")).trim().split("\n").length, samples.length);
});

browserTest("a file or a field is found from the keyboard, and the trees follow", async (context) => {
  const { ui, sideBar } = await withDropped(context, smallProject());
  await sideBar.waitFor();
  await ui.prompt.press("ControlOrMeta+p");
  await sideBar.locator("input:focus").fill("pool v1beta1 part3.weight");
  await sees(sideBar.getByRole("option"), "Pool v1beta1 · spec.part3.weight");
  await ui.page.keyboard.press("Enter");
  await sees(ui.left.locator(".cursor-path"), "v1beta1 › spec › part3 › weight");
  const fields = sideBar.getByRole("tree", { name: "Fields of Pool v1beta1" });
  await sees(fields.getByRole("treeitem", { selected: true }), "weight");
  await fields.press("ArrowUp");
  await fields.press("Enter");
  await sees(ui.left.locator(".cursor-path"), "v1beta1 › spec › part3 › hosts");

  const search = sideBar.getByRole("combobox");
  await search.fill("nothing like it");
  await sees(sideBar, "No file or field has this name");
  await search.fill("pool-23");
  await search.press("Enter");
  await sees(ui.right.locator(".cm-focused"), "name: pool-23");

  const folder = sideBar.getByRole("treeitem", { name: "crds" });
  await folder.hover();
  await folder.getByTitle("Delete").click();
  await sees(ui.notices, "project/crds was deleted");
  await ui.right.getByRole("button", { name: "1 problem" }).waitFor();
});

browserTest(
  "a project opens on a sample, and its filter of problems ends with the last one",
  async (context) => {
    const cases = "project/cases.yaml";
    const files = {
      "project/.golangci.yml": "run: {}\n",
      [cases]: "# should fail\nkind: a: b\n",
      ...smallProject(),
    };
    const { ui, sideBar } = await withDropped(context, files);
    await ui.right.getByRole("textbox", { name: "project/samples/" }).waitFor();

    const filter = sideBar.getByRole("button", { name: "1 file has problems" });
    await filter.click();
    await sideBar.getByRole("treeitem", { name: "cases.yaml, 1 problem" }).click();
    await ui.write(cases, "# should fail\nkind: a\n");
    await filter.waitFor({ state: "detached" });
    await ui.write(cases, "# should fail\nkind: b: c\n");
    assert.equal(await filter.getAttribute("aria-pressed"), "false");
  },
);

browserTest("the tree's keys mean the row that was last pressed, with any button", async (context) => {
  const { ui, sideBar } = await withDropped(context, { "project/a.txt": "a", "project/größe.txt": "b" });
  await ui.editor("project/a.txt").waitFor();
  await ui.page.getByRole("button", { name: "Side bar" }).click();
  await sideBar.getByRole("treeitem", { name: "a.txt" }).click();
  await sideBar.getByRole("treeitem", { name: "größe.txt" }).click({ button: "right" });
  await ui.page.keyboard.press("F2");
  await ui.page.locator("dialog input:focus").waitFor();
  await ui.page.keyboard.type("nightly\n");
  await sideBar.getByRole("treeitem", { name: "nightly.txt" }).click({ button: "right" });
  await ui.page.keyboard.press("Delete");
  await sees(ui.notices, "project/nightly.txt was deleted");
});

browserTest("a closed tab keeps its file, which a path in the terminal opens again", async (context) => {
  const ui = await open(context);
  await ui.right.getByRole("tab", { name: "crontab.yaml" }).press("Delete");
  await ui.page.getByRole("treeitem", { name: "crontab.yaml" }).waitFor();
  assert.equal(await ui.editor("crontab.yaml").count(), 0);

  await ui.run("echo see ./crontab.yaml:3 and other.yaml");
  const links = ui.log.locator(".stdout").getByRole("link");
  assert.deepEqual(await links.allTextContents(), ["./crontab.yaml:3"]);
  await links.press("Enter");
  await ui.page.waitForFunction(() => getSelection()?.toString() === "kind: CronTab");
});
