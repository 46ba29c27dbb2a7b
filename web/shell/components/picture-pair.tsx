import type { TargetReport } from '../state/findings.ts';
import { useSharedScale } from './shared-scale.ts';

/** A picture's address by its hash. There is none until it has been fetched. */
export type UrlOf = (hash: string) => string | undefined;

export const RE_RENDERED = 'The pictures are re-rendered, not taken from your screen.';

/** What stands in place of an after picture that will not come. */
export function whyNoAfter({ finding }: TargetReport): string | undefined {
  if (!finding || finding.after) {
    return undefined;
  }
  return finding.resolution === 'deleted' ? 'Gone' : 'No picture';
}

interface PicturePairProps {
  report: TargetReport;
  urlOf: UrlOf;
  onEnlarge(): void;
}

export function PicturePair({ report, urlOf, onEnlarge }: PicturePairProps) {
  const { pairStyle, imageProps } = useSharedScale();
  const before = report.before && urlOf(report.before);
  const after = report.finding?.after && urlOf(report.finding.after);
  return (
    <div class="picture-pair" style={pairStyle}>
      <span class="picture-caption">Before</span>
      <span class="picture-caption">
        After <span>re-rendered</span>
      </span>
      <span class="picture">
        {before && <img src={before} alt="Before, re-rendered" {...imageProps('before')} />}
        {report.noPicture && !report.before && 'No picture'}
      </span>
      <span class="picture">
        {after && <img src={after} alt="After, re-rendered" {...imageProps('after')} />}
        {whyNoAfter(report)}
      </span>
      <button
        type="button"
        aria-label="Compare before and after"
        title={`Before and after. ${RE_RENDERED} Click for a larger view.`}
        onClick={onEnlarge}
      />
    </div>
  );
}
