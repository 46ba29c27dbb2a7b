/** Draws a Markdown file's Mermaid blocks. The page loads it, after Mermaid, only if it has any. */

declare const mermaid: {
  initialize(options: object): void;
  render(id: string, text: string): Promise<{ svg: string }>;
};

mermaid.initialize({
  startOnLoad: false,
  securityLevel: 'strict',
  suppressErrorRendering: true,
  // Two loads of one file must give the same drawing.
  deterministicIds: true,
  handDrawnSeed: 1,
  theme: matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'neutral',
});

async function draw(code: Element, index: number): Promise<void> {
  try {
    const { svg } = await mermaid.render(`mermaid-${index}`, code.textContent ?? '');
    code.parentElement?.classList.add('diagram');
    code.outerHTML = svg;
  } catch (error) {
    // The block keeps its text, and a check reports the error.
    const reason = `This diagram could not be drawn. ${String(error).split('\n', 1)[0]}`;
    code.before(Object.assign(document.createElement('em'), { textContent: reason }));
    console.error(reason);
  }
}

for (const [index, code] of document.querySelectorAll('code.language-mermaid').entries()) {
  void draw(code, index);
}
