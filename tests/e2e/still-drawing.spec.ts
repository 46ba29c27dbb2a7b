import { drawAgain, expect, test } from '../support/stills.ts';

test.use({ viewport: { width: 640, height: 420 } });

const FILES = {
  '/css/main.css': `@import 'base.css'; h1 { border: 4px solid var(--leaf); background: url(../leaf.svg) }`,
  '/css/base.css': ':root { --leaf: seagreen }',
  '/leaf.svg':
    '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><circle cx="20" cy="20" r="18" fill="olive"/></svg>',
  '/sub/inner.html': `<!doctype html><link rel="stylesheet" href="../css/main.css"><h1>Inner</h1>
    <input><img src="../leaf.svg"><p style="height: 600px">Tall</p>`,
};

/** A page's HTML, and what is done to it before the still is taken. */
const PAGES = {
  'linked, imported and inline sheets': [
    `<link rel="stylesheet" href="css/main.css"><h1>Title</h1><img src="leaf.svg">
    <style>p { font: italic 30px var(--face, serif); margin: var(--gap, 30px); margin-top: 0 }
      script + b, input + i { color: red } :target { background: gold }</style>
    <p id="aim">Words</p><script>1</script><b>Bold</b><input type="hidden"><i>Italic</i>
    <noscript>Not shown</noscript><o:p>Office</o:p>`,
    (page) => page.evaluate(() => location.assign('#aim')),
  ],
  'typed values and focus': [
    `<input id="name"><input type="password" id="secret"><textarea>Old</textarea>
    <input type="checkbox" id="tick"><input type="checkbox" id="mixed"><input type="range">
    <input type="radio" name="r" checked><input type="radio" name="r" id="second">
    <select><option>One<option>Two</select><details><summary>More</summary>Inside</details>`,
    async (page) => {
      await page.fill('#secret', 'hunter2');
      await page.fill('textarea', 'New');
      await page.fill('[type=range]', '90');
      await page.check('#tick');
      await page.check('#second');
      await page.selectOption('select', 'Two');
      await page.click('summary');
      await page.evaluate(() => Object.assign(mixed, { indeterminate: true }));
      await page.fill('#name', 'Fern');
    },
  ],
  'window and inner scroll': [
    `<style>* { scroll-behavior: smooth }</style><h1 style="position: sticky; top: 0">Top</h1>
    <div style="margin: 900px 0; height: 200px; overflow: auto"><pre>${'A long line. '.repeat(20).concat('\n').repeat(60)}</pre></div>`,
    (page) =>
      page.evaluate(() => {
        scrollTo({ top: 850, behavior: 'instant' });
        document.querySelector('div').scrollTo({ left: 33, top: 207, behavior: 'instant' });
      }),
  ],
  'shadow roots and sheets that scripts made': [
    `<style id="edited">b { color: red } u { color: red } :not(:defined) { display: none }</style>
    <style id="off">body { background: black }</style><leaf-card><i>Slotted</i></leaf-card>
    <b>Bold</b><u>Under</u><s>Struck</s><script>
      const adopted = new CSSStyleSheet();
      adopted.replaceSync(':host { display: block; border: 3px solid teal } s { font-size: 40px }');
      document.adoptedStyleSheets = [adopted];
      customElements.define('leaf-card', class extends HTMLElement {
        connectedCallback() {
          this.attachShadow({ mode: 'open' }).adoptedStyleSheets = [adopted];
          this.shadowRoot.innerHTML = '<link rel="stylesheet" href="css/main.css"><h1><slot></slot></h1>';
        }
      });
      document.head.appendChild(document.createElement('style')).sheet.insertRule('i { color: blue }');
      edited.sheet.cssRules[0].style.fontSize = '50px';
      edited.sheet.deleteRule(1);
      off.sheet.disabled = true;
    </script>`,
  ],
  frames: [
    `<iframe src="sub/inner.html"></iframe><iframe srcdoc="<h2>Written</h2><iframe src=sub/inner.html></iframe>"></iframe>`,
    async (page) => {
      const inner = page.locator('iframe').first().contentFrame();
      await inner.locator('input').fill('Typed');
      await inner.locator(':root').evaluate(() => scrollTo(0, 30));
    },
  ],
  'canvases, drawings and images that only the tab has': [
    `<canvas></canvas><img><svg><defs><rect id="r" width="50" height="50" fill="plum"/></defs><use xlink:href="#r"/></svg>
    <object data="leaf.svg"></object><embed src="leaf.svg">`,
    (page) =>
      page.evaluate(async () => {
        const [canvas, image] = document.querySelectorAll('canvas, img');
        canvas.getContext('2d').fillRect(20, 20, 120, 60);
        image.src = URL.createObjectURL(await new Promise((resolve) => canvas.toBlob(resolve)));
        await image.decode();
      }),
  ],
  'a modal dialog and nested popovers': [
    `<style>dialog { transition: opacity 60s; @starting-style { opacity: 0 } } ::backdrop { background: #0066 }</style>
    <h1>Behind</h1><dialog><button popovertarget="menu">Menu</button>
    <div id="more" popover style="margin: 20px">More</div>
    <div id="menu" popover style="margin: 90px"><button popovertarget="more">Open</button></div></dialog>`,
    async (page) => {
      await page.evaluate(() => {
        document.querySelector('dialog').showModal();
        for (const animation of document.getAnimations()) animation.finish();
      });
      await page.click('text=Menu');
      await page.click('text=Open');
    },
  ],
  'animations, wherever they had got to': [
    `<style>@keyframes slide { to { translate: 400px; background: red } } @keyframes rise { from { opacity: 0 } }
      p { width: 80px } p::after { content: '*'; display: block } #a, #b::after { animation: slide 10s infinite }
      #c { animation: rise 60s }</style><p id="a">A</p><p id="b">B</p><p id="c">C</p><p id="d">D</p>
    <svg><circle r="20" cy="30"><animate attributeName="cx" from="0" to="300" dur="10s"/></circle></svg>`,
    (page) =>
      page.evaluate(() => {
        c.getAnimations()[0].finish();
        for (const animation of document.getAnimations()) {
          animation.pause();
          animation.currentTime = 4000;
        }
        d.animate({ marginLeft: '200px' }, { fill: 'forwards' });
        document.querySelector('svg').pauseAnimations();
        document.querySelector('svg').setCurrentTime(6);
      }),
  ],
};

