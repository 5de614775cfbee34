import { beforeEach, expect, test, vi } from 'vitest';
import type { Files } from '../../src/document/fight';
import { History } from '../../src/document/history';
import { Store } from '../../src/document/store';

const files = (text: string): Files => [{ name: 'a.yaml', text }];
const textsOf = (store: Store) => store.fights.value.map((fight) => fight.files[0].text).sort();
const keyOf = (store: Store) => `skirmish.fight.${store.current.value.id}`;
const notify = vi.fn();
const openTab = () => new Store([files('example')], notify);

beforeEach(() => {
  const items: Record<string, string> = {};
  const methods = {
    getItem: (key: string) => items[key] ?? null,
    setItem: (key: string, value: string) => (items[key] = value),
    removeItem: (key: string) => Reflect.deleteProperty(items, key),
  };
  vi.stubGlobal('localStorage', Object.setPrototypeOf(items, methods));
  notify.mockClear();
});

test('an example is kept only once it is edited, and undo reaches back to it', () => {
  const store = openTab();
  expect(textsOf(store)).toEqual([]);
  store.edit(files('mine'));
  expect(textsOf(openTab())).toEqual(['mine']);
  store.undo();
  expect(store.files.value).toEqual(files('example'));
});

test('a tab that missed another’s edit keeps both versions', () => {
  const first = openTab();
  first.add(files('start'));
  const second = openTab();
  first.edit(files('first'));
  second.edit(files('second'));
  expect(textsOf(openTab())).toEqual(['first', 'second']);
  expect(notify).toHaveBeenCalledOnce();
});

test('another tab’s edit can be undone, and its deleting does not take an open fight away', () => {
  const first = openTab();
  first.add(files('start'));
  const second = openTab();
  first.edit(files('changed'));
  second.follow(keyOf(first));
  expect(second.files.value).toEqual(files('changed'));
  second.undo();
  first.remove(first.current.value);
  second.follow(keyOf(second));
  expect(textsOf(openTab())).toEqual(['start']);
});

test('a fight stored in format 1 opens, and a damaged one is passed over', () => {
  localStorage.setItem(
    'skirmish.fight.a',
    '{"format":1,"files":[{"name":"a.yaml","text":"old"}],"editedAt":5,"fromLink":false}',
  );
  localStorage.setItem('skirmish.fight.b', '{"format":1,"files":[{"na');
  expect(textsOf(openTab())).toEqual(['old']);
});

test('typing is undone a burst at a time', () => {
  const history = new History<string>();
  history.record('', 'typing', 0);
  history.record('a', 'typing', 300);
  history.record('ab', 'typing', 5000);
  expect([history.undo('abc'), history.undo('ab'), history.undo('')]).toEqual(['ab', '', undefined]);
});
