// The rounds on fixtures/apps/verdicts-vue. The edits and their truths are model-written.
import {
  append,
  broken,
  changed,
  changedOn,
  deleted,
  gone,
  move,
  remove,
  replace,
  rule,
  thrown,
  unchanged,
  untouched,
  visible,
} from '../cases.mjs';

const BASKET = 'src/Basket.vue';
const DELIVERY = 'src/Delivery.vue';
const HISTORY = 'src/History.vue';
const PRODUCTS = 'src/products.js';
const SHOP = 'src/Shop.vue';
const STYLES = 'src/styles.css';

const rounds = [
  {
    name: 'night-shelf',
    route: '/',
    arrive: (stage) => stage.press('Switch theme'),
    passes: [
      {
        cases: [
          changed('light and dark', '.offer', replace(STYLES, '#9a6a3a', '#f0b878')),
          unchanged('light and dark', '.address', replace(STYLES, '#756b55', '#3d3626')),
          changed('list', '.honey .price', replace(PRODUCTS, '7.5', '8.25')),
          deleted('removal', '.oats h2', remove(PRODUCTS, /\{ id: 'oats'.*\n/)),
          deleted('removal', '.oats .buy'),
          changedOn('active', '.jam .buy', replace(SHOP, '#e4dcc8', '#7a9a4b')),
          untouched('.cheese .blurb'),
          untouched('h1'),
        ],
        shows: [gone('.oats'), rule('#f0b878'), rule('#7a9a4b')],
      },
    ],
  },
  {
    name: 'reopened-dialog',
    route: '/',
    arrive: (stage) => stage.press('Buy Damson jam'),
    passes: [
      {
        before: (stage) => stage.press('Keep shopping'),
        cases: [
          changed('dialog', '.total', replace(PRODUCTS, '4.2', '4.6')),
          deleted('dialog', '.small-print', remove(BASKET, /<p class="small-print">.*\n/)),
          unchanged('dialog', '.packing'),
          unchanged('dialog', 'dialog h2'),
        ],
        async after(stage) {
          await visible('text=£4.60')(stage);
          await stage.press('Buy Damson jam');
        },
        shows: [visible('text=Total £9.20'), gone('.small-print')],
      },
    ],
  },
  {
    name: 'tabs',
    route: '/#/delivery',
    reach: { '.cutoff': (stage) => stage.press('Times', 'tab') },
    passes: [
      {
        cases: [
          changed('tab or panel', '.radius', replace(DELIVERY, 'ten miles', 'fifteen miles')),
          changed('pseudo-element', '.postcode', replace(STYLES, '#b5ad99', '#5c5340')),
          unchanged('tab or panel', '.islands'),
        ],
        async after(stage) {
          await rule('#5c5340')(stage);
          await stage.press('Areas', 'tab');
        },
        shows: [visible('text=fifteen miles')],
      },
      {
        before: (stage) => stage.press('Times', 'tab'),
        cases: [
          changed(
            'move',
            '.cutoff',
            move(DELIVERY, /<p class="cutoff">.*\n/, '</section>\n</template>'),
          ),
          changed('chart', '.vans rect >> nth=3', replace(DELIVERY, '#7a9a4b', '#b5651d')),
          unchanged('tab or panel', '[role=tabpanel] h2'),
        ],
        shows: [visible('rect[fill="#b5651d"]')],
      },
    ],
  },
  {
    name: 'storage-sign-in',
    route: '/#/orders',
    arrive: (stage) => stage.signIn(),
    passes: [
      {
        cases: [
          changed('sign-in', '.status', replace(HISTORY, '#e6efd6', '#ffe2a8')),
          deleted('sign-in', '.referral', remove(HISTORY, /<p class="referral">.*\n/)),
          changed(
            'sign-in',
            '.reorder',
            replace(
              HISTORY,
              '<button class="reorder">Order again</button>',
              '<a class="reorder" href="#/">Order again</a>',
            ),
          ),
          unchanged(
            'no visible effect',
            '.points',
            replace(HISTORY, 'class="points"', 'class="points loyalty"'),
          ),
          unchanged('sign-in', '.latest'),
        ],
        shows: [gone('.referral'), rule('#ffe2a8')],
      },
      {
        cases: [
          broken(
            /trackingCode/,
            '.latest',
            replace(HISTORY, 'latest.number', 'latest.parcel.trackingCode'),
          ),
        ],
        shows: [thrown(/trackingCode/)],
      },
    ],
  },
  {
    name: 'other-route',
    route: '/#/delivery',
    reach: { '.offer': (stage) => stage.press('Shop', 'link') },
    passes: [
      {
        cases: [
          changed(
            'route off the stage',
            '.radius',
            append(STYLES, '.radius { font-weight: bold; }'),
          ),
          deleted('route off the stage', '.islands', remove(DELIVERY, /<p class="islands">.*\n/)),
          unchanged('route off the stage', '.postcode'),
          changed('text', '.offer', replace(SHOP, 'thirty pounds', 'twenty pounds')),
          untouched('.jam .price'),
        ],
        shows: [visible('text=twenty pounds'), rule('.radius')],
      },
    ],
  },
];

export const vue = {
  name: 'vue',
  fixture: 'verdicts-vue',
  rounds,
  generated: {
    route: '/',
    stylesheet: STYLES,
    texts: ['.offer', '.honey h2', '.oats .blurb', '.jam .blurb', '.address'],
    controls: ['.honey .buy', '.cheese .buy'],
    bystanders: ['.oats .price', '.brand'],
  },
};
