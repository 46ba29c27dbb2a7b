/** The plugin for both versions of opencode: the first calls `server`, and the second `setup`. */
import { waiterFor } from './waiter.ts';

interface ToolCall {
  tool: string;
  /** opencode's id for the conversation. */
  sessionID: string;
  /** The arguments are `args` in the first version, and `input` in the second. */
  args?: { sessionId?: string };
  input?: { sessionId?: string };
}

interface Settings {
  agent?: string;
  model?: unknown;
}

interface FirstContext {
  directory: string;
  client: { session: { promptAsync(request: { path: { id: string }; body: object }): unknown } };
}

interface SecondContext {
  location?: { directory: string };
  session: { prompt(request: { sessionID: string; text: string }): unknown };
  tool?: { hook(name: string, handler: (call: ToolCall) => void): unknown };
}

const OPEN = 'visual-intent_open_visual_review';
const CHECK_IN = 'visual-intent_check_in';

/** Conversations share one server, so this keeps track of which has each review. */
function wakerIn(cwd: string | undefined, prompt: (conversation: string, text: string) => unknown) {
  const owners = new Map<string, string>();
  // A Check-In can take a review without naming it.
  let lastCaller = '';
  const waiter = waiterFor(({ sessionId, text }) =>
    prompt(owners.get(sessionId) ?? lastCaller, text),
  );

  function noteCall(call: ToolCall, result?: unknown): void {
    if (call.tool !== OPEN && call.tool !== CHECK_IN) {
      return;
    }
    const review =
      call.tool === OPEN
        ? JSON.stringify(result ?? call).match(/sessionId\W+(ses_\w+)/)?.[1]
        : (call.args ?? call.input)?.sessionId;
    if (review) {
      owners.set(review, call.sessionID);
    }
    lastCaller = call.sessionID;
    waiter.start(cwd);
  }

  return { noteCall, stop: waiter.stop };
}

export default {
  id: 'visual-intent',

  async server({ client, directory }: FirstContext) {
    // A prompt that names no agent would switch the conversation from Plan to Build.
    const settings = new Map<string, Settings>();
    const { noteCall, stop } = wakerIn(directory, (id, text) =>
      client.session.promptAsync({
        path: { id },
        body: { ...settings.get(id), parts: [{ type: 'text', text }] },
      }),
    );
    return {
      'chat.message': async (
        { sessionID, agent, model }: Settings & { sessionID: string },
        output?: { message?: Settings },
      ) => {
        const { message } = output ?? {};
        settings.set(sessionID, { agent: agent ?? message?.agent, model: model ?? message?.model });
      },
      'tool.execute.before': async (call: ToolCall) => noteCall(call),
      'tool.execute.after': async (call: ToolCall, result: unknown) => noteCall(call, result),
      dispose: async () => stop(),
    };
  },

  async setup({ location, session, tool }: SecondContext) {
    // The first version calls this too, without `tool`.
    if (!tool) {
      return undefined;
    }
    const { noteCall, stop } = wakerIn(location?.directory, (sessionID, text) =>
      session.prompt({ sessionID, text }),
    );
    await tool.hook('execute.before', (call) => noteCall(call));
    await tool.hook('execute.after', (call) => noteCall(call));
    return stop;
  },
};
