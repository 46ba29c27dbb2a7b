/** Stamps as a still holds them, with what many of them share written once. */
import type { Stamp, Use } from '../../protocol/tab.ts';
import { Table } from '../dom/table.ts';
import type { StillMaker, StillPage, StillStamp } from './format.ts';

type Tables = Pick<StillPage, 'documents' | 'makers' | 'uses'>;

export class StampPacker {
  readonly #documents = new Table<string>();
  readonly #makers = new Table<StillMaker>();
  readonly #uses = new Table<Use>();

  pack(stamp: Stamp): StillStamp {
    const { document, line, column, tag, relation, adapter, component, chain, key } = stamp;
    const place = [this.#documents.numberOf(document), line, column, tag, relation] as const;
    if (!adapter) {
      return [...place];
    }
    const uses = stamp.uses?.map((use) => this.#uses.numberOf(use, JSON.stringify(use)));
    const shared = { adapter, component, chain, uses };
    const maker = this.#makers.numberOf(shared, JSON.stringify(shared));
    return key === undefined ? [...place, maker] : [...place, maker, key];
  }

  get tables(): Tables {
    const ofApp = this.#makers.rows.length > 0 && {
      makers: this.#makers.rows,
      uses: this.#uses.rows,
    };
    return { documents: this.#documents.rows, ...ofApp };
  }
}

export function unpackStamp(packed: StillStamp, tables: Tables): Stamp {
  const [index, line, column, tag, relation, maker, key] = packed;
  const stamp = { document: tables.documents[index] ?? '', line, column, tag, relation };
  if (maker === undefined) {
    return stamp;
  }
  const { uses, ...shared } = tables.makers?.[maker] ?? {};
  return { ...stamp, ...shared, key, uses: uses?.flatMap((use) => tables.uses?.[use] ?? []) };
}
