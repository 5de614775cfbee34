import { useState } from 'preact/hooks';
import { engine } from '../engine/engine';
import { useTask } from '../engine/task';
import { TaskStatus } from '../engine/TaskStatus';
import { Field, Input, Select } from '../ui/fields';
import { spaced } from '../ui/format';
import { Panel } from '../ui/surfaces';

const PAUSE_MS = 100;

interface Rule {
  rule: string;
  spanish: string;
  arguments: string[];
}

/** Something to start from for each argument that is not a plain number. */
const SAMPLES: Record<string, string> = {
  ATTACKING: 'fire',
  DEFENDING: 'plant',
  ARMOR: 'plant',
  STATUS: 'poison',
  RANK: 'member',
  CLASS: 'mage',
  WEAPON: 'staff',
  HAS_KEY: 'yes',
  BOOTS: 'no',
  CROUCHING: 'no',
  MAX_HP: '100',
};

export function RuleBook() {
  const [name, setName] = useState('elemental-damage');
  const [language, setLanguage] = useState<'en' | 'es'>('en');
  const [typed, setTyped] = useState<Record<string, string>>({});
  const book = useTask(async () => (await (await engine).rule()).results as unknown as Rule[], []);
  const rules = book.state.value.value ?? [];
  const rule = rules.find((each) => each.rule === name);
  const valueOf = (argument: string) => typed[argument] ?? SAMPLES[argument] ?? '15';
  const words = [name, ...(rule?.arguments.map(valueOf) ?? [])];
  const task = useTask(
    rule && (async ({ signal }) => (await engine).rule(words, { signal, language })),
    [words.join('\n'), language],
    PAUSE_MS,
  );
  const { value: answer, stale } = task.state.value;

  return (
    <Panel title="The rule book" note="Twenty small rules of combat. Words may be in English or Spanish.">
      <div class="row">
        <Field label="Rule" size="long">
          <Select
            label="Rule"
            value={name}
            options={rules.map((each) => [
              each.rule,
              language === 'es' ? each.spanish : each.rule.replaceAll('-', ' '),
            ])}
            onChange={setName}
          />
        </Field>
        <Field label="Language">
          <Select
            label="Language"
            value={language}
            options={[
              ['en', 'English'],
              ['es', 'Español'],
            ]}
            onChange={setLanguage}
          />
        </Field>
      </div>
      <div class="fields">
        {rule?.arguments.map((argument) => (
          <Field key={argument} label={spaced(argument.toLowerCase())}>
            <Input
              value={valueOf(argument)}
              required
              onChange={(value) => setTyped({ ...typed, [argument]: value })}
            />
          </Field>
        ))}
      </div>
      <TaskStatus task={rule ? task : book} doing="Working" />
      <p class={stale ? 'result stale' : 'result'} role="status" lang={language}>
        {answer?.text}
      </p>
    </Panel>
  );
}
