import type { ComponentChildren, FunctionComponent } from 'preact';
import { useErrorBoundary } from 'preact/hooks';
import { AuditView } from '../audit/AuditView';
import { project, showsAudit } from '../audit/project';
import { BalanceView } from '../balance/BalanceView';
import { Cards } from '../cards/Cards';
import { downloadFight } from '../document/download';
import { messageOf } from '../document/fight';
import { savedPlan } from '../encounter/building';
import { EncounterView } from '../encounter/EncounterView';
import { OddsView } from '../odds/OddsView';
import { Verdict } from '../odds/Verdict';
import { PlayView } from '../play/PlayView';
import { StrategyView } from '../strategy/StrategyView';
import { Text } from '../text/Text';
import { ToolsView } from '../tools/ToolsView';
import { Button } from '../ui/Button';
import { Empty, Message } from '../ui/surfaces';
import { Tabs } from '../ui/Tabs';
import { Toasts } from '../ui/toasts';
import { NewDialog, OpenDialog, SaveDialog, ShareDialog } from './dialogs';
import { isDragging } from './events';
import { Header } from './Header';
import { Help } from './Help';
import { Problems } from './Problems';
import {
  ANSWER_VIEWS,
  type AnswerView,
  answerView,
  dialog,
  FIGHT_VIEWS,
  type FightView,
  fightView,
  pane,
  store,
} from './state';
import './app.css';

const VIEWS: Record<FightView | AnswerView, FunctionComponent> = {
  Encounter: EncounterView,
  Cards,
  Text,
  Odds: OddsView,
  Balance: BalanceView,
  'Best play': StrategyView,
  Play: PlayView,
  Tools: ToolsView,
};

const DIALOGS = { new: NewDialog, open: OpenDialog, save: SaveDialog, share: ShareDialog, help: Help };

/** A fault in one view must leave the rest, and above all Save, in working order. */
function Guarded({ children }: { children: ComponentChildren }) {
  const [error, retry] = useErrorBoundary(console.error) as [unknown, () => void];
  if (!error) return children;
  return (
    <Empty
      title="This view has failed"
      text={`Your fight is unharmed. The fault is the Studio’s own: ${messageOf(error)}`}
    >
      <Button onClick={retry}>Try again</Button>
    </Empty>
  );
}

function View({ name }: { name: FightView | AnswerView }) {
  const Content = VIEWS[name];
  return (
    <div
      key={`${name} ${store.openings.value}`}
      class={name === 'Text' ? 'view flush' : 'view'}
      role="tabpanel"
      aria-label={name}
      tabIndex={0}
    >
      <Guarded>
        <Content />
      </Guarded>
    </div>
  );
}

function UndoButtons() {
  return (
    <>
      <Button icon="undo" label="Undo" disabled={!store.canUndo.value} onClick={() => store.undo()} />
      <Button icon="redo" label="Redo" disabled={!store.canRedo.value} onClick={() => store.redo()} />
    </>
  );
}

function StorageWarning() {
  const trouble = store.trouble.value;
  if (!trouble) return null;
  const why =
    trouble === 'full'
      ? 'This browser’s storage is full. Delete fights under Open to make room.'
      : 'This browser’s storage is off.';
  return (
    <Message
      kind="error"
      actions={<Button onClick={() => downloadFight(store.files.value)}>Save the fight</Button>}
    >
      {why} Changes that are not saved as a file will be lost when this tab closes.
    </Message>
  );
}

function Workspace() {
  const views = FIGHT_VIEWS.filter((view) => view !== 'Encounter' || savedPlan.value);
  const shown = views.includes(fightView.value) ? fightView.value : 'Cards';
  const classOf = (name: typeof pane.value) => `pane ${name} ${pane.value === name ? 'shown' : ''}`;
  return (
    <main class="workspace">
      <Verdict />
      <section class={classOf('fight')} aria-label="The fight">
        <div class="bar">
          <Tabs
            label="Views of the fight"
            tabs={views}
            selected={shown}
            onSelect={(view) => (fightView.value = view)}
          />
          {project.value && (
            <Button kind="quiet" icon="back" onClick={() => (showsAudit.value = true)}>
              Audit
            </Button>
          )}
          <UndoButtons />
        </div>
        <View name={shown} />
        <Problems />
      </section>
      <section class={classOf('answer')} aria-label="The answer">
        <div class="bar">
          <Tabs
            label="Views of the answer"
            tabs={ANSWER_VIEWS}
            selected={answerView.value}
            onSelect={(view) => (answerView.value = view)}
          />
        </div>
        <View name={answerView.value} />
      </section>
      <nav class="pane-switch" aria-label="The fight or the answer">
        <Button
          kind="quiet"
          icon="edit"
          pressed={pane.value === 'fight'}
          onClick={() => (pane.value = 'fight')}
        >
          Fight
        </Button>
        <Button
          kind="quiet"
          icon="chart"
          pressed={pane.value === 'answer'}
          onClick={() => (pane.value = 'answer')}
        >
          Answer
        </Button>
      </nav>
    </main>
  );
}

export function App() {
  const OpenedDialog = dialog.value && DIALOGS[dialog.value];
  return (
    <div class="app">
      <Header />
      <StorageWarning />
      {showsAudit.value ? (
        <Guarded>
          <AuditView />
        </Guarded>
      ) : (
        <Workspace />
      )}
      {OpenedDialog && <OpenedDialog />}
      {isDragging.value && (
        <div class="drop-target result">Drop a fight, a sheet, a record or a game’s folder</div>
      )}
      <Toasts />
    </div>
  );
}
