import { type ImageJob, uploadImage } from '../capture/attach.ts';
import { resumeShot, type ShotJob } from '../capture/shots.ts';
import { unfinishedJobs, wouldLoseJobs } from '../core/kept-jobs.ts';
import { resumeStill, type StillJob } from '../core/still-posts.ts';
import { type SendJob, sendAfterUploads } from '../review/sending.ts';

/** Resumes the jobs that earlier tabs left. Each needs its row, so call it after the first view. */
export async function resumeJobs(): Promise<void> {
  addEventListener('beforeunload', (event) => {
    if (wouldLoseJobs()) {
      event.preventDefault();
    }
  });
  const jobs = await unfinishedJobs<ImageJob | ShotJob | StillJob | SendJob>();
  for (const job of jobs) {
    if (job.type === 'image') {
      uploadImage(job);
    } else if (job.type === 'shot') {
      resumeShot(job);
    } else if (job.type === 'still') {
      resumeStill(job);
    }
  }
  // Sends resume last, since a shot that a Send waits for may have been stored after it.
  jobs.filter((job) => job.type === 'send').forEach(sendAfterUploads);
}
