// The library's errors and warnings about the files, under the fight, each with a way to its place.

import { hasBothSides } from '../cards/source';
import { withPlainLineEnds } from '../document/fight';
import { type Problem, problems } from '../engine/live';
import { Button } from '../ui/Button';
import { sentence } from '../ui/format';
import { Message, WithCode } from '../ui/surfaces';
import { offsetOf } from '../yaml/tree';
import { chooseFiles } from './open';
import { fightView, showText, store } from './state';

const MOST_SHOWN = 20;

function WayThere({ problem: { code, file, line, column } }: { problem: Problem }) {
  if (code === 'missing-file') return <Button onClick={() => chooseFiles()}>Find the file…</Button>;
  const source = store.files.value.find(({ name }) => name === file);
  if (!source || line === 0) return null;
  const place = source === store.files.value[0] ? `Line ${line}` : `${file}, line ${line}`;
  return (
    <Button onClick={() => showText(file, offsetOf(withPlainLineEnds(source.text), line, column))}>
      {place}
    </Button>
  );
}

export function Problems() {
  if (problems.value.length === 0 || (fightView.value !== 'Text' && !hasBothSides.value)) return null;
  return (
    <div class="problems" role="group" aria-label="Errors and warnings" tabIndex={0}>
      {problems.value.slice(0, MOST_SHOWN).map((problem, i) => (
        <Message key={i} kind={problem.severity} actions={<WayThere problem={problem} />}>
          <b>
            <WithCode text={sentence(problem.message)} />
          </b>{' '}
          {problem.hint && <WithCode text={sentence(problem.hint)} />}
        </Message>
      ))}
      {problems.value.length > MOST_SHOWN && (
        <p class="note">And {problems.value.length - MOST_SHOWN} more.</p>
      )}
    </div>
  );
}
