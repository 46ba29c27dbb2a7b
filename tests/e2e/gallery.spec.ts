import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { axeFindings, COLOUR_RULES } from '../support/axe.ts';
import { FEWER_PROCESSES, findChromium } from '../support/chromium.ts';
import { REPOSITORY } from '../support/sandbox.ts';
import { expect, test } from '../support/surface.ts';

// Left alone, text is drawn by the system's font settings, and otherwise by each kind of Chromium.
test.use({
  timezoneId: 'UTC',
  launchOptions: {
    executablePath: findChromium(),
    args: [
      ...FEWER_PROCESSES,
      '--font-render-hinting=none',
      '--disable-lcd-text',
      '--enable-font-subpixel-positioning',
    ],
    env: { ...process.env, FONTCONFIG_FILE: join(REPOSITORY, 'tests/baselines/fonts.conf') },
  },
});

async function openGallery(sandbox, page, theme) {
  const url = await sandbox.open(sandbox.write('index.html', '<h1>Title</h1>'));
  await page.goto(new URL(`/gallery?theme=${theme}`, url).href);
  await expect(page.getByRole('heading', { name: 'Gallery' })).toBeVisible();
  await page.evaluate(() => document.fonts.ready);
}

/** A file whose name ends in `-view.tsx` draws the live state, which the gallery does not have. */
function componentsIn(folder) {
  const path = join(REPOSITORY, 'web', folder);
  return readdirSync(path, { recursive: true, encoding: 'utf8' })
    .filter((name) => /(?<!-view)\.tsx$/.test(name))
    .map((name) => readFileSync(join(path, name), 'utf8'));
}

test('the gallery shows every component', () => {
  const components = componentsIn('shell').join('\n');
  const drawn = componentsIn('gallery').join('\n') + components;
  const names = [...components.matchAll(/^export function ([A-Z]\w+)/gm)].map(([, name]) => name);
  expect(names).toContain('AnnotationRow');
  // A modal wrapper would cover the gallery, which shows what is inside it instead.
  const shown = names.map((name) => name.replace(/Dialog$/, ''));
  expect(shown.filter((name) => !new RegExp(`<${name}\\b`).test(drawn))).toEqual([]);
});

for (const theme of ['light', 'dark']) {
  test(`the ${theme} gallery looks like its baselines`, async ({ sandbox, page }) => {
    await openGallery(sandbox, page, theme);
    const exhibits = await page.locator('.exhibit').all();
    expect(exhibits.length).toBeGreaterThan(0);
    for (const exhibit of exhibits) {
      const name = `${await exhibit.getAttribute('id')}-${theme}.png`;
      const path = join(REPOSITORY, '.scratch/gallery', name);
      const render = await exhibit.screenshot({ path, animations: 'disabled' });
      expect.soft(render, `The render is ${path}`).toMatchSnapshot(name, { threshold: 0.1 });
    }
  });

  test(`axe-core finds nothing in the ${theme} gallery`, async ({ sandbox, page }) => {
    await openGallery(sandbox, page, theme);
    // The gallery shows many of what the surface has one of.
    const repeats = ['landmark-unique', 'landmark-no-duplicate-main', 'landmark-main-is-top-level'];
    const rules = Object.fromEntries(repeats.map((rule) => [rule, { enabled: false }]));
    expect(await axeFindings(page, theme === 'dark' ? COLOUR_RULES : { rules })).toEqual([]);
  });
}
