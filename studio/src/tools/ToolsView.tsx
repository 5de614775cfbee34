import { signal } from '@preact/signals';
import { Tabs } from '../ui/Tabs';
import { HeroAndMonster, ManaDuel } from './Classic';
import { RuleBook } from './RuleBook';

const TOOLS = { 'Hero and monster': HeroAndMonster, 'Mana duel': ManaDuel, 'Rule book': RuleBook };
const tool = signal<keyof typeof TOOLS>('Hero and monster');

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
