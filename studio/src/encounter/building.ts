// Turns each change of the plan into a new text of the open fight.

import { computed, signal } from '@preact/signals';
import { showFight, store } from '../app/state';
import { UNNAMED, withFile, withPlainLineEnds } from '../document/fight';
import { engine } from '../engine/engine';
import { Task } from '../engine/task';
import { renderEntry } from '../yaml/render';
import { bestiary } from './bestiary';
import { dayText, newPlan, partyText, type Plan, planIn, rememberParty, withPlan } from './plan';

function titleLine(day: string): string {
  return `${renderEntry('title', day.replace(/ x1\b/g, '') || 'A 5e encounter', '')}\n`;
}

/** The plan of the open fight, if the builder made it. */
export const savedPlan = computed(() => planIn(withPlainLineEnds(store.files.value[0].text)));
/** A plan whose fight is still being written, or could not be. */
const draft = signal<Plan | undefined>(undefined);
export const plan = computed(() => draft.value ?? savedPlan.value);
export const building = new Task<void>();

// Undo, another tab or another fight overrules a plan that is not written yet.
store.files.subscribe(() => {
  draft.value = undefined;
  building.clear();
});

store.openings.subscribe(() => {
  if (savedPlan.peek()) showFight('Encounter');
});

export function startEncounter(): void {
  store.openExample([{ name: UNNAMED, text: withPlan(newPlan(), titleLine('')) }]);
}

export function changePlan(next: Plan): void {
  if (next.party !== plan.value?.party) rememberParty(next.party);
  draft.value = next;
  building.start(async ({ signal: dropped }) => {
    const [party, day, json] = [partyText(next), dayText(next), bestiary.state.peek().value?.json ?? '[]'];
    const imported = day ? await (await engine).importSrd(json, { party, day, signal: dropped }) : undefined;
    const [fight = ''] = Object.values(imported?.files ?? {});
    const text = withPlan(next, /^title:/m.test(fight) ? fight : titleLine(day) + fight);
    if (!dropped?.aborted)
      store.edit(withFile(store.files.peek(), { name: store.files.peek()[0].name, text }));
  });
}
