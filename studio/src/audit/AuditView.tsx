// A whole game's fights in one table, with the level that each needs.

import * as Plot from '@observablehq/plot';
import { useCallback } from 'preact/hooks';
import type { Audit, AuditFight } from 'skirmish';
import { TaskStatus } from '../engine/TaskStatus';
import { Button } from '../ui/Button';
import { Chart, MOST_MARKS } from '../ui/Chart';
import { Field, Input, Select, Stepper } from '../ui/fields';
import { number, percent, plural, share, tenths } from '../ui/format';
import { Panel, WithCode } from '../ui/surfaces';
import { Table, TablePanel } from '../ui/Table';
import { ask, audit, openRow, questions, savePage, saving, showsAudit } from './project';
import './audit.css';

type Row = AuditFight & { index: number };

function levelText({
  finished,
  error,
  met,
  value,
}: Pick<AuditFight, 'finished' | 'error' | 'met' | 'value'>): string {
  if (!finished) return '…';
  if (error !== undefined) return 'failed';
  return met ? String(value) : 'none is enough';
}

function placesText({ encounter, places, may_be_lost }: Row): string {
  const kind = { random: '', event: 'event', boss: 'boss', never: 'never met', unknown: '' }[encounter];
  const maps = places.slice(0, 3).map(({ name }) => name);
  const more = places.length > 3 && `${places.length - 3} more`;
  return [kind, may_be_lost && 'may be lost', ...maps, more].filter(Boolean).join(' · ');
}

function Curve({ rows }: { rows: Row[] }) {
  const options = useCallback((): Plot.PlotOptions => {
    const known = rows
      .filter(({ finished, value }) => finished && typeof value === 'number')
      .slice(0, MOST_MARKS);
    const at = { x: ({ index }: Row) => index + 1, y: 'value' };
    const dots = (chosen: Row[], colour: string, symbol: string) =>
      Plot.dot(chosen, { ...at, fill: colour, symbol, r: 4 });
    const met = known.filter((row) => row.met);
    return {
      x: {
        label: 'fights, as listed',
        labelAnchor: 'center',
        labelArrow: 'none',
        domain: [0.5, rows.length + 0.5],
        ticks: [],
      },
      y: {
        label: null,
        grid: true,
        zero: true,
        ticks: 5,
        tickSize: 0,
        tickFormat: (level: number) => (Number.isInteger(level) ? String(level) : ''),
      },
      marks: [
        Plot.line(met, { ...at, stroke: 'var(--line-strong)' }),
        dots(
          met.filter(({ encounter }) => encounter !== 'boss'),
          'var(--heroes)',
          'circle',
        ),
        dots(
          met.filter(({ encounter }) => encounter === 'boss'),
          'var(--monsters)',
          'square',
        ),
        Plot.text(
          known.filter((row) => !row.met),
          { ...at, text: () => '×', fill: 'var(--ink)', fontSize: 16 },
        ),
        Plot.tip(
          known,
          Plot.pointerX({ ...at, title: (row: Row) => `${row.name}\nlevel: ${levelText(row)}` }),
        ),
      ],
    };
  }, [rows]);
  return (
    <Panel
      title="The level that each fight needs"
      note="A square is a boss, and a × is a fight for which no level is enough."
    >
      <Chart
        label="The level that each fight needs, as dots. The table below has the same figures."
        height={190}
        options={options}
      />
    </Panel>
  );
}

function Notes({ row: { error, caveats = [], unfinished = 0 } }: { row: Row }) {
  if (error !== undefined) return <WithCode text={error} />;
  const notes = [
    ...(unfinished > 0 ? [`${plural(unfinished, 'sampled fight')} never ended.`] : []),
    ...caveats,
  ];
  if (notes.length === 0) return null;
  return (
    <details>
      <summary>{plural(notes.length, 'caveat')}</summary>
      {notes.map((note) => (
        <p key={note} class="note">
          {note}
        </p>
      ))}
    </details>
  );
}

