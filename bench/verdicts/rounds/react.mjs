// The rounds on fixtures/apps/verdicts-react. The edits and their truths are model-written.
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
  thrown,
  unchanged,
  untouched,
  visible,
} from '../cases.mjs';

const APP = 'src/App.jsx';
const FORM = 'src/NewTicket.jsx';
const OVERVIEW = 'src/Overview.jsx';
const PLAN = 'src/Plan.jsx';
const STYLES = 'src/styles.css';
const TICKETS = 'src/Tickets.jsx';
const WORKLOAD = 'src/Workload.jsx';

const rounds = [
  {
    name: 'overview',
    route: '/',
    passes: [
      {
        cases: [
          changed('text', 'h1', replace(OVERVIEW, 'Good to see you', 'Good to see you again')),
          changedOn('hover', '.primary', replace(STYLES, '#234ea3', 'goldenrod')),
          changed('chart', 'canvas', replace('src/Volume.jsx', '#3b6fd4', '#e07b1a')),
          changed('pseudo-element', '.handbook', replace(STYLES, '→', '↗')),
          changed('ancestor', '.waiting', append(STYLES, '.workload { opacity: 0.5; }')),
          unchanged('light and dark', '.lead', replace(STYLES, '#666d7a', '#c4cad4')),
          unchanged('noise', '.clock'),
          unchanged('noise', '.reference'),
          untouched('.export'),
          untouched('.hours'),
        ],
        shows: [visible('text=you again'), rule('goldenrod'), painted('canvas', [224, 123, 26])],
      },
    ],
  },
  {
    name: 'theme-switch',
    route: '/',
    arrive: (stage) => stage.press('Switch theme'),
    passes: [
      {
        cases: [
          changed('light and dark', '.lead', replace(STYLES, '#666d7a', '#eeeeee')),
          changed('light and dark', '.handbook', replace(STYLES, '#8fb4ff', '#ffd28f')),
          unchanged('light and dark', '.caption', replace(STYLES, '#6a7180', '#222222')),
          untouched('h1'),
          untouched('canvas'),
        ],
        shows: [rule('#ffd28f')],
      },
      {
        cases: [
          unchanged('second edit', '.lead', replace(STYLES, '#eeeeee', '#666d7a')),
          neverSaying(
            /#222222/,
            changed('second edit', '.caption', replace(STYLES, '#a9b0bd', '#7fe0b0')),
          ),
          changed('second edit', '.handbook'),
          untouched('h1'),
        ],
        shows: [rule('#7fe0b0')],
      },
    ],
  },
  {
    name: 'open-dialog',
    route: '/',
    arrive: (stage) => stage.press('New ticket'),
    passes: [
      {
        cases: [
          deleted('removal', 'label:text-is("Billing")', remove(FORM, '<Choice>Billing</Choice>')),
          changed('dialog', '.hint', replace(FORM, 'what went wrong', 'what happened')),
          changedOn(
            'focus',
            '.subject',
            replace(STYLES, 'outline: 2px solid #2a5cc0', 'outline: 3px solid teal'),
          ),
          untouched('label:text-is("Returns")'),
          untouched('.sheet h2'),
        ],
        shows: [visible('text=what happened'), rule('solid teal')],
      },
    ],
  },
  {
    name: 'list',
    route: '/tickets',
    passes: [
      {
        async before(stage) {
          await stage.type('.memo', 'Ring Sana back');
          await stage.press('Watch queue');
        },
        cases: [
          deleted('removal', 'text=Charged twice', remove(TICKETS, /\{ title: 'Charged.*\n/)),
          changed(
            'list',
            'text=Wrong size',
            replace(TICKETS, 'size was sent', 'size was delivered'),
          ),
          changed(
            'move',
            '.retention',
            move(TICKETS, /<p className="retention">.*\n/, '<div className="actions">'),
          ),
          unchanged("person's own doing", '.memo'),
          unchanged("person's own doing", '.watch'),
          untouched('text=Cannot reset'),
        ],
        shows: [gone('text=Charged twice')],
      },
    ],
  },
  {
    name: 'cookie-sign-in',
    route: '/account',
    arrive: (stage) => stage.signIn(),
    passes: [
      {
        cases: [
          changed('sign-in', '.seats', replace(PLAN, 'Your team has', 'Your team pays for')),
          deleted('sign-in', '.upsell', remove(PLAN, /<p className="upsell">.*\n/)),
          unchanged('sign-in', '.invoices'),
          unchanged('sign-in', '.renewal'),
        ],
        shows: [gone('.upsell')],
      },
      {
        cases: [
          broken(
            /monthlySeats/,
            '.seats',
            replace(PLAN, 'member.seats', 'member.plan.monthlySeats'),
          ),
          broken(/monthlySeats/, '.invoices'),
        ],
        shows: [thrown(/monthlySeats/), gone('.seats')],
      },
    ],
  },
  {
    name: 'error-boundary',
    route: '/',
    passes: [
      {
        cases: [
          broken(
            /openCount/,
            '.waiting',
            replace(WORKLOAD, 'team.waiting', 'team.queue.openCount'),
          ),
          broken(/openCount/, '.reply-time'),
        ],
        shows: [visible('text=panel is unavailable')],
      },
      {
        cases: [
          changed(
            'mended crash',
            '.waiting',
            replace(WORKLOAD, 'waiting: 18', 'queue: { openCount: 21 }'),
          ),
          unchanged('mended crash', '.reply-time'),
          untouched('.lead'),
        ],
        shows: [visible('text=21 tickets')],
      },
    ],
  },
  {
    name: 'missing-export',
    route: '/',
    passes: [
      {
        cases: [
          broken(
            /shortDuration/,
            '.reply-time',
            replace(WORKLOAD, '{ hours }', '{ shortDuration }'),
            replace(WORKLOAD, 'hours(', 'shortDuration('),
          ),
        ],
        shows: [thrown(/shortDuration/)],
      },
      {
        cases: [
          broken(
            /shortDuration/,
            'h1',
            replace(OVERVIEW, 'Good to see you', 'Good morning to you'),
          ),
          broken(/shortDuration/, '.hours', replace(APP, 'nine to five', 'eight to six')),
        ],
        shows: [thrown(/shortDuration/)],
      },
      {
        cases: [
          changed(
            'mended crash',
            '.reply-time',
            append('src/format.js', "export const shortDuration = (minutes) => minutes + ' min';"),
          ),
          changed('mended crash', 'h1'),
          changed('mended crash', '.hours'),
          unchanged('mended crash', '.export'),
        ],
        shows: [perhaps('body:has-text("150 min"):has-text("morning"):has-text("eight to six")')],
      },
    ],
  },
];

export const react = {
  name: 'react',
  fixture: 'verdicts-react',
  rounds,
  generated: {
    route: '/',
    stylesheet: STYLES,
    texts: ['.lead', '.caption', '.waiting', '.shift h2', '.hours'],
    controls: ['.export', '.handbook'],
    bystanders: ['.brand', '.reply-time'],
  },
};
