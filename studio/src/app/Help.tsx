// The manual. Its pages are those of docs/, turned into HTML when the page is built.

import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import pages from 'virtual:manual';
import { Dialog } from '../ui/Dialog';
import { Select } from '../ui/fields';
import { Tabs } from '../ui/Tabs';
import { closeDialog } from './dialogs';
import { THEMES, theme } from './theme';

export function Help() {
  const [place, setPlace] = useState({ file: pages[0]?.file, heading: '' });
  const article = useRef<HTMLElement>(null);
  const page = pages.find(({ file }) => file === place.file);
  useLayoutEffect(() => {
    if (place.heading)
      article.current?.querySelector(`[data-heading="${CSS.escape(place.heading)}"]`)?.scrollIntoView();
    else article.current?.parentElement?.scrollTo(0, 0);
  }, [place]);

  function follow(event: MouseEvent) {
    const target = (event.target as Element).closest('a')?.dataset.page;
    if (target === undefined) return;
    event.preventDefault();
    const [file, heading = ''] = target.split('#');
    setPlace({ file, heading });
  }

  return (
    <Dialog title="Help" large onClose={closeDialog}>
      <div class="row">
        <Tabs
          pills
          label="Pages"
          tabs={pages.map(({ title }) => title)}
          selected={page?.title ?? ''}
          onSelect={(title) =>
            setPlace({ file: pages.find((other) => other.title === title)?.file, heading: '' })
          }
        />
        <span class="grow" />
        <Select
          label="Colours"
          value={theme.value}
          options={THEMES}
          onChange={(chosen) => (theme.value = chosen)}
        />
      </div>
      <article
        ref={article}
        class="manual"
        onClick={follow}
        dangerouslySetInnerHTML={{ __html: page?.html ?? '' }}
      />
    </Dialog>
  );
}
