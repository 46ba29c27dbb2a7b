/** Made-up data. It keeps to the characters of the shipped fonts, so that baselines are stable. */
import type { Description, ProposedTarget } from '../protocol/tab.ts';
import type { DisclosedUse } from '../shell/disclosure/origins.ts';
import type { SourceLine } from '../shell/source/source-line.ts';
import type { Thumbnail } from '../shell/widgets/thumbnails.tsx';

export const NOW = Date.UTC(2026, 0, 1);

function target(kind: ProposedTarget['kind'], description: Description): ProposedTarget {
  const renderedGrounding = { boundingBox: { x: 0, y: 0, width: 320, height: 180 } };
  return { targetId: `${kind} ${description.words}`, kind, description, renderedGrounding };
}

export const BUTTON = target('element', { noun: 'button', words: 'Add to cart', within: 'Fern' });
export const WORDS = target('text-range', { noun: 'text', words: 'potted by hand' });
export const AREA: ProposedTarget = {
  ...target('region', { noun: 'area', words: '' }),
  encloses: [{ selector: 'h3', description: { noun: 'heading', words: 'Rubber tree' } }],
  enclosedCount: 4,
};

export const COMPONENT_SOURCE: SourceLine = {
  text: 'PlantCard.tsx:14',
  explanation: 'src/PlantCard.tsx:14',
  position: { project: '/shop', path: '/shop/src/PlantCard.tsx', line: 14, column: 6 },
  components: ['PlantCard', 'Shelf', 'App'],
};

export const SHARED_SOURCE: SourceLine = {
  ...COMPONENT_SOURCE,
  others: [
    {
      label: 'In Button, shared by about 12 uses',
      line: { text: 'button.tsx:50', explanation: 'src/ui/button.tsx:50' },
    },
    { label: 'Words', line: { text: 'near en.json:8', explanation: 'Inferred' } },
  ],
};

/** A stand-in for a picture: a coloured button on a pale page. */
export function swatch(colour: string, width = 140): string {
  const shapes = `<path d="M0 0h240v120H0z" fill="#faf6ee"/>
    <rect x="${120 - width / 2}" y="42" width="${width}" height="36" rx="8" fill="${colour}"/>`;
  const size = 'width="240" height="120"';
  const drawing = `<svg xmlns="http://www.w3.org/2000/svg" ${size}>${shapes}</svg>`;
  return `data:image/svg+xml,${encodeURIComponent(drawing)}`;
}

export const IMAGES: Thumbnail[] = [
  { id: 'shown', name: 'sketch.png', url: swatch('#b4451d') },
  { id: 'fetching', name: 'logo.png' },
  { id: 'uploading', name: 'photo.jpg', isUploading: true },
];

function use(host: string, kind: DisclosedUse['use'], standing: DisclosedUse['standing']) {
  const origin = `https://${host}.example`;
  return { origin, use: kind, standing, wanted: true, redirects: false };
}

export const UNDECIDED: DisclosedUse[] = [
  use('cdn', 'script', 'undecided'),
  use('fonts', 'style', 'undecided'),
  use('fonts', 'font', 'undecided'),
];

export const DECIDED: DisclosedUse[] = [
  use('api', 'data', 'barred'),
  use('cdn', 'style', 'allowed'),
  use('cdn', 'script', 'declined'),
  { ...use('photos', 'image', 'allowed'), redirects: true },
];
