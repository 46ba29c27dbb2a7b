/** The open note, as a model is given it. */
import type { Briefing } from '../../protocol/tab.ts';
import { routeToKeep } from '../capture/shots.ts';
import { fetchImage, fetchPicture, request } from '../core/client.ts';
import { settled } from '../core/sync.ts';
import { type Input, joinParagraphs } from '../models/conversation.ts';
import { cardRow, compiled, type Edit, images } from '../review/edit.ts';
import { uploads } from '../review/uploads.ts';

const MAX_PICTURES = 8;
const PICTURE_EDGE = 1024;

function inBase64(file: Blob): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(String(reader.result).replace(/^.*?,/, ''));
    reader.readAsDataURL(file);
  });
}

export async function storedJpeg(sha256: string): Promise<string> {
  return inBase64(await fetchImage(sha256, PICTURE_EDGE));
}

function picturesOfCard() {
  const stored = (name: string, sha256: string) => ({ name, read: () => storedJpeg(sha256) });
  const ofTargets = (cardRow.value?.evidence ?? []).flatMap(({ before }, index) =>
    before
      ? { name: `target ${index + 1}`, read: async () => inBase64(await fetchPicture(before)) }
      : [],
  );
  return [
    ...images.value.map(({ sha256 }, index) => stored(`attached image ${index + 1}`, sha256)),
    ...ofTargets,
    ...compiled.value.shots.map(({ shot: { kind, number, sha256 } }) =>
      stored(`${kind === 'ink' || kind === 'frame' ? kind : 'shot'} ${number}`, sha256),
    ),
  ];
}

/** Waits for the note's transcripts and pictures, and gives what the agent would get. */
export async function noteInput({ editId, subject }: Edit, signal: AbortSignal): Promise<Input> {
  await Promise.all(
    uploads.value.filter((one) => one.editId === editId).map(({ attached }) => attached),
  );
  await settled();
  signal.throwIfAborted();
  const annotationId = cardRow.value?.annotationId;
  if (!annotationId) {
    const targets = JSON.stringify(subject.targets.map(({ description }) => description));
    return {
      text: `The note is empty. On ${routeToKeep(subject.route)}, the person has pointed at ${targets}.`,
    };
  }
  const briefing: Briefing = await (
    await request(`/queue-briefing?annotation=${annotationId}`, undefined, signal)
  ).json();
  signal.throwIfAborted();
  const all = picturesOfCard();
  const given = all.slice(0, MAX_PICTURES);
  const left =
    all.length > given.length ? ` The agent gets ${all.length - given.length} more.` : '';
  const legend =
    given.length > 0
      ? `The pictures, in order: ${given.map(({ name }) => name).join(', ')}.${left}`
      : '';
  return {
    text: joinParagraphs(briefing.text, legend),
    pictures: await Promise.all(given.map(({ read }) => read())),
  };
}
