import { setTimeout as sleep } from 'node:timers/promises';
import { seeded } from '../sketches.ts';

/** Seeded choices. Each actor has its own, so that another's pace does not change them. */
export class Dice {
  constructor(seed) {
    this.between = seeded(seed);
  }

  fork() {
    return new Dice(Math.floor(this.between(0, 2 ** 32)) ^ 0x5bd1e995);
  }

  chance(share) {
    return this.between() < share;
  }

  pick(list) {
    return list[Math.floor(this.between(0, list.length))];
  }

  shuffle(list) {
    const drawn = list.map((item) => ({ item, place: this.between() }));
    return drawn.sort((one, other) => one.place - other.place).map(({ item }) => item);
  }

  pause(mostMs) {
    return sleep(this.between(0, mostMs));
  }
}
