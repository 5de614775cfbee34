import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { StoryLine } from 'skirmish';
import { fight, lastFight } from '../engine/live';
import { TaskStatus } from '../engine/TaskStatus';
import { NoAnswer } from '../odds/waiting';
import { Button } from '../ui/Button';
import { Checkbox, Field, type Option, Select } from '../ui/fields';
import { Message, Panel } from '../ui/surfaces';
import { BattleField } from './BattleField';
import type { Game } from './game';
import { Moves } from './Moves';
import { type Seating, seating, sitting, startGame, starting, WATCH } from './sitting';
import './play.css';

const MOST_LINES = 400;
const MOST_SEATS = 30;

const OPPONENTS: Option<Seating['opponent']>[] = [
  ['as-defined', 'as written'],
  ['random', 'at random'],
  ['perfect', 'perfectly'],
];

function Story({ game }: { game: Game }) {
  const [showsRolls, setShowsRolls] = useState(false);
  const log = useRef<HTMLDivElement>(null);
  const story = game.story.value;
  useLayoutEffect(() => log.current?.scrollTo(0, log.current.scrollHeight), [story, showsRolls]);
  const first = Math.max(0, story.length - MOST_LINES);
  const sides = new Map(game.state.value.fighters.map(({ name, side }) => [name, side]));
  const classOf = ({ depth, fighter }: StoryLine) => `depth-${depth} ${sides.get(fighter ?? '') ?? ''}`;
  return (
    <Panel
      title="The story"
      tools={<Checkbox label="Show the rolls" checked={showsRolls} onChange={setShowsRolls} />}
    >
      <div class="story" role="log" aria-label="What has happened" tabIndex={0} ref={log}>
        {story.slice(first).map((line, i) => (
          <p key={first + i} class={classOf(line)}>
            {line.text}{' '}
            {(showsRolls || line.kind === 'roll') && line.why && <span class="note">[{line.why}]</span>}
          </p>
        ))}
      </div>
    </Panel>
  );
}

function Seats({ restart }: { restart: (() => void) | undefined }) {
  const { as, opponent } = seating.value;
  const fighters = lastFight.value?.fighters ?? [];
  const singles = fighters.length > 2 ? fighters.slice(0, MOST_SEATS).map(({ name }) => name) : [];
  function reseat(change: Partial<Seating>) {
    seating.value = { ...seating.value, ...change };
    restart?.();
  }
  return (
    <div class="row bottom">
      <Field label="You play">
        <Select
          label="You play"
          value={as}
          options={[
            ['heroes', 'the heroes'],
            ['monsters', 'the monsters'],
            ...singles,
            [WATCH, 'nobody: watch'],
          ]}
          onChange={(who) => reseat({ as: who })}
        />
      </Field>
      {as !== WATCH && (
        <Field label="They play">
          <Select
            label="They play"
            value={opponent}
            options={OPPONENTS}
            onChange={(how) => reseat({ opponent: how })}
          />
        </Field>
      )}
      <Button icon="dice" label="Start again, on new dice" disabled={!restart} onClick={() => restart?.()}>
        <span class="wide-only">Start again</span>
      </Button>
    </div>
  );
}

export function PlayView() {
  const current = fight.value;
  const { game, of } = sitting.value ?? {};
  const restart = current && (() => startGame(current));
  const isRecord = typeof of === 'string';
  // An edit restarts the fight only if the user has no moves to lose.
  useEffect(() => {
    if (!isRecord && of !== current && !game?.hasBegun) restart?.();
  }, [current]);

  if (!game) return current ? <TaskStatus task={starting} doing="Setting up" /> : <NoAnswer />;
  return (
    <div class="stack">
      <Seats restart={restart} />
      <TaskStatus task={starting} doing="Setting up" />
      {isRecord && <Message>{of}</Message>}
      {!isRecord && current && of !== current && game.hasBegun && (
        <Message actions={<Button onClick={() => restart?.()}>Play the new version</Button>}>
          The fight has been edited since this game began.
        </Message>
      )}
      <div class="play">
        <div class="stack">
          <BattleField state={game.state.value} />
          <Moves game={game} onAgain={restart} />
          <TaskStatus task={game.stepping} doing="Working out best play" />
        </div>
        <Story game={game} />
      </div>
    </div>
  );
}
