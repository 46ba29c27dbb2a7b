/** The open card's adjustments and relations, and what the stage is told of them. */
import { batch, computed, effect, signal } from '@preact/signals';
import type { AdjustingMessage, Inspection, Layout } from '../../protocol/adjusting.ts';
import {
  type Adjustment,
  type Box,
  MAX_REQUESTS,
  type Relation,
  type Subject,
} from '../../protocol/tab.ts';
import { notify } from '../core/notice.ts';
import { isUnsent } from '../core/rebase.ts';
import { haveSameJson, stableComputed } from '../core/stable-signal.ts';
import { cardRow, edit, setRequests } from '../review/edit.ts';
import { pageOf } from '../review/page.ts';
import { rows } from '../review/rows.ts';
import { route } from '../stage/frame.ts';
import { tellLayer } from '../stage/layer-port.ts';

type Requests = Required<Pick<Subject, 'adjustments' | 'relations'>>;
export type Wish = Pick<Adjustment, 'property' | 'before' | 'wanted' | 'variable'>;

export const panel = signal<'adjust' | 'relate' | undefined>(undefined);
export const inspection = signal<Inspection | undefined>(undefined);
export const layout = signal<Layout>({ boxes: [], siblings: [] });
export const isPreviewOn = signal(true);
/** What a drag has reached. It is shown at once, and stored when the drag ends. */
export const dragged = signal<Wish[] | undefined>(undefined);
/** The relation that is hovered or focused in the menu, or that a drag would propose. */
export const considered = signal<Relation | undefined>(undefined);

/** Each step is the requests before a change, and what that change was to. */
const history = signal<{ requests: Requests; about: string }[]>([]);
export const canUndo = computed(() => history.value.length > 0);
const isMeantForAll = signal(false);

export const elementIds = stableComputed(() => {
  const targets = edit.value?.subject.targets ?? [];
  return targets.flatMap(({ kind, targetId }) => (kind === 'element' ? targetId : []));
}, haveSameJson);

export const inspected = computed(() =>
  inspection.value?.targets.find(({ targetId }) => targetId === elementIds.value[0]),
);

export const requests = computed((): Requests => {
  const { adjustments = [], relations = [] } = edit.value?.subject ?? {};
  return { adjustments, relations };
});

export const isForAll = computed(
  () => isMeantForAll.value || requests.value.adjustments.some((one) => one.isForAll),
);

/** Other elements have their own words and their own places. */
function withScope(adjustment: Adjustment, forAll: boolean): Adjustment {
  const isShared = forAll && !['text', 'place'].includes(adjustment.property);
  return { ...adjustment, isForAll: isShared || undefined };
}

function withWishes(wishes: Wish[]): Adjustment[] {
  const [targetId = ''] = elementIds.value;
  const all = [...requests.value.adjustments];
  for (const wish of wishes) {
    const at = all.findIndex((one) => one.targetId === targetId && one.property === wish.property);
    const added =
      wish.wanted === wish.before ? [] : [withScope({ targetId, ...wish }, isForAll.value)];
    all.splice(at < 0 ? all.length : at, 1, ...added);
  }
  return all;
}

/** The card's adjustments, with those of a drag that is under way. */
export const adjustments = computed(() => withWishes(dragged.value ?? []));

/** Changes with the same `about` in a row, such as the keys of one value, are one step to undo. */
function change(changes: Partial<Requests>, about = ''): void {
  const next = { ...requests.value, ...changes };
  if (Math.max(next.adjustments.length, next.relations.length) > MAX_REQUESTS) {
    notify({ tone: 'neutral', text: `An Annotation takes at most ${MAX_REQUESTS} of these.` });
  } else if (!haveSameJson(next, requests.value)) {
    batch(() => {
      if (!about || history.value.at(-1)?.about !== about) {
        history.value = [...history.value, { requests: requests.value, about }];
      }
      isPreviewOn.value = true;
      setRequests(next);
    });
  }
}

export function adjust(wish: Wish, isTyped = false): void {
  change({ adjustments: withWishes([wish]) }, isTyped ? wish.property : '');
}

export function endDrag(isKept: boolean): void {
  batch(() => {
    if (isKept) {
      change({ adjustments: adjustments.value });
    }
    dragged.value = undefined;
  });
}

export function setForAll(forAll: boolean): void {
  batch(() => {
    isMeantForAll.value = forAll;
    change({ adjustments: requests.value.adjustments.map((one) => withScope(one, forAll)) });
  });
}

export function relate(relation: Relation): void {
  const others = requests.value.relations.filter((one) => !haveSameJson(one, relation));
  change({ relations: [...others, relation] });
}

export function withdraw(request: Adjustment | Relation): void {
  const { adjustments: adjusted, relations } = requests.value;
  change({
    adjustments: adjusted.filter((one) => one !== request),
    relations: relations.filter((one) => one !== request),
  });
}

export function undoRequest(): void {
  const last = history.value.at(-1);
  if (last) {
    batch(() => {
      history.value = history.value.slice(0, -1);
      setRequests(last.requests);
    });
  }
}

/** The adjustments of the notes on this page that have not been sent. */
export const unsentAdjustments = stableComputed(() => {
  const isShown = (row: (typeof rows.value)[number]) =>
    isUnsent(row) && row !== cardRow.value && pageOf(row.route) === pageOf(route.value);
  return [
    ...rows.value.filter(isShown).flatMap((row) => row.adjustments ?? []),
    ...adjustments.value,
  ];
}, haveSameJson);

export function hearAdjusting(message: AdjustingMessage): void {
  if (message.type === 'inspection') {
    inspection.value = message;
  } else {
    layout.value = message;
  }
}

export function followRequests(): void {
  const isInspected = computed(
    () => panel.value !== undefined || requests.value.relations.length > 0,
  );
  effect(() =>
    tellLayer({ type: 'adjust', adjustments: isPreviewOn.value ? unsentAdjustments.value : [] }),
  );
  effect(() =>
    tellLayer({ type: 'inspect', targetIds: isInspected.value ? elementIds.value : [] }),
  );
  computed(() => edit.value?.editId).subscribe(() =>
    batch(() => {
      panel.value = inspection.value = dragged.value = considered.value = undefined;
      layout.value = { boxes: [], siblings: [] };
      history.value = [];
      isMeantForAll.value = false;
    }),
  );
}

/** The targets' boxes on the stage, if all of them have one. */
export function boxesOf(targetIds: string[]): Box[] | undefined {
  const { boxes } = layout.value;
  const found = targetIds.flatMap(
    (id) => boxes.find((box) => box.targetId === id && box.width > 0) ?? [],
  );
  return found.length === targetIds.length ? found : undefined;
}
