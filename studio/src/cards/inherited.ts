// What a definition gets from `like`, from an included file or from what is built in.

import { computed } from '@preact/signals';
import type { Setting } from 'skirmish';
import { store } from '../app/state';
import { lastFight, settings } from '../engine/live';
import { distinctNames, foldName, hasName, type Path, sameName } from '../yaml/data';

const hiddenStats = computed(() =>
  distinctNames((lastFight.value?.fighters ?? []).flatMap(({ hidden }) => Object.keys(hidden))),
);

export function isHidden({ section, key }: Setting): boolean {
  return section === 'fighters' && hasName(hiddenStats.value, key);
}

/** Where a setting is written in a fight file. */
export function pathOf({ section, owner, key }: Setting): Path {
  if (section === 'fighters') return [section, owner, 'stats', key];
  if (section === 'goal') return [section];
  return owner ? [section, owner, ...key.split(/(?<=^[^.]*)\./)] : [section, key];
}

const byOwner = computed(() => {
  const groups = new Map<string, Setting[]>();
  for (const setting of settings.value) {
    const name = `${setting.section} ${foldName(setting.owner)}`;
    groups.set(name, [...(groups.get(name) ?? []), setting]);
  }
  return groups;
});

export function settingsOf(section: string, owner: string): Setting[] {
  return byOwner.value.get(`${section} ${foldName(owner)}`) ?? [];
}

/** The formulas just under `path` that the file itself may leave unsaid, by their keys. */
export function inheritedAt(path: Path): [string, string][] {
  const [section, owner] = path;
  const mainFile = store.files.value[0].name;
  return settingsOf(String(section), String(owner ?? ''))
    .filter((setting) => (setting.inherited || setting.file !== mainFile) && !isHidden(setting))
    .flatMap((setting): [string, string][] => {
      const own = pathOf(setting).map(String);
      const isChild =
        own.length === path.length + 1 && path.every((step, i) => sameName(String(step), own[i] ?? ''));
      return isChild ? [[own.at(-1) ?? '', setting.formula]] : [];
    });
}
