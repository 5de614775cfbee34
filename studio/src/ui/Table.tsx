import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { type Cell, downloadCsv, toCsv } from '../document/download';
import { Button } from './Button';
import { Meter, Panel, type Tone } from './surfaces';

export interface Column<Row> {
  heading: string;
  /** What goes into the CSV file, unrounded. */
  value: (row: Row) => Cell;
  /** Makes it a column of figures, shown this way. */
  format?: (figure: number, row: Row) => string;
  /** What the page shows, if that is more than text. */
  show?: (row: Row) => ComponentChildren;
}

function contentOf<Row>({ value, format, show }: Column<Row>, row: Row): ComponentChildren {
  const cell = value(row);
  if (show) return show(row);
  if (!format) return cell;
  return typeof cell === 'number' ? format(cell, row) : '–';
}

interface TableProps<Row> {
  title: string;
  rows: readonly Row[];
  columns: readonly Column<Row>[];
  bar?: (row: Row) => [Tone, number];
  /** How many rows show before the user asks for more. */
  fold?: number;
}

const ROWS_AT_A_TIME = 200;

export function Table<Row>({ title, rows, columns, bar, fold = 12 }: TableProps<Row>) {
  const [more, setMore] = useState(0);
  const shown = rows.length <= fold + more + 2 ? rows : rows.slice(0, fold + more);
  return (
    <div class="scroll-x" tabIndex={0} role="group" aria-label={title}>
      <table>
        <thead>
          <tr>
            {columns.map(({ heading, format }) => (
              <th key={heading} scope="col" class={format && 'figure'}>
                {heading}
              </th>
            ))}
            {bar && <td />}
          </tr>
        </thead>
        <tbody>
          {shown.map((row, i) => (
            <tr key={i}>
              {columns.map((column, j) => (
                <td key={j} class={column.format && 'figure'}>
                  {contentOf(column, row)}
                </td>
              ))}
              {bar && (
                <td class="bar">
                  <Meter parts={[bar(row)]} />
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
      {shown.length < rows.length && (
        <Button kind="quiet" icon="down" onClick={() => setMore(more + ROWS_AT_A_TIME)}>
          {rows.length - shown.length} more
        </Button>
      )}
    </div>
  );
}

export function CsvButton<Row>({ title, rows, columns }: TableProps<Row>) {
  const cells = () => [
    columns.map(({ heading }) => heading),
    ...rows.map((row) => columns.map(({ value }) => value(row))),
  ];
  return (
    <Button icon="save" label={`Save as CSV: ${title}`} onClick={() => downloadCsv(title, toCsv(cells()))} />
  );
}

/** With a `chart`, the table is folded away under it, for screen readers and for exact figures. */
export function TablePanel<Row>(
  props: TableProps<Row> & { note?: string; wide?: boolean; chart?: ComponentChildren },
) {
  const [open, setOpen] = useState(false);
  return (
    <Panel title={props.title} note={props.note} wide={props.wide} tools={<CsvButton {...props} />}>
      {props.chart}
      {props.chart ? (
        <details onToggle={(event) => setOpen(event.currentTarget.open)}>
          <summary class="note">As a table</summary>
          {open && <Table {...props} />}
        </details>
      ) : (
        <Table {...props} />
      )}
    </Panel>
  );
}
