// Installs web/ts/offline/worker.ts, and notices when it has fetched a newer release.

const CHECK_INTERVAL_MS = 3_600_000;

export async function keepForOffline(released: (script: string) => void) {
  try {
    const { serviceWorker } = navigator;
    let known = serviceWorker.controller;
    serviceWorker.addEventListener("controllerchange", () => {
      if (known) released(known.scriptURL);
      known = serviceWorker.controller;
    });
    const registration = await serviceWorker.register("offline.js", { updateViaCache: "none" });
    const check = () => registration.update().catch(() => {});
    setInterval(check, CHECK_INTERVAL_MS);
    addEventListener("online", check);
    await check();
  } catch {
    // Plain HTTP and some private windows have no service workers. The page then needs the network.
  }
}
