import { useState } from 'preact/hooks';
import { lastFight } from '../engine/live';
import { Button } from '../ui/Button';
import { Adder, Stepper } from '../ui/fields';
import { plural } from '../ui/format';
import { Icon } from '../ui/Icon';
import { asList, asNames, asPairs, asText, hasName, sameName } from '../yaml/data';
import { setValue } from '../yaml/edit';
import { NEW_ACTION_OPTIONS, newAction, openCard } from './DefinitionCards';
import { KeyFields } from './KeyFields';
import { Chip, Pairs } from './lists';
import { NameField } from './NameField';
import { removeAction } from './references';
import { readEntry } from './roster';
import { change, namesOf, setInFile, valueAt } from './source';
import { mannerOf, MannerSelect, Rules, unusedActions } from './Tactics';

interface Props {
  name: string;
  count: string;
  /** Whether an earlier card shows the same fighter in full. */
  repeated: boolean;
  onCount: (count: string) => void;
  onRemove: () => void;
}

function Actions({ fighter, actions }: { fighter: string; actions: string[] }) {
  const path = ['fighters', fighter, 'actions'];
  const isOwn = valueAt(path) !== undefined;
  function add(option: string) {
    const [name, keys] = newAction(option) ?? [option];
    const added = change((text) => {
      if (keys) text = setValue(text, ['actions', name], keys);
      return isOwn
        ? setValue(text, [...path, actions.length], name)
        : setInFile(text, path, [...actions, name]);
    });
    if (added && keys) openCard.value = { kind: 'actions', name };
  }
  const remove = (action: string) =>
    change((text) => removeAction(isOwn ? text : setInFile(text, path, actions), fighter, action));

  return (
    <div class="row chips">
      {actions.map((action) => (
        <Chip
          key={action}
          name={action}
          owner={fighter}
          onOpen={() => (openCard.value = { kind: 'actions', name: action })}
          onRemove={actions.length > 1 ? () => remove(action) : undefined}
        />
      ))}
      <Adder
        label={`Give ${fighter} an action`}
        prompt="action"
        options={[...NEW_ACTION_OPTIONS, ...namesOf('actions').filter((name) => !hasName(actions, name))]}
        onAdd={add}
      />
    </div>
  );
}

function Body({ name }: { name: string }) {
  const [unfolded, setUnfolded] = useState(false);
  const path = ['fighters', name];
  const loaded = lastFight.value?.fighters.find(({ definition }) => sameName(definition, name));
  const own = (key: string) => valueAt([...path, key]);
  const inherits = valueAt(path) === undefined || own('like') !== undefined;
  const deck = asNames(own('deck')).map((card) => readEntry(card, namesOf('actions')).name);
  const listed =
    own('actions') === undefined
      ? (loaded?.actions ?? []).filter((action) => !hasName(deck, action))
      : asNames(own('actions'));
  const actions = [...listed, ...deck];
  const manner = mannerOf(own('tactics')) ?? (inherits ? loaded?.tactics : undefined) ?? 'best';
  const hasRules = mannerOf(own('tactics')) === 'written';
  const unused = hasRules ? unusedActions(name, actions) : [];
  const further = asPairs(valueAt(path)).filter(([key]) => !hasName(['stats', 'actions', 'tactics'], key));
  const summary = [
    ...(hasRules ? [plural(asList(own('tactics')).length, 'rule')] : []),
    ...further.map(([key, value]) =>
      key === 'element' || key === 'like' ? `${key} ${asText(value)}` : key.replaceAll('_', ' '),
    ),
  ];

  return (
    <>
      <Pairs
        path={[...path, 'stats']}
        owner={name}
        noun="stat"
        initial="1"
        required="hp"
        results={loaded && { ...loaded.stats, ...loaded.hidden }}
        suggestions={namesOf('stats')}
      />
      <Actions fighter={name} actions={listed} />
      <div class="row tight">
        <MannerSelect fighter={name} actions={actions} manner={manner} />
        <button
          type="button"
          class="button quiet unfold"
          aria-expanded={unfolded}
          onClick={() => setUnfolded(!unfolded)}
        >
          <span class="for-readers">{name}: </span>
          <span class="clip">{summary.join(' · ') || 'more'}</span>
          <Icon name={unfolded ? 'up' : 'down'} />
        </button>
      </div>
      {unfolded && hasRules && <Rules fighter={name} actions={actions} />}
      {unused.length > 0 && <p class="note">No rule uses {unused.join(' or ')}.</p>}
      {unfolded && <KeyFields path={path} owner={name} except={['stats', 'actions', 'tactics']} />}
    </>
  );
}

export function FighterCard({ name, count, repeated, onCount, onRemove }: Props) {
  return (
    <div class="card fighter stack" role="group" aria-label={name}>
      <div class="row tight">
        <NameField section="fighters" name={name} />
        <span class="tile-name" aria-hidden="true">
          count
        </span>
        <div class="count">
          <Stepper label={`number of ${name}`} value={count} least={1} onChange={onCount} />
        </div>
        <Button icon="close" label={`Take ${name} out of the fight`} onClick={onRemove} />
      </div>
      {!repeated && <Body name={name} />}
    </div>
  );
}
