// The terminal's answers and the diagram, on a recorded transcript and on the example.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { browserTest, open, sees } from "./harness.js";

const [, ...sections] = readFileSync("tests/transcripts/basics/crontab-walkthrough.txt", "utf8").split(
  /^-- /m,
);

/** Whether a recorded line, with its masks, stands for this one. @type {(line: string) => RegExp} */
const pattern = (line) => {
  const escaped = line.replace(/[.*+?^${}()|[\]\\]/g, "\\$&").replace(/ +/g, " +");
  return new RegExp(`^${escaped.replace(/<(time|rv|uid)>|\bNs\b/g, "\\S+")} *$`, "m");
};

/** @type {(locator: import("playwright-core").Locator) => Promise<boolean>} */
const isRed = (locator) =>
  locator.evaluate(async (node) => {
    await Promise.all(node.getAnimations().map(({ finished }) => finished));
    const [red = 0, green = 0, blue = 0] =
      getComputedStyle(node).borderTopColor.match(/\d+/g)?.map(Number) ?? [];
    return red > 2 * Math.max(green, blue);
  });

browserTest(
  "the CronTab walkthrough prints what Kubernetes 1.34 printed, and the diagram follows",
  async (context) => {
    const ui = await open(context);
    await ui.page.getByRole("button", { name: "choose a release" }).click();
    await ui.page.getByRole("menuitemradio", { name: "1.34" }).first().click();
    await sees(ui.log, "The cluster is now Kubernetes 1.34.");
    /** @type {[string, () => Promise<unknown>][]} */
    const diagrams = [
      [
        "apply -f resourcedefinition.yaml",
        () => sees(ui.flow, /New path \/apis\/stable\.example\.com\/v1\/.*crontabs/),
      ],
      [
        "apply -f my-crontab-invalid.yaml",
        async () => {
          assert.ok(await isRed(ui.stage("Validate, refused")));
          await sees(ui.flow, "422 Invalid");
          await sees(ui.stage("etcd, not reached"), "unchanged");
        },
      ],
      ["apply -f my-crontab.yaml", () => ui.stage("etcd, changed").waitFor()],
      ["delete -f resourcedefinition.yaml", () => sees(ui.flow, "Path gone")],
    ];

    for (const section of sections) {
      const [name = "", body = ""] = section.split(/ --\n(.*)/s);
      if (name !== "terminal") {
        await ui.addFile(name, body);
        continue;
      }
      for (const exchange of body.split(/^\$ /m).slice(1)) {
        const [line = "", ...rest] = exchange.split("\n");
        const recorded = rest.filter((text) => /^[|!]/.test(text)).map((text) => text.slice(2));
        // Transcripts are recorded with a cold discovery cache, and the page keeps a warm one.
        if (recorded[0]?.includes("doesn't have a resource type")) await ui.run("kubectl api-resources");
        const printed = await ui.run(line);
        assert.equal(printed.replace(/\n$/, "").split("\n").length, recorded.length, `${line}\n${printed}`);
        for (const text of recorded) assert.match(printed, pattern(text));
        if (line.includes(diagrams[0]?.[0] ?? "\n") && !printed.includes("no matches"))
          await diagrams.shift()?.[1]();
      }
    }
    assert.equal(diagrams.length, 0);
  },
);

browserTest(
  "a Forbidden request stops at Authorize, and earlier requests can be stepped through",
  async (context) => {
    const ui = await open(context);
    await ui.apply(ui.left);
    assert.match(await ui.run("kubectl get crontabs --as jane"), /Forbidden.*User "jane" cannot list/);
    assert.ok(await isRed(ui.stage("Authorize, refused")));
    await sees(ui.flow, "403 Forbidden");

    await ui.run("kubectl get crontabs");
    assert.ok(!(await isRed(ui.stage("Authorize, passed"))));
    await ui.flow.getByRole("button", { name: "Earlier request" }).click();
    await ui.stage("Authorize, refused").waitFor();
    await ui.flow.getByRole("button", { name: "Later request" }).click();
    await sees(ui.flow, "200 OK");
  },
);

browserTest("the header switches the acting user", async (context) => {
  const ui = await open(context);
  await ui.run("kubectl create rolebinding viewer --clusterrole view --user jane");
  await ui.choose(ui.page, /^as kubernetes-admin/, "jane");
  assert.equal(await ui.run("kubectl auth can-i list configmaps"), "yes\n");
  assert.match(await ui.apply(ui.left), /Forbidden/);
  await ui.choose(ui.page, /^as jane/, "kubernetes-admin");
  assert.match(await ui.apply(ui.left), /created/);
});