function Results({ result: { fights, maps, remarks } }: { result: Audit }) {
  const rows = fights.map((fight, index): Row => ({ ...fight, index }));
  return (
    <>
      <Curve rows={rows} />
      <TablePanel
        title="Fights"
        note="Figures are at that level. Choose a fight to open it."
        rows={rows}
        fold={200}
        columns={[
          {
            heading: 'fight',
            value: ({ name }) => name,
            show: (row) => (
              <button type="button" class="link" onClick={() => void openRow(row.index, row.value)}>
                {row.name}
              </button>
            ),
          },
          {
            heading: 'level',
            value: (row) => (row.met ? row.value : levelText(row)),
            format: number,
            show: levelText,
          },
          { heading: 'win', value: ({ win }) => win, format: percent },
          {
            heading: '95% range',
            value: ({ interval, method }) => (method === 'exact' ? 'exact' : interval?.map(share).join('–')),
          },
          { heading: 'rounds', value: ({ rounds }) => rounds, format: tenths },
          { heading: 'hp spent', value: ({ hp_spent }) => hp_spent, format: share },
          { heading: 'mp spent', value: ({ mp_spent }) => mp_spent, format: share },
          { heading: 'where', value: placesText },
          {
            heading: 'caveats',
            value: ({ error, caveats = [] }) => error ?? caveats.join(' | '),
            show: (row) => <Notes row={row} />,
          },
        ]}
      />
      {remarks.length > 0 && (
        <Panel title="What a designer might mend">
          <Table
            title="Remarks"
            rows={remarks}

            columns={[{ heading: 'finding', value: ({ text }) => text }]}
          />
        </Panel>
      )}
      {maps.length > 0 && (
        <TablePanel
          title="Maps"
          note="Each map’s random encounters, one after another without a rest."
          rows={maps}
          fold={50}
          columns={[
            { heading: 'map', value: ({ name }) => name },
            {
              heading: 'level',
              value: (map) => (map.met ? map.value : levelText(map)),
              format: number,
              show: levelText,
            },
            {
              heading: 'fights that the party lasts',
              value: ({ lasts }) => lasts,
              format: (lasts, { outlasts }) => (outlasts ? 'over ' : '') + tenths(lasts),
            },
            { heading: 'next map’s level', value: ({ next_value }) => next_value, format: number },
            { heading: 'fights to earn it', value: ({ fights_to_next }) => fights_to_next, format: tenths },
          ]}
        />
      )}
    </>
  );
}

export function AuditView() {
  const { value: result, stale } = audit.state.value;
  const { target, tactics, party, equip } = questions.value;
  return (
    <main class="view" aria-label="Audit" tabIndex={0}>
      <div class="stack audit">
        <div class="row">
          <h2 class="result grow">{result?.title ?? 'A game’s fights'}</h2>
          <TaskStatus task={audit} doing="Auditing" />
          <TaskStatus task={saving} doing="Writing the page" />
          <Button icon="save" disabled={audit.state.value.status !== 'done'} onClick={savePage}>
            Save as a page
          </Button>
          <Button onClick={() => (showsAudit.value = false)}>Back to the fight</Button>
        </div>
        <div class="panel">
          <div class="row bottom">
            <div class="field">
              <span>Target chance of a win (%)</span>
              <Stepper
                label="target"
                numeric
                least={1}
                most={100}
                value={target}
                onChange={(to) => ask({ target: to })}
              />
            </div>
            <Field label="Heroes">
              <Select
                label="Heroes"
                value={tactics}
                options={[
                  ['sensible', 'play sensibly'],
                  ['attack', 'only attack'],
                ]}
                onChange={(to) => ask({ tactics: to })}
              />
            </Field>
            <Field label="Party, by actor number" size="long">
              <Input
                value={party}
                placeholder="as the game starts, or such as 1, 2, 4"
                whenDone
                onChange={(to) => ask({ party: to })}
              />
            </Field>
            <Field label="Equipment" size="long">
              <Input
                value={equip}
                placeholder="as they start, or all, or price<=500"
                whenDone
                onChange={(to) => ask({ equip: to })}
              />
            </Field>
          </div>
          {result && <p class="note">{result.notes.join(' ')}</p>}
        </div>
        {result && (
          <div class={stale ? 'stack stale' : 'stack'}>
            <Results result={result} />
          </div>
        )}
      </div>
    </main>
  );
}
