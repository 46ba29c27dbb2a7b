import { Toast } from '../components/toast.tsx';
import { connection, session } from '../service/stored.ts';
import { detour, isOnDownPage } from '../stage/detour.ts';
import { loadStage, shown } from '../stage/frame.ts';
import { departureNotice, isSigningIn } from '../stage/sign-in.ts';
import { dismissNotice, type Notice, notice } from '../state/notice.ts';

function serverDown(problem = 'The dev server does not answer.'): Notice {
  const text = `${problem} Your notes are kept, and the review carries on when it is back.`;
  return { tone: 'neutral', text };
}

function silence(): Notice {
  if (connection.value.status === 'away') {
    return { tone: 'neutral', text: 'The artifact loads again when the service is back.' };
  }
  return {
    tone: 'neutral',
    text: 'What is on the stage cannot be pointed at.',
    action: { label: `Back to ${session.value?.displayName}`, run: () => loadStage('start') },
  };
}

/** What holds of the stage just now. It goes when that ends, and cannot be dismissed. */
function standingNotice(): Notice | undefined {
  const { app, problem } = session.value ?? {};
  const isServiceThere = connection.value.status !== 'away';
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
  return shown.value.status === 'silent' ? silence() : undefined;
}

export function StageNotices() {
  const standing = standingNotice();
  return (
    <div class="toasts">
      {standing && <Toast notice={standing} />}
      {notice.value && <Toast notice={notice.value} onDismiss={() => dismissNotice()} />}
    </div>
  );
}
