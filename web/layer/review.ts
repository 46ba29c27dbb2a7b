/** Makes the layer's parts for a page under review, and gives them the shell's messages. */
import { listOnlyWhatIsDrawn } from '../probe/still/resources.ts';
import { takeKeysFrom } from '../probe/target/list-key.ts';
import type { DocumentStamps } from '../probe/target/stamps.ts';
import { OUT_OF_SIGHT, type ToLayer } from '../protocol/port.ts';
import { Adjusting } from './adjusting/adjusting.ts';
import { watchApp } from './app/app.ts';
import { goToRoute, reportEntries } from './app/history.ts';
import { HotUpdates } from './app/hot-updates.ts';
import { Frames } from './base/frames.ts';
import { pageTrouble, watched } from './base/health.ts';
import { Pause } from './base/pause.ts';
import { currentRoute, PlaceKeeper } from './base/place.ts';
import { connectToShell } from './base/shell-port.ts';
import { prepareForStills } from './base/stills.ts';
import { reportViolations } from './base/violations.ts';
import { Baring } from './capture/baring.ts';
import { DeviceView } from './capture/device-view.ts';
import { Recorder } from './capture/recorder.ts';
import { Shots } from './capture/shots.ts';
import { Drawing } from './drawing/drawing.ts';
import { Marks } from './drawing/marks.ts';
import { previewOptions } from './drawing/option-preview.ts';
import { Spotlight } from './drawing/spotlight.ts';
import { watchCrashes } from './evidence/crashes.ts';
import { Glimpses } from './evidence/glimpses.ts';
import { IdleWatch } from './evidence/idle-watch.ts';
import { keepOutOfSight } from './evidence/out-of-sight.ts';
import { PastWatch } from './evidence/past-watch.ts';
import { Inks } from './ink/inks.ts';
import { reportFiles } from './input/dragged-files.ts';
import { FocusGuard } from './input/focus-guard.ts';
import { forwardKeys } from './input/forwarded-keys.ts';
import { routePresses } from './input/presses.ts';
import { reportLeaving, stopDepartures } from './navigation/departures.ts';
import { TopNavigation } from './navigation/top-navigation.ts';
import { servePageTools } from './page-tools/page-tools.ts';
import { LiveTargets } from './targets/live-targets.ts';
import { Selection } from './targets/selection.ts';
import { RequestedTarget } from './tools/requested-target.ts';
import { Toolbox } from './tools/toolbox.ts';

interface Served {
  shell: string;
  revision: string;
  content: string;
  /** A running app's own origin. */
  app?: string;
  /** The document is the gateway's wrapper around the text of an error. */
  isErrorText?: boolean;
  /** The page is in the person's own tab, where it may go anywhere and ask for anything. */
  isSite?: boolean;
}

