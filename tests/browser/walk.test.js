// The judge of saved work: two tabs take a seeded random walk, and must always show what a simple model holds.
// SEED and STEPS choose another walk.
import assert from "node:assert/strict";
import { browserTest, open } from "./harness.js";
import { append, comeBack, dismiss, eventually, holds, leave, reset, restore, savedWork } from "./saved.js";

const SEED = Number(process.env.SEED ?? 1);
const STEPS = Number(process.env.STEPS ?? 64);
const OWN = "";
const LESSON = "#lesson=first-crd";

/**
 * @typedef {{ files: Record<string, string>, objects: string[] }} State The walk's own files and ConfigMaps.
 * @typedef {{ state: State, history: { name: string, state: State }[], made: string[] }} Work
 * @typedef {object} Tab
 * @property {import("./harness.js").Playground} ui
 * @property {string} address
 * @property {boolean} isAway
 * @property {string[][]} undo The objects before each of its commands, as far back as no one else has changed them.
 * @typedef {{ possible?: (tab: Tab, work: Work) => unknown, take: (tab: Tab, work: Work) => Promise<unknown> }} Action
 */

class Walk {
  /** @type {Map<string, Work>} */
  works = new Map();
  /** @type {Tab[]} */
  tabs = [];
  #random = SEED;
  #words = 0;

  /** @type {Record<string, Action>} */
  actions = {
    "write a file": {
      take: async ({ ui }, work) => {
        const word = this.newWord(work);
        await ui.run(`echo ${word} > ${word}.txt`);
        work.state.files[`${word}.txt`] = `${word}\n`;
      },
    },
    type: {
      possible: hasFiles,
      take: async ({ ui }, work) => {
        const name = this.pick(Object.keys(work.state.files));
        const line = `${this.newWord(work)}\n`;
        await append(ui, name, line);
        work.state.files[name] += line;
      },
    },
    "type over a file": {
      possible: hasFiles,
      take: async ({ ui }, work) => {
        const name = this.pick(Object.keys(work.state.files));
        // With the same start and end as the old text, it would be a correction of a digit.
        const mark = work.state.files[name]?.startsWith("+") ? "=" : "+";
        const text = `${mark}${this.newWord(work)}${mark}\n`;
        await ui.page.getByRole("tab", { name }).click();
        await ui.write(name, text);
        work.state.files[name] = text;
      },
    },
    "remove a file": {
      possible: hasFiles,
      take: async ({ ui }, work) => {
        const name = this.pick(Object.keys(work.state.files));
        await ui.run(`rm ${name}`);
        keep(work, `Before $ rm ${name}`);
        delete work.state.files[name];
      },
    },
    "create an object": {
      take: async (tab, work) => {
        const name = this.newWord(work);
        assert.match(await tab.ui.run(`kubectl create configmap ${name}`), /created/);
        this.setObjects(tab, [...work.state.objects, name], [...tab.undo, work.state.objects]);
      },
    },
    "delete an object": {
      possible: (_, work) => work.state.objects.length,
      take: async (tab, { state: { objects } }) => {
        const name = this.pick(objects);
        assert.match(await tab.ui.run(`kubectl delete configmap ${name}`), /deleted/);
        const others = objects.filter((other) => other !== name);
        this.setObjects(tab, others, [...tab.undo, objects]);
      },
    },
    undo: {
      possible: (tab) => tab.undo.length,
      take: async (tab, work) => {
        await tab.ui.page.getByRole("button", { name: "Undo" }).click();
        keep(work, "Before Undo");
        this.setObjects(tab, tab.undo.at(-1) ?? [], tab.undo.slice(0, -1));
        await this.compare(tab);
      },
    },
    "empty the cluster": { take: (tab, work) => this.reset(tab, /Empty the cluster/, work.state.files) },
    "start over": { take: (tab) => this.reset(tab, /Start over/, {}) },
    restore: {
      possible: (_, work) => work.history.length,
      take: async (tab, work) => {
        const chosen = this.pick(work.history);
        const namesakes = work.history.filter(({ name }) => name === chosen.name).reverse();
        await restore(tab.ui, chosen.name, namesakes.indexOf(chosen));
        keep(work, "Before an earlier state was restored");
        work.state = structuredClone(chosen.state);
        this.setObjects(tab, work.state.objects, []);
      },
    },
    reload: {
      take: async (tab) => {
        await tab.ui.reload();
        tab.undo = [];
        await this.compare(tab);
      },
    },
    "go to another page": {
      take: async (tab) => {
        await leave(tab.ui);
        tab.isAway = true;
        tab.undo = [];
      },
    },
    "open or leave the lesson": {
      take: async (tab) => {
        const { page } = tab.ui;
        tab.address = tab.address === OWN ? LESSON : OWN;
        tab.undo = [];
        await page.evaluate((address) => (address ? location.assign(address) : history.back()), tab.address);
        const state = tab.address === OWN ? "detached" : "attached";
        await page.getByRole("region", { name: "Lesson" }).waitFor({ state });
        await this.compare(tab);
      },
    },
  };

