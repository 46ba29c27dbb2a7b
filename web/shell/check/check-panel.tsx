import {
  CircleCheck,
  CircleHelp,
  CircleX,
  History,
  Info,
  LoaderCircle,
  MessageSquarePlus,
  TriangleAlert,
  X,
} from 'lucide-preact';
import type { ComponentChildren, Ref } from 'preact';
import { useId } from 'preact/hooks';
import type { CheckFinding } from '../../protocol/stage-check.ts';
import { annotationName, counted } from '../review/wording.ts';
import { SourceLocation, type SourceLocationProps } from '../source/source-location.tsx';
import { Banner } from '../widgets/banner.tsx';
import { Button, IconButton } from '../widgets/button.tsx';
import type { CheckRun } from './check.ts';
import { CHECK_TITLES, placeOf, repeatsOf, SEVERITY_NAMES, tallyOf } from './check-wording.ts';

const SEVERITY_ICONS = { error: CircleX, warning: TriangleAlert, info: Info };

interface FindingItemProps {
  finding: CheckFinding;
  location?: SourceLocationProps;
  /** The Annotation that was made from this finding. */
  annotation?: { number?: number };
  isSought?: boolean;
  onAnnotate(button: HTMLElement): void;
}

export function FindingItem(props: FindingItemProps) {
  const { finding, location, annotation, isSought, onAnnotate } = props;
  const id = useId();
  const Icon = SEVERITY_ICONS[finding.severity];
  const name = annotation?.number ? annotationName(annotation.number) : 'the draft';
  return (
    <li class="check-finding">
      <div class="check-finding-head">
        <h3>{CHECK_TITLES[finding.check]}</h3>
        <span class="remark">{placeOf(finding)}</span>
        <span class={`tag ${finding.severity}`}>
          <Icon size={12} aria-hidden="true" />
          {SEVERITY_NAMES[finding.severity]}
        </span>
      </div>
      <p id={id}>
        {finding.message} {repeatsOf(finding)}
      </p>
      <div class="check-finding-foot">
        {location && <SourceLocation {...location} />}
        <button
          type="button"
          class="button quiet"
          aria-describedby={id}
          aria-busy={isSought}
          onClick={({ currentTarget }) => onAnnotate(currentTarget)}
        >
          {isSought ? <Spinner size={14} /> : <MessageSquarePlus size={14} aria-hidden="true" />}
          {annotation ? `Open ${name}` : 'Annotate'}
        </button>
      </div>
    </li>
  );
}

function Spinner({ size }: { size: number }) {
  return <LoaderCircle class="spinner" size={size} aria-hidden="true" />;
}

function OpenQuestions(props: { questions: string[]; onDisclosure?(): void }) {
  return (
    <div class="check-questions">
      <h3>
        <CircleHelp size={14} aria-hidden="true" />
        Open questions
      </h3>
      {props.questions.map((question) => (
        <p key={question}>{question}</p>
      ))}
      {props.onDisclosure && <Button onClick={props.onDisclosure}>Open the disclosure</Button>}
    </div>
  );
}

function summaryOf(run: CheckRun): string {
  if (run.status !== 'done') {
    return run.status === 'running' ? 'Running…' : 'Not run';
  }
  const questions = run.result.unconfirmed.length;
  const parts = [tallyOf(run.result.findings), questions && counted(questions, 'open question')];
  return parts.filter(Boolean).join(', ') || 'No findings';
}

function scopeOf(run: CheckRun): string {
  const mode = run.status === 'done' ? run.result.mode : 'page';
  return {
    page: 'at widths from 320 to 1440 px',
    cards: 'card by card',
    deck: 'slide by slide',
    picture: 'as a picture',
  }[mode];
}

interface CheckPanelProps {
  run: CheckRun;
  isStale?: boolean;
  isApp?: boolean;
  /** The route that was checked. Absent if it is obvious. */
  page?: string;
  panelRef?: Ref<HTMLElement>;
  onRun(): void;
  /** Given while remote origins are blocked, which an open question may be about. */
  onDisclosure?(): void;
  onClose(): void;
  /** A `FindingItem` for each finding. */
  children?: ComponentChildren;
}

function Outcome({ run, isStale, onDisclosure, children }: CheckPanelProps) {
  if (run.status === 'running') {
    return (
      <p class="check-running">
        <Spinner size={16} />
        Looking at the page {scopeOf(run)}.
      </p>
    );
  }
  if (run.status === 'failed') {
    return (
      <Banner tone="warning" icon={TriangleAlert} role="alert">
        {run.reason}
      </Banner>
    );
  }
  const hasFindings = run.result.findings.length > 0;
  const hasQuestions = run.result.unconfirmed.length > 0;
  return (
    <>
      {isStale && (
        <Banner tone="warning" icon={History} role="status">
          The page has been edited since this check, so it may no longer hold.
        </Banner>
      )}
      {!hasFindings && !hasQuestions && !isStale && (
        <Banner tone="success" icon={CircleCheck}>
          Nothing measurable is wrong.
        </Banner>
      )}
      {hasFindings && <ol aria-label="Findings">{children}</ol>}
      {hasQuestions && (
        <OpenQuestions questions={run.result.unconfirmed} onDisclosure={onDisclosure} />
      )}
    </>
  );
}

export function CheckPanel(props: CheckPanelProps) {
  const { run, isApp, page, panelRef, onRun, onClose } = props;
  return (
    <section ref={panelRef} class="check-panel" aria-label="Check" tabIndex={-1}>
      <header>
        <h2>Check</h2>
        <p class="remark" role="status">
          {summaryOf(run)}
        </p>
        <IconButton icon={X} label="Close the check" onClick={onClose} />
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: It scrolls, also by keyboard. */}
      <div class="check-body" tabIndex={0}>
        <Outcome {...props} />
        {run.status === 'done' && (
          <p class="remark">
            Checked {page && <code>{page}</code>} {scopeOf(run)}, freshly loaded
            {isApp && ' and without your sign-in'}.
          </p>
        )}
      </div>
      {run.status !== 'running' && (
        <footer>
          <Button onClick={() => onRun()}>Check again</Button>
        </footer>
      )}
    </section>
  );
}
