export interface StackFrame {
  /** Of the function, as the browser words it. */
  name: string;
  url: string;
  /** From 1. */
  line: number;
  /** From 0. */
  column: number;
}

const CHROMIUM = /^\s+at (?:(.*?) \()?(.+):(\d+):(\d+)\)?$/;
const FIREFOX_AND_SAFARI = /^([^@]*)@(.+):(\d+):(\d+)$/;
const MAX_FRAMES = 16;
const MAX_LINE = 4000;

/** The innermost first. A frame with no position, such as `Array.map`'s, is left out. */
export function framesOf(stack: string): StackFrame[] {
  return stack.split('\n', MAX_FRAMES).flatMap((text) => {
    const parts = text.length <= MAX_LINE && (CHROMIUM.exec(text) ?? FIREFOX_AND_SAFARI.exec(text));
    if (!parts) {
      return [];
    }
    const [, name = '', url = '', line, column] = parts;
    return [{ name, url, line: Number(line), column: Number(column) - 1 }];
  });
}
