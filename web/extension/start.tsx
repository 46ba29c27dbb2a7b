/** The panel's first page: it finds the service, and asks which project the site's notes are for. */
import { signal } from '@preact/signals';
import { render } from 'preact';
import type { ProjectChoice } from '../protocol/tab.ts';
import { browserSetting } from '../shell/core/browser-setting.ts';
import { startTheme } from '../shell/rail/theme.ts';
import { askForMicrophone } from './microphone.tsx';
import { onInvoked, originOfTab, registerScripts, tabId } from './own-tab.ts';
import { fetchProjects, NoService, openSite } from './pairing.ts';
import { NoPage, NoServicePage, ProjectForm } from './start-pages.tsx';
import { REVIEW_PAGE } from './tab/messages.ts';

const RETRY_MS = 1000;

type Step =
  | { at: 'starting' | 'no page' }
  | { at: 'no service'; why: string }
  | { at: 'choosing'; origin: string; choices: ProjectChoice[]; last?: string; problem?: string };

const step = signal<Step>({ at: 'starting' });
const query = new URLSearchParams(location.search);
let retry: number | undefined;

function projectOf(origin: string) {
  return browserSetting(`project:${origin}`);
}

/** `reloads`: the person has agreed to have the tab loaded again. */
async function openReview(origin: string, project: string, reloads: boolean): Promise<void> {
  const { sessionId: session, credential } = await openSite({ origin, project });
  await registerScripts(origin);
  projectOf(origin).write(project);
  const review = new URLSearchParams({ tab: `${tabId}`, session, reload: `${reloads}` });
  location.replace(`/${REVIEW_PAGE}?${review}#${credential}`);
}

function fail(error: unknown): void {
  const why = error instanceof Error ? error.message : String(error);
  if (step.value.at === 'choosing' && !(error instanceof NoService)) {
    step.value = { ...step.value, problem: why };
  } else {
    step.value = { at: 'no service', why };
    retry = setTimeout(begin, RETRY_MS);
  }
}

async function advance(): Promise<void> {
  const origin = await originOfTab();
  if (!origin) {
    step.value = { at: 'no page' };
    return;
  }
  const last = projectOf(origin).read() ?? undefined;
  const choosing = { at: 'choosing' as const, origin, last, choices: await fetchProjects() };
  try {
    if (last && !query.has('choose')) {
      return await openReview(origin, last, false);
    }
  } catch (error) {
    step.value = choosing;
    throw error;
  }
  step.value = choosing;
}

function begin(): void {
  clearTimeout(retry);
  advance().catch(fail);
}

function Start() {
  const now = step.value;
  if (now.at === 'choosing') {
    const onChoose = (project: string) => openReview(now.origin, project, true).catch(fail);
    return <ProjectForm key={now.origin} {...now} onChoose={onChoose} />;
  }
  if (now.at === 'no service') {
    return <NoServicePage why={now.why} />;
  }
  return now.at === 'no page' ? <NoPage /> : null;
}

startTheme();
if (query.has('microphone')) {
  void askForMicrophone();
} else {
  onInvoked(begin);
  begin();
  render(<Start />, document.body);
}
