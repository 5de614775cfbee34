// What a view says while it has nothing to show.

import { fight, settledFight } from '../engine/live';
import { Empty } from '../ui/surfaces';

export function NoAnswer() {
  return (
    <Empty
      title="Nothing to show yet"
      text="This fills in by itself once the fight has both sides and no error."
    />
  );
}

export function AfterVerdict() {
  return fight.value && !settledFight.value ? (
    <p class="progress">More follows when the verdict is in.</p>
  ) : null;
}
