// The keys of a fight file and what they mean, from its JSON Schema. The cards, completion and hover all read
// this, so a key that is added to the format appears in each.

import schema from '../../../schema/fight.schema.json';
import { sameName } from './data';

interface Schema {
  $ref?: string;
  description?: string;
  enum?: (string | number)[];
  anyOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
}

export interface Key {
  name: string;
  meaning: string;
  /** What it holds: `formula`, `script`, `name`, `names`, `pairs`, `names_or_pairs`, or '' for anything else. */
  shape: string;
  /** The words that it may hold, if they are fixed. */
  words: string[];
}

const ROOT = schema as unknown as Schema & { definitions: Record<string, Schema> };

function shapeOf(node: Schema): string {
  return node.$ref?.split('/').at(-1) ?? '';
}

/** Every form that a value may take, with lists opened. */
function formsOf(node: Schema): Schema[] {
  const inner = [ROOT.definitions[shapeOf(node)], node.items, ...(node.anyOf ?? [])];
  return [node, ...inner.flatMap((form) => (form ? formsOf(form) : []))];
}

function propertiesOf(nodes: Schema[]): [string, Schema][] {
  return nodes.flatMap(formsOf).flatMap((form) => Object.entries(form.properties ?? {}));
}

function childrenOf(nodes: Schema[], key: string): Schema[] {
  const named = propertiesOf(nodes).filter(([name]) => sameName(name, key));
  if (named.length > 0) return named.map(([, node]) => node);
  return nodes
    .flatMap(formsOf)
    .flatMap(({ additionalProperties: any }) => (typeof any === 'object' ? [any] : []));
}

/** The keys that may stand in the mapping at `path`, which leaves out the numbers of list items. */
export function keysAt(path: readonly string[]): Key[] {
  return [...new Map(propertiesOf(path.reduce(childrenOf, [ROOT])))]
    .filter(([name]) => name !== '$schema')
    .map(([name, node]) => ({
      name,
      meaning: node.description ?? '',
      shape: shapeOf(node),
      words: formsOf(node).flatMap((form) => form.enum?.map(String) ?? []),
    }));
}

export function keyAt(path: readonly string[]): Key | undefined {
  return keysAt(path.slice(0, -1)).find(({ name }) => sameName(name, path.at(-1) ?? ''));
}
