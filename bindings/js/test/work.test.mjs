// Errors, aborting and limits, with workers and without.
import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { createSkirmish, SkirmishError } from "skirmish";
import { example } from "./support.mjs";

for (const workers of [0, 2])
  describe(`with ${workers} workers`, async () => {
    const skirmish = await createSkirmish({ workers });
    after(() => skirmish.close());
    const troll = await skirmish.load(example("troll-bridge"));
    const endless = { approach: "simulate", fights: 1e12 };

    test("an error has its place", async () => {
      const error = await skirmish.load("heroes: [a]\nmonstres: [a]\n").catch((error) => error);
      assert.ok(error instanceof SkirmishError);
      assert.deepEqual([error.code, error.file, error.line, error.column], ["bad-input", "fight.yaml", 2, 1]);
      assert.match(String(error), /^fight.yaml:2:1: .*monsters/);
    });

    test("only the given files are read", async () => {
      await assert.rejects(skirmish.load("include: [package.json]"), { code: "missing-file", line: 1 });
    });

    test("a wrong option is refused by name", async () => {
      await assert.rejects(troll.odds({ figths: 10 }), /no option `figths`/);
      await assert.rejects(troll.odds({ fights: "many" }), /`fights` must be a whole number/);
      await assert.rejects(troll.odds({ seed: NaN }), /`seed` is NaN/);
      await assert.rejects(troll.edit({ sett: {} }), /no option `sett`/);
      await assert.rejects(troll.edit({ set: { "trol.hp": 1 } }), { code: "bad-input" });
    });

    test("a huge file is refused", async () => {
      await assert.rejects(skirmish.load({ files: { "a.yaml": new Uint8Array(100e6).fill(32) } }), {
        code: "over-limit",
      });
    });

    test("work stops when it is aborted, and more can follow", async () => {
      for (let i = 0; i < 3; i++) {
        const stop = new AbortController();
        const odds = troll.odds({ ...endless, signal: stop.signal, onProgress: () => stop.abort() });
        await assert.rejects(odds, { name: "AbortError" });
      }
      await assert.rejects(troll.odds({ signal: AbortSignal.abort() }), { name: "AbortError" });
      assert.equal((await troll.odds()).method, "exact");
    });

    test("estimates come first, and tighten", async () => {
      const seen = [];
      const options = { approach: "simulate", fights: 400000 };
      const odds = await troll.odds({ ...options, onEstimate: (estimate) => seen.push(estimate) });
      assert.ok(seen.length > 1 && seen[0].error > seen.at(-1).error && seen.at(-1).error >= odds.error);
      assert.deepEqual(odds, await troll.odds(options));
    });

    test("a sweep tells of each point once, and keeps going past one that fails", async () => {
      const [points, notices] = [[], []];
      const sweep = await troll.sweep("troll.hp=10,20,1/0,30,40,50,60", {
        onPoint: (point, index) => points.push([index, point]),
        onNotice: (notice) => notices.push(notice),
      });
      points.sort(([one], [other]) => one - other);
      assert.deepEqual(points, [...sweep.points.entries()]);
      assert.deepEqual([points.length, sweep.failed, notices.length], [7, 1, 1]);
    });

    test("a callback's exception ends the call", async () => {
      const onProgress = () => assert.fail("thrown by the callback");
      await assert.rejects(troll.odds({ ...endless, onProgress }), /thrown by the callback/);
      assert.equal((await troll.odds()).method, "exact");
    });

    test("running out of memory is an error that passes", async () => {
      const small = await createSkirmish({ workers, memory: 16 << 20 });
      const edits = { set: { "knight.hp": 700, "troll.hp": 1300 }, tactics: { heroes: "best" } };
      const long = await (await small.load(example("troll-bridge"))).edit(edits);
      await assert.rejects(long.odds({ approach: "solve" }), { code: "no-memory" });
      assert.equal((await (await small.load(example("troll-bridge"))).odds()).method, "exact");
      small.close();
    });

    test("closing ends the calls in progress and those after", async () => {
      const other = await createSkirmish({ workers });
      const fight = await other.load(example("troll-bridge"));
      await assert.rejects(fight.odds({ ...endless, onProgress: () => other.close() }), { code: "closed" });
      await assert.rejects(fight.odds(), { code: "closed" });
    });
  });
