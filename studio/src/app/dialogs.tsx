// New, Open, Save and Share.

import { useState } from 'preact/hooks';
import { download, downloadFight } from '../document/download';
import { BLANK, EXAMPLES, TEMPLATES } from '../document/examples';
import { type Fight, type Files, stemOf, titleOf } from '../document/fight';
import { toFragment } from '../document/link';
import { startEncounter } from '../encounter/building';
import { fight as loadedFight } from '../engine/live';
import { useTask } from '../engine/task';
import { TaskStatus } from '../engine/TaskStatus';
import { Button, Choice } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { number } from '../ui/format';
import { Message } from '../ui/surfaces';
import { chooseFiles } from './open';
import { dialog, showFight, store } from './state';

const CHAT_CHARACTERS = 2000;
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function closeDialog(): void {
  dialog.value = undefined;
}

function Starters({ title, fights }: { title: string; fights: readonly Files[] }) {
  function start(files: Files) {
    store.openExample(files);
    closeDialog();
  }
  return (
    <>
      <h3 class="eyebrow">{title}</h3>
      <div class="choices">
        {fights.map((files) => (
          <Choice
            key={files[0].name}
            title={titleOf(files)}
            note={stemOf(files[0].name)}
            onClick={() => start(files)}
          />
        ))}
      </div>
    </>
  );
}

export function NewDialog() {
  function startBlank() {
    store.openExample(BLANK);
    showFight('Cards');
    closeDialog();
  }
  return (
    <Dialog title="New fight" onClose={closeDialog}>
      <div class="choices">
        <Choice title="An empty fight" note="Add heroes and monsters as cards" onClick={startBlank} />
        <Choice
          title="A 5e encounter"
          note="Is it deadly for your party?"
          onClick={() => {
            startEncounter();
            closeDialog();
          }}
        />
        <Choice
          title="An RPG Maker game…"
          note="Choose its folder, and see every fight"
          onClick={() => chooseFiles(true)}
        />
      </div>
      <Starters title="Templates to make your own" fights={TEMPLATES} />
      <Starters title="Examples" fights={EXAMPLES} />
    </Dialog>
  );
}

export function OpenDialog() {
  const [removed, setRemoved] = useState<{ title: string; restore: () => void }[]>([]);
  const fights = store.fights.value;
  const andClose = (act: (fight: Fight) => void, fight: Fight) => () => {
    act(fight);
    closeDialog();
  };
  return (
    <Dialog title="Open" onClose={closeDialog}>
      <div class="choices">
        <Choice title="Files…" note="A fight, a sheet, a record or a zip" onClick={() => chooseFiles()} />
        <Choice
          title="A folder…"
          note="An RPG Maker game, or fight files"
          onClick={() => chooseFiles(true)}
        />
      </div>
      <p class="note">You can also drop them anywhere on the page. Nothing leaves your device.</p>
      <h3 class="eyebrow">Your fights in this browser</h3>
      {removed.map((entry) => {
        const restore = () => {
          entry.restore();
          setRemoved(removed.filter((other) => other !== entry));
        };
        return (
          <Message key={entry} actions={<Button onClick={restore}>Bring it back</Button>}>
            “{entry.title}” is deleted.
          </Message>
        );
      })}
      {fights.length === 0 && (
        <p class="muted">None yet. Change anything in an example, and it is kept here.</p>
      )}
      <ul class="plain stack fight-list">
        {fights.map((fight) => {
          const title = titleOf(fight.files);
          return (
            <li key={fight.id} class="row tight">
              <Choice
                title={title}
                note={DATE.format(fight.editedAt) + (fight.fromLink ? ', from a link' : '')}
                current={fight.id === store.current.value.id}
                onClick={andClose((chosen) => store.open(chosen), fight)}
              />
              <Button
                icon="copy"
                label={`Make a copy of ${title}`}
                onClick={andClose((chosen) => store.duplicate(chosen), fight)}
              />
              <Button
                icon="trash"
                label={`Delete ${title}`}
                onClick={() => setRemoved([...removed, { title, restore: store.remove(fight) }])}
              />
            </li>
          );
        })}
      </ul>
    </Dialog>
  );
}

export function SaveDialog() {
  const files = store.files.value;
  const stem = stemOf(files[0].name);
  const fight = loadedFight.value;
  const [asked, setAsked] = useState(0);
  const report = useTask(
    fight && asked > 0
      ? async (work) => {
          download(`${stem}-report.html`, await fight.report([], work), 'text/html');
          closeDialog();
        }
      : undefined,
    [asked],
  );
  function saveFiles() {
    downloadFight(files);
    closeDialog();
  }
  return (
    <Dialog title="Save" onClose={closeDialog}>
      <div class="choices">
        <Choice
          title="The fight"
          note={`${files.length > 1 ? `${files.length} files in a zip` : 'One file'}, which the command line also runs`}
          onClick={saveFiles}
        />
        {fight && (
          <Choice
            title="A report"
            note="One web page with the odds and charts, to send around"
            onClick={() => setAsked(asked + 1)}
          />
        )}
      </div>
      <TaskStatus task={report} doing="Writing the report" />
      <p class="note">
        Your fights are kept in this browser as you type, until its data is cleared. Each table has its own
        button for CSV.
      </p>
    </Dialog>
  );
}

export function ShareDialog() {
  const files = store.files.value;
  const { value: fragment, status } = useTask(() => toFragment(files), [files]).state.value;
  const [isCopied, setCopied] = useState<boolean>();
  const link = fragment && location.href.replace(/#.*/, '') + fragment;
  async function copy(text: string) {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
    } catch {
      setCopied(false);
    }
  }
  return (
    <Dialog title="Share" onClose={closeDialog}>
      {link && (
        <>
          <p>This link holds the whole fight as it is now. Whoever opens it gets a copy of their own.</p>
          <div class="row tight">
            <input
              class="code grow"
              readOnly
              aria-label="Link"
              value={link}
              onFocus={(event) => event.currentTarget.select()}
            />
            <Button kind="primary" icon={isCopied ? 'check' : 'copy'} onClick={() => copy(link)}>
              {isCopied ? 'Copied' : 'Copy'}
            </Button>
          </div>
          {isCopied === false && (
            <Message kind="error">
              The browser did not allow copying. Select the link and copy it yourself.
            </Message>
          )}
          {location.protocol === 'file:' && (
            <Message kind="warning">
              This page is a file on your disk, so the link opens only here. Someone else can paste it into
              their own Studio, or you can send the fight’s file.
            </Message>
          )}
          {link.length > CHAT_CHARACTERS && (
            <p class="note">It is {number(link.length)} characters long, which some chat apps cut short.</p>
          )}
        </>
      )}
      {status === 'done' && !link && (
        <Message
          kind="warning"
          actions={<Button onClick={() => downloadFight(files)}>Save the fight</Button>}
        >
          This fight is too large for a link. Send its file instead.
        </Message>
      )}
    </Dialog>
  );
}