  /**
   * @template T
   * @param {T[]} choices
   */
  pick(choices) {
    this.#random = (Math.imul(this.#random, 1_664_525) + 1_013_904_223) >>> 0;
    return /** @type {T} */ (choices[Math.floor((this.#random / 2 ** 32) * choices.length)]);
  }

  /** @param {Work} work */
  newWord(work) {
    const word = `walk${String(this.#words++).padStart(4, "0")}`;
    work.made.push(word);
    return word;
  }

  /** @param {Tab} tab */
  workOf({ address }) {
    const work = this.works.get(address) ?? { state: { files: {}, objects: [] }, history: [], made: [] };
    this.works.set(address, work);
    return work;
  }

  /**
   * @param {Tab} tab
   * @param {string[]} objects
   * @param {string[][]} undo
   */
  setObjects(tab, objects, undo) {
    this.workOf(tab).state.objects = objects;
    for (const other of this.tabs) if (other.address === tab.address) other.undo = [];
    tab.undo = undo;
  }

  /**
   * @param {Tab} tab
   * @param {RegExp} item
   * @param {State["files"]} files
   */
  async reset(tab, item, files) {
    await reset(tab.ui, item);
    await dismiss(tab.ui, "was reset");
    keep(this.workOf(tab), "Before a reset");
    this.workOf(tab).state.files = files;
    this.setObjects(tab, [], []);
  }

  /**
   * Another tab's change takes a moment to arrive, so this asks until the answer is right.
   * @param {Tab} tab
   */
  async compare(tab) {
    const { files, objects } = this.workOf(tab).state;
    const names = Object.keys(files).sort();
    const expected = [
      ...names,
      ...objects.toSorted().map((name) => `configmap/${name}`),
      ...names.flatMap((name) => files[name]?.trimEnd().split("\n")),
    ];
    await eventually(async () => {
      // Under Playwright every tab believes that it has the focus, so none is told that it gets it.
      await tab.ui.page.evaluate(() => dispatchEvent(new Event("focus")));
      const shown = await tab.ui.run(`ls; kubectl get configmaps -o name; cat /dev/null ${names.join(" ")}`);
      assert.deepEqual(
        shown.split("\n").filter((line) => line.includes("walk")),
        expected,
      );
    });
  }

  /**
   * The action that was taken least often has twice the chance, so that a short walk has all of them.
   * @param {Tab} tab
   * @param {string[]} taken
   */
  choose(tab, taken) {
    const possible = Object.entries(this.actions).filter(([, action]) => {
      return !action.possible || action.possible(tab, this.workOf(tab));
    });
    /** @param {[string, Action]} action */
    const count = ([name]) => taken.filter((other) => other === name).length;
    const least = Math.min(...possible.map(count));
    return this.pick([...possible, ...possible.filter((action) => count(action) === least)]);
  }
}

/** @type {NonNullable<Action["possible"]>} */
const hasFiles = (_, work) => Object.keys(work.state.files).length;

/** @type {(work: Work, name: string) => void} */
const keep = (work, name) => void work.history.push({ name, state: structuredClone(work.state) });

browserTest(`a walk of ${STEPS} steps with seed ${SEED} loses nothing`, async (context) => {
  const walk = new Walk();
  for (const ui of [await open(context), await open(context)]) {
    walk.tabs.push({ ui, address: OWN, isAway: false, undo: [] });
  }
  /** @type {string[]} */
  const taken = [];
  const steps = [];
  let tab = walk.pick(walk.tabs);
  try {
    for (let step = 0; step < STEPS; step++) {
      // A tab that acts twice in a row is not compared between, so it is also left in the middle of saving.
      const previous = tab;
      tab = walk.pick([previous, ...walk.tabs]);
      const wasAway = tab.isAway;
      if (wasAway) await comeBack(tab.ui);
      tab.isAway = false;
      if (wasAway || tab !== previous) await walk.compare(tab);

      const [name, action] = walk.choose(tab, taken);
      taken.push(name);
      steps.push(`tab ${walk.tabs.indexOf(tab) + 1}${wasAway ? ", after Back" : ""}: ${name}`);
      await action.take(tab, walk.workOf(tab));
    }

    for (const { ui } of walk.tabs) await ui.page.close({ runBeforeUnload: true });
    for (const [address, { made }] of walk.works) {
      const ui = await open(context, address);
      await walk.compare({ ui, address, isAway: false, undo: [] });
      await eventually(async () => {
        const { present, earlier } = await savedWork(ui.page, address);
        const lost = made.filter((word) => ![present, ...earlier].some((entries) => holds(entries, word)));
        assert.deepEqual(lost, [], "neither in the present state nor in an earlier one");
      });
    }
  } catch (cause) {
    throw new Error(`The walk went wrong after:\n${steps.join("\n")}`, { cause });
  }
  assert.deepEqual(
    new Set(taken),
    new Set(Object.keys(walk.actions)),
    "the walk is too short to do everything",
  );
});