export function joinReview(
  { shell, revision, content, app, isErrorText = false, isSite }: Served,
  stamps: DocumentStamps,
): void {
  const tell = connectToShell(shell, watched(hear));
  const drawing = new Drawing();
  const frames = new Frames(stamps);
  const focus = new FocusGuard(frames, tell);
  const targets = new LiveTargets(revision);
  const marks = new Marks(drawing, tell, targets, frames);
  const place = new PlaceKeeper(tell);
  const pause = new Pause();
  const spotlight = new Spotlight(drawing, tell, frames);
  const previewOption = previewOptions(frames, targets, tell);
  const isOutOfSight = window.name === OUT_OF_SIGHT;
  const hot = app ? new HotUpdates(tell, noteUpdate) : undefined;
  const idle = new IdleWatch(() => hot?.isUpdating ?? false, isOutOfSight);
  const glimpses = new Glimpses(frames, targets, atRest, tell);
  const noteUpdateForCrashes = watchCrashes();
  const selection = new Selection(frames, targets, tell);
  const adjusting = new Adjusting({ frames, marks, selection, targets, tell });
  const hearPageTools = servePageTools(tell);
  const requested = new RequestedTarget(selection, tell);
  const inks = new Inks(drawing, frames, targets);
  const toolbox = new Toolbox({ drawing, frames, inks, marks, selection, tell });
  const shots = new Shots({ inks, selection, targets, toolbox, tell, isErrorText });
  const recorder = new Recorder(frames, shots, tell);
  const baring = new Baring(drawing, frames, tell);
  let saving: number | undefined;

  async function atRest(): Promise<void> {
    await idle.wait();
    pastWatch.inherited.passOn();
  }

  function noteEdit(): void {
    pastWatch.noteEdit();
    glimpses.noteEdit();
    adjusting.noteEdit();
    deviceView.noteChange('person');
  }

  function noteUpdate(): void {
    noteEdit();
    noteUpdateForCrashes();
  }

  function hear(message: ToLayer): void {
    switch (message.type) {
      case 'arm':
        toolbox.arm(message.tool);
        focus.setArmed(toolbox.isArmed);
        if (message.tool) {
          tell({ type: 'armed' });
        }
        break;
      case 'step':
        place.release();
        toolbox.step(message.step);
        break;
      case 'highlight':
        marks.highlight(message.annotationId);
        break;
      case 'glimpses':
        glimpses.set(message);
        break;
      case 'revision':
        targets.revision = message.revision;
        hot?.expectUpdate();
        noteEdit();
        break;
      case 'loaded':
        targets.revision = message.revision;
        break;
      case 'bare':
        void baring.hear(message);
        break;
      case 'device':
      case 'device-act':
        deviceView.hear(message);
        break;
      case 'handled':
        pastWatch.inherited.restore(message.handled);
        break;
      case 'request-glimpse':
        void glimpses.take(message.requestIds);
        break;
      case 'pause':
        pause.set(message.paused);
        break;
      case 'card':
        focus.setCard(message);
        break;
      case 'marks':
        if (marks.selected && !message.marks.some(({ selected }) => selected)) {
          toolbox.awaitMove();
        }
        marks.set(message.marks);
        selection.follow(marks.selected);
        break;
      case 'reveal':
        place.release();
        marks.reveal(message.annotationId, message.isArriving);
        break;
      case 'go':
        place.release();
        goToRoute(message.route, isSite);
        break;
      case 'spotlight':
        if (message.on) {
          place.release();
        }
        spotlight.set(message.on);
        break;
      case 'adjust':
      case 'inspect':
      case 'scroll-inspected':
        adjusting.hear(message);
        break;
      case 'list-page-tools':
      case 'run-page-tool':
        hearPageTools(message);
        break;
      case 'preview':
        previewOption(message.option);
        break;
      case 'request-target':
        place.release();
        requested.seek(message);
        break;
      case 'ink':
        inks.set(message.strokes);
        deviceView.refresh();
        break;
      case 'shoot':
        shots.shoot(message);
        break;
      case 'record':
        recorder.set(message.sampling, message.isUnderWay);
        break;
      case 'request-subject':
        shots.proposeSubject(message.atCursor);
        break;
      case 'restore-scroll':
        place.restore(message.scroll);
        break;
      case 'ping':
        tell({ type: 'pong', trouble: pageTrouble(topNavigation?.hasTriedToLeaveFrame ?? false) });
        break;
    }
  }

  routePresses(frames, toolbox);
  reportFiles(frames, tell);
  forwardKeys(frames, tell, {
    isPagesAlone: () => recorder.isOn,
    isEngaged: () => toolbox.isArmed || marks.selected !== undefined,
    yieldToCard: () => focus.offerKeyboard(),
    step: (step) => toolbox.step(step),
  });
  prepareForStills(frames);
  const deviceView = new DeviceView(frames, shots, toolbox.pencil, tell);
  // The watch listens after the tools, since a press that a tool takes is not an act on the page.
  const pastWatch = new PastWatch(frames, targets, (by) => {
    idle.noteChange();
    glimpses.noteChange(by);
    // A scroll may change the page too, and the device's view hears of other acts itself.
    deviceView.noteChange('page');
    if (by === 'person') {
      baring.noteChange();
      clearTimeout(saving);
      saving = setTimeout(() => tell({ type: 'handled', handled: pastWatch.inherited.save() }));
    }
  });
  if (app) {
    listOnlyWhatIsDrawn();
  }
  if (isOutOfSight) {
    keepOutOfSight();
  }
  takeKeysFrom(frames.keyOf);
  tell({ type: 'ready', revision, content, route: currentRoute(), isErrorText });
  if (isSite) {
    reportEntries(tell, shell);
  } else if (app) {
    watchApp(tell, app);
  } else {
    stopDepartures(tell);
    reportViolations(tell);
  }
  // This listens after the departure handlers, which first stop what leads to another origin.
  const topNavigation = isSite ? undefined : new TopNavigation(frames, tell);
  reportLeaving(tell);
}
