import { titleOf } from '../document/fight';
import { Button } from '../ui/Button';
import { Icon, type IconName } from '../ui/Icon';
import { dialog, store } from './state';

function Opener(props: {
  name: NonNullable<typeof dialog.value>;
  label: string;
  icon: IconName;
  kind?: 'primary';
}) {
  return (
    <Button
      kind={props.kind ?? 'quiet'}
      icon={props.icon}
      label={props.label}
      onClick={() => (dialog.value = props.name)}
    >
      <span class="wide-only">{props.label}</span>
    </Button>
  );
}

export function Header() {
  return (
    <header class="top">
      <h1>
        <svg width="22" height="22" viewBox="2 2 20 20" aria-hidden="true">
          <path d="M3 3h16L3 19z" fill="var(--heroes)" />
          <path d="M21 21H5L21 5z" fill="var(--monsters)" />
        </svg>
        <span>Skirmish</span>
      </h1>
      <button
        type="button"
        class="button quiet title"
        title="Your fights"
        onClick={() => (dialog.value = 'open')}
      >
        <span class="clip">{titleOf(store.files.value)}</span>
        <Icon name="down" />
      </button>
      <span class="grow" />
      <Opener name="new" label="New" icon="add" />
      <span class="wide-only">
        <Opener name="open" label="Open" icon="folder" />
      </span>
      <Opener name="save" label="Save" icon="save" />
      <Opener name="help" label="Help" icon="help" />
      <Opener name="share" label="Share" icon="share" kind="primary" />
    </header>
  );
}
