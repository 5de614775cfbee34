import { store, textFile } from '../app/state';
import { isWorkbook } from '../document/fight';
import { Button } from '../ui/Button';
import { Empty } from '../ui/surfaces';
import { Tabs } from '../ui/Tabs';
import { Editor } from './Editor';
import './text.css';

export function Text() {
  const [main, ...included] = store.files.value;
  const name = included.find((file) => file.name === textFile.value)?.name ?? main.name;
  const remove = () => store.edit([main, ...included.filter((file) => file.name !== name)]);
  return (
    <>
      {included.length > 0 && (
        <div class="row tight file-tabs">
          <Tabs
            pills
            label="Files"
            tabs={store.files.value.map((file) => file.name)}
            selected={name}
            onSelect={(chosen) => (textFile.value = chosen)}
          />
          {name !== main.name && <Button icon="trash" label={`Remove ${name}`} onClick={remove} />}
        </div>
      )}
      {isWorkbook(name) ? (
        <Empty title="A workbook" text="Change it in your spreadsheet program, and drop it here again." />
      ) : (
        <Editor name={name} />
      )}
    </>
  );
}
