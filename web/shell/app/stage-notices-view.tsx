import { isInPanel } from '../core/client.ts';
import { dismissNotice, type Notice, notice } from '../core/notice.ts';
import { connection, session } from '../core/stored.ts';
import { isEarlierMissing } from '../evidence/earlier.ts';
import { callNotices } from '../page-tools/calls.ts';
import { isEarlierShown } from '../review/panels.ts';
import { TO_EXTENSION } from '../review/wording.ts';
import { detour, isOnDownPage } from '../stage/detour.ts';
import { isBehind, isHot, isOnErrorText, loadStage, shown } from '../stage/frame.ts';
import { pageTrouble } from '../stage/health.ts';
import { tabTrouble } from '../stage/own-tab.ts';
import { departureNotice, isSigningIn } from '../stage/sign-in.ts';
import { Toast } from '../widgets/toast.tsx';

const TROUBLES: Record<NonNullable<typeof pageTrouble.value>, string> = {
  blank:
    'Nothing on this page is visible. It may have crashed, or hide itself when it is in a frame.',
  'refuses-frame':
    'This page hides itself when it is in a frame, as it is on the stage. Switch that guard off to review it here.',
  'layer-fails':
    'Pointing may not work on this page: the review’s script has failed there. The page may have replaced something that it needs.',
  stuck:
    'The page does not answer, so it cannot be pointed at. It may still be loading, or a script on it may be stuck.',
};

const EARLIER_MISSING =
  'The earlier revision has not loaded. It is served at a name under “localhost”, which Safari may not resolve. Use Chrome or Firefox for it, or compare the row’s pictures.';

function withWayBack(text: string): Notice {
  const action = { label: `Back to ${session.value?.displayName}`, run: () => loadStage('start') };
  return { tone: 'neutral', text, action };
}

function serverDown(problem = 'The dev server does not answer.'): Notice {
  const text = `${problem} Your notes are kept, and the review carries on when it is back.`;
  return { tone: 'neutral', text };
}

function silence(): Notice {
  if (connection.value.status === 'away') {
    return { tone: 'neutral', text: 'The artifact loads again when the service is back.' };
  }
  return withWayBack(
    'What is on the stage cannot be pointed at. It is not an HTML page, or it keeps the review’s script out.',
  );
}

function aboutOwnTab(): Notice | undefined {
  const action = { label: 'Reload the tab', run: () => loadStage() };
  if (tabTrouble.value === 'elsewhere') {
    const text = `The tab has left ${session.value?.displayName}. Once it is back, press visual-intent’s button in the toolbar again.`;
    return { tone: 'neutral', text };
  }
  if (tabTrouble.value === 'unseen') {
    return {
      tone: 'neutral',
      text: 'This page loaded without the review, so it cannot be pointed at yet.',
      action,
    };
  }
  const text =
    'The project has been edited since this page loaded. Reload once the site has that edit.';
  return isBehind.value && !isHot.value ? { tone: 'neutral', text, action } : undefined;
}

/** The notice about the stage's present state. It goes when that ends, and cannot be dismissed. */
function standingNotice(): Notice | undefined {
  const { app, problem } = session.value ?? {};
  const isServiceThere = connection.value.status !== 'away';
  const ownTab = isInPanel && aboutOwnTab();
  if (ownTab) {
    return ownTab;
  }
  if (isEarlierShown.value && isEarlierMissing.value && isServiceThere) {
    return { tone: 'warning', text: EARLIER_MISSING };
  }
  if (app && isServiceThere && (problem || isOnDownPage.value)) {
    return serverDown(problem);
  }
  if (detour.value?.away) {
    return isSigningIn() && notice.value ? undefined : departureNotice(detour.value.away);
  }
  // The rail says what is wrong with a saved page, and there is nothing to go back to.
  if (problem && isServiceThere) {
    return undefined;
  }
  if (shown.value.status === 'silent') {
    return silence();
  }
  if (isOnErrorText.value) {
    return withWayBack('This address gives an error instead of a page.');
  }
  const trouble = pageTrouble.value;
  const mayBeFraming = !isInPanel && app && (trouble === 'blank' || trouble === 'refuses-frame');
  return (
    trouble && {
      tone: 'neutral',
      text: TROUBLES[trouble] + (mayBeFraming ? ` ${TO_EXTENSION}` : ''),
    }
  );
}

export function StageNotices() {
  const standing = standingNotice();
  return (
    <div class="toasts">
      {standing && <Toast notice={standing} />}
      {[...callNotices.value].map(([id, one]) => (
        <Toast key={id} notice={one} />
      ))}
      {notice.value && <Toast notice={notice.value} onDismiss={() => dismissNotice()} />}
    </div>
  );
}
