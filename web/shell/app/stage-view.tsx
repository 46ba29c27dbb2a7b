import { useLayoutEffect, useRef } from 'preact/hooks';
import { isRecording, noteRouteWithoutLayer } from '../capture/recording.ts';
import { RecordingView } from '../capture/recording-view.tsx';
import { AnchoredCard } from '../card/anchored-card-view.tsx';
import { isInPanel } from '../core/client.ts';
import { session } from '../core/stored.ts';
import { MicrophoneView } from '../dictation/dictation-view.tsx';
import { pauseTurn } from '../dictation/turn-pause.ts';
import { OriginPromptView } from '../disclosure/disclosure-view.tsx';
import { earlier, earlierFrame, loadedUrl, showEarlier } from '../evidence/earlier.ts';
import { repointing } from '../evidence/repointing.ts';
import { EarlierLabel, RepointingLabel, RevisionSwitch } from '../evidence/stage-modes.tsx';
import { RequestOverlay } from '../requests/overlay-view.tsx';
import { PreviewSwitch } from '../requests/requests-view.tsx';
import { edit } from '../review/edit.ts';
import { isEarlierShown } from '../review/panels.ts';
import { announcement } from '../review/selection.ts';
import { framePixels, frameScale, stageWidth } from '../review/stage-width.ts';
import { armedTool, toggleTool } from '../review/tool.ts';
import { Address } from '../stage/address-view.tsx';
import { frameElement } from '../stage/elements.ts';
import { load, shown } from '../stage/frame.ts';
import { frameProperties, useStageRoom } from '../stage/frame-width.ts';
import { onFrameLoad } from '../stage/health.ts';
import { Island } from '../stage/island.tsx';
import { appFeatures } from '../stage/permissions.ts';
import { WidthCaption } from '../stage/stage-controls.tsx';
import { PreviewLabel } from '../thread/thread-view.tsx';
import { resumeJobs } from './jobs.ts';
import { StageNotices } from './stage-notices-view.tsx';

/** A browser with WebMCP of its own lets a frame register tools only if it is told to. */
const NATIVE_TOOLS = 'modelContext' in document && 'tools';

/** The frame gets no popups and no top navigation. Its origin is not the shell's. */
const SANDBOX = 'allow-scripts allow-same-origin allow-forms allow-modals allow-downloads';
/** An app's popups stay in this sandbox, so they cannot navigate the shell either. */
const APP_SANDBOX = `${SANDBOX} allow-popups allow-pointer-lock allow-orientation-lock`;

/** The page itself, which the extension's panel does not have. */
function Frames() {
  const view = session.value;
  return (
    <>
      {view?.app && <Address view={view} app={view.app} />}
      {load.value && (
        <iframe
          key={load.value.serial}
          ref={frameElement}
          title="Artifact"
          src={load.value.url}
          sandbox={view?.app ? APP_SANDBOX : SANDBOX}
          allow={
            [view?.app && appFeatures.value, NATIVE_TOOLS].filter(Boolean).join('; ') || undefined
          }
          aria-busy={shown.value.status === 'loading'}
          inert={isEarlierShown.value}
          onLoad={() => onFrameLoad(noteRouteWithoutLayer)}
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
      <RequestOverlay />
    </>
  );
}

export function Stage() {
  const stage = useRef<HTMLElement>(null);
  useStageRoom(stage);
  useLayoutEffect(() => void resumeJobs(), []);

  return (
    <main
      class="stage"
      ref={stage}
      tabIndex={-1}
      aria-busy={isInPanel ? shown.value.status === 'loading' : undefined}
      data-width={stageWidth.value}
      data-earlier={isEarlierShown.value || undefined}
      style={frameProperties()}
    >
      {!isInPanel && <Frames />}
      {!edit.value && <PreviewSwitch />}
      <Island armed={armedTool.value} onToggle={toggleTool} />
      {earlier.value && <RevisionSwitch isEarlier={isEarlierShown.value} onSwitch={showEarlier} />}
      {earlier.value && isEarlierShown.value && <EarlierLabel {...earlier.value} />}
      {repointing.value && <RepointingLabel number={repointing.value.number} />}
      <PreviewLabel />
      <OriginPromptView />
      {(!edit.value || isRecording.value) && <MicrophoneView />}
      {isRecording.value && <RecordingView onPause={pauseTurn} />}
      {edit.value && !isRecording.value && (
        <AnchoredCard key={edit.value.editId} edit={edit.value} />
      )}
      <p class="stage-voice" aria-live="polite">
        {announcement}
      </p>
      <StageNotices />
    </main>
  );
}
