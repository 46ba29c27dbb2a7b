/** Every component in every state. `?theme=light` or `?theme=dark` picks the theme. */
import { render } from 'preact';
import { Advice } from './advice.tsx';
import { AppParts } from './apps.tsx';
import { Cards } from './cards.tsx';
import { Checks } from './checks.tsx';
import { Controls } from './controls.tsx';
import { Devices } from './devices.tsx';
import { Dictation } from './dictation.tsx';
import { EvidenceParts } from './evidence.tsx';
import { Marks } from './marks.tsx';
import { Notices } from './notices.tsx';
import { PencilParts } from './pencil.tsx';
import { RailParts } from './rail.tsx';
import { RequestParts } from './requests.tsx';
import { Rows } from './rows.tsx';
import { ShotParts } from './shots.tsx';
import { Traces } from './trace.tsx';

document.documentElement.dataset.theme = new URLSearchParams(location.search).get('theme') ?? '';

render(
  <main class="gallery">
    <h1>Gallery</h1>
    <Controls />
    <Marks />
    <Cards />
    <RequestParts />
    <ShotParts />
    <PencilParts />
    <Rows />
    <EvidenceParts />
    <RailParts />
    <Notices />
    <AppParts />
    <Checks />
    <Dictation />
    <Advice />
    <Devices />
    <Traces />
  </main>,
  document.body,
);