async function redraw(fixtures, html, act) {
  const { still, apart } = await drawAgain(fixtures, { ...FILES, '/': html }, act);
  expect(apart).toBeLessThan(20);
  return still;
}

for (const [name, [html, act]] of Object.entries(PAGES)) {
  test(`a still looks like its page: ${name}`, async ({ page, context, serve }) => {
    await redraw({ page, context, serve }, `<!doctype html>${html}`, act);
  });
}

test('a still keeps quirks mode, and its addresses name no origin', async ({
  page,
  context,
  serve,
}) => {
  const html = `<body style="font-size: 40px"><table><td>Cell</table><img><h1>Title</h1><script>
    document.querySelector('img').src = location.origin + '/leaf.svg';
    history.pushState(null, '', '/?view=' + 2);
    document.write('<style>h1 { background: url(' + location.origin + '/leaf.svg) }</style>');
  </script>`;
  await redraw({ page, context, serve }, html);
});

test('a still holds no secret and no code @masked', async ({ page, context, serve }) => {
  const html = `<!doctype html><meta name="csrf" content="SECRET">
    <input type="password" value="SECRET"><input type="hidden" name="token" value="SECRET">
    <input id="shown" autocomplete="current-password" style="color: transparent">
    <button onclick="SECRET()">Press</button><script>'SECRET'</script>
    <template><input value="SECRET"></template>
    <iframe srcdoc="<input type=password value=SECRET>"></iframe>`;
  const still = await redraw({ page, context, serve }, html, () => page.fill('#shown', 'SECRET'));
  expect(still).toContain('Press');
  expect(still).not.toContain('SECRET');
});
