// What the page shows: the open fight, and which view of it.

import { batch, signal } from '@preact/signals';
import { EXAMPLES } from '../document/examples';
import { Store } from '../document/store';
import { toast } from '../ui/toasts';

export const FIGHT_VIEWS = ['Encounter', 'Cards', 'Text'] as const;
export const ANSWER_VIEWS = ['Odds', 'Balance', 'Best play', 'Play', 'Tools'] as const;
export type FightView = (typeof FIGHT_VIEWS)[number];
export type AnswerView = (typeof ANSWER_VIEWS)[number];

export const store = new Store(EXAMPLES, (message) => toast(message, { kind: 'warning' }));

export const fightView = signal<FightView>('Cards');
export const answerView = signal<AnswerView>('Odds');
/** A narrow screen has room for only one of the two. */
export const pane = signal<'fight' | 'answer'>('fight');
export const dialog = signal<'new' | 'open' | 'save' | 'share' | 'help' | undefined>(undefined);

/** The file that Text shows; the main file if the fight has none of this name. */
export const textFile = signal('');
/** An offset that the editor is to go to. */
export const textTarget = signal<number | undefined>(undefined);

export function showAnswer(view: AnswerView): void {
  batch(() => {
    answerView.value = view;
    pane.value = 'answer';
  });
}

export function showFight(view: FightView): void {
  batch(() => {
    fightView.value = view;
    pane.value = 'fight';
  });
}

export function showText(file: string, offset: number): void {
  batch(() => {
    textFile.value = file;
    textTarget.value = offset;
    showFight('Text');
  });
}
