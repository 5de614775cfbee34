import { SkirmishError } from 'skirmish';
import { store } from '../app/state';
import { messageOf } from '../document/fight';
import { Button } from '../ui/Button';
import { sentence } from '../ui/format';
import { Message } from '../ui/surfaces';
import { LINK_BUDGET, type Task } from './task';

export function explain(error: unknown): string {
  if (!(error instanceof SkirmishError)) return sentence(messageOf(error));
  if (error.code === 'no-memory') {
    return 'This ran out of memory, so its worker was replaced. Nothing is lost. Try fewer fighters or smaller numbers.';
  }
  return [error.message, error.hint].filter(Boolean).map(sentence).join(' ');
}

interface Props {
  task: Omit<Task<unknown>, 'start'>;
  doing: string;
}

/** Progress with a Stop button while a task runs, and the reason if it has ended without an answer. */
export function TaskStatus({ task, doing }: Props) {
  const { status, error } = task.state.value;
  const again = (text: string) => <Button onClick={() => task.restart()}>{text}</Button>;
  if (status === 'running') return <Progress task={task} doing={doing} />;
  if (status === 'stopped') return <Message actions={again('Start again')}>Stopped.</Message>;
  if (status === 'failed') return <Message kind="error">{explain(error)}</Message>;
  if (status !== 'over budget') return null;

  const lift = () => {
    store.liftBudget();
    task.restart();
  };
  return (
    <Message kind="warning" actions={<Button onClick={lift}>Lift the budget</Button>}>
      This fight came in a link, so work on it stops after {LINK_BUDGET.seconds} seconds.
    </Message>
  );
}

function Progress({ task, doing }: Props) {
  const progress = task.progress.value;
  const share = progress && progress.total > 0 ? progress.done / progress.total : undefined;
  return (
    <div class="row tight progress">
      {share === undefined ? (
        <progress key="unknown" aria-label={doing} />
      ) : (
        <progress aria-label={doing} value={share} />
      )}
      <span class="clip">{doing}…</span>
      <Button kind="quiet" onClick={() => task.stop()}>
        Stop
      </Button>
    </div>
  );
}
