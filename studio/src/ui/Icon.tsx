const PATHS = {
  add: 'M12 5v14M5 12h14',
  subtract: 'M5 12h14',
  close: 'M6 6l12 12M18 6L6 18',
  down: 'M6 9l6 6 6-6',
  up: 'M6 15l6-6 6 6',
  back: 'M15 6l-6 6 6 6',
  undo: 'M8 5L3 10l5 5M3 10h12a5 5 0 010 10h-4',
  redo: 'M16 5l5 5-5 5M21 10H9a5 5 0 000 10h4',
  folder: 'M3 5h6l2 3h10v11H3z',
  save: 'M12 4v11M7 10l5 5 5-5M4 20h16',
  share: 'M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2',
  help: 'M12 2a10 10 0 100 20 10 10 0 000-20M9.5 9.5a2.5 2.5 0 114 2c-1 .7-1.5 1-1.5 2M12 17v.01',
  theme: 'M20 14.5A8.5 8.5 0 019.5 4 8.5 8.5 0 1020 14.5',
  pin: 'M8 3h8M10 3v6l-4 5h12l-4-5V3M12 14v7',
  trash: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13',
  copy: 'M9 9h11v11H9zM5 15H4V4h11v1',
  warning: 'M12 3L2 20h20zM12 10v4M12 17v.01',
  check: 'M5 13l5 5 9-11',
  edit: 'M4 20l1-5L16 4l4 4L9 19z',
  chart: 'M5 20v-7M12 20V4M19 20V9',
  play: 'M7 4l13 8-13 8z',
  dice: 'M4 4h16v16H4zM8.5 8.5v.01M15.5 15.5v.01M12 12v.01',
  hint: 'M9 21h6M9 17c0-3-3-4-3-8a6 6 0 0112 0c0 4-3 5-3 8z',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
