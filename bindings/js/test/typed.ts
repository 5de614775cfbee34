// Compiled against the installed package, to check its declarations.
import { createSkirmish, SkirmishError, type Odds } from "skirmish";

const skirmish = await createSkirmish({ workers: 0 });
const fight = await skirmish.load({ files: { "a.yaml": "" } });
export const odds: Odds = await fight.odds({ approach: "simulate" });
export const line = (error: unknown): number => (error instanceof SkirmishError ? error.line : 0);

// @ts-expect-error: there is no such approach
await fight.odds({ approach: "guess" });
