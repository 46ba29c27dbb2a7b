// The rounds on satnaing/shadcn-admin. The edits and their truths are model-written.
import {
  broken,
  changed,
  changedOn,
  deleted,
  gone,
  move,
  overwrite,
  perhaps,
  remove,
  replace,
  rule,
  thrown,
  unchanged,
  untouched,
  visible,
} from '../cases.mjs';

const ANALYTICS = 'src/features/dashboard/components/analytics.tsx';
const APPS = 'src/features/apps/index.tsx';
const APP_LIST = 'src/features/apps/data/apps.tsx';
const BUTTON = 'src/components/ui/button.tsx';
const DASHBOARD = 'src/features/dashboard/index.tsx';
const DISPLAY = 'src/features/settings/display/display-form.tsx';
const IMPORT = 'src/features/tasks/components/tasks-import-dialog.tsx';
const NOTIFICATIONS = 'src/features/settings/notifications/notifications-form.tsx';
const SALES = 'src/features/dashboard/components/recent-sales.tsx';
const SHEET = 'src/features/tasks/components/tasks-mutate-drawer.tsx';
const SIGN_IN = 'src/features/auth/sign-in';
const SIGN_IN_FORM = `${SIGN_IN}/components/user-auth-form.tsx`;
const THEME = 'src/styles/theme.css';

const text = (words) => `text="${words}"`;
const button = (name) => `role=button[name="${name}"s]`;
const label = (words) => `label:text-is("${words}")`;

/** Matches the innermost element with this tag that holds the words. */
const elementAround = (tag, words) =>
  new RegExp(`<${tag}\\b(?:(?!<${tag}\\b)[^])*?${words}[^]*?</${tag}>`);

const BAR = '.recharts-bar-rectangle path >> nth=4';
const DIALOG_TITLE = '[role=dialog] [data-slot=dialog-title]';
const DOWNLOAD = button('Download');
const WEDNESDAY = 'svg text:has-text("Wed")';
const FACEBOOK = 'button:has-text("Facebook")';
const FIGMA_BUTTON = 'li:has-text("Figma") button';
const DOCKER_CARD = 'main li:has-text("Docker")';

/** Recharts grows its bars by script, so they are at rest once a bar keeps its shape. */
async function barsAtRest(stage) {
  await visible(BAR)(stage);
  await stage.find(BAR).hover({ trial: true });
}

