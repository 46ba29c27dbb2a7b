// The truth of a generated edit, from Playwright's screenshots of the stage.

const MARKS = 'html > visual-intent-layer';

/** Runs in the stage. The marks resist the page's styles, and come back if they are removed. */
function hideMarks(hosts) {
  for (const host of hosts) {
    const cover = Object.assign(document.createElement('div'), { hidden: true });
    host.before(cover);
    cover.append(host);
  }
}

async function withoutMarks(stage, clip) {
  await stage.find(MARKS).evaluateAll(hideMarks);
  const pixels = await stage.page.screenshot({ clip, caret: 'initial' });
  if (await stage.find(MARKS).count()) {
    throw new Error('The marks came back while a screenshot was taken');
  }
  return pixels;
}

async function shoot(stage, element) {
  await stage.comeToRest();
  const { x, y, width, height } = await element.boundingBox();
  // Only whole pixels of the target are kept, since a part of one is shared with a neighbour.
  const [left, top] = [Math.ceil(x), Math.ceil(y)];
  const clip = {
    x: left,
    y: top,
    width: Math.floor(x + width) - left,
    height: Math.floor(y + height) - top,
  };
  const pixels = await withoutMarks(stage, clip);
  const inHundredths = (...values) => values.map((value) => value.toFixed(2)).join();
  return { pixels, size: inHundredths(width, height), phase: inHundredths(x % 1, y % 1) };
}

/** Gives shots of the target at rest, and in the state that its edit is written for. */
export async function lookAt(stage, { target, state }) {
  const element = stage.find(target);
  await stage.putToolAway();
  await stage.movePointerAway();
  await element.scrollIntoViewIfNeeded();
  const shots = [await shoot(stage, element)];
  if (state === 'focus') {
    await element.focus();
    shots.push(await shoot(stage, element));
  } else if (state) {
    await element.hover();
    if (state === 'active') {
      await stage.page.mouse.down();
    }
    shots.push(await shoot(stage, element));
    await stage.movePointerAway();
    if (state === 'active') {
      await stage.page.mouse.up();
    }
  }
  await element.blur();
  return shots;
}

/**
 * A shot follows its target, so a push by whole pixels leaves it the same. A push by a part of a
 * pixel smooths the edges differently, and then the truth is `unknown`.
 */
export function truthFromLooks(before, after) {
  const differs = (field) => before.some((shot, index) => shot[field] !== after[index][field]);
  if (differs('size')) {
    return 'changed';
  }
  if (before.every(({ pixels }, index) => pixels.equals(after[index].pixels))) {
    return 'unchanged';
  }
  return differs('phase') ? 'unknown' : 'changed';
}
