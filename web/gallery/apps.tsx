import type { Notice } from '../shell/core/notice.ts';
import { Disclosure } from '../shell/disclosure/disclosure-dialog.tsx';
import { EDITORS } from '../shell/source/editors.ts';
import { EditorChoice } from '../shell/source/source-location.tsx';
import { AddressBar } from '../shell/stage/address-bar.tsx';
import { FailedCalls } from '../shell/stage/failed-calls-section.tsx';
import { Drawer, type DrawerSection } from '../shell/widgets/drawer.tsx';
import { Toast } from '../shell/widgets/toast.tsx';
import { Exhibit, nothing, Specimen } from './exhibit.tsx';
import { OPEN, RowSpecimen } from './rows.tsx';
import { COMPONENT_SOURCE, SHARED_SOURCE } from './samples.ts';

const ADDRESS = {
  host: 'localhost:5173',
  route: '/plants?light=low',
  onBack: nothing,
  onReload: nothing,
  onEnter: () => true,
  onRetract: nothing,
};

const SIGN_IN: Notice = {
  tone: 'neutral',
  text: 'This leads to another origin, which the stage cannot show.',
  detail: 'https://accounts.example/authorize',
  action: { label: 'Sign in in a tab', run: nothing },
  otherAction: { label: 'Open in a new tab', run: nothing },
};

const FAILING: DrawerSection = {
  id: 'failed-calls',
  title: 'Requests fail to 1 origin',
  count: 1,
  tone: 'warning',
  body: <FailedCalls origins={['http://localhost:8080']} reviewOrigin="http://localhost:41873" />,
};

export function AppParts() {
  return (
    <>
      <Exhibit title="Running apps">
        <Specimen name="address" room="dialog">
          <AddressBar {...ADDRESS} />
        </Specimen>
        <Specimen name="address refused" room="dialog">
          <AddressBar {...ADDRESS} refusal="https://shop.example is another origin." />
        </Specimen>
        <Specimen name="sign-in" room="dialog">
          <Toast notice={SIGN_IN} onDismiss={nothing} />
        </Specimen>
        <Specimen name="disclosure" room="dialog">
          <Disclosure isApp uses={[]} inline onDecide={nothing} onClose={nothing} />
        </Specimen>
        <Specimen name="failing requests">
          <Drawer sections={[FAILING]} />
        </Specimen>
      </Exhibit>
      <Exhibit title="Source">
        <RowSpecimen name="in a row" location={{ source: COMPONENT_SOURCE }} {...OPEN} />
        <RowSpecimen name="in a shared component" location={{ source: SHARED_SOURCE }} {...OPEN} />
        <Specimen name="editors" room="dialog">
          <EditorChoice chosen={EDITORS[1]} inline onChoose={nothing} onClose={nothing} />
        </Specimen>
      </Exhibit>
    </>
  );
}
