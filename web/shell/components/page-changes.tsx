import type { ChangedElsewhere, PageChange } from '../../protocol/evidence.ts';
import { readableRoute } from '../wording.ts';

const KINDS: Record<PageChange['kind'], string> = {
  added: 'Added',
  removed: 'Removed',
  moved: 'Moved',
  changed: 'Changed',
};

function valuesOf({ label, changes }: PageChange): string {
  const values = changes.map(({ property, before, after }) => `${property}: ${before} → ${after}`);
  return [label, ...values].join('\n');
}

interface PageChangesProps {
  page: ChangedElsewhere;
  /** Whether to say which page it is. */
  isNamed: boolean;
  /** The selector of the one that is outlined on the stage. */
  outlined?: string;
  onToggle(change: PageChange): void;
}

/** What changed on one page outside every Annotation's targets. */
export function PageChanges({ page, isNamed, outlined, onToggle }: PageChangesProps) {
  const { route, changes, count } = page;
  return (
    <div>
      {isNamed && <code>{readableRoute(route)}</code>}
      {changes.map((change, index) => {
        const words = (
          <>
            <bdi>{change.label}</bdi> <bdi>{change.summary || KINDS[change.kind]}</bdi>
          </>
        );
        // Its selector is of the earlier page, and here could only find something else.
        return change.kind === 'removed' ? (
          <p key={index} class="page-change" title={valuesOf(change)}>
            {words}
          </p>
        ) : (
          <button
            key={index}
            type="button"
            class="page-change"
            title={valuesOf(change)}
            aria-pressed={outlined === change.selector}
            onClick={() => onToggle(change)}
          >
            {words}
          </button>
        );
      })}
      {count > changes.length && <p class="page-change">And {count - changes.length} more.</p>}
    </div>
  );
}
