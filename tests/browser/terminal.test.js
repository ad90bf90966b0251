import assert from "node:assert/strict";
import { browserTest, open, sees } from "./harness.js";

browserTest("a watch in one terminal sees what another applies, until Ctrl+C", async (context) => {
  const ui = await open(context);
  await ui.apply(ui.left);
  await ui.type("kubectl get crontabs --watch");
  const watching = ui.page.getByRole("tab", { name: "Terminal 1 · watching" });
  await watching.waitFor();

  await ui.page.getByRole("button", { name: "New terminal" }).click();
  assert.match(await ui.apply(ui.right), /nightly created/);
  await watching.click();
  await sees(ui.log, /nightly +0 3 \* \* \* +3/);

  await ui.prompt.press("Control+c");
  await watching.waitFor({ state: "detached" });
  assert.equal(await ui.run("echo free"), "free\n");
});

browserTest("Apply finds a free terminal, and its file after a cd", async (context) => {
  const ui = await open(context);
  await ui.run("mkdir deep && cd deep");
  assert.match(await ui.apply(ui.left), /created/);
  await ui.type("kubectl get crontabs -w");
  await ui.page.getByRole("button", { name: "Stop" }).waitFor();
  await ui.right.getByRole("button", { name: "Apply" }).click();
  await ui.page.getByRole("tab", { name: "Terminal 2", selected: true }).waitFor();
  await sees(ui.log, "nightly created");
});

