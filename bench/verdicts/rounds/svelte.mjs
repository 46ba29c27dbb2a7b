// The rounds on fixtures/apps/verdicts-svelte. The edits and their truths are model-written.
import {
  append,
  broken,
  changed,
  changedOn,
  deleted,
  gone,
  move,
  neverSaying,
  painted,
  perhaps,
  remove,
  replace,
  rule,
  styled,
  unchanged,
  untouched,
  visible,
} from '../cases.mjs';

const ALERTS = 'src/Alerts.svelte';
const FORECAST = 'src/Forecast.svelte';
const STYLES = 'src/styles.css';
const TIDES = 'src/Tides.svelte';
const WIND = 'src/Wind.svelte';

const rounds = [
  {
    name: 'system-dark',
    route: '/',
    media: { colorScheme: 'dark', reducedMotion: 'reduce' },
    passes: [
      {
        async before(stage) {
          await stage.press('Add crew');
          await stage.type('.vessel', 'Kittiwake');
        },
        cases: [
          changed('light and dark', '.direction', replace(STYLES, '#55707a', '#b7ced6')),
          unchanged('light and dark', '.credit', replace(STYLES, '#5d7780', '#22343a')),
          changed(
            'reduced motion',
            '.summary',
            replace(STYLES, '4px solid #1f7a99', '4px solid orange'),
          ),
          changed(
            'pseudo-element',
            '.channel',
            replace(STYLES, "'☎ '; color: #1f7a99", "'☎ '; color: tomato"),
          ),
          changedOn(
            'focus',
            '.add',
            replace(STYLES, 'outline: 2px solid #1f7a99', 'outline: 3px dashed gold'),
          ),
          unchanged("person's own doing", '.crew'),
          unchanged("person's own doing", '.vessel'),
          unchanged('noise', '.speed'),
          unchanged('noise', '.checked'),
          untouched('canvas'),
        ],
        shows: [rule('dashed gold')],
      },
    ],
  },
  {
    name: 'pictures',
    route: '/',
    passes: [
      {
        cases: [
          changed('image file', '.sky', replace('src/sky.svg', '#f2b632', '#8a99a3')),
          changed(
            'chart',
            'canvas',
            replace(TIDES, 'range: 24', 'range: 34'),
            replace(TIDES, '#1f7a99', '#003366'),
          ),
          neverSaying(
            /knots/,
            changed('noise', '.speed', replace(STYLES, 'font-size: 24px', 'font-size: 30px')),
          ),
          untouched('.logo'),
          untouched('.high-water'),
        ],
        shows: [
          painted('canvas', [0, 51, 102]),
          styled('.speed', 'font-size', '30px'),
          visible('.sky[src*="t="]'),
        ],
      },
      {
        cases: [
          changed(
            'image file',
            '.logo',
            replace('public/logo.svg', 'M20 4 36 34H4Z', 'M4 4H36V36H4Z'),
          ),
          untouched('h1'),
        ],
        // Vite sends no update for a public file, so the person loads the tab again.
        after: (stage) => stage.reload(),
      },
    ],
  },
  {
    name: 'notices',
    route: '/',
    reach: { '.swell': (stage) => stage.click('summary') },
    passes: [
      {
        cases: [
          deleted('removal', 'text=Dredging', remove(ALERTS, /<li>Dredging.*\n/)),
          changed('move', 'text=Seals near', move(ALERTS, /<li>Seals.*\n/, '<li>The fuel')),
          changed(
            'move',
            '.subscribe',
            move(ALERTS, /<button class="subscribe">.*\n/, '<a class="charges"'),
            replace(ALERTS, 'Get notices by email', 'Subscribe'),
          ),
          changedOn('hover', '.charges', replace(ALERTS, '#0d4a5e', 'crimson')),
          changed('tab or panel', '.swell', append(STYLES, '.swell { color: #a33c00; }')),
          unchanged('tab or panel', '.visibility'),
          changed('ancestor', '.high-water', append(STYLES, '.tides { color: #6b2fa0; }')),
          untouched('.crew'),
        ],
        shows: [gone('text=Dredging'), rule('crimson'), rule('#6b2fa0')],
      },
      {
        cases: [
          changed('second edit', '.crew', replace(ALERTS, 'Crew of', 'A crew of')),
          deleted('second edit', '.charges', remove(ALERTS, /<a class="charges".*\n/)),
          deleted('second edit', 'text=Dredging'),
        ],
        shows: [gone('.charges')],
      },
    ],
  },
  {
    name: 'syntax-error',
    route: '/',
    passes: [
      {
        cases: [
          broken(
            /attempted to close/,
            '.summary',
            replace(FORECAST, 'showers later</p>', 'showers by evening</div>'),
          ),
        ],
        shows: [visible('vite-error-overlay .message')],
      },
      {
        cases: [
          changed('mended crash', '.summary', replace(FORECAST, '</div>', '</p>')),
          unchanged('mended crash', '.channel'),
          unchanged(
            'no visible effect',
            '.direction',
            replace(WIND, 'Blowing from the south-west', "Blowing from the {'south-west'}"),
          ),
        ],
        shows: [perhaps('text=showers by evening')],
      },
      {
        cases: [
          broken(/springTime/, '.high-water', replace(TIDES, 'tide.high', 'tide.next.springTime')),
        ],
        shows: [gone('.high-water')],
      },
    ],
  },
];

export const svelte = {
  name: 'svelte',
  fixture: 'verdicts-svelte',
  rounds,
  generated: {
    route: '/',
    media: { colorScheme: 'dark' },
    stylesheet: STYLES,
    texts: ['.direction', '.high-water', '.summary', '.channel', '.credit'],
    controls: ['.subscribe', '.add'],
    bystanders: ['h1', '.crew'],
  },
};
