import { useState } from 'preact/hooks';
import type { Candidate } from '../../protocol/evidence.ts';
import { Button } from './button.tsx';
import type { UrlOf } from './picture-pair.tsx';

const FIRST_SHOWN = 3;

interface CandidatesProps {
  candidates: Candidate[];
  urlOf: UrlOf;
  onPick(candidate: Candidate): void;
  /** With the one that is hovered or focused, or with none. */
  onConsider(candidate: Candidate | undefined): void;
}

/** None is ever marked as the likely one. */
export function Candidates({ candidates, urlOf, onPick, onConsider }: CandidatesProps) {
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? candidates : candidates.slice(0, FIRST_SHOWN);
  return (
    <fieldset class="candidates" aria-label="Candidates">
      {shown.map((candidate, index) => {
        const url = candidate.picture && urlOf(candidate.picture);
        return (
          <button
            key={index}
            type="button"
            class="candidate"
            aria-label={`Pick ${candidate.label}`}
            title={candidate.label}
            onClick={() => onPick(candidate)}
            onPointerEnter={() => onConsider(candidate)}
            onPointerLeave={() => onConsider(undefined)}
            onFocus={() => onConsider(candidate)}
            onBlur={() => onConsider(undefined)}
          >
            {candidate.picture && (
              <span class="picture">{url && <img src={url} alt="Re-rendered" />}</span>
            )}
            <bdi>{candidate.label}</bdi>
          </button>
        );
      })}
      {candidates.length > FIRST_SHOWN && (
        <Button kind="quiet" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? 'Fewer candidates' : `All ${candidates.length} candidates`}
        </Button>
      )}
    </fieldset>
  );
}
