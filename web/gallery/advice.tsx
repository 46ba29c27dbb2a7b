import type { ModelView } from '../protocol/tab.ts';
import { LintRemarks } from '../shell/advice/lint-remarks.tsx';
import { OraclePanel } from '../shell/advice/oracle-panel.tsx';
import { PausedRemark } from '../shell/dictation/dictation-parts.tsx';
import { ModelConsent, ModelSettings } from '../shell/models/model-disclosure.tsx';
import { Dialog } from '../shell/widgets/dialog.tsx';
import { Exhibit, nothing, Specimen } from './exhibit.tsx';

const MODEL: ModelView = {
  provider: 'local',
  name: 'qwen3-vl',
  destination: {
    origin: 'http://127.0.0.1:8080',
    host: '127.0.0.1:8080',
    isThisMachine: true,
    agreed: false,
  },
};
const REMARKS = [
  { text: 'The note says “these”, and has one target. Shift-click adds another.' },
  { text: 'It does not say how much larger.', by: MODEL.name },
];
const EXCHANGES = [
  {
    question: 'Why does the header feel crowded?',
    answer: 'Its links are 4 px apart.',
    acts: ['Took a shot'],
    isOver: true,
  },
  { question: '', answer: 'Try a gap of', acts: [], isOver: false },
].map((exchange) => ({ ...exchange, by: MODEL.name }));

export function Advice() {
  const lint = { onDismiss: nothing, onStop: nothing };
  const oracle = {
    onDraft: nothing,
    onAsk: nothing,
    onSpeak: nothing,
    onStop: nothing,
    onFiles: nothing,
    onPutInNote: nothing,
    onEnd: nothing,
    onPark: nothing,
  };
  return (
    <Exhibit title="Lint and the oracle">
      <Specimen name="Remarks" room="card">
        <div class="card">
          <LintRemarks
            remarks={REMARKS}
            reads={['Read src/Header.tsx (2,140 bytes)']}
            reader={MODEL.name}
            {...lint}
          />
        </div>
      </Specimen>
      <Specimen name="The oracle" room="card">
        <div class="card">
          <PausedRemark onResume={nothing} />
          <OraclePanel exchanges={EXCHANGES} draft="" isBusy mayReadFiles={false} {...oracle} />
        </div>
      </Specimen>
      <Specimen name="Before a model is asked" room="dialog">
        <ModelConsent model={MODEL} inline onAgree={nothing} onClose={nothing} />
      </Specimen>
      <Specimen name="In the disclosure" room="dialog">
        <Dialog label="Models" inline onClose={nothing}>
          <section>
            <ModelSettings
              setup={{ model: MODEL, settingsFile: 'speech.json' }}
              onDecide={nothing}
            />
          </section>
        </Dialog>
      </Specimen>
    </Exhibit>
  );
}
