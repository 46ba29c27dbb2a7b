// The process of a Host (see host.ts). Its agent inherits standard input and output.

import { spawn, spawnSync } from 'node:child_process';

const [executable] = process.argv.slice(2);

// A command follows, so that the shell stays between the host and the program.
const throughShell = (command) => ['-c', `"$0" ${command}; exit $?`, executable];

spawn('sh', throughShell('mcp'), { stdio: 'inherit' }).on('exit', () => process.exit());

process.on('message', ({ input, env }) => {
  const options = { input, env: { ...process.env, ...env }, encoding: 'utf8' };
  const { status, stdout, stderr } = spawnSync('sh', throughShell('hook'), options);
  process.send({ code: status, stdout, stderr });
});
