import { Denied, Ended, Unreachable } from '../shell/app/full-page.tsx';
import type { Notice } from '../shell/core/notice.ts';
import { Disclosure } from '../shell/disclosure/disclosure-dialog.tsx';
import { OriginPrompt } from '../shell/disclosure/origin-prompt.tsx';
import { QueueDisclosure } from '../shell/disclosure/queue-disclosure.tsx';
import { Toast } from '../shell/widgets/toast.tsx';
import { Exhibit, nothing, Specimen } from './exhibit.tsx';
import { DECIDED, UNDECIDED } from './samples.ts';

const NOTICES: Notice[] = [
  { tone: 'neutral', text: 'The note was discarded.', action: { label: 'Undo', run: nothing } },
  { tone: 'neutral', text: 'This link leaves the review.', detail: 'https://shop.example/' },
  { tone: 'warning', text: 'That Annotation is approved now.' },
];

const DISCLOSURES = { undecided: UNDECIDED, decided: DECIDED, none: [] };

export function Notices() {
  return (
    <>
      <Exhibit title="Notices">
        {NOTICES.map((notice) => (
          <Specimen key={notice.text} name={notice.tone} room="own">
            <Toast notice={notice} onDismiss={nothing} />
          </Specimen>
        ))}
        <Specimen name="origins undecided" room="dialog">
          <OriginPrompt uses={UNDECIDED} onAllow={nothing} onOpen={nothing} onDismiss={nothing} />
        </Specimen>
        <Specimen name="origin redirects" room="dialog">
          <OriginPrompt
            uses={DECIDED.slice(-1)}
            onAllow={nothing}
            onOpen={nothing}
            onDismiss={nothing}
          />
        </Specimen>
      </Exhibit>
      <Exhibit title="Disclosure">
        {Object.entries(DISCLOSURES).map(([name, uses]) => (
          <Specimen key={name} name={name} room="dialog">
            <Disclosure uses={uses} inline onDecide={nothing} onClose={nothing}>
              <QueueDisclosure queue={[]} agent="" />
            </Disclosure>
          </Specimen>
        ))}
      </Exhibit>
      <Exhibit title="Whole pages">
        <Specimen name="denied" room="dialog">
          <Denied reason="The capability is missing or wrong for this session." />
        </Specimen>
        <Specimen name="unreachable" room="dialog">
          <Unreachable />
        </Specimen>
        <Specimen name="ended" room="dialog">
          <Ended path="/shop/index.html" unstored={['Make this stand out.']} />
        </Specimen>
      </Exhibit>
    </>
  );
}
