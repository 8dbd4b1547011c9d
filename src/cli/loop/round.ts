// One round of `nim test`: the specs that are loaded → updates, if any are wanted → results.

import { type Ask, type Updates, updateSpec } from '../../author/update/update.ts';
import { allFinished } from '../../base/all-finished.ts';
import { inShard, namesMeant, type Shard, selectCases } from '../../grade/select.ts';
import { prepareRunner } from '../../grade/set-aside.ts';
import { type Target, testRepeatedly } from '../../grade/test-spec.ts';
import { IF_IT_VARIES } from '../../judge/explain.ts';
import type { Notice } from '../../notices/notice.ts';
import { saveFolders } from '../../replay/keep-folder.ts';
import { mergeResults } from '../../replay/replay-spec.ts';
import type { Results } from '../../results/types.ts';
import type { Host } from '../../run/host.ts';
import { loadAll, loadSpec, loadToEdit } from '../../spec/load.ts';
import { pageKindOf } from '../../spec/pages/page.ts';
import type { Spec } from '../../spec/types.ts';
import { withNotice } from '../progress.ts';

export interface Round {
  labels: string[];
  target: Target;
  case?: string[] | undefined;
  shard?: Shard | undefined;
  repeat?: number | undefined;
  update?: { ask: Ask | undefined; tell: (label: string, updates: Updates) => void } | undefined;
  onLoad: (specs: Spec[]) => void;
}

type Updated = { label: string; name: string; isWhole: boolean };

export async function runRound(round: Round, host: Host): Promise<Results> {
  const { labels, target, update } = round;
  // What could not be recorded is still missing after an update, and fails as such.
  const load = () => loadAll(labels, (label) => (update && !pageKindOf(label) ? loadToEdit : loadSpec)(label));
  const all = load();
  round.onLoad(all);
  const updated = update ? await updateAll(all, round, host) : [];
  const specs = chosenOf(updated.length > 0 ? load() : all, round);
  const running = allFinished(specs.map((spec) => testRepeatedly(spec, host, target, round.repeat)));
  const merged = mergeResults(
    await withNotice('Still running. A program that never ends is stopped at its time limit.', running),
  );
  merged.notices.push(...unrepeatable(merged, updated));
  return saveFolders(merged);
}

function chosenOf(all: Spec[], { case: wanted, shard }: Round): Spec[] {
  const selected = selectCases(all, wanted);
  return shard ? inShard(selected, shard) : selected;
}

/** A case that is run only because another needs it is not updated. */
async function updateAll(all: Spec[], round: Round, host: Host): Promise<Updated[]> {
  const specs = chosenOf(all, round);
  const names = new Set(namesMeant(all, round.case));
  const updated: Updated[] = [];
  for (const spec of specs) {
    const whole = all.find(({ file }) => file === spec.file) ?? spec;
    const named = spec.cases.filter(({ name }) => names.has(name));
    const runner = await prepareRunner(spec, host, round.target.command);
    const updates = await updateSpec(whole, named, runner, round.update?.ask);
    round.update?.tell(spec.label, updates);
    updated.push(...updates.written.map(({ name }) => ({ label: spec.label, name, isWhole: updates.declined === 0 })));
  }
  return updated;
}

/** A case that differs from what it printed a moment ago. */
function unrepeatable({ results }: Results, updated: readonly Updated[]): Notice[] {
  return updated
    .filter(({ label, name, isWhole }) => {
      const again = results.find(({ specFile }) => specFile === label)?.cases.find((each) => each.name === name);
      return isWhole && again?.mismatch && again.mismatch.in !== 'contains' && again.mismatch.in !== 'judge';
    })
    .map(({ name }) => ({ code: 'not-repeated', facts: { name, advice: IF_IT_VARIES } }));
}
