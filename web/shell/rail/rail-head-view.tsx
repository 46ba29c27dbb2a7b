import { useSignalEffect } from '@preact/signals';
import { FileWarning } from 'lucide-preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { AgentView, SessionView } from '../../protocol/tab.ts';
import { isInPanel } from '../core/client.ts';
import { inMemoryOnly } from '../core/outbox.ts';
import { connection, isStalled, storeTrouble } from '../core/stored.ts';
import { DeviceStatus } from '../device/pairing-view.tsx';
import { allowPageTools, arePageToolsAllowed } from '../page-tools/permission.ts';
import { isDrawerOpen, isKeyListOpen } from '../review/panels.ts';
import { queue } from '../review/rows.ts';
import { stopRequest, toggleStopRequest } from '../review/sending.ts';
import { animationsPaused } from '../review/shared-controls.ts';
import { setStageWidth, stageWidth } from '../review/stage-width.ts';
import { allowed, setPermission } from '../stage/permissions.ts';
import { StageControls } from '../stage/stage-controls.tsx';
import { Banner } from '../widgets/banner.tsx';
import { Drawer, DrawerButton } from '../widgets/drawer.tsx';
import { closingOnEscape } from '../widgets/escape.ts';
import { sections } from './attention-view.tsx';
import { runMenuAction } from './menu-actions.ts';
import { MoreMenu } from './more-menu.tsx';
import { AgentPosition, ServiceAway } from './position.tsx';
import { RailTitle } from './rail-parts.tsx';
import { StopButton, StopStatus } from './stop-request.tsx';
import { setTheme, theme } from './theme.ts';
import { useNow } from './use-now.ts';
import { copyWaitingNotes, waitingRows } from './waiting-notes.ts';

function TickingPosition({ agent }: { agent: AgentView }) {
  return <AgentPosition agent={agent} now={useNow()} />;
}

function Position({ view }: { view: SessionView }) {
  if (!isStalled.value) {
    return <TickingPosition agent={view.agent} />;
  }
  return (
    <ServiceAway
      trouble={connection.value.status === 'away' ? undefined : storeTrouble.value}
      inMemoryOnly={inMemoryOnly.value}
      path={view.path}
      onCopy={waitingRows.value.length > 0 ? copyWaitingNotes : undefined}
    />
  );
}

function Controls() {
  return (
    <div class="rail-controls">
      <StageControls
        width={isInPanel ? undefined : stageWidth.value}
        paused={animationsPaused.value}
        onWidth={setStageWidth}
        onTogglePause={() => {
          animationsPaused.value = !animationsPaused.value;
        }}
        onKeys={() => {
          isKeyListOpen.value = true;
        }}
      />
      <StopButton isRequested={stopRequest.value !== undefined} onToggle={toggleStopRequest} />
    </div>
  );
}

export function RailHead({ view }: { view: SessionView }) {
  const drawer = useRef<HTMLElement>(null);
  const drawerButton = useRef<HTMLButtonElement>(null);
  const isOpen = isDrawerOpen.value;
  const toggleDrawer = () => {
    isDrawerOpen.value = !isOpen;
    drawerButton.current?.focus();
  };

  useLayoutEffect(() => drawer.current?.focus(), [isOpen]);
  // An emptied drawer closes, so that it does not spring open with the next thing to report.
  useSignalEffect(() => {
    if (sections.value.length === 0) {
      isDrawerOpen.value = false;
    }
  });

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: It hears Escape from the controls inside.
    <div class="rail-top" onKeyDown={isOpen ? closingOnEscape(toggleDrawer) : undefined}>
      <header class="rail-head">
        <RailTitle name={view.displayName} path={view.path}>
          <DrawerButton
            sections={sections.value}
            expanded={isOpen}
            buttonRef={drawerButton}
            onToggle={toggleDrawer}
          />
          <MoreMenu
            theme={theme.value}
            isSite={isInPanel}
            app={
              view.app && !isInPanel
                ? { allowed: allowed.value, onAllow: setPermission }
                : undefined
            }
            pageTools={{ isOn: arePageToolsAllowed.value, onSet: allowPageTools }}
            hasQueue={queue.value.length > 0}
            onAction={runMenuAction}
            onTheme={setTheme}
          />
        </RailTitle>
        <Position view={view} />
        {view.problem && !view.app && (
          <Banner tone="warning" icon={FileWarning} role="status">
            {view.problem}
          </Banner>
        )}
        <DeviceStatus />
        <Controls />
        {stopRequest.value && <StopStatus request={stopRequest.value} />}
      </header>
      {isOpen && <Drawer sections={sections.value} drawerRef={drawer} />}
    </div>
  );
}
