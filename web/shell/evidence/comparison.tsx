import { ChevronsLeftRight } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { Change } from '../../protocol/tab.ts';
import type { TargetReport } from '../review/findings.ts';
import { FOR_REQUESTS } from '../review/wording.ts';
import { Dialog, type ModalProps } from '../widgets/dialog.tsx';
import { TargetWords } from '../widgets/target-words.tsx';
import { FindingWords } from './finding-words.tsx';
import { overlaid } from './picture-layout.ts';
import { inState, type PictureOf, pairOf, RE_RENDERED, whyNoAfter } from './picture-pair.tsx';

const COLOUR = /^(#[0-9a-f]{3,8}|(rgba?|hsla?|oklch|oklab|lab|lch|color)\([^()]*\))$/i;

interface WipeProps {
  report: TargetReport;
  pictureOf: PictureOf;
  takesFocus: boolean;
}

/** Before and after in one frame. An invisible range input over them moves the dividing line. */
function Wipe({ report, pictureOf, takesFocus }: WipeProps) {
  const [share, setShare] = useState(50);
  const [before, after] = pairOf(report, pictureOf);
  const layout = overlaid([before, after]);
  const hasBoth = Boolean(report.before && report.finding?.after);
  const alone = report.before ? 100 : 0;
  const lack = whyNoAfter(report);
  return (
    <div class="wipe" style={{ ...layout.frame, '--share': `${hasBoth ? share : alone}%` }}>
      <p class="wipe-captions">
        <span>{report.before ? `Before${inState(report)}` : 'Before: no picture'}</span>
        <span>{lack ? `After: ${lack.toLowerCase()}` : `After${inState(report)}`}</span>
      </p>
      <div class="wipe-frame">
        <div class="picture">
          {after && <img src={after.url} alt="After, re-rendered" style={layout.image(after)} />}
        </div>
        <div class="picture wipe-before">
          {before && (
            <img src={before.url} alt="Before, re-rendered" style={layout.image(before)} />
          )}
        </div>
        {hasBoth && (
          <>
            <input
              type="range"
              aria-label="Wipe"
              aria-valuetext={`${share}% before, ${100 - share}% after`}
              value={share}
              step={2}
              autofocus={takesFocus}
              onInput={({ currentTarget }) => setShare(currentTarget.valueAsNumber)}
            />
            <span class="wipe-handle">
              <ChevronsLeftRight size={24} aria-hidden="true" />
            </span>
          </>
        )}
      </div>
      <p class="remark">{[RE_RENDERED, report.caption].join(' ').trim()}</p>
    </div>
  );
}

function Value({ text }: { text: string }) {
  return (
    <td>
      {COLOUR.test(text) && <span class="swatch" style={{ backgroundColor: text }} />}
      {text ? <bdi>{text}</bdi> : <span class="remark">nothing</span>}
    </td>
  );
}

function Changes({ changes }: { changes: Change[] }) {
  return (
    <table class="changes" aria-label="Changes">
      <thead>
        <tr>
          <th scope="col">What changed</th>
          <th scope="col">Before</th>
          <th scope="col">After</th>
        </tr>
      </thead>
      <tbody>
        {changes.map(({ property, on, state, before, after }, index) => (
          <tr key={index}>
            <th scope="row">
              {state ? `${property} on ${state}` : property}{' '}
              {on && <bdi class="remark">on {on}</bdi>}
            </th>
            <Value text={before} />
            <Value text={after} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface ComparisonProps extends ModalProps {
  report: TargetReport;
  pictureOf: PictureOf;
  /** What the person asked for. It is given while their verdict is awaited. */
  note?: string;
  requests?: ComponentChildren;
}

/** One target's pictures, larger, and each change with its values. */
export function Comparison({
  report,
  pictureOf,
  note,
  requests,
  inline,
  onClose,
}: ComparisonProps) {
  const { target, finding, before, noPicture } = report;
  return (
    <Dialog
      class="comparison"
      label="Before and after"
      heading={<TargetWords targets={[target]} />}
      inline={inline}
      onClose={onClose}
    >
      <section>
        {note && note !== FOR_REQUESTS && (
          <p class="note" dir="auto">
            {note}
          </p>
        )}
        {requests}
        <FindingWords finding={finding} isAnswered={false} />
        {(before || finding?.after) && (
          <Wipe report={report} pictureOf={pictureOf} takesFocus={!inline} />
        )}
        {noPicture && <p class="remark">No picture. {noPicture}</p>}
        {finding && finding.changes.length > 0 && <Changes changes={finding.changes} />}
        {note && (
          <p class="remark">
            <kbd>A</kbd> approves, <kbd>N</kbd> asks for another pass, and <kbd>J</kbd> and{' '}
            <kbd>K</kbd> go to the other notes.
          </p>
        )}
      </section>
    </Dialog>
  );
}
