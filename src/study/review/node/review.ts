import type { Session } from '../../../2048/formats/session.js';
import type { Input } from '../../../core/text/chunks.js';
import { withRunner } from '../../games/node/runner.js';
import type { ThreadsOption } from '../../games/node/threads/thread-runner.js';
import { type Review, type ReviewOptions, type ReviewSettings, review as reviewOn } from '../review.js';

export interface NodeReviewOptions extends Omit<ReviewOptions, 'runner'>, ThreadsOption {}

/** The `review` of tilelab/2048, on every core. */
export async function review(
  recording: Input | Session,
  settings: ReviewSettings = {},
  options: NodeReviewOptions = {},
): Promise<Review> {
  return withRunner([], { threads: options.threads }, (runner) =>
    reviewOn(recording, settings, { ...options, runner }),
  );
}
