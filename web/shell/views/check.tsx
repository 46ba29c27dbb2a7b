import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import type { CheckFinding } from '../../protocol/stage-check.ts';
import { CheckPanel, FindingItem } from '../components/check-panel.tsx';
import { closingOnEscape } from '../components/escape.ts';
import type { SourceLocationProps } from '../components/source-location.tsx';
import { isUnsent } from '../service/aim.ts';
import { session } from '../service/stored.ts';
import { formerSourceLine, sourceLineOfFinding } from '../source-line.ts';
import { awaited, drafted, draftFrom } from '../stage/drafting.ts';
import { route } from '../stage/frame.ts';
import { choose, editRow } from '../state/actions.ts';
import { edit } from '../state/card.ts';
import { type CheckRun, closeCheck, isCheckStale, runCheck } from '../state/check.ts';
import { openDisclosure, undecidedOrigins } from '../state/disclosure.ts';
import { askForEditor, editor } from '../state/editor.ts';
import { pageOf } from '../state/page.ts';
import { isClosed, rows } from '../state/rows.ts';
import { readableRoute } from '../wording.ts';

function locationOf({ source }: CheckFinding): SourceLocationProps | undefined {
  if (!source) {
    return undefined;
  }
  const line = sourceLineOfFinding(source, session.value?.project ?? '');
  const shown = isCheckStale.value ? formerSourceLine(line) : line;
  return { source: shown, editor: editor.value, onNoEditor: askForEditor };
}

/** Gives the keyboard back to a finding's button when its card closes, to go on to the next. */
function useReturnFromCard() {
  const opener = useRef<HTMLElement | undefined>(undefined);
  useEffect(
    () =>
      edit.subscribe((opened) => {
        if (!opened && !awaited.peek()) {
          if (document.activeElement?.closest('.card-anchor')) {
            opener.current?.focus();
          }
          opener.current = undefined;
        }
      }),
    [],
  );
  return opener;
}

function Findings({ findings }: { findings: CheckFinding[] }) {
  const opener = useReturnFromCard();
  return findings.map((finding, index) => {
    const annotationId = drafted.value.get(finding);
    const row = rows.value.find((one) => one.annotationId === annotationId && !isClosed(one));
    const annotate = (button: HTMLElement) => {
      if (!row) {
        draftFrom(finding);
      } else if (isUnsent(row)) {
        editRow(row);
      } else {
        choose(row);
      }
      opener.current = button;
    };
    return (
      <FindingItem
        key={index}
        finding={finding}
        location={locationOf(finding)}
        annotation={row}
        isSought={awaited.value?.finding === finding}
        onAnnotate={annotate}
      />
    );
  });
}

export function CheckView({ run }: { run: CheckRun }) {
  const panel = useRef<HTMLElement>(null);
  const isRunning = run.status === 'running';
  // The control that began it is gone.
  useLayoutEffect(() => {
    if (isRunning) {
      panel.current?.focus();
    }
  }, [isRunning]);
  const close = () => {
    panel.current?.closest('.rail')?.querySelector<HTMLElement>('.more > button')?.focus();
    closeCheck();
  };
  const isApp = session.value?.app !== undefined;
  const isElsewhere = pageOf(run.route) !== pageOf(route.value);

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: It hears Escape from the controls inside.
    <div class="check-place" onKeyDown={edit.value ? undefined : closingOnEscape(close)}>
      <CheckPanel
        run={run}
        isStale={isCheckStale.value}
        isApp={isApp}
        page={isApp || isElsewhere ? readableRoute(run.route) : undefined}
        panelRef={panel}
        onRun={runCheck}
        onDisclosure={undecidedOrigins.value.length > 0 ? openDisclosure : undefined}
        onClose={close}
      >
        {run.status === 'done' && <Findings findings={run.result.findings} />}
      </CheckPanel>
    </div>
  );
}
