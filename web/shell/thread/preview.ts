/** Has the stage show the CSS of the option that is hovered or focused. */
import { effect, signal } from '@preact/signals';
import type { PreviewOutcome } from '../../protocol/port.ts';
import type { QuestionOption } from '../../protocol/tab.ts';
import { pageOf } from '../review/page.ts';
import { isEarlierShown } from '../review/panels.ts';
import type { Row } from '../review/projection.ts';
import { route } from '../stage/frame.ts';
import { tellLayer } from '../stage/layer-port.ts';

export const previewed = signal<{ row: Row; option: QuestionOption } | undefined>(undefined);
export const previewOutcome = signal<PreviewOutcome>('ended');

export function followPreview(): void {
  effect(() => {
    const { row, option } = previewed.value ?? {};
    const isOnStage = row && pageOf(row.route) === pageOf(route.value) && !isEarlierShown.value;
    const targetIds = isOnStage ? row.targets.map(({ targetId }) => targetId) : [];
    tellLayer({
      type: 'preview',
      option: option?.css ? { targetIds, css: option.css } : undefined,
    });
  });
}
