// The rounds about requests, by app. The attempts and their truths are model-written.
import { append, move, remove, replace } from '../cases.mjs';
import {
  adjusting,
  atOtherWidth,
  elsewhere,
  lost,
  met,
  nearly,
  overridden,
  pressing,
  relating,
} from '../request-round.mjs';

const STYLES = 'src/styles.css';
const css = (rules) => append(STYLES, rules);
const onPhones = (rules) => css(`@media (max-width: 600px) { ${rules} }`);
const round = (notes, stylesheet = STYLES) => ({ name: 'requests', route: '/', stylesheet, notes });

const OVERVIEW = 'src/Overview.jsx';
const react = round([
  adjusting(
    'h1',
    'font-size',
    '40',
    nearly(/0\.8px too little/, css('h1 { font-size: 2.45rem }')),
    met(replace(STYLES, 'font-size: 28px', 'font-size: 2.5rem')),
    elsewhere(/12px too little/, css('footer p { font-size: 40px }')),
    atOtherWidth(/28px/, onPhones('h1 { font-size: 40px }')),
    overridden(/28px/, replace(STYLES, 'body {', 'h1 { font-size: 40px }\nbody {')),
  ),
  adjusting(
    '.primary',
    'background-color',
    'teal',
    met(
      replace(OVERVIEW, '"primary"', '"primary calm"'),
      css('.calm { background: hsl(180 100% 25.1%) }'),
    ),
    nearly(/8 of 255/, css('.primary { background: #008088 }')),
    overridden(/#2a5cc0/, css(':where(.primary) { background: teal }')),
    elsewhere(/#2a5cc0/, css('.export { background: teal }')),
    atOtherWidth(/#2a5cc0/, onPhones('.primary { background: teal }')),
  ),
  adjusting(
    '.lead',
    'Text',
    'Here is how the queue is doing.',
    nearly(/doing: $/, replace(OVERVIEW, 'support queue is doing.', 'queue is doing')),
    elsewhere(
      /support/,
      replace(OVERVIEW, 'The last seven days', 'Here is how the queue is doing.'),
    ),
    met(replace(OVERVIEW, 'the support queue is', "the <b>{'queue'}</b> is")),
    lost(remove(OVERVIEW, /<p className="lead">.*/)),
    met(replace(OVERVIEW, 'support queue', 'queue')),
  ),
  relating(
    ['.shift h2', '.volume h2'],
    ['Before'],
    met(
      move(
        OVERVIEW,
        /<section className="card shift">.*?<\/section>/s,
        '<section className="card volume">',
      ),
    ),
    nearly(
      /after/,
      move(
        OVERVIEW,
        /<section className="card shift">.*?<\/section>/s,
        '<section className="card workload">',
      ),
    ),
    met(css('.shift { order: -1 }')),
    atOtherWidth(/after/, onPhones('.shift { order: -1 }')),
    elsewhere(/after/, css('.workload { order: -1 }')),
  ),
]);

const SHOP = 'src/Shop.vue';
const vue = round([
  pressing(
    '.honey .buy',
    { 'border-radius': '1rem' },
    'All 4 like it',
    elsewhere(/3 of the 3/, css('.honey .buy { border-radius: 16px }')),
    met(replace(SHOP, '</style>', '.buy { border-radius: 1rem }\n</style>')),
    nearly(/2px too little/, css('.buy { border-radius: 14px }')),
    overridden(/1 of the 3/, css('.buy { border-radius: 16px } .jam .buy { border-radius: 0 }')),
    atOtherWidth(/6px/, onPhones('.buy { border-radius: 16px }')),
  ),
  pressing(
    '.offer',
    {},
    'Hide',
    met(remove(SHOP, /<p class="offer">.*/)),
    atOtherWidth(/shown/, onPhones('.offer { display: none }')),
    nearly(/shown/, css('.offer { opacity: 0.2 }')),
    overridden(/shown/, css('.offer { display: none } main .offer { display: block }')),
    // Vue's hot update neither applies nor undoes a v-show, so the stage would not show that edit.
    met(replace(SHOP, 'class="offer"', 'class="offer" v-if="false"')),
  ),
  relating(
    ['.cheese .price', '.brand'],
    ['Shared property', 'color'],
    nearly(/#2d2630/, css('.price { color: #2d2630 }')),
    elsewhere(/#000080/, css('.brand, .honey .price { color: navy }')),
    met(css('.brand { color: navy } .price { color: rgb(0 0 128) }')),
    met(css(':root { --ink: #123 }')),
    overridden(/#ff0000/, css('.brand, .price { color: navy } li .price { color: red }')),
  ),
]);

const svelte = round([
  adjusting(
    '.summary',
    'padding',
    '8 16',
    met(css('.summary { padding-block: 0.5rem; padding-inline: 1rem }')),
    nearly(/1px too much/, css('.summary { padding: 8px 16px 9px }')),
    overridden(
      /16px too little/,
      css('.summary { padding: 8px 16px }'),
      replace(
        'src/Forecast.svelte',
        '</details>',
        '</details>\n<style>.summary { padding: 0 }</style>',
      ),
    ),
    atOtherWidth(/0px/, css('@media (min-width: 1800px) { .summary { padding: 8px 16px } }')),
    elsewhere(/0px/, css('summary { padding: 8px 16px }')),
  ),
  relating(
    ['.credit', '.wind h2'],
    ['Align left'],
    nearly(/1px too far left/, css('.credit { margin-left: 16px }')),
    met(css('footer { padding-left: calc(1rem + 1px) }')),
    atOtherWidth(/17px/, onPhones('footer { padding-left: 17px }')),
    elsewhere(/17px/, css('header { padding-left: 17px }')),
    met(css('.wind { padding-left: 0; border-left: 0 }')),
  ),
]);

const DASHBOARD = 'src/features/dashboard/index.tsx';
const edit = (sought, replacement) => replace(DASHBOARD, sought, replacement);
const heading = (classes) =>
  edit("'text-2xl font-bold tracking-tight'", `'${classes} font-bold tracking-tight'`);
const download = (classes) => edit('<Button>Download', `<Button className='${classes}'>Download`);
const sales = (classes) => edit('<CardDescription>', `<CardDescription className='${classes}'>`);
const shadcnAdmin = round(
  [
    adjusting(
      'h1',
      'font-size',
      '36',
      met(heading('text-4xl')),
      nearly(/6px too little/, heading('text-3xl')),
      atOtherWidth(/24px/, heading('text-2xl 2xl:text-4xl')),
      overridden(/20px/, heading('text-4xl md:text-xl')),
      elsewhere(/24px/, edit("'text-2xl font-bold'>+2350", "'text-4xl font-bold'>+2350")),
    ),
    adjusting(
      'button:text-is("Download")',
      'background-color',
      '--destructive',
      nearly(/of 255/, download('bg-red-500')),
      met(edit('<Button>Download', "<Button variant='destructive'>Download")),
      overridden(/of 255/, download('bg-destructive md:bg-primary')),
      met(download('bg-red-600')),
      atOtherWidth(/of 255/, download('max-sm:bg-destructive')),
    ),
    adjusting(
      'text=Total Revenue',
      'Text',
      'Income',
      elsewhere(/Total Revenue/, edit('Active Now', 'Income')),
      nearly(/Total Income/, edit('Total Revenue', 'Total Income')),
      met(edit('Total Revenue', 'Income')),
      atOtherWidth(
        /Total Revenue/,
        edit(
          'Total Revenue',
          "<span className='sm:hidden'>Income</span><span className='max-sm:hidden'>Total Revenue</span>",
        ),
      ),
      met(edit('Total Revenue', "{'In' + 'come'}")),
    ),
    pressing(
      'text=You made 265',
      {},
      'Hide',
      atOtherWidth(/shown/, sales('max-md:hidden')),
      met(remove(DASHBOARD, /<CardDescription>.*?<\/CardDescription>/s)),
      overridden(/shown/, sales('hidden sm:block')),
      elsewhere(/shown/, edit('<CardTitle>Recent', "<CardTitle className='hidden'>Recent")),
      met(sales('hidden')),
    ),
    relating(
      ['[role=tab]:text-is("Overview")', '[role=tab]:text-is("Notifications")'],
      ['Same width'],
      overridden(
        /too narrow/,
        edit('<TabsList>', "<TabsList className='*:w-32! *:flex-none *:first:w-20!'>"),
      ),
      met(edit('<TabsList>', "<TabsList className='grid w-[480px] grid-cols-4'>")),
      nearly(
        /2px too narrow/,
        edit('<TabsList>', "<TabsList className='grid grid-cols-[118px_1fr_1fr_120px]'>"),
      ),
      atOtherWidth(
        /too narrow/,
        edit('<TabsList>', "<TabsList className='grid-cols-4 max-sm:grid'>"),
      ),
      elsewhere(
        /too narrow/,
        edit(
          "<TabsTrigger value='analytics'",
          "<TabsTrigger className='min-w-28' value='analytics'",
        ),
      ),
    ),
  ],
  'src/styles/index.css',
);

export const requestRounds = { react, vue, svelte, 'shadcn-admin': shadcnAdmin };
