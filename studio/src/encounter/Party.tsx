import { Button } from '../ui/Button';
import { Adder, Input, Select, Stepper } from '../ui/fields';
import type { Member } from './plan';

interface Props {
  party: Member[];
  classes: readonly string[];
  onChange: (party: Member[]) => void;
}

function summaryOf(party: Member[]): string {
  return party.map((member) => `${member.name || member.class} ${member.level}`).join(', ');
}

export function Party({ party, classes, onChange }: Props) {
  const level = party.every((member) => member.level === party[0]?.level) ? party[0]?.level : undefined;
  return (
    <section class="stack heroes" aria-label="The party">
      <div class="row">
        <h2 class="eyebrow grow">The party</h2>
        {level !== undefined && (
          <>
            <span class="tile-name" aria-hidden="true">
              all at level
            </span>
            <div class="count">
              <Stepper
                label="level of the party"
                numeric
                least={1}
                most={20}
                value={level}
                onChange={(to) => onChange(party.map((member) => ({ ...member, level: to })))}
              />
            </div>
          </>
        )}
      </div>
      <details class="card">
        <summary>{summaryOf(party)}</summary>
        {party.map((member, i) => {
          const write = (change: Partial<Member>) => onChange(party.with(i, { ...member, ...change }));
          const who = `member ${i + 1}`;
          return (
            <div key={i} class="member">
              <Select
                label={`class of ${who}`}
                value={member.class}
                options={classes}
                onChange={(to) => write({ class: to })}
              />
              <Stepper
                label={`level of ${who}`}
                numeric
                least={1}
                most={20}
                value={member.level}
                onChange={(to) => write({ level: to })}
              />
              <Button
                icon="close"
                label={`Remove ${who}`}
                disabled={party.length === 1}
                onClick={() => onChange(party.toSpliced(i, 1))}
              />
              <Input
                label={`name of ${who}`}
                placeholder="name"
                whenDone
                value={member.name}
                onChange={(name) => write({ name })}
              />
              <Input
                label={`own stats of ${who}`}
                placeholder="such as ac=17 hp=40"
                whenDone
                value={member.stats}
                onChange={(stats) => write({ stats })}
              />
            </div>
          );
        })}
        <Adder
          label="Add to the party"
          prompt="character"
          options={classes}
          onAdd={(added) =>
            onChange([...party, { name: '', class: added, level: party.at(-1)?.level ?? '1', stats: '' }])
          }
        />
      </details>
    </section>
  );
}