browserTest("the clock pauses and skips", async (context) => {
  const ui = await open(context);
  await ui.choose(ui.page, "Reset, theme and more", "Show the cluster's clock");
  await ui.flow.getByRole("button", { name: "Pause" }).click();
  await ui.run("kubectl create configmap a");
  await ui.choose(ui.flow, "Skip", "10 minutes");
  assert.match(await ui.run("kubectl get configmap a"), /^a +0 +10m$/m);

  await ui.type("kubectl wait --for=delete configmap/a --timeout=1s");
  await sees(ui.page.getByRole("tab"), "Terminal 1 · waiting");
  await ui.flow.getByRole("button", { name: "Resume" }).click();
  await sees(ui.log, "timed out");
});

browserTest(
  "held controllers are stepped one reconcile at a time, and the diagram shows the loop",
  async (context) => {
    const ui = await open(context);
    await ui.choose(ui.page, "Reset, theme and more", "Show the cluster's clock");
    await ui.flow.getByRole("button", { name: "Hold controllers" }).click();
    await ui.run("kubectl create namespace slow");
    assert.match(await ui.run("kubectl get serviceaccounts -n slow"), /No resources found/);

    const step = ui.flow.getByRole("button", { name: /^Step/ });
    const created = ui.flow.getByRole("group", { name: "Reconcile" }).getByText("create serviceaccounts");
    while (!(await created.count())) {
      await step.click();
      await ui.run("# the step is over when this line has run");
    }
    await sees(ui.flow.getByRole("group", { name: "Reconcile" }), /ADDED.*slow/);
    assert.equal(await ui.run("kubectl get serviceaccounts -n slow -o name"), "serviceaccount/default\n");
  },
);

browserTest("a watch sees a PizzaOrder reach DELIVERED as the clock runs", async (context) => {
  const ui = await open(context);
  for (const name of ["crd", "access", "operator", "pizza-order"]) {
    const text = readFileSync(`static/examples/pizza-order/${name}.yaml`, "utf8");
    await ui.run(`cat > ${name}.yaml <<'EOF'\n${text}EOF`);
  }
  await ui.run("kubectl apply -f crd.yaml -f access.yaml -f operator.yaml");
  await ui.type("kubectl apply -f pizza-order.yaml && kubectl get pizzaorders --watch");
  await sees(ui.log, /lunch +margherita +PREP.* BAKE.* QUALITY CHECK.* DELIVERED/s);

  const loop = ui.flow.getByRole("group", { name: "Reconcile" });
  await sees(loop, "operator/pizza-operator");
  await ui.flow.getByRole("button", { name: "Hold controllers" }).waitFor();
});

browserTest(
  "kubectl's own failure is drawn in its box, and each of several failures can be chosen",
  async (context) => {
    const ui = await open(context);
    await ui.run("echo '{apiVersion: example.com/v1, kind: Ape, metadata: {name: a}}' > ape.yaml");
    await ui.run("kubectl apply -f ape.yaml");
    await sees(ui.flow, "no matches for kind");
    assert.ok(await isRed(ui.flow.locator(".stage.client")));
    assert.equal(await ui.flow.locator(".response").count(), 0);

    await ui.run("kubectl get configmaps one two");
    await sees(ui.flow, /"one" not found/);
    await ui.flow.getByRole("group", { name: "Failures" }).getByRole("button").last().click();
    await sees(ui.flow, /"two" not found/);
  },
);

browserTest("a command that succeeds is not drawn as refused", async (context) => {
  const ui = await open(context);
  await ui.run("kubectl apply --dry-run=client -f crd.yaml");
  await sees(ui.page.getByRole("region", { name: "Inspector" }), "kubectl succeeded, and changed nothing");
  assert.equal(await ui.flow.locator(".refused").count(), 0);
  await ui.flow.getByRole("button", { name: "Earlier request" }).click();
  await sees(ui.flow, "404 NotFound");
});

browserTest("what kubectl does by itself is told apart from the requests around it", async (context) => {
  const ui = await open(context);
  const inspector = ui.page.getByRole("region", { name: "Inspector" });
  await ui.run("kubectl create namespace default");
  await ui.run("kubectl create namespace other --dry-run=client");
  await sees(inspector, "kubectl sent no request");
  assert.equal(await ui.flow.locator(".refused").count(), 0);

  await ui.run("kubectl get namespaces -o jsonpath={.items[99]}");
  await sees(inspector, "The command did reach the server");
  assert.doesNotMatch(await inspector.innerText(), /until its CRD is applied/);
  await ui.run("kubectl get apes");
  await sees(inspector, "until its CRD is applied");
  assert.doesNotMatch(await inspector.innerText(), /did reach the server/);

  await ui.type("kubectl edit namespace default");
  await ui.right.getByRole("button", { name: "Cancel" }).click();
  await sees(ui.log, "Edit cancelled");
  await sees(ui.flow, "200 OK");
});
