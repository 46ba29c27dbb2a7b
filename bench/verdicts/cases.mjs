// The words that rounds are written in.
//
// A round is one review in a new tab, on the app as it was copied:
//   name      tells it from the app's other rounds.
//   route     is where the stage opens.
//   media     holds the tab's `colorScheme` and `reducedMotion`.
//   arrive    is what the person does before the first note.
//   reach     maps a target to what the person does just before pointing at it.
//   aim       maps a target to the place in it that is pressed, if that is not its middle.
//   passes    are the agent's turns. Each target of each pass gets one note, before the first.
//
// A pass saves all the edits of its cases at once, and then asks for the verdicts:
//   before    is what the person does between sending and the edit.
//   after     is what the person does once the edit is saved.
//   shows     lists the signs that the stage shows the result, with one for each edited file.
//   cases     each give a target, its kind, its truth, and the changes that make up one edit.
//
// A truth says what the edits so far did to the target as the person saw it. A target is a
// Playwright selector.
import { expect, until } from './harness.mjs';

const caseWith =
  (truth) =>
  (kind, target, ...changes) => ({ truth, kind, target, changes });

export const changed = caseWith('changed');
export const unchanged = caseWith('unchanged');
export const deleted = caseWith('deleted');
export const untouched = (target) => unchanged('untouched control', target);

/** The target looks as it did at rest, and differs under `hover`, `focus` or `active`. */
export const changedOn = (state, target, ...changes) => ({
  ...changed('hover, focus, active', target, ...changes),
  onlyOn: state,
});

/** The case, with a pattern for values that only a false list of its changes would hold. */
export const neverSaying = (falsehood, one) => ({ ...one, falsehood });

/** The target cannot be drawn, because of an error whose message matches the pattern. */
export const broken = (error, target, ...changes) => ({
  ...caseWith('broken')('crash', target, ...changes),
  error,
});

function matchIn(text, sought, file) {
  const found =
    typeof sought === 'string' ? text.includes(sought) && sought : text.match(sought)?.[0];
  if (!found) {
    throw new Error(`${file} does not contain ${sought}`);
  }
  return found;
}

function change(file, rewrite) {
  return { file, apply: (content) => Buffer.from(rewrite(content.toString())) };
}

/** Replaces the first match of a string or a pattern. */
export const replace = (file, sought, replacement) =>
  change(file, (text) => text.replace(matchIn(text, sought, file), () => replacement));

export const remove = (file, sought) => replace(file, sought, '');
export const append = (file, addition) => change(file, (text) => `${text}${addition}\n`);

/** Cuts out the first match, and puts it in front of the landmark. */
export const move = (file, sought, landmark) =>
  change(file, (text) => {
    const moved = matchIn(text, sought, file);
    const rest = text.replace(moved, '');
    return rest.replace(matchIn(rest, landmark, file), (found) => moved + found);
  });

/** Gives a file the content of another of the app's files. */
export const overwrite = (file, source) => ({ file, apply: (_content, read) => read(source) });

export const visible = (selector) => (stage) => expect(stage.find(selector).first()).toBeVisible();
export const gone = (selector) => (stage) => expect(stage.find(selector)).toHaveCount(0);

export const styled = (selector, property, value) => (stage) =>
  expect(stage.find(selector).first()).toHaveCSS(property, value);

/** One of the stage's stylesheets contains this text. */
export const rule = (text) => (stage) =>
  until(
    () =>
      stage
        .find('style')
        .evaluateAll(
          (sheets, sought) => sheets.some((one) => one.textContent.includes(sought)),
          text,
        )
        .catch(() => false),
    `a stylesheet contains ${text}`,
  );

/** The tab has logged or thrown an error that matches. */
export const thrown = (pattern) => (stage) =>
  until(() => stage.errors.some((error) => pattern.test(error)), `the tab reports ${pattern}`);

/** Gives a stage that may be stuck on old code five seconds to show this, and then goes on. */
export const perhaps = (selector) => (stage) =>
  stage
    .find(selector)
    .waitFor({ timeout: 5000 })
    .catch(() => {});

/** The canvas has at least one pixel of this colour. */
export const painted = (selector, colour) => (stage) =>
  until(
    () =>
      stage.find(selector).evaluate((canvas, [red, green, blue]) => {
        const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        return data.some(
          (value, at) =>
            at % 4 === 0 && value === red && data[at + 1] === green && data[at + 2] === blue,
        );
      }, colour),
    `${selector} is drawn again`,
  );
