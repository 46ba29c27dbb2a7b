import { lstatSync, readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { filesUnder, query } from './data-directory.ts';
import { expect } from './sandbox.ts';

const DAY_MS = 24 * 60 * 60 * 1000;
const TIMES_OF_USE = ['used_at', 'first_seen_at', 'created_at'];

/** A data directory's files and rows. Change them only while its service is stopped. */
export class KeptData {
  constructor(path) {
    this.path = path;
  }

  /** The rows that a query gives, as objects. */
  sql(statements) {
    return query(this.path, statements);
  }

  format() {
    return this.sql('PRAGMA user_version')[0].user_version;
  }

  columns() {
    return this.sql(`SELECT tables.name AS "table", columns.name AS "column"
      FROM sqlite_master tables, pragma_table_info(tables.name) columns
      WHERE tables.type = 'table' AND tables.name NOT LIKE 'sqlite%'`);
  }

  /** How many rows each table has. */
  counts() {
    const tables = new Set(this.columns().map(({ table }) => table));
    const counts = [...tables].map((table) => `(SELECT count(*) FROM ${table}) AS ${table}`);
    return this.sql(`SELECT ${counts.join(', ')}`)[0];
  }

  /** Replaces each `[from, to]` in every text of the store. */
  replace(pairs) {
    const updates = this.columns().flatMap(({ table, column }) =>
      pairs.map(
        ([from, to]) => `UPDATE ${table} SET "${column}" = replace("${column}", '${from}', '${to}')
          WHERE instr("${column}", '${from}');`,
      ),
    );
    this.sql(`BEGIN; ${updates.join('\n')} COMMIT; VACUUM;`);
  }

  /** Makes it as if that many days had passed. */
  age(days) {
    const span = days * DAY_MS;
    const updates = this.columns()
      .filter(({ column }) => TIMES_OF_USE.includes(column))
      .map(({ table, column }) => {
        return `UPDATE ${table} SET ${column} = min(${column}, ${Date.now()}) - ${span};`;
      });
    this.sql(`BEGIN; ${updates.join('\n')} COMMIT;`);
    for (const path of filesUnder(this.path)) {
      const time = new Date(lstatSync(path).mtimeMs - span);
      utimesSync(path, time, time);
    }
  }
}

/** Starts a service that no client has asked for anything, and gives its port. */
export async function startService(sandbox) {
  sandbox.spawn(['serve']);
  await expect.poll(async () => (await sandbox.status()).service.running).toBe(true);
  return (await sandbox.status()).service.port;
}

export async function stopService(sandbox) {
  expect((await sandbox.run(['stop'])).code).toBe(0);
}

/** Lets days pass with the service stopped, and waits for the next to prune. Gives its port. */
export async function pruneAfter(sandbox, days) {
  await stopService(sandbox);
  new KeptData(sandbox.dataDir).age(days);
  const log = () => readFileSync(join(sandbox.dataDir, 'service.log'), 'utf8');
  const prunes = () => log().match(/Pruned .* ms$/gm)?.length ?? 0;
  const before = prunes();
  const port = await startService(sandbox);
  await expect.poll(prunes, { timeout: 60_000 }).toBeGreaterThan(before);
  return port;
}