browserTest(
  "kubectl edit opens a tab with marks, and reopens it with the refusal on top",
  async (context) => {
    const ui = await open(context);
    await ui.apply(ui.left);
    await ui.apply(ui.right);
    await ui.type("kubectl edit crontab nightly");
    const editor = ui.right.getByRole("textbox", { name: /^kubectl-edit/ });
    /** @type {(replicas: string, state: "visible" | "hidden") => Promise<void>} */
    const save = async (replicas, state) => {
      await editor.press("ControlOrMeta+End");
      await editor.getByText(/^ {2}replicas:/).click();
      await ui.page.keyboard.press("End");
      await ui.page.keyboard.press("Shift+Home");
      await ui.page.keyboard.type(`replicas: ${replicas}`);
      await ui.right.getByRole("button", { name: "1 problem" }).waitFor({ state });
      await ui.page.keyboard.press("Control+Enter");
    };

    await save("15", "visible");
    await sees(editor, /# \* spec.replicas: Invalid value: 15/);
    await save("7", "hidden");
    await sees(ui.log, "crontab.stable.example.com/nightly edited");
    assert.equal(await editor.count(), 0);
    await ui.prompt.and(ui.page.locator(":focus")).waitFor();
    assert.equal(await ui.run("kubectl get ct nightly -o jsonpath={.spec.replicas}"), "7");

    await ui.type("kubectl edit crontab nightly");
    await ui.right.getByRole("button", { name: "Cancel" }).click();
    await sees(ui.log, "Edit cancelled");
    await ui.prompt.and(ui.page.locator(":focus")).waitFor();
  },
);

browserTest("a new terminal takes the keyboard", async (context) => {
  const ui = await open(context);
  await ui.page.getByRole("button", { name: "New terminal" }).press("Enter");
  await ui.prompt.and(ui.page.locator(":focus")).waitFor();
  assert.equal(await ui.outputOf(() => ui.page.keyboard.type("echo a b\n")), "a b\n");
});

browserTest("a here-document can be typed line by line, or pasted with other commands", async (context) => {
  const ui = await open(context);
  /** @param {string} name */
  const lines = (name) => [
    "cat <<EOF | kubectl apply -f -",
    "apiVersion: v1",
    "kind: ConfigMap",
    `metadata: {name: ${name}}`,
    "EOF",
  ];
  const typed = await ui.outputOf(() => ui.prompt.pressSequentially(`${lines("typed").join("\n")}\n`));
  assert.equal(typed, "configmap/typed created\n");
  const pasted = await ui.run([...lines("pasted"), "$ kubectl get cm pasted \\", "  -o name"].join("\n"));
  assert.equal(pasted, "configmap/pasted created\nconfigmap/pasted\n");
});

browserTest("Tab completes and the arrows recall", async (context) => {
  const ui = await open(context);
  await ui.apply(ui.left);
  await ui.prompt.fill("kubectl get cron");
  await ui.prompt.press("Tab");
  await sees(ui.page.locator(".candidates"), /cronjobs.*crontabs/);
  await ui.prompt.fill("kubectl apply -f cro");
  await ui.prompt.press("Tab");
  await ui.page.waitForFunction(() => document.querySelector("textarea")?.value.endsWith(" "));
  assert.equal(await ui.prompt.inputValue(), "kubectl apply -f crontab.yaml ");

  await ui.prompt.press("ArrowUp");
  assert.equal(await ui.prompt.inputValue(), "kubectl apply -f crd.yaml");
  await ui.prompt.press("ArrowDown");
  assert.equal(await ui.prompt.inputValue(), "kubectl apply -f crontab.yaml ");
});

browserTest("Enter that ends a composition doesn't run the line", async (context) => {
  const ui = await open(context);
  const input = await context.newCDPSession(ui.page);
  await ui.prompt.fill("echo ");
  await input.send("Input.imeSetComposition", { text: "にほん", selectionStart: 3, selectionEnd: 3 });
  await input.send("Input.dispatchKeyEvent", {
    type: "rawKeyDown",
    key: "Enter",
    windowsVirtualKeyCode: 229,
  });
  await input.send("Input.insertText", { text: "日本" });
  assert.equal(await ui.outputOf(() => ui.prompt.press("Enter")), "日本\n");
  assert.equal(await ui.log.locator(".command").count(), 1);
});

browserTest("markup in names, files and output stays text", async (context) => {
  const ui = await open(context);
  const markup = "<img src=x class=injected>";
  await ui.addFile(`${markup}.yaml`, `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: "${markup}"\n`);
  assert.ok((await ui.apply(ui.right)).includes(markup));
  await ui.right.getByRole("button", { name: "1 problem" }).click();
  await ui.right.locator(".card").waitFor();
  assert.equal(await ui.page.locator(".injected").count(), 0);
});

browserTest("curl reaches a proxy in the background, and jq is loaded when it is needed", async (context) => {
  const ui = await open(context);
  await ui.run("kubectl proxy &");
  const names = "curl -s localhost:8001/api/v1/namespaces | jq -r '.items[0].metadata.name' | sed s/d/D/";
  assert.equal(await ui.run(names), "Default\n");
});

browserTest("a line that is not entered yet outlives a reload, in its own tab only", async (context) => {
  const ui = await open(context);
  await ui.prompt.pressSequentially("cat > a.yaml <<END\nkind: Secret");
  await ui.reload();
  assert.equal(await ui.prompt.inputValue(), "cat > a.yaml <<END\nkind: Secret");
  assert.equal(await (await open(context)).prompt.inputValue(), "");

  await ui.prompt.focus();
  await ui.outputOf(() => ui.page.keyboard.type("\nEND\n"));
  await ui.reload();
  assert.equal(await ui.prompt.inputValue(), "");
  assert.equal(await ui.run("cat a.yaml"), "kind: Secret\n");
});

browserTest("a line that waits for a busy terminal stays in view until it runs", async (context) => {
  const ui = await open(context);
  await ui.type("kubectl edit namespace default");
  await ui.right.getByRole("button", { name: "Cancel" }).waitFor();
  await ui.type("echo later");
  const waiting = ui.page.getByText(/Runs when this terminal is free.*echo later/);
  await waiting.waitFor();
  await ui.right.getByRole("button", { name: "Cancel" }).click();
  await sees(ui.log, "$ echo later");
  await waiting.waitFor({ state: "detached" });
});

browserTest(
  "Ctrl+C spares a line that is typed ahead, and leaves an abandoned one in view",
  async (context) => {
    const ui = await open(context);
    await ui.type("kubectl get namespaces --watch");
    const stop = ui.page.getByRole("button", { name: "Stop" });
    await stop.waitFor();
    await ui.prompt.pressSequentially("echo ahead");
    await ui.prompt.press("Control+c");
    await stop.waitFor({ state: "detached" });
    assert.equal(await ui.prompt.inputValue(), "echo ahead");

    await ui.prompt.press("Control+c");
    await sees(ui.log, "$ echo ahead^C");
    assert.equal(await ui.prompt.inputValue(), "");
  },
);

browserTest("a line that the arrow keys left behind outlives a reload", async (context) => {
  const ui = await open(context);
  await ui.run("echo earlier");
  await ui.prompt.pressSequentially("echo draft");
  await ui.prompt.press("ArrowUp");
  await ui.reload();
  assert.equal(await ui.prompt.inputValue(), "echo earlier");
  await ui.prompt.press("ArrowDown");
  assert.equal(await ui.prompt.inputValue(), "echo draft");
});
