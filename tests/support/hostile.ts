/** What a page can do with its own powers. Each function runs in the page. */

/**
 * Takes the layer's port, as any script of the page can. `heard` then lists all that the shell
 * says, `told` has all that the layer says, and `tell` speaks as the layer.
 */
export async function takePort() {
  Object.assign(window, { heard: [], told: [] });
  const post = MessagePort.prototype.postMessage;
  MessagePort.prototype.postMessage = function (message) {
    told.push(message);
    post.call(this, message);
  };
  const tap = (name, use) => {
    const { get } = Object.getOwnPropertyDescriptor(MessageEvent.prototype, name);
    Object.defineProperty(MessageEvent.prototype, name, {
      get() {
        use(get.call(this));
        return get.call(this);
      },
    });
  };
  tap('data', (data) => heard.push(data));
  const port = await new Promise((resolve) => {
    tap('ports', ([offered]) => offered && resolve(offered));
    parent.postMessage('visual-intent:hello', '*');
  });
  window.tell = (message) => post.call(port, message);
}

/** All that it can find out, as text. */
export async function pry() {
  const sources = [
    () => [location.href, document.referrer, window.name, document.cookie],
    () => [{ ...localStorage }, { ...sessionStorage }, history.state],
    () => indexedDB.databases(),
    () => performance.getEntries(),
    () => navigation.entries().map(({ url }) => url),
    () => [...location.ancestorOrigins],
    () => document.documentElement.outerHTML,
    () => top.location.href,
    () => top.document.body.textContent,
    () => window.heard,
  ];
  const found = await Promise.allSettled(sources.map(async (source) => source()));
  return JSON.stringify(found);
}

/** Tries each way to call a session's API with its capability, and gives those that answered. */
export async function callApi({ origin, sessionId, capability, command }) {
  const base = `${origin}/api/sessions/${sessionId}`;
  const headers = { Authorization: `Bearer ${capability}` };
  const post = { method: 'POST', headers, body: JSON.stringify(command) };
  const ways = {
    read: async () => (await fetch(`${base}/view`, { headers })).ok,
    write: async () => (await fetch(`${base}/commands`, post)).ok,
    blind: async () => (await fetch(`${base}/commands`, { ...post, mode: 'no-cors' })).ok,
    listen: () =>
      new Promise((resolve) => {
        const protocols = ['visual-intent', capability];
        const socket = new WebSocket(`${base.replace('http', 'ws')}/bell`, protocols);
        socket.onopen = () => resolve(true);
        socket.onerror = () => resolve(false);
      }),
  };
  const answered = [];
  for (const [name, way] of Object.entries(ways)) {
    if (await way().catch(() => false)) {
      answered.push(name);
    }
  }
  return answered;
}

/** Runs one of these functions in the page on the stage. */
export async function asArtifact(surface, action, argument) {
  const frame = await (await surface.frame.elementHandle()).contentFrame();
  return frame.evaluate(action, argument);
}

/** The argument of `callApi`. Its command would queue an Annotation with the note "Forged". */
export async function credentialsOf(person) {
  const { origin, sessionId, capability } = person;
  const command = { key: 'forged', ...(await person.writing('Forged')) };
  return { origin, sessionId, capability, command };
}
