import type { InspectedTarget, Inspection } from '../protocol/adjusting.ts';
import { Card } from '../shell/card/card.tsx';
import { AdjustPanel } from '../shell/requests/adjust-panel.tsx';
import { RelateMenu } from '../shell/requests/relate-menu.tsx';
import { standingOf } from '../shell/requests/relations.ts';
import { RequestList } from '../shell/requests/request-list.tsx';
import { WRITTEN } from './cards.tsx';
import { Exhibit, nothing, Specimen } from './exhibit.tsx';

const VALUES = {
  'font-size': '15px',
  'font-weight': '500',
  color: '#24513c',
  width: '222px',
  padding: '8px 16px',
  'background-color': 'transparent',
};
const TARGET: InspectedTarget = {
  targetId: 'button',
  values: Object.entries(VALUES).map(([name, value]) => ({ name, value })),
  text: 'Add to cart',
  place: 4,
  siblingCount: 4,
  alikeCount: 4,
};
const PAGE: Inspection = {
  targets: [TARGET],
  rootFontSize: 16,
  isRightToLeft: false,
  variables: [],
  palette: [],
  fonts: [],
};
const BOXES = [
  { x: 0, y: 60, width: 120, height: 40 },
  { x: 12, y: 0, width: 200, height: 40 },
];

export function RequestParts() {
  const adjusting = (
    <AdjustPanel
      page={PAGE}
      target={TARGET}
      adjustments={[{ targetId: 'button', property: 'font-size', before: '15px', wanted: '18px' }]}
      isForAll={false}
      onAdjust={nothing}
      onDrag={nothing}
      onDragEnd={nothing}
      onForAll={nothing}
    />
  );
  const relating = (
    <RelateMenu
      reference="“Snake plant”"
      targetCount={2}
      properties={[]}
      standingOf={({ operator }) => standingOf(operator, BOXES, false)}
      onChoose={nothing}
      onConsider={nothing}
      onNextReference={nothing}
    />
  );
  return (
    <Exhibit title="Requests">
      <Specimen name="adjusting" room="card">
        <Card {...WRITTEN} requests={adjusting} />
      </Specimen>
      <Specimen name="relating" room="card">
        <Card {...WRITTEN} requests={relating} />
      </Specimen>
      <Specimen name="measured" room="card">
        <RequestList
          requests={[
            { words: 'Say “Buy now”', status: 'met' },
            { words: 'font-size 15px → 18px', status: 'unmet', detail: 'is 16px: 2px too little' },
            { words: 'Align left with “Snake plant”', status: 'unknown', detail: 'it is hidden' },
          ]}
        />
      </Specimen>
    </Exhibit>
  );
}
