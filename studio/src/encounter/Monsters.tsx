// The bestiary: how to get one, and a search of it.

import { useState } from 'preact/hooks';
import type { SrdList } from 'skirmish';
import { chooseFiles } from '../app/open';
import { Button, Choice } from '../ui/Button';
import { Field, Input } from '../ui/fields';
import { number, plural } from '../ui/format';
import { fetchBestiary, SRD_ADDRESS } from './bestiary';

type Monster = SrdList['monsters'][number];

const MOST_FOUND = 20;

function challengeText({ challenge }: Monster): string {
  if (challenge === null) return '?';
  return challenge > 0 && challenge < 1 ? `1/${Math.round(1 / challenge)}` : number(challenge);
}

/** Every word must match. A number is a challenge rating, and names that start with the search come first. */
function search(monsters: readonly Monster[], query: string): Monster[] {
  const words = query
    .toLowerCase()
    .split(/\s+/)
    .filter((word) => word !== '' && word !== 'cr');
  const matches = (monster: Monster, word: string) =>
    /^\d/.test(word)
      ? challengeText(monster) === word
      : `${monster.name} ${monster.type} ${monster.size}`.toLowerCase().includes(word);
  const leads = ({ name }: Monster) => Number(name.toLowerCase().startsWith(words.join(' ')));
  return monsters
    .filter((monster) => words.every((word) => matches(monster, word)))
    .sort((a, b) => leads(b) - leads(a));
}

export function MonsterSearch({
  monsters,
  onAdd,
}: {
  monsters: readonly Monster[];
  onAdd: (name: string) => void;
}) {
  const [query, setQuery] = useState('');
  const found = search(monsters, query);
  return (
    <>
      <Input
        label="Search the bestiary"
        placeholder="a name, a type or a CR, such as undead 3"
        value={query}
        onChange={setQuery}
        onKeyDown={({ key }) => {
          if (key === 'Enter' && found[0]) onAdd(found[0].name);
        }}
      />
      <div class="choices found">
        {found.slice(0, MOST_FOUND).map((monster) => (
          <Choice
            key={monster.name}
            title={monster.name}
            note={`CR ${challengeText(monster)} · ${monster.hp} hp · AC ${monster.ac}${monster.caveats.length > 0 ? ` · ${plural(monster.caveats.length, 'caveat')}` : ''}`}
            onClick={() => onAdd(monster.name)}
          />
        ))}
      </div>
      {found.length === 0 && <p class="note">No monster matches. Try fewer words.</p>}
      {found.length > MOST_FOUND && (
        <p class="note">And {found.length - MOST_FOUND} more. Search to narrow them down.</p>
      )}
    </>
  );
}

export function BestiarySource() {
  const [address, setAddress] = useState(SRD_ADDRESS);
  return (
    <div class="stack">
      <p class="note">
        Fetch the monsters of the 5e SRD from the 5e-bits project on GitHub, or open a file of 5e-bits, Open5e
        or 5etools. It is kept in this browser.
      </p>
      <Field label="Address to fetch from">
        <Input class="code" value={address} required onChange={setAddress} />
      </Field>
      <div class="row">
        <Button kind="primary" icon="save" onClick={() => fetchBestiary(address)}>
          Fetch the bestiary
        </Button>
        <Button icon="folder" onClick={() => chooseFiles()}>
          Open a file…
        </Button>
      </div>
    </div>
  );
}
