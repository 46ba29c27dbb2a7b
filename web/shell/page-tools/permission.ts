/** Whether an agent may use the page's tools. Only this browser knows, so no request can allow it. */
import { effect, signal } from '@preact/signals';
import { browserSetting } from '../core/browser-setting.ts';
import { sessionId } from '../core/client.ts';
import { connection } from '../core/stored.ts';

const setting = browserSetting(`page-tools:${sessionId}`);

export const arePageToolsAllowed = signal(setting.read() !== null);

export function allowPageTools(isAllowed: boolean): void {
  arePageToolsAllowed.value = isAllowed;
  setting.write(isAllowed ? 'allowed' : null);
}

setting.onChangeInOtherTab(() => {
  arePageToolsAllowed.value = setting.read() !== null;
});

effect(() => {
  if (connection.value.status === 'ended') {
    allowPageTools(false);
  }
});