const rounds = [
  {
    name: 'dashboard',
    route: '/',
    arrive: barsAtRest,
    passes: [
      {
        cases: [
          changed(
            'text',
            'main h1',
            replace(DASHBOARD, '>Dashboard</h1>', '>Sales dashboard</h1>'),
          ),
          changed('style', DOWNLOAD, replace(DASHBOARD, '<Button>', "<Button variant='outline'>")),
          changed(
            'style',
            text('$45,231.89'),
            replace(DASHBOARD, "font-bold'>$45", "font-bold text-emerald-600'>$45"),
          ),
          changed(
            'chart',
            BAR,
            replace(
              'src/features/dashboard/components/overview.tsx',
              'fill-primary',
              'fill-sky-500',
            ),
          ),
          deleted(
            'removal',
            text('Jackson Lee'),
            remove(
              SALES,
              /<div className='flex items-center gap-4'>\s*<Avatar className='flex[\s\S]*?\$39.00<\/div>\s*<\/div>\s*<\/div>/,
            ),
          ),
          unchanged(
            'no visible effect',
            text('+2350'),
            replace(DASHBOARD, "'text-2xl font-bold'>+2350", "'font-bold text-2xl'>+2350"),
          ),
          untouched(text('Isabella Nguyen')),
          untouched(text('Recent Sales')),
          untouched('a[href="/tasks"] span'),
        ],
        shows: [
          visible('text=Sales dashboard'),
          gone(text('Jackson Lee')),
          visible('path.fill-sky-500'),
          rule('.fill-sky-500'),
          rule('.text-emerald-600'),
        ],
      },
      {
        cases: [
          changed(
            'second edit',
            text('Recent Sales'),
            replace(DASHBOARD, '<CardTitle>Recent', "<CardTitle className='text-xl'>Recent"),
          ),
          unchanged(
            'second edit',
            DOWNLOAD,
            replace(DASHBOARD, "<Button variant='outline'>", '<Button>'),
          ),
          untouched(text('Isabella Nguyen')),
        ],
        shows: [visible('.text-xl:text-is("Recent Sales")')],
      },
    ],
  },
  {
    name: 'theme-switch',
    route: '/',
    async arrive(stage) {
      await stage.press('Toggle theme');
      await stage.press('Dark', 'menuitem');
      await gone('role=menu')(stage);
      await barsAtRest(stage);
    },
    passes: [
      {
        cases: [
          changed(
            'light and dark',
            'text=You made 265',
            replace(THEME, '--muted-foreground: oklch(0.704', '--muted-foreground: oklch(0.86'),
          ),
          changed(
            'light and dark',
            'main h1',
            replace(DASHBOARD, "tracking-tight'>Dash", "tracking-tight dark:text-amber-300'>Dash"),
          ),
          unchanged(
            'light and dark',
            DOWNLOAD,
            replace(THEME, '--primary: oklch(0.208 0.042', '--primary: oklch(0.45 0.2'),
          ),
          changed(
            'ancestor',
            text('Olivia Martin'),
            replace(SALES, "'space-y-8'", "'space-y-8 opacity-60'"),
          ),
          unchanged('noise', BAR),
          untouched(text('+12,234')),
        ],
        shows: [
          rule('oklch(0.86'),
          rule('text-amber-300'),
          visible('h1[class*=amber]'),
          visible('.space-y-8.opacity-60'),
        ],
      },
    ],
  },
  {
    name: 'analytics-tab',
    route: '/',
    arrive: (stage) => stage.press('Analytics', 'tab'),
    passes: [
      {
        cases: [
          changed(
            'tab or panel',
            text('Traffic Overview'),
            replace(ANALYTICS, 'Traffic Overview', 'Traffic Overview by day'),
          ),
          changed(
            'chart',
            WEDNESDAY,
            replace('src/features/dashboard/components/analytics-chart.tsx', '#888888', '#d946ef'),
          ),
          changed(
            'tab or panel',
            text('1,248'),
            replace(ANALYTICS, "text-2xl font-bold'>1,248", "text-2xl font-normal'>1,248"),
          ),
          deleted(
            'removal',
            text('Product Hunt'),
            remove(ANALYTICS, /\{ name: 'Product Hunt'.*\n/),
          ),
          unchanged('tab or panel', text('Bounce Rate')),
          unchanged('tab or panel', text('Desktop')),
        ],
        shows: [visible('text=Overview by day'), visible('text[fill="#d946ef"]')],
      },
    ],
  },
  {
    name: 'open-sheet',
    route: '/tasks',
    arrive: (stage) => stage.press('Create'),
    passes: [
      {
        before: (stage) => stage.type('input[name=title]', 'Write the changelog'),
        cases: [
          deleted(
            'removal',
            label('Documentation'),
            remove(SHEET, elementAround('FormItem', "value='documentation'")),
          ),
          changed('dialog', '[form=tasks-form]', replace(SHEET, 'Save changes', 'Save task')),
          changed(
            'dialog',
            '[data-slot=sheet-description]',
            replace(SHEET, "by providing necessary info.'}", "to the board.'}"),
          ),
          changed(
            'move',
            label('Low'),
            move(
              SHEET,
              elementAround('FormItem', "value='low'"),
              elementAround('FormItem', "value='high'"),
            ),
          ),
          unchanged("person's own doing", 'input[name=title]'),
          untouched(label('Bug')),
          untouched(label('Status')),
        ],
        shows: [visible('text=Save task')],
      },
    ],
  },
  {
    name: 'reopened-dialog',
    route: '/tasks',
    media: { colorScheme: 'dark' },
    reach: { [DIALOG_TITLE]: (stage) => stage.press('Import') },
    passes: [
      {
        async before(stage) {
          await stage.press('Close');
          await gone('role=dialog')(stage);
        },
        cases: [
          changed(
            'text',
            'text=a list of your tasks',
            replace('src/features/tasks/index.tsx', 'this month!', 'this week.'),
          ),
          untouched('main h2'),
          changed(
            'dialog',
            DIALOG_TITLE,
            replace(IMPORT, '<DialogTitle>', "<DialogTitle className='text-2xl'>"),
          ),
          deleted(
            'dialog',
            '[data-slot=dialog-footer] button:text-is("Close")',
            remove(IMPORT, elementAround('DialogClose', 'Close<')),
          ),
          changed(
            'dialog',
            '[role=dialog] [data-slot=dialog-description]',
            replace(IMPORT, 'a CSV file', 'a CSV export'),
          ),
          unchanged('dialog', label('File')),
        ],
        async after(stage) {
          await visible('text=for this week')(stage);
          await stage.press('Import');
        },
        shows: [visible('text=a CSV export')],
      },
    ],
  },
  {
    name: 'system-dark-list',
    route: '/apps',
    media: { colorScheme: 'dark' },
    aim: { [DOCKER_CARD]: { x: 120, y: 8 } },
    passes: [
      {
        cases: [
          changed(
            'light and dark',
            FIGMA_BUTTON,
            replace(APPS, 'dark:bg-blue-950', 'dark:bg-emerald-950'),
          ),
          changedOn('hover', DOCKER_CARD, replace(APPS, 'hover:shadow-md', 'hover:border-sky-400')),
          changed(
            'list',
            'text=manage Gmail messages',
            replace(APP_LIST, 'messages effortlessly', 'messages in one place'),
          ),
          deleted(
            'removal',
            'h2:text-is("Discord")',
            remove(APP_LIST, /\{\s*name: 'Discord'[^}]*\},/),
          ),
          changed(
            'pseudo-element',
            '[placeholder^="Filter apps"]',
            replace(APPS, 'lg:w-62.5', 'lg:w-62.5 placeholder:text-rose-400'),
          ),
          untouched('h2:text-is("GitHub")'),
          untouched('main h1'),
        ],
        shows: [
          gone('h2:text-is("Discord")'),
          visible('li[class*=sky-400]'),
          rule('border-sky-400'),
        ],
      },
    ],
  },
  {
    name: 'other-route',
    route: '/settings/notifications',
    reach: { [label('Applications')]: (stage) => stage.press('Display', 'link') },
    passes: [
      {
        before: (stage) => stage.press('Downloads', 'checkbox'),
        cases: [
          changed(
            'route off the stage',
            text('Email Notifications'),
            replace(NOTIFICATIONS, 'mb-4 text-lg font-medium', 'mb-4 text-2xl font-bold'),
          ),
          deleted(
            'route off the stage',
            label('Marketing emails'),
            remove(
              NOTIFICATIONS,
              /<FormField\s+control=\{form.control\}\s+name='marketing_emails'[\s\S]*?\)\}\s*\/>/,
            ),
          ),
          unchanged('route off the stage', label('Social emails')),
          deleted(
            'removal',
            label('Applications'),
            remove(DISPLAY, /\{\s*id: 'applications'[^}]*\},/),
          ),
          changedOn(
            'hover',
            button('Update display'),
            replace(BUTTON, 'hover:bg-primary/90', 'hover:bg-indigo-600'),
          ),
          unchanged("person's own doing", 'role=checkbox[name="Downloads"]'),
          untouched(label('Documents')),
        ],
        shows: [
          gone(label('Applications')),
          visible('button[class*=indigo-600]'),
          rule('bg-indigo-600'),
        ],
      },
    ],
  },
  {
    name: 'sign-in-page',
    route: '/sign-in-2',
    aim: { 'img:visible': { x: 200, y: 200 } },
    passes: [
      {
        before: (stage) => stage.type('[name=email]', 'noor@example.com'),
        cases: [
          changed(
            'image file',
            'img:visible',
            overwrite(
              `${SIGN_IN}/assets/dashboard-light.png`,
              `${SIGN_IN}/assets/dashboard-dark.png`,
            ),
          ),
          changedOn(
            'hover',
            text('Forgot password?'),
            replace(SIGN_IN_FORM, 'hover:opacity-75', 'hover:underline'),
          ),
          changedOn(
            'focus',
            '[name=password]',
            replace(
              'src/components/password-input.tsx',
              'focus-visible:ring-1',
              'focus-visible:ring-4',
            ),
          ),
          deleted(
            'removal',
            FACEBOOK,
            remove(SIGN_IN_FORM, elementAround('Button', '<IconFacebook')),
          ),
          unchanged("person's own doing", '[name=email]'),
          untouched('button:has-text("GitHub")'),
          untouched('h2'),
        ],
        shows: [
          gone(FACEBOOK),
          visible('img[src*="light.png?t="]'),
          visible('input[class*=ring-4]'),
          rule('focus-visible\\:ring-4'),
        ],
      },
    ],
  },
  {
    name: 'crashes',
    route: '/',
    passes: [
      {
        cases: [
          broken(
            /displayName/,
            text('Olivia Martin'),
            replace(SALES, '>Olivia Martin<', '>{window.topBuyer.displayName}<'),
          ),
          broken(/displayName/, DOWNLOAD),
        ],
        shows: [visible('text=Something went wrong')],
      },
      {
        cases: [
          changed(
            'mended crash',
            text('Olivia Martin'),
            replace(SALES, '{window.topBuyer.displayName}', 'Olivia Martin-Reyes'),
          ),
          unchanged('mended crash', DOWNLOAD),
        ],
        // The router keeps its error page, so the person loads the tab again.
        after: (stage) => stage.reload(),
        shows: [visible('text=Martin-Reyes')],
      },
      {
        cases: [
          broken(
            /LatestSales/,
            text('William Kim'),
            replace(DASHBOARD, '{ RecentSales }', '{ LatestSales }'),
            replace(DASHBOARD, '<RecentSales', '<LatestSales'),
          ),
        ],
        shows: [thrown(/LatestSales/)],
      },
      {
        cases: [
          changed(
            'mended crash',
            text('William Kim'),
            replace(SALES, 'function RecentSales', 'function LatestSales'),
            replace(SALES, 'William Kim', 'William J. Kim'),
          ),
          unchanged('mended crash', DOWNLOAD),
        ],
        shows: [perhaps('text=William J. Kim')],
      },
    ],
  },
];

export const shadcnAdmin = {
  name: 'shadcn-admin',
  rounds,
  generated: {
    route: '/settings/notifications',
    stylesheet: 'src/styles/index.css',
    texts: [
      'main h1',
      'form h3',
      'form .rounded-lg:nth-child(1) label',
      'form .rounded-lg:nth-child(2) p',
      'a[href="/users"] > span',
    ],
    controls: ['a[href="/apps"]', 'main nav a[href="/settings/account"]'],
    bystanders: ['form .rounded-lg:nth-child(3) label', 'a[href="/tasks"] > span'],
  },
};
