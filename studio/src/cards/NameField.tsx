import { Input } from '../ui/fields';
import { toast } from '../ui/toasts';
import { hasName, keysOf, sameName } from '../yaml/data';
import { renameDefinition } from './references';
import { change, type Section, valueAt } from './source';

/** A definition's name. One from an included file cannot be changed from here. */
export function NameField(props: { section: Section; name: string; onRenamed?: (name: string) => void }) {
  const { section, name } = props;
  if (valueAt([section, name]) === undefined) return <span class="name grow clip">{name}</span>;

  function rename(to: string) {
    if (!sameName(to, name) && hasName(keysOf(valueAt([section])), to)) toast(`The name “${to}” is taken.`);
    else if (change((text) => renameDefinition(text, section, name, to))) props.onRenamed?.(to);
  }
  return (
    <Input class="name grow" label={`Name of ${name}`} value={name} required whenDone onChange={rename} />
  );
}
