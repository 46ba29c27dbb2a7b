import { useState } from 'preact/hooks';

type Side = 'before' | 'after';
type Size = { width: number; height: number };

/**
 * Gives evidence.css the natural sizes of two pictures, so that it draws both at one scale. Fitting
 * each to its frame would hide a change of size.
 */
export function useSharedScale() {
  const [sizes, setSizes] = useState<Partial<Record<Side, Size>>>({});
  const largest = (edge: keyof Size) =>
    Math.max(1, sizes.before?.[edge] ?? 0, sizes.after?.[edge] ?? 0);
  return {
    pairStyle: { '--widest': `${largest('width')}`, '--tallest': `${largest('height')}` },
    imageProps: (side: Side) => ({
      style: { '--width': `${sizes[side]?.width ?? 0}` },
      onLoad: ({ currentTarget }: { currentTarget: HTMLImageElement }) => {
        const size = { width: currentTarget.naturalWidth, height: currentTarget.naturalHeight };
        setSizes((known) => ({ ...known, [side]: size }));
      },
    }),
  };
}
