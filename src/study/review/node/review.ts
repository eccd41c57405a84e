import type { Session } from '../../../2048/formats/session.js';
import type { Input } from '../../../core/text/chunks.js';
import { type ThreadsOption, withThreadRunner } from '../../games/node/threads/thread-runner.js';
import { type Review, type ReviewOptions, type ReviewSettings, review as reviewOn } from '../review.js';

export interface NodeReviewOptions extends Omit<ReviewOptions, 'runner'>, ThreadsOption {}

/** The `review` of tilelab/2048, on every core. */
export async function review(
  recording: Input | Session,
  settings: ReviewSettings = {},
  options: NodeReviewOptions = {},
): Promise<Review> {
  return withThreadRunner([], options, (runner) => reviewOn(recording, settings, { ...options, runner }));
}
