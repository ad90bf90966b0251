// The menu of examples, and addresses that lead to a plain CRD.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { otherSite, temporaryFolder } from "./elsewhere.js";
import { browserTest, open, sees } from "./harness.js";

const CORS = { "Access-Control-Allow-Origin": "*" };
const CRD = readFileSync("static/examples/crontab/crd.yaml", "utf8");
const TITLES = readFileSync("static/languages/en/page-examples.ftl", "utf8");
const CATALOG = readFileSync("web/src/examples/catalog.rs", "utf8");

browserTest("each example of the site opens, and leaves the visitor's work alone", async (context) => {
  const ui = await open(context);
  await ui.run("kubectl create namespace mine");
  const examples = [...CATALOG.matchAll(/on_site\("(.+?)", \|\| say!\("(.+?)"/g)];
  // The one that is missing is what the page opens with.
  assert.equal(examples.length, readdirSync("dist/examples").length - 1);
  for (const [, name, message] of examples) {
    const title = new RegExp(`^${message} = (.+)`, "m").exec(TITLES)?.[1];
    const scenario = readFileSync(`dist/examples/${name}.txt`, "utf8");
    const definition = /CustomResourceDefinition\nmetadata:\n {2}name: (.+)/.exec(scenario)?.[1];
    await ui.choose(ui.page, "Examples", new RegExp(`^${title} `));
    await sees(ui.left, `name: ${definition}`);
    if (scenario.includes("\n| ") || !definition) continue;
    await sees(ui.log, `${definition} created`);
    assert.match(await ui.apply(ui.right), /^(\S+ created\n)+$/, name);
  }
  await ui.page.evaluate(() => location.assign("#"));
  await ui.editor("crontab.yaml").waitFor();
  assert.equal(await ui.run("kubectl get namespace mine -o name"), "namespace/mine\n");
});

browserTest("a project is fetched on a click, and a failure names the file", async (context) => {
  const release = /repository: "(cert-manager.+)",\s+tag: "(.+)",\s+paths: &\["(.+)"/.exec(CATALOG) ?? [];
  const path = release.slice(1).join("/");
  const mock = await otherSite(temporaryFolder({ [path]: CRD }), CORS);
  await context.addInitScript((mockUrl) => {
    const { fetch } = globalThis;
    globalThis.fetch = (url, options) =>
      fetch(
        typeof url === "string" ? url.replace("https://raw.githubusercontent.com/", mockUrl) : url,
        options,
      );
  }, mock.url);
  const ui = await open(context);
  await ui.write("crontab.yaml", "kept: true");
  await ui.choose(ui.page, "Examples", "KEDA");
  await sees(ui.notices, /keda\.sh_scaledobjects\.yaml could not be fetched.*404/);
  await sees(ui.editor("crontab.yaml"), "kept: true");
  assert.deepEqual(mock.sent, []);

  await ui.choose(ui.page, "Examples", "cert-manager");
  await sees(ui.log, "crontabs.stable.example.com serverside-applied");
  await sees(ui.editor("crontab.yaml"), "kind: CronTab");
  assert.deepEqual(mock.sent, [`/${path}`]);
});

browserTest("a link to a plain CRD opens it at a field, with an object to try", async (context) => {
  const files = { "my-crd.yaml": `\ufeff${CRD.replaceAll("\n", "\r\n")}`, "page.yaml": "<html>" };
  const host = await otherSite(temporaryFolder(files), CORS);
  const ui = await open(context);
  /** @param {string} address */
  const follow = async (address) => {
    await ui.page.evaluate((url) => location.assign(`#src=${url}`), host.url + address);
    await ui.page.getByRole("button", { name: "Fetch it" }).click();
  };
  await follow("my-crd.yaml&field=spec.replicas");
  await sees(ui.left, /spec › replicas/);
  await sees(ui.editor("crontab.yaml"), "kind: CronTab");
  assert.match(await ui.apply(ui.right), /created/);

  await follow("my-crd.yaml&field=spec.none");
  await sees(ui.notices, "spec.none, which no CRD here has");
  await follow("page.yaml");
  await sees(ui.notices, "holds no Kubernetes manifest");
});
