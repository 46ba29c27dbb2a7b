/** A side panel cannot show the browser's question about the microphone, so this tab asks it. */
import { render } from 'preact';

function show(title: string, text: string): void {
  render(
    <main class="full-page">
      <h1>{title}</h1>
      <p>{text}</p>
    </main>,
    document.body,
  );
}

export async function askForMicrophone(): Promise<void> {
  show('Allow the microphone', 'Dictation in the side panel needs it. Nothing is recorded here.');
  try {
    for (const track of (await navigator.mediaDevices.getUserMedia({ audio: true })).getTracks()) {
      track.stop();
    }
    window.close();
  } catch {
    show('The microphone is blocked', 'Allow it beside the address bar, and reload this tab.');
  }
}
