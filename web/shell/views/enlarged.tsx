import { X } from 'lucide-preact';
import { IconButton } from '../components/button.tsx';
import { useModal } from '../components/modal.ts';
import { closeEnlarged, enlarged } from '../state/thumbnails.ts';

function Dialog({ url }: { url: string }) {
  return (
    <dialog
      class="disclosure-dialog enlarged"
      aria-label="Picture"
      {...useModal(false, closeEnlarged)}
    >
      <header>
        <h2>Picture</h2>
        <IconButton icon={X} label="Close" onClick={closeEnlarged} />
      </header>
      <img src={url} alt="As the agent gets it" />
    </dialog>
  );
}

export function EnlargedView() {
  return enlarged.value ? <Dialog url={enlarged.value} /> : null;
}
