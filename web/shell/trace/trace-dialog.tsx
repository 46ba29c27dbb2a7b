import type {
  ModelUse,
  PageCall,
  Trace,
  TracedAnnotation,
  TracedResult,
} from '../../protocol/tab.ts';
import type { PictureOf } from '../evidence/picture-pair.tsx';
import { CALL_STATES } from '../page-tools/wording.ts';
import { annotationName } from '../review/wording.ts';
import { Dialog, type ModalProps } from '../widgets/dialog.tsx';
import { Warning } from '../widgets/warning.tsx';
import {
  CONTACTS,
  clockTime,
  costOf,
  eventLinesOf,
  totalCostOf,
  usageOf,
} from './trace-wording.ts';

function Verbatim({ label, text }: { label: string; text: string }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: The keyboard must be able to scroll it.
    <section class="verbatim" aria-label={label} tabIndex={0}>
      {text}
    </section>
  );
}

function Events({ annotation }: { annotation: TracedAnnotation }) {
  return (
    <table class="trace-table">
      <caption>{annotationName(annotation.number)}</caption>
      <tbody>
        {eventLinesOf(annotation).map(({ time, kind, detail }, index) => (
          <tr key={index}>
            <td class="remark">{time}</td>
            <th scope="row">{kind}</th>
            <td>
              <bdi>{detail}</bdi>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Compiled({ trace, annotation }: { trace: Trace; annotation: TracedAnnotation }) {
  const { annotationId, number, note } = annotation;
  const sent = trace.envelope.annotations.find((one) => one.annotationId === annotationId);
  return (
    <div class="trace-part">
      <p class="note" dir="auto">
        <b>{annotationName(number)}:</b> {note}
      </p>
      <ol class="remark">
        {sent?.targets.map(({ targetId, label }) => (
          <li key={targetId}>{label}</li>
        ))}
      </ol>
      {sent?.attachments && (
        <p class="remark">
          With {sent.attachments.map(({ name }) => name ?? 'an image').join(', ')}.
        </p>
      )}
    </div>
  );
}

interface ResultProps {
  result: TracedResult;
  isOpen: boolean;
  pictureOf: PictureOf;
}

function Result({ result, isOpen, pictureOf }: ResultProps) {
  const { kind, agent, at, text, wholeBytes, pictures } = result;
  return (
    <details class="trace-part" open={isOpen}>
      <summary>
        {kind === 'status' ? 'get_intent_status' : 'A Check-In'} by <bdi>{agent || 'an agent'}</bdi>
        , {clockTime(at)}
      </summary>
      <p class="remark">{costOf(result)}</p>
      {wholeBytes !== undefined && (
        <p class="remark">
          This is its part about this envelope. The whole text had {wholeBytes.toLocaleString('en')}{' '}
          bytes, and spoke of other reviews too.
        </p>
      )}
      <Verbatim label={`The text of ${clockTime(at)}`} text={text} />
      <div class="trace-pictures">
        {pictures.map(({ hash, width, height }, index) => (
          <figure key={index}>
            {width > 0 && <img src={pictureOf(hash)?.url} alt={`Number ${index + 1}`} />}
            <figcaption class="remark">
              {width > 0 ? `${width}×${height}` : 'No longer kept'}
            </figcaption>
          </figure>
        ))}
      </div>
    </details>
  );
}

function Call({ call }: { call: PageCall }) {
  const time = clockTime(call.at);
  return (
    <details class="trace-part">
      <summary>
        <bdi>{call.name}</bdi> {CALL_STATES[call.state]} for <bdi>{call.agent || 'an agent'}</bdi>,{' '}
        {time}
        {call.elapsedMs > 0 && `, in ${call.elapsedMs} ms`}
      </summary>
      <Verbatim label={`The call of ${time}`} text={`${call.arguments}\n\n${call.text}`} />
    </details>
  );
}

function ModelUses({ uses }: { uses: ModelUse[] }) {
  return (
    <section aria-label="Models">
      <h3>Models, in the whole review</h3>
      <p class="remark">{totalCostOf(uses)}</p>
      <table class="trace-table">
        <tbody>
          {uses.map((use, index) => (
            <tr key={index}>
              <td class="remark">{clockTime(use.at ?? 0)}</td>
              <th scope="row">{use.purpose}</th>
              <td>
                <bdi>{use.detail}</bdi> <span class="remark">{usageOf(use)}</span>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function Stages({ trace, pictureOf }: { trace: Trace; pictureOf: PictureOf }) {
  const { envelope, annotations, results, contacts, pageCalls = [], modelUses = [] } = trace;
  return (
    <>
      <section aria-label="Captured">
        <h3>Captured</h3>
        {annotations.map((one) => (
          <Events key={one.annotationId} annotation={one} />
        ))}
      </section>
      <section aria-label="Compiled">
        <h3>Compiled</h3>
        {annotations.map((one) => (
          <Compiled key={one.annotationId} trace={trace} annotation={one} />
        ))}
        <details class="trace-part">
          <summary>The envelope, sent {clockTime(Date.parse(envelope.createdAt))}</summary>
          <Verbatim label="The envelope" text={JSON.stringify(envelope, null, 2)} />
        </details>
      </section>
      <section aria-label="Given to the agent">
        <h3>Given to the agent</h3>
        {results.length === 0 && <p class="remark">No agent has been given it yet.</p>}
        {results.map((result, index) => (
          <Result key={index} result={result} isOpen={index === 0} pictureOf={pictureOf} />
        ))}
      </section>
      {pageCalls.length > 0 && (
        <section aria-label="Page tools">
          <h3>Page tools, in the whole review</h3>
          {pageCalls.map((call) => (
            <Call key={call.id} call={call} />
          ))}
        </section>
      )}
      {modelUses.length > 0 && <ModelUses uses={modelUses} />}
      <section aria-label="Contacts">
        <h3>Contacts</h3>
        {contacts.length === 0 && <p class="remark">No agent has called since it was sent.</p>}
        <table class="trace-table">
          <tbody>
            {contacts.map(({ kind, agent, at }, index) => (
              <tr key={index}>
                <td class="remark">{clockTime(at)}</td>
                <td>
                  <bdi>{agent || 'An agent'}</bdi> {CONTACTS[kind]}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </section>
    </>
  );
}

export interface EnvelopeTraceProps extends ModalProps {
  envelopeId: string;
  trace?: Trace;
  /** Why the trace could not be fetched. */
  problem?: string;
  pictureOf: PictureOf;
}

/** Shows each stage of one envelope, from what was captured to the agent's calls. */
export function EnvelopeTrace(props: EnvelopeTraceProps) {
  const { envelopeId, trace, problem, pictureOf, inline, onClose } = props;
  const heading = (
    <>
      Trace <span class="remark">{envelopeId}</span>
    </>
  );
  return (
    <Dialog class="trace" label="Trace" heading={heading} inline={inline} onClose={onClose}>
      <Warning text={problem} />
      {trace && <Stages trace={trace} pictureOf={pictureOf} />}
    </Dialog>
  );
}
