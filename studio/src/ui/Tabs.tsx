interface Props<T extends string> {
  label: string;
  tabs: readonly T[];
  selected: T;
  onSelect: (tab: T) => void;
  pills?: boolean;
}

export function Tabs<T extends string>({ label, tabs, selected, onSelect, pills }: Props<T>) {
  function onKeyDown(event: KeyboardEvent) {
    const at = tabs.indexOf(selected);
    const moves: Record<string, number> = {
      ArrowLeft: at - 1,
      ArrowRight: (at + 1) % tabs.length,
      Home: 0,
      End: -1,
    };
    const to = moves[event.key];
    const tab = to === undefined ? undefined : tabs.at(to);
    if (tab === undefined) return;
    event.preventDefault();
    onSelect(tab);
    (event.currentTarget as HTMLElement).querySelectorAll('button')[tabs.indexOf(tab)]?.focus();
  }

  return (
    <div role="tablist" aria-label={label} class={pills ? 'tabs pills' : 'tabs grow'} onKeyDown={onKeyDown}>
      {tabs.map((tab) => (
        <button
          key={tab}
          type="button"
          role="tab"
          aria-selected={tab === selected}
          tabIndex={tab === selected ? 0 : -1}
          onClick={() => onSelect(tab)}
        >
          {tab}
        </button>
      ))}
    </div>
  );
}
