import { signal } from '@preact/signals';
import { Tabs } from '../ui/Tabs';
import { HeroAndMonster, ManaDuel } from './Classic';
import { Dice } from './Dice';
import { RuleBook } from './RuleBook';

const TOOLS = { Dice, 'Hero and monster': HeroAndMonster, 'Mana duel': ManaDuel, 'Rule book': RuleBook };
const tool = signal<keyof typeof TOOLS>('Dice');

export function ToolsView() {
  const Tool = TOOLS[tool.value];
  return (
    <div class="stack">
      <Tabs
        pills
        label="Tools"
        tabs={Object.keys(TOOLS) as (keyof typeof TOOLS)[]}
        selected={tool.value}
        onSelect={(name) => (tool.value = name)}
      />
      <Tool />
    </div>
  );
}
