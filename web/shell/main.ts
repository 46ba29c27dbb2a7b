import { startShell } from './app/start.tsx';
import { keepStageCurrent } from './stage/frame.ts';

// With developer tools attached, a request made from the bundle's top level has the browser parse
// the whole bundle twice more, for the request's stack trace.
queueMicrotask(() => startShell(keepStageCurrent));
