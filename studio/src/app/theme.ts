import { signal } from '@preact/signals';
import { readSetting, writeSetting } from '../document/storage';

export const THEMES = [
  ['auto', 'Device’s colours'],
  ['light', 'Light'],
  ['dark', 'Dark'],
] as const;

export const theme = signal(THEMES.find(([name]) => name === readSetting('theme'))?.[0] ?? 'auto');

export function followTheme(): void {
  theme.subscribe((name) => {
    document.documentElement.dataset.theme = name;
    writeSetting('theme', name === 'auto' ? undefined : name);
  });
}
