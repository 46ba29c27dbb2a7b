import { ChevronsLeftRight, X } from 'lucide-preact';
import { useState } from 'preact/hooks';
import type { Change } from '../../protocol/evidence.ts';
import type { TargetReport } from '../state/findings.ts';
import { IconButton } from './button.tsx';
import { FindingWords } from './finding-words.tsx';
import { useModal } from './modal.ts';
import { RE_RENDERED, type UrlOf, whyNoAfter } from './picture-pair.tsx';
import { useSharedScale } from './shared-scale.ts';
import { TargetWords } from './target-words.tsx';

const COLOUR = /^(#[0-9a-f]{3,8}|(rgba?|hsla?|oklch|oklab|lab|lch|color)\([^()]*\))$/i;

interface WipeProps {
  report: TargetReport;
  urlOf: UrlOf;
  takesFocus: boolean;
}

/** The pointer and the keys work a real slider, which lies unseen over the pictures. */
function Wipe({ report, urlOf, takesFocus }: WipeProps) {
  const [share, setShare] = useState(50);
  const { pairStyle, imageProps } = useSharedScale();
  const before = report.before && urlOf(report.before);
  const after = report.finding?.after && urlOf(report.finding.after);
  const hasBoth = Boolean(report.before && report.finding?.after);
  const alone = report.before ? 100 : 0;
  const lack = whyNoAfter(report);
  return (
    <div class="wipe" style={{ ...pairStyle, '--share': `${hasBoth ? share : alone}%` }}>
      <p class="wipe-captions">
        <span>{report.before ? 'Before' : 'Before: no picture'}</span>
        <span>{lack ? `After: ${lack.toLowerCase()}` : 'After'}</span>
      </p>
      <div class="wipe-frame">
        <div class="picture">
          {after && <img src={after} alt="After, re-rendered" {...imageProps('after')} />}
        </div>
        <div class="picture wipe-before">
          {before && <img src={before} alt="Before, re-rendered" {...imageProps('before')} />}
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
      <p class="remark">{RE_RENDERED}</p>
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
        {changes.map(({ property, on, before, after }, index) => (
          <tr key={index}>
            <th scope="row">
              {property} {on && <bdi class="remark">on {on}</bdi>}
            </th>
            <Value text={before} />
            <Value text={after} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface ComparisonProps {
  report: TargetReport;
  urlOf: UrlOf;
  /** Shows it in place rather than over everything, as the gallery does. */
  inline?: boolean;
  onClose(): void;
}

/** One target's pictures, larger, and each change with its values. */
export function Comparison({ report, urlOf, inline, onClose }: ComparisonProps) {
  const { target, finding, before, noPicture } = report;
  return (
    <dialog
      class="disclosure-dialog comparison"
      aria-label="Before and after"
      {...useModal(inline, onClose)}
    >
      <header>
        <h2>
          <TargetWords targets={[target]} />
        </h2>
        <IconButton icon={X} label="Close" onClick={onClose} />
      </header>
      <section>
        <FindingWords finding={finding} isAnswered={false} />
        {(before || finding?.after) && <Wipe report={report} urlOf={urlOf} takesFocus={!inline} />}
        {noPicture && <p class="remark">No picture. {noPicture}</p>}
        {finding && finding.changes.length > 0 && <Changes changes={finding.changes} />}
      </section>
    </dialog>
  );
}
