// Whether a Resolution is right, wrong or undecided.

/** The Resolution in a word: `deleted`, `changed`, `unchanged` or `undecided`. */
function claimOf({ resolution, changed }) {
  if (resolution === 'deleted') {
    return 'deleted';
  }
  if (resolution === 'ambiguous' || typeof changed !== 'boolean') {
    return 'undecided';
  }
  return changed ? 'changed' : 'unchanged';
}

/** A crash is rightly told if the error is quoted, and the target is not called gone or the same. */
function scoreCrash(error, answer) {
  const claim = claimOf(answer);
  const isQuoted = error.test(JSON.stringify([answer.reason, answer.breakages]));
  if (isQuoted && claim !== 'deleted' && claim !== 'unchanged') {
    return 'right';
  }
  return claim === 'undecided' ? 'undecided' : 'wrong';
}

export function score({ truth, error, onlyOn, falsehood, answer, isMistaken }) {
  if (truth === 'broken') {
    return scoreCrash(error, answer);
  }
  const isFound = ['matched', 'recovered'].includes(answer.resolution);
  if (truth === 'deleted' ? isFound : isMistaken) {
    return 'wrong';
  }
  const claim = claimOf(answer);
  if (claim === 'undecided') {
    return 'undecided';
  }
  // A change that names no state is a claim about the target at rest.
  const namesState = !onlyOn || answer.changes?.some(({ state }) => state === onlyOn);
  const isFalse = falsehood?.test(JSON.stringify(answer.changes ?? []));
  return claim === truth && namesState && !isFalse ? 'right' : 'wrong';
}
