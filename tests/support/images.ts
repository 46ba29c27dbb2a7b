import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const vips = (...args) => execFileSync('vips', args.map(String)).toString();

/** Makes and reads images with libvips' command, in a folder of the test's. */
export class Images {
  constructor(folder) {
    this.folder = folder;
  }

  /** The bytes of an SVG drawing in the format that `ending` names. */
  draw(ending, width, height, shapes = '') {
    const [drawing, image] = ['svg', ending].map((name) => join(this.folder, `image.${name}`));
    const size = `width="${width}" height="${height}"`;
    writeFileSync(drawing, `<svg xmlns="http://www.w3.org/2000/svg" ${size}>${shapes}</svg>`);
    vips('copy', drawing, image);
    return readFileSync(image.replace(/\[.*\]$/, ''));
  }

  /** The size of an image block or of bytes, and `colourAt(x, y)` as `[red, green, blue]`. */
  read(image) {
    const [file, raw] = ['read', 'read.raw'].map((name) => join(this.folder, name));
    writeFileSync(file, image.data ? Buffer.from(image.data, 'base64') : image);
    vips('rawsave', file, raw);
    const header = execFileSync('vipsheader', [file]).toString();
    const [width, height, bands] = header
      .match(/(\d+)x(\d+) uchar, (\d)/)
      .slice(1)
      .map(Number);
    const pixels = readFileSync(raw);
    const colourAt = (x, y) => {
      const start = (Math.floor(y) * width + Math.floor(x)) * bands;
      return [...pixels.subarray(start, start + 3)];
    };
    return { width, height, colourAt, pixels };
  }
}

/** Whether two colours are the same but for JPEG's loss. */
export function isNear(colour, expected) {
  return colour.every((value, index) => Math.abs(value - expected[index]) < 8);
}
