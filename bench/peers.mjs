// The MCP servers that visual-intent is measured beside, from fixtures/peers.
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

const BIN = fileURLToPath(new URL('../fixtures/peers/node_modules/.bin/', import.meta.url));
/** They report nothing, and ask for no update. */
const SILENCE = {
  CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: '1',
  CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS: '1',
};
const OFFLINE = [
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1',
  '--no-proxy-server',
];

async function connect(program, args, sandbox) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [BIN + program, ...args],
    cwd: sandbox.project,
    env: { ...sandbox.env, ...SILENCE },
    stderr: 'ignore',
  });
  const client = new Client({ name: 'bench', version: '1.0.0' });
  await client.connect(transport);
  const call = async (name, given) => {
    const result = await client.callTool({ name, arguments: given });
    if (result.isError) {
      throw new Error(`${program}'s ${name} failed: ${result.content[0].text}`);
    }
    return result;
  };
  return { name: program, client, pid: transport.pid, call, close: () => client.close() };
}

export async function startPlaywrightMcp(sandbox, chromium) {
  const config = sandbox.write(
    '../playwright-mcp.json',
    JSON.stringify({ browser: { browserName: 'chromium', launchOptions: { args: OFFLINE } } }),
  );
  const flags = ['--headless', '--isolated', '--no-sandbox', '--executable-path', chromium];
  const peer = await connect('playwright-mcp', [...flags, '--config', config], sandbox);
  return {
    ...peer,
    navigate: (url) => peer.call('browser_navigate', { url }),
    resize: (width, height) => peer.call('browser_resize', { width, height }),
    screenshot: () => peer.call('browser_take_screenshot', { type: 'jpeg', scale: 'css' }),
  };
}

export async function startDevtoolsMcp(sandbox, chromium) {
  const flags = [
    ...['--headless', '--isolated', '--executable-path', chromium],
    ...['--no-usage-statistics', '--no-performance-crux'],
    ...['--no-sandbox', ...OFFLINE].map((flag) => `--chrome-arg=${flag}`),
  ];
  const peer = await connect('chrome-devtools-mcp', flags, sandbox);
  const page = { pageId: 1 };
  return {
    ...peer,
    navigate: (url) => peer.call('navigate_page', { ...page, type: 'url', url }),
    resize: (width, height) => peer.call('resize_page', { ...page, width, height }),
    screenshot: () => peer.call('take_screenshot', { ...page, format: 'jpeg', quality: 80 }),
  };
}

/** Only its MCP server, which is given a port that nothing listens on. */
export function startAgentationMcp(sandbox, freePort) {
  const flags = ['--mcp-only', '--http-url', `http://127.0.0.1:${freePort}`];
  return connect('agentation-mcp', ['server', ...flags], sandbox);
}
