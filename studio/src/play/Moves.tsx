// What the user can do now: choose a move, set the pace, or read how it went.

import { signal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { BattleState, Rating } from 'skirmish';
import { download } from '../document/download';
import { useTask } from '../engine/task';
import { TaskStatus } from '../engine/TaskStatus';
import { moveText } from '../odds/wording';
import { Button, Choice } from '../ui/Button';
import { number, percent, plural } from '../ui/format';
import { Panel } from '../ui/surfaces';
import { Table } from '../ui/Table';
import type { Game } from './game';

const showsHints = signal(false);

const ENDINGS = { win: 'The heroes win', loss: 'The heroes lose', draw: 'A draw', open: '' };

const PROMPTS = {
  turn: 'Your move',
  plan: 'Your plan',
  reaction: 'Your reaction',
  replacement: 'Who comes in',
};

function situationOf({ prompt, question }: BattleState): string | undefined {
  if (prompt === 'plan') return 'Both sides choose unseen, and then the round is played.';
  return prompt === 'turn' ? undefined : question;
}

function worthText({ chance, goal, estimated }: Rating): string {
  return (estimated ? 'about ' : '') + (typeof goal === 'number' ? `goal ${number(goal)}` : percent(chance));
}

function hintText(rating: Rating | undefined): string | undefined {
  if (!rating) return undefined;
  const isMixed = typeof rating.mix === 'number' && rating.mix > 0 && rating.mix < 1;
  return (
    worthText(rating) +
    (isMixed ? ` · play it ${percent(rating.mix ?? 0)} of the time` : rating.cost === 0 ? ' · best' : '')
  );
}

function UndoButton({ game }: { game: Game }) {
  return (
    <Button icon="undo" kind="quiet" disabled={!game.canUndo} onClick={() => game.undo()}>
      Take back
    </Button>
  );
}

function Choosing({ game }: { game: Game }) {
  const state = game.state.value;
  const hints = useTask(showsHints.value ? (work) => game.battle.hints(work) : undefined, [state]);
  const ratings = hints.state.value.stale ? undefined : hints.state.value.value;
  const situation = situationOf(state);
  const list = useRef<HTMLDivElement>(null);
  // The button that was pressed has gone, so someone on the keyboard is put on the next ones.
  useLayoutEffect(() => {
    if (game.hasBegun && document.activeElement === document.body)
      list.current?.querySelector('button')?.focus({ preventScroll: true });
  }, [state]);

  return (
    <section class="panel" aria-label="Your move">
      <div class="row">
        <h2 class="grow">
          {PROMPTS[state.prompt ?? 'turn']}: {state.chooser}
        </h2>
        <Button
          icon="hint"
          kind="quiet"
          pressed={showsHints.value}
          onClick={() => (showsHints.value = !showsHints.value)}
        >
          Hints
        </Button>
        <UndoButton game={game} />
      </div>
      {situation && <p>{situation}</p>}
      <div class="choices moves" ref={list} role="group" aria-label="Moves">
        {state.choices.map(({ index, label }) => (
          <Choice
            key={label}
            title={label}
            note={hintText(ratings?.[index])}
            current={ratings?.[index]?.cost === 0}
            onClick={() => game.choose(index)}
          />
        ))}
      </div>
      {ratings && <p class="note">What your side gets after each move, with best play from there.</p>}
      <TaskStatus task={hints} doing="Weighing the moves" />
      {state.refused.length > 0 && (
        <details class="note">
          <summary>{plural(state.refused.length, 'action')} not possible now</summary>
          {state.refused.map(({ action, why }) => (
            <p key={action}>
              {action}: {why}
            </p>
          ))}
        </details>
      )}
    </section>
  );
}

function Running({ game }: { game: Game }) {
  const isPaused = game.pace.value === 'paused';
  return (
    <section class="panel" aria-label="Pace">
      <div class="row">
        <h2 class="grow">Round {game.state.value.round}</h2>
        <Button onClick={() => game.setPace(isPaused ? 'beats' : 'paused')}>
          {isPaused ? 'Go on' : 'Pause'}
        </Button>
        <Button onClick={() => game.setPace('hurried')}>Skip ahead</Button>
        {game.hasBegun && <UndoButton game={game} />}
      </div>
    </section>
  );
}

function Ended({ game, onAgain }: { game: Game; onAgain: (() => void) | undefined }) {
  const state = game.state.value;
  const task = useTask(game.hasBegun ? (work) => game.battle.review(work) : undefined, [state]);
  const review = task.state.value.value;
  const note =
    review && review.judged > 0
      ? `${review.mistakes.length} of your ${plural(review.judged, 'choice')} fell short of best play${review.estimated ? ', by a learned player’s estimate' : ''}.`
      : undefined;
  return (
    <Panel title={`${ENDINGS[state.outcome]} in round ${state.round}`} note={note}>
      {review && review.mistakes.length > 0 && (
        <Table
          title="Your costliest moves"
          rows={review.mistakes}
          fold={3}
          columns={[
            { heading: 'round', value: ({ round }) => round },
            {
              heading: 'you played',
              value: ({ made, fighter }) => `${moveText(made, fighter)}, ${worthText(made)}`,
            },
            {
              heading: 'best was',
              value: ({ best, fighter }) => `${moveText(best, fighter)}, ${worthText(best)}`,
            },
          ]}
        />
      )}
      <TaskStatus task={task} doing="Reviewing your moves" />
      <div class="row">
        {onAgain && (
          <Button kind="primary" onClick={onAgain}>
            Fight again
          </Button>
        )}
        <Button icon="save" onClick={() => download('fight.rec', game.battle.record())}>
          Save the record
        </Button>
        {game.hasBegun && <UndoButton game={game} />}
      </div>
    </Panel>
  );
}

export function Moves({ game, onAgain }: { game: Game; onAgain: (() => void) | undefined }) {
  if (game.state.value.outcome !== 'open') return <Ended game={game} onAgain={onAgain} />;
  return game.isUsersTurn ? <Choosing game={game} /> : <Running game={game} />;
}
