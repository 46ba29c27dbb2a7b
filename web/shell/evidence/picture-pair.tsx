import { isInPanel } from '../core/client.ts';
import type { TargetReport } from '../review/findings.ts';
import type { Picture } from './framed-picture.ts';
import { closeUp } from './picture-layout.ts';

/** Gives the picture with this hash, or nothing until it has been fetched. */
export type PictureOf = (hash: string) => Picture | undefined;

export const RE_RENDERED = isInPanel
  ? 'The pictures are re-rendered, unless it says that they have the tab’s own pixels.'
  : 'The pictures are re-rendered, not taken from your screen.';

/** The words to show when there will be no after picture. */
export function whyNoAfter({ finding }: TargetReport): string | undefined {
  if (!finding || finding.after) {
    return undefined;
  }
  return finding.resolution === 'deleted' ? 'Gone' : 'No picture';
}

/** The end of a picture's caption, if the pictures show a state such as hover. */
export function inState({ finding }: TargetReport): string {
  const state = finding?.before && finding.changes[0]?.state;
  return state ? `, on ${state}` : '';
}

export function pairOf({ before, finding }: TargetReport, pictureOf: PictureOf) {
  return [before, finding?.after].map((hash) => (hash ? pictureOf(hash) : undefined));
}

interface PicturePairProps {
  report: TargetReport;
  pictureOf: PictureOf;
  onEnlarge(): void;
}

export function PicturePair({ report, pictureOf, onEnlarge }: PicturePairProps) {
  const [before, after] = pairOf(report, pictureOf);
  const layout = closeUp([before, after]);
  return (
    <div class="picture-pair" style={layout.frame}>
      <span class="picture-caption">Before{inState(report)}</span>
      <span class="picture-caption">
        After{inState(report)} {!isInPanel && <span>re-rendered</span>}
      </span>
      <span class="picture">
        {before && <img src={before.url} alt="Before, re-rendered" style={layout.image(before)} />}
        {report.noPicture && !report.before && 'No picture'}
      </span>
      <span class="picture">
        {after && <img src={after.url} alt="After, re-rendered" style={layout.image(after)} />}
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
