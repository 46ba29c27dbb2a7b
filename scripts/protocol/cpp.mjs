// The service's side of the protocol: a struct and its `describe` function for each object.

import { definitions, follow, limits } from './schema.mjs';

const SCALARS = {
  string: 'std::string',
  integer: 'std::int64_t',
  number: 'double',
  boolean: 'bool',
};

const snake = (name) => name.replace(/[A-Z]/g, '_$&').replaceAll('-', '_').toLowerCase();
const comment = ({ description }) => (description ? `/// ${description}\n` : '');
const namespaceOf = (shape) => shape['x-cpp'].split('::')[0];
const ownNameOf = (shape) => shape['x-cpp'].split('::')[1];

function typeOf(shape, namespace) {
  const named = shape['x-cpp-as'] ?? shape['x-cpp'];
  if (named) {
    return named.replace(`${namespace}::`, '');
  }
  if (shape.$ref) {
    return typeOf(follow(shape), namespace);
  }
  return shape.items ? `std::vector<${typeOf(shape.items, namespace)}>` : SCALARS[shape.type];
}

/** An object's fields, with its base's. A base that has an `x-member` is one field with no key. */
function fieldsOf(shape) {
  const inherited = (shape.allOf ?? []).flatMap((base) =>
    base['x-member'] ? [{ ...base, member: base['x-member'] }] : fieldsOf(follow(base)),
  );
  const own = Object.entries(shape.properties)
    .filter(([, field]) => !field.const)
    .map(([key, field]) => ({
      ...field,
      key,
      member: field['x-member'] ?? snake(key),
      isOptional: !shape.required?.includes(key) && field.default === undefined,
    }));
  return [...inherited, ...own];
}

function memberOf(field, namespace) {
  const type = typeOf(field, namespace);
  if (field.isOptional) {
    return `${comment(field)}std::optional<${type}> ${field.member};`;
  }
  const isPlain = /integer|number|boolean/.test(field.type) || (field.$ref && follow(field).enum);
  const initial = type === 'json::Raw' && field.default ? `"${JSON.stringify(field.default)}"` : '';
  return `${comment(field)}${type} ${field.member}${isPlain || initial ? `{${initial}}` : ''};`;
}

function declarationOf(shape) {
  const [namespace, name] = shape['x-cpp'].split('::');
  if (shape.enum) {
    return `enum class ${name} { ${shape.enum.map(snake)} };

      constexpr auto names_of(${name} /*unused*/) {
        return std::array{${shape.enum.map((value) => `"${value}"`)}};
      }`;
  }
  const describe = `\nvoid describe(json::Object& object, ${name}& value);`;
  if (shape.oneOf) {
    const types = shape.oneOf.map((one) => typeOf(one, namespace));
    return `using ${name} = std::variant<${types}>;\n${describe}`;
  }
  const lines = [
    shape['x-scope'] && `static constexpr Scope k_scope = Scope::${shape['x-scope']};`,
    ...(shape['x-members'] ?? []).map((member) => `${member};`),
    ...fieldsOf(shape)
      .filter(({ member }) => !member.includes('.'))
      .map((field) => memberOf(field, namespace)),
    shape['x-comparable'] && `\nbool operator==(const ${name}&) const = default;`,
  ];
  return `struct ${name} {\n${lines.filter(Boolean).join('\n')}\n};\n${describe}`;
}

function statementsFor(field) {
  const value = `value.${field.member}`;
  if (!field.key) {
    return [`describe(object, ${value});`];
  }
  const require = (holds, complaint) => `object.require(${holds}, "${field.key}", "${complaint}");`;
  const limit = field.maxItems ?? field.maxLength;
  return [
    `object.${field.default === undefined ? 'field' : 'defaulted'}("${field.key}", ${value});`,
    (field.minLength || field.minItems) && require(`!${value}.empty()`, 'must not be empty'),
    limit &&
      require(`protocol::size_of(${value}) <= ${limit}`, `is longer than the limit of ${limit}`),
    field.minimum === 0 && require(`${value}.value_or(0) >= 0`, 'must not be negative'),
    field.format &&
      require(`annotation::is_${field.format}(${value})`, `must be a ${field.format}`),
    field['x-cut'] &&
      `protocol::cut(${[value, field['x-cut'], field.items?.['x-cut'] ?? []].flat()});`,
  ].filter(Boolean);
}

function describeOf(shape) {
  if (shape.enum) {
    return '';
  }
  const types = shape.oneOf?.map((one) => `"${follow(one).properties.type.const}"`);
  const statements = types
    ? [`describe_one_of(object, value, std::array{${types}});`]
    : fieldsOf(shape).flatMap(statementsFor);
  const [object, value] = statements.length > 0 ? ['object', 'value'] : ['/*object*/', '/*value*/'];
  return `void describe(json::Object& ${object}, ${ownNameOf(shape)}& ${value}) {
    ${statements.join('\n')}
  }`;
}

/** The text for each shape, with neighbours of one namespace in one block. */
function inNamespaces(shapes, textOf) {
  const written = shapes.filter(textOf);
  const parts = written.map((shape, at) => {
    const name = namespaceOf(shape);
    const differs = (other) => !other || namespaceOf(other) !== name;
    const start = differs(written[at - 1]) ? `namespace vi::${name} {\n\n` : '';
    const end = differs(written[at + 1]) ? `\n\n} // namespace vi::${name}` : '';
    return start + textOf(shape) + end;
  });
  return parts.join('\n\n');
}

function moduleOf(name, includes, shapes) {
  const declared = inNamespaces(shapes, (shape) => comment(shape) + declarationOf(shape));
  return {
    [`src/protocol/${name}.hpp`]: `#pragma once\n\n${includes}\n\n${declared}`,
    [`src/protocol/${name}.cpp`]: `#include "protocol/${name}.hpp"

      #include "protocol/reading.hpp"

      ${inNamespaces(shapes, describeOf)}`,
  };
}

const shapes = Object.values(definitions).filter((shape) => shape['x-cpp']);
const isTabOnly = (shape) => namespaceOf(shape) === 'protocol';
const constantOf = (limit) =>
  `${comment(limit)}constexpr ${limit['x-cpp-as'] ?? 'std::size_t'} ${ownNameOf(limit)} = ${limit.const};`;

export const cppFiles = {
  'src/protocol/limits.hpp': `#pragma once

    #include <cstddef>

    ${inNamespaces(Object.values(limits), constantOf)}`,
  ...moduleOf(
    'shared',
    '#include "protocol/envelope.hpp"',
    shapes.filter((shape) => !isTabOnly(shape)),
  ),
  ...moduleOf(
    'tab',
    '#include "protocol/shared.hpp"\n\n#include <variant>',
    shapes.filter(isTabOnly),
  ),
};
