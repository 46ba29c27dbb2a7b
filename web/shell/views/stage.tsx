import { useRef } from 'preact/hooks';
import { Island } from '../components/island.tsx';
import { WidthCaption } from '../components/stage-controls.tsx';
import { EarlierLabel, RepointingLabel, RevisionSwitch } from '../components/stage-modes.tsx';
import { Toast } from '../components/toast.tsx';
import { connection, session } from '../service/stored.ts';
import { earlier, earlierFrame, loadedUrl, showEarlier } from '../stage/earlier.ts';
import { load, loadStage, shown } from '../stage/frame.ts';
import { frameElement, onFrameLoad } from '../stage/layer-link.ts';
import { edit } from '../state/card.ts';
import { dismissNotice, type Notice, notice } from '../state/notice.ts';
import { isEarlierShown } from '../state/panels.ts';
import { repointing } from '../state/repointing.ts';
import { announcement } from '../state/selection.ts';
import { framePixels, frameScale, stageWidth } from '../state/stage-width.ts';
import { armedTool, toggleTool } from '../state/tool.ts';
import { AnchoredCard } from './anchored-card.tsx';
import { OriginPromptView } from './disclosure.tsx';
import { frameProperties, useStageRoom } from './frame-width.ts';

/** No popups and no top navigation. The artifact's own origin is not the shell's. */
const SANDBOX = 'allow-scripts allow-same-origin allow-forms allow-modals allow-downloads';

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

export function Stage() {
  const stage = useRef<HTMLElement>(null);
  useStageRoom(stage);

  return (
    <main
      class="stage"
      ref={stage}
      tabIndex={-1}
      data-width={stageWidth.value}
      data-earlier={isEarlierShown.value || undefined}
      style={frameProperties()}
    >
      {load.value && (
        <iframe
          key={load.value.serial}
          ref={frameElement}
          title="Artifact"
          src={load.value.url}
          sandbox={SANDBOX}
          aria-busy={shown.value.status === 'loading'}
          inert={isEarlierShown.value}
          onLoad={onFrameLoad}
        />
      )}
      {loadedUrl.value && (
        <iframe
          key={loadedUrl.value}
          ref={earlierFrame}
          class="earlier-frame"
          title="Earlier revision"
          src={loadedUrl.value}
          sandbox={SANDBOX}
          inert={!isEarlierShown.value}
        />
      )}
      {stageWidth.value !== 'full' && (
        <WidthCaption pixels={framePixels.value} scale={frameScale.value} />
      )}
      <Island armed={armedTool.value} onToggle={toggleTool} />
      {earlier.value && <RevisionSwitch isEarlier={isEarlierShown.value} onSwitch={showEarlier} />}
      {earlier.value && isEarlierShown.value && <EarlierLabel {...earlier.value} />}
      {repointing.value && <RepointingLabel number={repointing.value.number} />}
      <OriginPromptView />
      {edit.value && <AnchoredCard key={edit.value.editId} edit={edit.value} />}
      <p class="stage-voice" aria-live="polite">
        {announcement}
      </p>
      <div class="toasts">
        {shown.value.status === 'silent' && <Toast notice={silence()} />}
        {notice.value && <Toast notice={notice.value} onDismiss={() => dismissNotice()} />}
      </div>
    </main>
  );
}
