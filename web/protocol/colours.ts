let canvas: OffscreenCanvasRenderingContext2D | null | undefined;

/** Any CSS colour as sRGB hex, or `transparent`. Nothing if the text is no colour. */
export function hexOf(colour: string): string | undefined {
  const mixed = `color-mix(in srgb, ${colour}, ${colour})`;
  canvas ??= new OffscreenCanvas(1, 1).getContext('2d');
  if (!canvas || /var\(|currentcolor/i.test(colour) || !CSS.supports('color', mixed)) {
    return undefined;
  }
  canvas.fillStyle = mixed;
  const [red = 0, green = 0, blue = 0, alpha = 1] = (
    canvas.fillStyle.match(/-?[\d.]+(e-?\d+)?/g) ?? []
  ).map(Number);
  const digits = [red, green, blue, alpha].map((channel) =>
    Math.round(255 * Math.min(1, Math.max(0, channel)))
      .toString(16)
      .padStart(2, '0'),
  );
  return digits[3] === '00' ? 'transparent' : `#${digits.join('').replace(/ff$/, '')}`;
}
