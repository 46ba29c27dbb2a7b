import { effect } from '@preact/signals';
import { render } from 'preact';
import { session } from './service/stored.ts';
import { startSync } from './service/sync.ts';
import { keepStageCurrent } from './stage/frame.ts';
import { linkToLayer } from './stage/layer-link.ts';
import { startCard } from './state/card.ts';
import { listenForKeys } from './state/keys.ts';
import { App } from './views/app.tsx';

startCard();
keepStageCurrent();
linkToLayer();
listenForKeys();
startSync();

effect(() => {
  document.title = [session.value?.displayName, 'visual-intent'].filter(Boolean).join(' · ');
});

document.getElementById('not-started')?.remove();
render(<App />, document.body.appendChild(document.createElement('div')));
