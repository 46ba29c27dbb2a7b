/** The tools that forms declare with `toolname`, as in WebMCP's declarative draft. */
import { isSecret } from '../../probe/target/secrets.ts';

type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

const UNFILLED = ['submit', 'reset', 'button', 'image', 'file', 'hidden'];
const WAITING = 'The form is filled in, and waits for the person to submit it.';
const SUBMITTED = 'The form was submitted.';

/** A form's fields by their name. An agent is not asked for a secret. */
function fieldsOf(form: HTMLFormElement): Map<string, Field[]> {
  const named = new Map<string, Field[]>();
  // A field that is named `elements` would hide the form's own list.
  for (const field of document.querySelectorAll<Field>(':is(input, select, textarea)[name]')) {
    const isOpen = field.matches(':enabled:not([readonly])') && !UNFILLED.includes(field.type);
    if (field.form === form && isOpen && !isSecret(field)) {
      named.set(field.name, [...(named.get(field.name) ?? []), field]);
    }
  }
  return named;
}

function isTicked(field: Field): field is HTMLInputElement {
  return field.type === 'checkbox' || field.type === 'radio';
}

/** The values to choose among, if there is a choice. */
function choicesOf(fields: Field[]): string[] | undefined {
  const [first] = fields;
  if (first instanceof HTMLSelectElement) {
    return [...first.options].filter(({ disabled }) => !disabled).map(({ value }) => value);
  }
  const isGroup = first?.type === 'radio' || (first?.type === 'checkbox' && fields.length > 1);
  return isGroup ? fields.map(({ value }) => value) : undefined;
}

function schemaOf(fields: Field[]): object {
  const [first] = fields as [Field];
  const choices = choicesOf(fields);
  const described = first.closest('[toolparamdescription]')?.getAttribute('toolparamdescription');
  const label =
    fields.length === 1 ? first.labels?.[0]?.firstChild?.textContent?.trim() : undefined;
  const description = described ?? (label || first.getAttribute('aria-description') || undefined);
  if (choices) {
    const one = { type: 'string', enum: choices };
    const takesMany = first.type === 'checkbox' || first.type === 'select-multiple';
    return { ...(takesMany ? { type: 'array', items: one } : one), description };
  }
  const isNumber = first.type === 'number' || first.type === 'range';
  return { type: isNumber ? 'number' : isTicked(first) ? 'boolean' : 'string', description };
}

function fill(fields: Field[], value: unknown): void {
  const wanted = [value].flat().map(String);
  for (const field of fields) {
    if (isTicked(field)) {
      if (field.checked !== (choicesOf(fields) ? wanted.includes(field.value) : value === true)) {
        field.click();
      }
      continue;
    }
    if (field instanceof HTMLSelectElement) {
      for (const option of field.options) {
        option.selected = wanted.includes(option.value);
      }
    } else {
      // React replaces the field's own setter, and takes no notice of a value that is set through it.
      Reflect.set(Object.getPrototypeOf(field), 'value', wanted.join(), field);
    }
    field.dispatchEvent(new Event('input', { bubbles: true }));
    field.dispatchEvent(new Event('change', { bubbles: true }));
  }
}

function submit(form: HTMLFormElement): unknown {
  let answer: unknown;
  const respondWith = (given: unknown) => {
    answer = given;
  };
  const onSubmit = (event: SubmitEvent) => {
    answer = SUBMITTED;
    Object.defineProperties(event, {
      agentInvoked: { value: true },
      respondWith: { value: respondWith },
    });
  };
  addEventListener('submit', onSubmit, true);
  HTMLFormElement.prototype.requestSubmit.call(form);
  removeEventListener('submit', onSubmit, true);
  const invalid = answer === undefined ? form.querySelector<Field>(':invalid[name]') : null;
  if (invalid) {
    throw new Error(`The form was not submitted. ${invalid.name}: ${invalid.validationMessage}`);
  }
  return answer;
}

function run(form: HTMLFormElement, input: object): unknown {
  const named = fieldsOf(form);
  const given = Object.entries(input);
  for (const [name, value] of given) {
    const fields = named.get(name);
    const choices = fields && choicesOf(fields);
    if (!fields || [value].flat().some((one) => choices?.includes(String(one)) === false)) {
      throw new Error(`The form has no ${fields ? 'such choice for' : 'field'} ${name}.`);
    }
  }
  for (const [name, value] of given) {
    fill(named.get(name) ?? [], value);
  }
  return form.hasAttribute('toolautosubmit') ? submit(form) : WAITING;
}

export function formTools() {
  return [...document.querySelectorAll<HTMLFormElement>('form[toolname][tooldescription]')].map(
    (form) => {
      const named = [...fieldsOf(form)];
      const properties = Object.fromEntries(
        named.map(([name, fields]) => [name, schemaOf(fields)]),
      );
      const required = named.flatMap(([name, fields]) =>
        fields.some((one) => one.required) ? name : [],
      );
      return {
        name: form.getAttribute('toolname') ?? '',
        description: form.getAttribute('tooldescription') ?? '',
        inputSchema: { type: 'object', properties, required },
        execute: (input: object) => run(form, input),
      };
    },
  );
}
