// Bundles the Review Surface, the extension and a device's page into one flat folder, the probe into probe/, what Markdown and pictures
// are shown with into document/, and the harnesses' plugins into plugins/. The executable embeds them all.
// meta/packages.json lists the folders of the packages that went in, for the third-party notices.
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

if (process.argv.length !== 3) {
  console.error('Usage: node scripts/build-web.mjs OUT_DIR');
  process.exit(2);
}

const repository = fileURLToPath(new URL('..', import.meta.url));
const outdir = resolve(process.argv[2]);

const { metafile } = await build({
  absWorkingDir: repository,
  entryPoints: [
    { in: 'web/shell/shell.html', out: 'shell' },
    { in: 'web/shell/main.ts', out: 'shell' },
    { in: 'web/shell/shell.css', out: 'shell' },
    { in: 'web/shell/favicon.svg', out: 'favicon' },
    { in: 'web/shell/speech/microphone.worklet.ts', out: 'microphone' },
    { in: 'web/shell/speech/socket.worker.ts', out: 'speech-socket' },
    { in: 'web/gallery/gallery.html', out: 'gallery' },
    { in: 'web/gallery/main.tsx', out: 'gallery' },
    { in: 'web/gallery/gallery.css', out: 'gallery' },
    { in: 'web/layer/main.ts', out: 'layer' },
    { in: 'web/layer/site.ts', out: 'extension-layer' },
    { in: 'web/extension/worker.ts', out: 'extension-worker' },
    { in: 'web/extension/tab/bridge.ts', out: 'extension-bridge' },
    { in: 'web/extension/start.html', out: 'extension-start' },
    { in: 'web/extension/start.tsx', out: 'extension-start' },
    { in: 'web/extension/review.html', out: 'extension-review' },
    { in: 'web/extension/review.ts', out: 'extension-review' },
    { in: 'web/device/device.html', out: 'device' },
    { in: 'web/device/main.tsx', out: 'device' },
    { in: 'web/device/device.css', out: 'device' },
    { in: 'web/probe/inspector.ts', out: 'probe/inspector' },
    { in: 'web/probe/check/main.ts', out: 'probe/check' },
    { in: 'web/trial/voice.ts', out: 'probe/voice' },
    { in: 'web/document/document.css', out: 'document/document' },
    { in: 'web/document/diagrams.ts', out: 'document/diagrams' },
  ],
  outdir,
  metafile: true,
  bundle: true,
  minify: true,
  // The layer runs before the page's own scripts, which a module would not. Output stays ASCII,
  // so it reads the same whatever the page's encoding.
  format: 'iife',
  charset: 'ascii',
  target: ['chrome123', 'firefox125', 'safari17.5'],
  jsx: 'automatic',
  jsxImportSource: 'preact',
  loader: { '.html': 'copy', '.svg': 'copy', '.woff2': 'file' },
  assetNames: '[name]',
  publicPath: '/assets',
  logLevel: 'warning',
});

copyFileSync(resolve(repository, 'web/extension/manifest.json'), resolve(outdir, 'manifest.json'));

// People may read these in their harness's folder, so they are not minified.
await build({
  absWorkingDir: repository,
  entryPoints: ['plugins/opencode.ts', 'plugins/pi.ts'],
  outdir: resolve(outdir, 'plugins'),
  bundle: true,
  format: 'esm',
  platform: 'node',
  logLevel: 'warning',
});

// Mermaid is embedded as it is published.
const packages = [...Object.keys(metafile.inputs), 'node_modules/@mermaid-js/tiny']
  .flatMap((input) => input.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [])
  .map((folder) => resolve(repository, folder));
mkdirSync(resolve(outdir, 'meta'), { recursive: true });
writeFileSync(resolve(outdir, 'meta/packages.json'), JSON.stringify([...new Set(packages)].sort()));
