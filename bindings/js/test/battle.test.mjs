import assert from "node:assert/strict";
import { after, test } from "node:test";
import { createSkirmish } from "skirmish";
import { example, exampleNames, native } from "./support.mjs";

const skirmish = await createSkirmish({ workers: 1 });
after(() => skirmish.close());
const troll = await skirmish.load(example("troll-bridge"));

async function playOut(battle) {
  const events = [];
  while (battle.state.outcome === "open") events.push(...(await battle.step()).events);
  return events;
}

async function untilAsked(battle) {
  while (battle.state.outcome === "open" && !battle.state.waits) await battle.step();
  return battle;
}

function nativeEvents(...words) {
  const lines = native(["run", ...words, "--json"])
    .trim()
    .split("\n");
  return lines.slice(1).map((line) => JSON.parse(line));
}

test("one seed gives the command line's fight, with tactics and with perfect play", async () => {
  assert.deepEqual(
    await playOut(await troll.start({ seed: 7 })),
    nativeEvents("troll-bridge", "--seed", "7"),
  );
  const best = await troll.edit({ tactics: { heroes: "best" } });
  assert.deepEqual(await playOut(await best.start()), nativeEvents("troll-bridge", "--best", "heroes"));
});

test("every example can be played by its choices, and shows its cards, places and timeline", async () => {
  const seen = new Set();
  for (const name of exampleNames) {
    const fight = await (await skirmish.load(example(name))).edit({ tactics: { monsters: "random" } });
    const battle = await fight.start({ humans: ["heroes"] });
    for (let steps = 0; steps < 60 && battle.state.outcome === "open"; steps++) {
      const { choices, fighters, ticks_left } = battle.state;
      const { story } = choices.length ? battle.apply(choices[steps % choices.length]) : battle.advance();
      assert.ok(story.every(({ kind }) => kind));
      for (const { cards, presence, delay, position } of fighters) {
        assert.equal(typeof position, "number");
        seen.add(presence);
        if (cards && Object.keys(cards.hand).length > 0) seen.add("hand");
        if (delay > 0 && ticks_left !== null) seen.add("delay");
      }
    }
  }
  assert.deepEqual([...seen].sort(), ["away", "benched", "delay", "fallen", "hand", "standing"]);
});

test("a person chooses, gets hints, undoes and is reviewed", async () => {
  const battle = await untilAsked(await troll.start({ humans: ["heroes"] }));
  const before = battle.state;
  assert.equal(before.chooser, "knight");
  assert.deepEqual(
    before.choices.map(({ action }) => action),
    ["slash", "firebolt"],
  );
  assert.equal(before.refused[0].action, "potion");

  const [slash, firebolt] = await battle.hints();
  assert.ok(Math.abs(slash.chance - 0.492407899783575) < 1e-9);
  assert.ok(slash.cost === 0 && firebolt.cost > 0.03);
  assert.equal(await battle.bestChoice(), 0);

  const step = battle.apply({ action: "firebolt" });
  assert.match(step.story[0].text, /knight uses firebolt/);
  assert.equal(battle.state.fighters[0].stats.mana, 10);
  assert.equal((await battle.review()).mistakes[0].best.action, "slash");

  assert.equal(battle.undo(), true);
  assert.deepEqual(battle.state, before);
  assert.equal(battle.undo(), false);
  assert.deepEqual(battle.apply(before.choices[1]), step);
});

test("a save and a record go on as the battle did", async () => {
  const battle = await troll.start({ seed: 3 });
  const first = [];
  for (let i = 0; i < 4; i++) first.push(...(await battle.step()).events);
  const restored = await troll.restore(battle.save());
  assert.deepEqual((await restored.odds()).win, (await battle.odds()).win);
  const rest = await playOut(battle);
  assert.deepEqual(await playOut(restored), rest);

  const replayed = await skirmish.replay(battle.record());
  assert.equal(replayed.fight.title, troll.title);
  assert.deepEqual(await (await skirmish.load(replayed.source)).odds(), await troll.odds());
  const events = [];
  for (let step; (step = replayed.replay());) events.push(...step.events);
  assert.deepEqual(events, [...first, ...rest]);
});

test("the game writes a declared stat, and the odds follow", async () => {
  const battle = await (await troll.edit({ declare: ["atk"] })).start();
  battle.setStat("knight", "atk", 12);
  const stronger = await troll.edit({ set: { "knight.atk": 12 } });
  assert.ok(Math.abs((await battle.odds()).win - (await stronger.odds()).win) < 1e-9);
  assert.throws(() => battle.setStat("knight", "def", 1), { code: "bad-input" });
  assert.throws(() => battle.record(), /has none after/);
});

test("a bad move changes nothing, and a closed battle is an error", async () => {
  const battle = await untilAsked(await troll.start({ humans: ["knight"] }));
  const save = battle.save();
  for (const move of [9, -1, 0.5, NaN, { action: "potion" }, { action: "dance" }, { action: null }])
    assert.throws(() => battle.apply(move), { code: "bad-input" });
  assert.equal(battle.save(), save);
  battle.close();
  battle.close();
  assert.throws(() => battle.state, { code: "closed" });
  await assert.rejects(battle.hints(), { code: "closed" });
});
