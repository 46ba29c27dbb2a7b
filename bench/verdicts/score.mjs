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

export const isDecided = (answer) => claimOf(answer) !== 'undecided';

export function score({ truth, error, answer }) {
  const claim = claimOf(answer);
  if (truth === 'broken') {
    const isQuoted = error.test(JSON.stringify([answer.reason, answer.breakages]));
    if (isQuoted && claim !== 'deleted' && claim !== 'unchanged') {
      return 'right';
    }
    return claim === 'undecided' ? 'undecided' : 'wrong';
  }
  if (truth === 'deleted' && ['matched', 'recovered'].includes(answer.resolution)) {
    return 'wrong';
  }
  if (claim === 'undecided') {
    return 'undecided';
  }
  return claim === truth ? 'right' : 'wrong';
}
