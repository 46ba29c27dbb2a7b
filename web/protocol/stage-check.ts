/** POST /api/sessions/ID/check. It answers with a Report, of which the shell reads this much. */
import type { CheckCode, Severity, View } from './check.ts';
import type { SourcePlace, UsedAt } from './tab.ts';

export interface CheckFinding extends View {
  check: CheckCode;
  severity: Severity;
  /** Page content in it is in quotes. */
  message: string;
  selector: string;
  /** For the layer, which finds the element again by it. */
  identity?: string;
  source?: (SourcePlace & { confidence: 'exact' | 'inferred'; usedAt?: UsedAt[] }) | null;
  /** The other viewports that show just the same. */
  alsoAt?: string[];
  widths?: [number, number];
  repeats?: number;
}

export interface StageCheck {
  mode: 'page' | 'cards' | 'deck' | 'picture';
  /** Worst first. */
  findings: CheckFinding[];
  /** What could not be confirmed either way, as sentences. */
  unconfirmed: string[];
}
