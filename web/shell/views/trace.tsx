import { EnvelopeTrace } from '../components/trace.tsx';
import { pictureOf } from '../state/pictures.ts';
import { openTrace, traced, tracedId } from '../state/trace.ts';

export function TraceView() {
  const envelopeId = tracedId.value;
  if (!envelopeId) {
    return null;
  }
  const close = () => openTrace(undefined);
  return (
    <EnvelopeTrace
      envelopeId={envelopeId}
      {...traced.value}
      pictureOf={pictureOf}
      onClose={close}
    />
  );
}
