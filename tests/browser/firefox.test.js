// A smoke test in Firefox. Playwright can't drive a stock one, so a page of the test's does, and reports back.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { serve } from "../../scripts/serve.js";

const FIREFOX = process.env.FIREFOX ?? "firefox";
const skip = spawnSync(FIREFOX, ["--version"]).error && "Firefox is not on the PATH; FIREFOX can name it";
// Firefox's own background requests go to the test's server too, which has nothing for them.
const PREFERENCES = {
  "network.proxy.type": 1,
  "network.proxy.http": "127.0.0.1",
  "network.proxy.ssl": "127.0.0.1",
};

test("Firefox registers a CRD, and shows the refusal of an object", { skip, timeout: 180_000 }, async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "firefox-"));
  cpSync("dist", join(folder, "site"), { recursive: true });
  writeFileSync(
    join(folder, "site/smoke.html"),
    `<iframe src="./" width=1400 height=900></iframe><script>(${drive})()</script>`,
  );
  const site = await serve(join(folder, "site"));
  const port = Number(new URL(site.url).port);
  const preferences = { ...PREFERENCES, "network.proxy.http_port": port, "network.proxy.ssl_port": port };
  mkdirSync(join(folder, "profile"));
  const lines = Object.entries(preferences).map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});`);
  writeFileSync(join(folder, "profile/user.js"), lines.join("\n"));

  const options = [
    "--headless",
    "--no-remote",
    "--profile",
    join(folder, "profile"),
    `${site.url}smoke.html`,
  ];
  const firefox = spawn(FIREFOX, options, { stdio: "ignore", env: { ...process.env, HOME: folder } });
  const exited = once(firefox, "exit");
  t.after(async () => {
    firefox.kill();
    await exited;
    site.close();
    rmSync(folder, { recursive: true, maxRetries: 10 });
  });

  const log = await new Promise((resolve) =>
    site.server.on("request", ({ url = "" }) => url.startsWith("/log?") && resolve(decodeURIComponent(url))),
  );
  assert.match(log, /crontabs.stable.example.com created/);
  assert.match(log, /spec.replicas in body should be less than or equal to 10/);
});

/** Runs in Firefox. */
async function drive() {
  const page = () => frames[0]?.document;
  const log = () => page()?.querySelector("[role=log]")?.textContent ?? "";
  const until = async (/** @type {() => unknown} */ holds) => {
    for (let tries = 0; tries < 600 && !holds(); tries++) await new Promise((go) => setTimeout(go, 100));
  };
  await until(() => page()?.querySelector("time:not(:empty)"));
  const prompt = /** @type {HTMLTextAreaElement} */ (page()?.querySelector("[aria-label=Command]"));
  prompt.value = `kubectl apply -f crd.yaml; kubectl apply -f crontab.yaml; kubectl patch ct nightly --type merge -p '{"spec":{"replicas":15}}'`;
  prompt.dispatchEvent(new InputEvent("input", { bubbles: true }));
  prompt.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
  await until(() => log().includes("is invalid"));
  await fetch(`/log?${encodeURIComponent(log())}`);
}
