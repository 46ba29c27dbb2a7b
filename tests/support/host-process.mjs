// The process of a Host (see host.ts). Its agent inherits standard input and output.

import { execFile, spawn } from 'node:child_process';

const [executable] = process.argv.slice(2);

// A command follows, so that the shell stays between the host and the program.
const throughShell = (command) => ['-c', `"$0" ${command}; exit $?`, executable];

spawn('sh', throughShell('mcp'), { stdio: 'inherit' }).on('exit', () => process.exit());

process.on('message', ({ id, command, input, env }) => {
  const args = command ? ['-c', command] : throughShell('hook');
  const options = { env: { ...process.env, CLAUDE_PID: process.pid, ...env } };
  const child = execFile('sh', args, options, (_, stdout, stderr) => {
    process.send({ id, code: child.exitCode, stdout, stderr });
  });
  child.stdin.on('error', () => {}).end(input);
});
