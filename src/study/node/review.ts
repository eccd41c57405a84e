import type { Session } from '../../2048/formats/session.js';
import type { Input } from '../../core/text/chunks.js';
import { type Review, type ReviewOptions, type ReviewSettings, review as reviewOn } from '../review/review.js';
import { checkThreads, startThreadRunner } from './threads/thread-runner.js';

export interface NodeReviewOptions extends Omit<ReviewOptions, 'runner'> {
  /** Default: one for each core. */
  threads?: number;
}

/** The `review` of tilelab/2048, on every core. */
export async function review(
  recording: Input | Session,
  settings: ReviewSettings = {},
  { threads, ...options }: NodeReviewOptions = {},
): Promise<Review> {
  const runner = await startThreadRunner(checkThreads(threads), []);
  return reviewOn(recording, settings, { ...options, runner }).finally(runner.close);
}
