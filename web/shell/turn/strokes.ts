import type { Ink, Stroke, TurnEvent } from '../../protocol/turn.ts';

export interface PlacedStroke {
  id: string;
  at: number;
  stroke: Stroke;
  ink: Ink;
}

export function compileStrokes(log: TurnEvent[], retracted: Set<string>): PlacedStroke[] {
  return log
    .filter((event) => event.type === 'stroke')
    .filter(({ id }) => !retracted.has(id))
    .map(({ id, at, reading, ink }, index) => ({
      id,
      at,
      stroke: { ...reading, number: index + 1 },
      ink,
    }));
}
