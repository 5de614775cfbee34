import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { createSkirmish } from "skirmish";
import { example, exampleNames, filesIn, native, nativeJson, root } from "./support.mjs";

const skirmish = await createSkirmish({ workers: 2 });
after(() => skirmish.close());
const troll = await skirmish.load(example("troll-bridge"));
const TROLL = "examples/troll-bridge.yaml";

test("the version is the program's", () => {
  assert.equal(native(["--version"]).trim().split(" ").pop(), skirmish.version);
});

test("a fight describes itself", () => {
  assert.equal(troll.title, "The troll under the bridge");
  assert.deepEqual(troll.fighters[0].actions, ["slash", "firebolt", "potion"]);
  assert.equal(troll.fighters[1].stats.hp, 130);
  assert.deepEqual(troll.names.fighters, ["knight", "troll"]);
  assert.deepEqual(Object.keys(troll.files), [TROLL]);
});

test("each example has the command line's odds", async () => {
  assert.ok(exampleNames.length > 10);
  for (const name of exampleNames) {
    const fight = await skirmish.load(example(name));
    const edited = await fight.edit({ tactics: { heroes: "random", monsters: "random" } });
    const flags = ["--random", "heroes", "--random", "monsters", "--simulate", "--fights", "300"];
    const wanted = nativeJson("odds", `examples/${name}.yaml`, ...flags);
    assert.deepEqual(await edited.odds({ approach: "simulate", fights: 300 }), wanted, name);
  }
});

test("an editor finds each value's place, and each key's meaning", async () => {
  const { offset, size, number, file } = (await troll.settings()).find(({ name }) => name === "troll.hp");
  assert.equal(number, 130);
  assert.equal(Buffer.from(troll.files[file]).toString("utf8", offset, offset + size), "130");
  assert.ok(
    (await skirmish.terms()).some(
      ({ name, owner, about }) => name === "damage" && owner === "action" && about,
    ),
  );
});

test("a trained player stands in for training", async () => {
  const best = await troll.edit({ tactics: { heroes: "best" } });
  const options = { approach: "search", effort: 1, fights: 2000 };
  const trained = await best.train({ effort: 1 });
  const onProgress = ({ stage }) => assert.notEqual(stage, "training");
  assert.ok((await best.odds({ ...options, trained, onProgress })).win > 0.4);
  await assert.rejects(best.odds({ ...options, trained: trained.slice(0, 99) }), { code: "bad-input" });
});

test("an edit gives another fight", async () => {
  const edited = await troll.edit({ set: { "troll.hp": 90 }, tactics: { heroes: "best" } });
  assert.deepEqual(
    await edited.odds(),
    nativeJson("odds", TROLL, "--set", "troll.hp=90", "--best", "heroes"),
  );
  assert.ok(Math.abs((await troll.odds()).win - 0.273259373416528) < 1e-9);
});

test("the analyses are the command line's", async () => {
  const vary = "troll.hp=100..130:10";
  assert.deepEqual(await troll.details(), nativeJson("odds", TROLL, "--details"));
  assert.deepEqual(await troll.sweep(vary), nativeJson("sweep", TROLL, "--vary", vary));
  assert.deepEqual(await troll.matchups(), nativeJson("matchups", TROLL));
  assert.deepEqual(
    await troll.tune(vary, "win=50%"),
    nativeJson("tune", TROLL, "--vary", vary, "--target", "win=50%"),
  );
  assert.deepEqual(await troll.check(), nativeJson("check", TROLL));
  assert.deepEqual(await troll.strategy(), nativeJson("strategy", TROLL));
  assert.equal(
    await troll.write("csv", { sweep: { vary } }),
    native(["sweep", TROLL, "--vary", vary, "--csv"]),
  );
  assert.match(await troll.report(vary), /^<!doctype html>/i);
});

test("a comparison is of two fights", async () => {
  const weaker = await troll.edit({ set: { "troll.hp": 120 } });
  const { win, b } = await troll.compare(weaker, { labels: ["old", "new"] });
  assert.equal(b.label, "new");
  assert.ok(Math.abs(win.change - (0.358809521597198 - 0.273259373416528)) < 1e-9);
});

test("a seed keeps all 64 bits", async () => {
  const seed = 2n ** 64n - 1n;
  const wanted = nativeJson("odds", TROLL, "--simulate", "--fights", "500", "--seed", String(seed));
  assert.deepEqual(await troll.odds({ approach: "simulate", fights: 500, seed }), wanted);
});

test("includes are found by their paths, and a bestiary takes its sides from an edit", async () => {
  const files = {
    "fights/a.yaml": "include: [../rules/beasts.yaml]\n",
    "rules/beasts.yaml":
      "fighters:\n  wolf: {stats: {hp: 5, atk: 3, def: 0}}\n  rat: {stats: {hp: 1, atk: 1, def: 0}}\n",
  };
  const bestiary = await skirmish.load({ files, library: true });
  assert.deepEqual(bestiary.names.fighters, ["wolf", "rat"]);
  const fight = await bestiary.edit({ heroes: ["wolf"], monsters: ["rat"] });
  assert.equal((await fight.odds()).win, 1);
});

test("an RPG Maker game is imported and audited as the command line does it", async () => {
  const folder = "tests/fixtures/lantern-keep";
  const files = filesIn(folder);
  const imported = await skirmish.importRpgMaker(files, { folder, troop: 1 });
  assert.deepEqual(Object.values(imported.files), [native(["import", "rpgmaker", folder, "--troop", "1"])]);

  const updates = [];
  const options = { folder, vary: "level=1..6", fights: 40 };
  const audit = await skirmish.audit(files, { ...options, onUpdate: (soFar) => updates.push(soFar) });
  const wanted = nativeJson("audit", folder, "--vary", options.vary, "--fights", "40");
  assert.deepEqual({ ...audit, notes: [] }, { ...wanted, notes: [] }); // its notes also name flags
  assert.ok(updates[0].fights.length > 0 && updates[0].fights.every(({ finished }) => !finished));
  assert.ok(
    (await skirmish.load(await skirmish.auditFight(files, 0, options))).names.params.includes("level"),
  );
});

test("dice", async () => {
  assert.deepEqual(await skirmish.roll("4d6dl1"), JSON.parse(native(["roll", "4d6dl1", "--json"])));
  assert.ok(Math.abs((await skirmish.roll("d20 + bonus >= 15", { set: { bonus: 4 } })).mean - 0.5) < 1e-9);
});

test("a 5e encounter is built from a list of monsters", async () => {
  const path = "tests/fixtures/monsters.json";
  const json = readFileSync(join(root, path));
  const { classes, monsters } = await skirmish.listSrd(json);
  const { files } = await skirmish.importSrd(json, {
    party: `${classes[0]} 3`,
    monsters: [monsters[0].name],
  });
  assert.deepEqual(
    (await skirmish.load({ files })).fighters.map(({ side }) => side),
    ["heroes", "monsters"],
  );
});

test("the classic problems and the rule book", async () => {
  const input = "pHP,pATT,pDEF,pPOT,mHP,mATT,mDEF\n30,5,2,1,20,4,3\n";
  const { text, results } = await skirmish.battle(input);
  assert.equal(text, native(["battle"], input));
  assert.deepEqual(results, [JSON.parse(native(["battle", "--json"], input))]);
  assert.equal((await skirmish.rule([], { language: "es" })).text, native(["rule", "--lang", "es"]));
});
