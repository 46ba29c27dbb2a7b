// Preloaded into Next.js, which asks npm's registry for its latest version whatever its settings.
const { fetch } = globalThis;

globalThis.fetch = async (input, settings) => {
  const { protocol, hostname } = new URL(input.url ?? input);
  if (protocol.startsWith('http') && !['localhost', '127.0.0.1', '[::1]'].includes(hostname)) {
    throw new TypeError(`A test may not reach ${hostname}.`);
  }
  return fetch(input, settings);
};
