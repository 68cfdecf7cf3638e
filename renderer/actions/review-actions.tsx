import { partsOf } from '../../core/edits/replace.ts';
import type { Take } from '../../core/take.ts';
import type { Item } from '../../core/takes/queue.ts';
import { textOf } from '../../core/transcript.ts';
import { pause } from '../audio/player.ts';
import { call } from '../client.ts';
import { HeldLineDialog } from '../dialogs/HeldLineDialog.tsx';
import { LineSearchDialog } from '../dialogs/LineSearchDialog.tsx';
import { PickupDialog } from '../dialogs/PickupDialog.tsx';
import { ReplaceDialog } from '../dialogs/ReplaceDialog.tsx';
import { attempt } from '../state/messages.ts';
import { goTo, itemByKey, neighbour, playInRow, select, stepItem, stepProblem } from '../state/navigation.ts';
import { openProject } from '../state/project.ts';
import { seen, selectedItem, shownTake, useReview } from '../state/review.ts';
import { openDialog } from '../state/view.ts';
import { onSelection, wordsIn } from './word-actions.ts';

/** Goes to the next item while the decision is being saved, and comes back if it could not be. */
async function decideAndGoOn(item: Item, decide: () => Promise<unknown>): Promise<void> {
  const { items, filter } = useReview.getState();
  const wrapped = filter.list === 'queue' ? items.find(({ key }) => key !== item.key) : item;
  const [saving] = await Promise.allSettled([decide(), attempt(() => select(neighbour(1) ?? wrapped))]);
  if (saving.status === 'fulfilled') return;
  await select(itemByKey(item.key), { quiet: true });
  throw saving.reason;
}

function askForPickup(): void {
  const item = selectedItem();
  const take = shownTake();
  if (!item || (item.take && !take)) return;
  const note = take ? take.decision.pickup : item.line && openProject().linePickups.get(item.line.key);
  const save = (typed: string | null): Promise<void> =>
    take
      ? call('pickUpTake', { ...seen(take), note: typed })
      : call('pickUpLine', { lineKey: item.line?.key ?? 0, note: typed });
  const onSave = (typed: string | null): Promise<void> =>
    typed === null ? save(null) : decideAndGoOn(item, () => save(typed));
  openDialog(<PickupDialog subject={item.line?.text ?? item.take?.file ?? ''} note={note ?? null} onSave={onSave} />);
}

/** For a line with no take, the one way forward is to have it recorded. */
async function accept(): Promise<void> {
  const item = selectedItem();
  const take = shownTake();
  if (item?.take === null && item.state === 'missing') {
    await decideAndGoOn(item, () => call('pickUpLine', { lineKey: item.line.key, note: '' }));
  } else if (item && take) await decideAndGoOn(item, () => call('accept', seen(take)));
  else await stepItem(1);
}

async function setLine(take: Take, lineKey: number | null): Promise<void> {
  const { heldBy } = await call('setLine', { ...seen(take), lineKey });
  const holder = heldBy === null ? undefined : openProject().takes.get(heldBy);
  if (!holder) return;
  const onChoose = (ifHeld: 'alternate' | 'swap'): Promise<unknown> =>
    call('setLine', { ...seen(take), lineKey, ifHeld });
  openDialog(<HeldLineDialog take={take} holder={holder} onChoose={onChoose} />);
}

const chooseCandidate = (rank: number): (() => Promise<void>) =>
  onSelection((take) => {
    const candidate = take.match.candidates[rank];
    return candidate && setLine(take, candidate.lineKey);
  });

async function stepHistory(direction: 'undo' | 'redo'): Promise<void> {
  const step = await call(direction, {});
  const key = step?.takeId
    ? (`take:${step.takeId}` as const)
    : step?.lineKey
      ? (`line:${step.lineKey}` as const)
      : null;
  if (key && key !== useReview.getState().selected?.key) await goTo(key, { quiet: true });
}

function toggleRow(items: () => Item[]): void {
  if (useReview.getState().inRow) pause();
  else void attempt(() => playInRow(items()));
}

export const reviewActions = {
  accept,
  nextItem: () => stepItem(1),
  previousItem: () => stepItem(-1),
  nextProblem: () => stepProblem(1),
  previousProblem: () => stepProblem(-1),
  firstCandidate: chooseCandidate(0),
  secondCandidate: chooseCandidate(1),
  thirdCandidate: chooseCandidate(2),
  notInScript: onSelection((take) => setLine(take, null)),
  findLine: onSelection((take) => openDialog(<LineSearchDialog onChoose={(line) => setLine(take, line.key)} />)),
  /** Ends on the take that it began with, so that the next key is about that one. */
  compare: onSelection((take) => {
    const ids = [...(useReview.getState().detail?.rivals ?? []), take.id];
    toggleRow(() => ids.flatMap((id) => itemByKey(`take:${id}`) ?? []));
  }),
  choose: () => {
    const take = useReview.getState().detail?.take;
    pause();
    return take && call('choose', seen(take));
  },
  pickup: askForPickup,
  playInRow: () =>
    toggleRow(() => {
      const { items, selected } = useReview.getState();
      return items.slice(
        Math.max(
          0,
          items.findIndex(({ key }) => key === selected?.key),
        ),
      );
    }),
};

export const editActions = {
  undo: () => stepHistory('undo'),
  redo: () => stepHistory('redo'),
  replace: () => {
    const { detail, selection } = useReview.getState();
    const difference = detail?.differences.find(
      ({ kind, firstWord }) => kind === 'changed' && firstWord === selection.firstWord,
    );
    const bare = (text: string): string => partsOf(text).core;
    const find = detail ? bare(textOf(wordsIn(detail.take, selection))) : '';
    openDialog(<ReplaceDialog find={find} replacement={bare(difference?.scriptWords.join(' ') ?? '')} />);
  },
};
