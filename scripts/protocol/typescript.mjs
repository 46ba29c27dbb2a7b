// The tab's side of the protocol.

import { definitions, follow, limits, nameOf } from './schema.mjs';

const ENVELOPE_TYPES = 'Confidence, Envelope, RenderedGrounding, SourceProvenance, Target';

function comment({ description }) {
  const lines = description?.match(/\S.{0,90}(?=\s|$)/g) ?? [];
  if (lines.length > 1) {
    return `/**\n${lines.map((line) => ` * ${line}\n`).join('')} */\n`;
  }
  return description ? `/** ${description} */\n` : '';
}

function typeOf(shape) {
  if (shape.$ref) {
    return follow(shape)['x-ts-as'] ?? nameOf(shape);
  }
  if (shape.const || shape.enum) {
    return (shape.enum ?? [shape.const]).map((value) => `'${value}'`).join(' | ');
  }
  if (shape.oneOf) {
    return shape.oneOf.map(typeOf).join(' | ');
  }
  if (shape.additionalProperties) {
    return `Record<string, ${typeOf(shape.additionalProperties)}>`;
  }
  return shape.items ? `${typeOf(shape.items)}[]` : shape.type.replace('integer', 'number');
}

function declaration(name, shape) {
  if (!shape.properties) {
    return `export type ${name} = ${typeOf(shape)};`;
  }
  const fields = Object.entries(shape.properties).map(([key, field]) => {
    const mark = shape.required?.includes(key) ? '' : '?';
    return `${comment(field)}${key}${mark}: ${typeOf(field)};\n`;
  });
  const body = `{\n${fields.join('')}}`;
  const [base] = shape.allOf ?? [];
  if (base && follow(base).oneOf) {
    return `export type ${name} = ${typeOf(base)} & ${body};`;
  }
  return `export interface ${name} ${base ? `extends ${typeOf(base)} ` : ''}${body}`;
}

export const typescriptFiles = {
  'web/protocol/tab.ts': [
    `import type { ${ENVELOPE_TYPES} } from './envelope.ts';`,
    Object.entries(limits)
      .map(([name, limit]) => `${comment(limit)}export const ${name} = ${limit.const};`)
      .join('\n'),
    ...Object.entries(definitions)
      .filter(([, shape]) => !shape['x-ts-as'])
      .map(([name, shape]) => comment(shape) + declaration(name, shape)),
  ].join('\n\n'),
};
