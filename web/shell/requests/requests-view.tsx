import { Eye, Link2, SlidersHorizontal, Undo2 } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { JudgedRequest, ProposedTarget, Relation } from '../../protocol/tab.ts';
import { isUnsent } from '../core/rebase.ts';
import { compiled } from '../review/edit.ts';
import { judgedRequests } from '../review/evidence.ts';
import type { Row } from '../review/projection.ts';
import { isClosed } from '../review/rows.ts';
import { Button, IconButton } from '../widgets/button.tsx';
import { AdjustPanel, hidingWish } from './adjust-panel.tsx';
import { type Choice, RelateMenu } from './relate-menu.tsx';
import { standingOf } from './relations.ts';
import { RequestList } from './request-list.tsx';
import * as state from './requests.ts';
import { requestWords, titleOf } from './wording.ts';

function valueOn(targetId: string, property: string | undefined): string | undefined {
  const target = state.inspection.value?.targets.find((one) => one.targetId === targetId);
  return target?.values.find(({ name }) => name === property)?.value;
}

/** How far off a relation is on the stage. Empty until the page has said. */
function standingNow({ operator, property, targetIds }: Relation): string {
  if (property) {
    const values = new Set(targetIds.map((targetId) => valueOn(targetId, property)));
    return values.has(undefined) ? '' : values.size === 1 ? 'holds' : 'differs';
  }
  const boxes = state.boxesOf(targetIds);
  return boxes ? standingOf(operator, boxes, state.inspection.value?.isRightToLeft ?? false) : '';
}

function Relate({ targets }: { targets: ProposedTarget[] }) {
  const ids = state.elementIds.value;
  const [turns, setTurns] = useState(0);
  const reference = ids.length > 1 ? ids.at(-1 - (turns % ids.length)) : undefined;
  const targetIds = [...ids.filter((id) => id !== reference), reference ?? ''];
  const relation = (choice: Choice): Relation => ({ ...choice, targetIds });
  const names = state.inspected.value?.values.map(({ name }) => name) ?? [];
  return (
    <RelateMenu
      reference={reference && titleOf(reference, targets)}
      targetCount={ids.length}
      properties={names.filter((name) => ids.every((id) => valueOn(id, name) !== undefined))}
      takesFocus
      standingOf={(choice) => standingNow(relation(choice))}
      onChoose={(choice) => state.relate(relation(choice))}
      onConsider={(choice) => {
        state.considered.value = choice && relation(choice);
      }}
      onNextReference={() => setTurns(turns + 1)}
    />
  );
}

function Adjust({ targets }: { targets: ProposedTarget[] }) {
  const [page, target] = [state.inspection.value, state.inspected.value];
  if (!page || !target) {
    return <p class="remark">Looking for the element on the page…</p>;
  }
  return (
    <>
      {targets.length > 1 && (
        <p class="remark">
          Adjusting <bdi>{titleOf(target.targetId, targets)}</bdi>
        </p>
      )}
      <AdjustPanel
        page={page}
        target={target}
        adjustments={state.adjustments.value.filter((one) => one.targetId === target.targetId)}
        isForAll={state.isForAll.value}
        onAdjust={state.adjust}
        onDrag={(wishes) => {
          state.dragged.value = wishes;
        }}
        onDragEnd={state.endDrag}
        onForAll={state.setForAll}
      />
    </>
  );
}

/** Whether a stroke crosses out just the element that adjustments are for. */
function isCrossedOut(targets: ProposedTarget[]): boolean {
  const target = targets.find(({ kind }) => kind === 'element');
  const { noun, words } = target?.description ?? {};
  return compiled.value.turn.strokes.some(
    ({ shape, touches: [first, second] }) =>
      shape === 'cross-out' &&
      !second &&
      first?.description.noun === noun &&
      first?.description.words === words,
  );
}

function togglePreview(): void {
  state.isPreviewOn.value = !state.isPreviewOn.value;
}

function undoOnKey(event: KeyboardEvent): void {
  if (event.key === 'z' && (event.ctrlKey || event.metaKey) && state.canUndo.value) {
    event.preventDefault();
    event.stopPropagation();
    state.undoRequest();
  }
}

/** The card's part for adjustments and relations. `children` are the last buttons of its row. */
export function CardRequests({
  targets,
  children,
}: {
  targets: ProposedTarget[];
  children: ComponentChildren;
}) {
  if (state.elementIds.value.length === 0) {
    return (
      <div class="card-requests">
        <div class="request-tools">{children}</div>
      </div>
    );
  }
  const open = state.panel.value;
  const { adjustments, relations } = state.requests.value;
  const toggle = (name: 'adjust' | 'relate') => () => {
    state.panel.value = open === name ? undefined : name;
  };
  // The panel shows its own adjustments, and must not grow under the pointer.
  const listed = [...(open === 'adjust' ? [] : adjustments), ...relations].map((request) => ({
    words: requestWords(request, targets),
    detail: 'operator' in request ? standingNow(request) : undefined,
    onRemove: () => state.withdraw(request),
  }));
  const offersHiding =
    isCrossedOut(targets) && !adjustments.some(({ property }) => property === 'presence');
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: It hears Undo from the controls inside.
    <div class="card-requests" onKeyDown={undoOnKey}>
      <div class="request-tools">
        <Button
          kind="quiet"
          icon={SlidersHorizontal}
          expanded={open === 'adjust'}
          onClick={toggle('adjust')}
        >
          Adjust
        </Button>
        <Button kind="quiet" icon={Link2} expanded={open === 'relate'} onClick={toggle('relate')}>
          Relate
        </Button>
        {offersHiding && (
          <Button onClick={() => state.adjust(hidingWish(true))}>Ask to hide it</Button>
        )}
        {(open || state.canUndo.value) && (
          <IconButton
            icon={Undo2}
            label="Undo the last change"
            onClick={state.canUndo.value ? state.undoRequest : undefined}
          />
        )}
        {(open === 'adjust' || adjustments.length > 0) && (
          <IconButton
            icon={Eye}
            label="Preview"
            pressed={state.isPreviewOn.value}
            onClick={togglePreview}
          />
        )}
        {children}
      </div>
      {open === 'adjust' && <Adjust targets={targets} />}
      {open === 'relate' && <Relate targets={targets} />}
      <RequestList requests={listed} />
    </div>
  );
}

function detailOf({ kind, status, actual, reason }: JudgedRequest): string | undefined {
  const found = kind === 'edit' && status === 'unmet' ? `is ${actual}` : undefined;
  return [found, reason].filter(Boolean).join(': ');
}

export function RowRequests({ row }: { row: Row }) {
  const judged = judgedRequests.value[row.annotationId];
  const requests = [...(row.adjustments ?? []), ...(row.relations ?? [])].map((request, at) => {
    const words = requestWords(request, row.targets);
    const own = judged?.[at];
    return isUnsent(row) || isClosed(row)
      ? { words }
      : { words, status: own?.status ?? 'unknown', detail: own ? detailOf(own) : 'being measured' };
  });
  return <RequestList requests={requests} />;
}

/** Says that the stage differs from the files, once the card that did that has closed. */
export function PreviewSwitch() {
  return state.unsentAdjustments.value.length === 0 ? null : (
    <div class="preview-switch">
      <Button kind="quiet" icon={Eye} pressed={state.isPreviewOn.value} onClick={togglePreview}>
        Preview
      </Button>
    </div>
  );
}
