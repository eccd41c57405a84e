// All that could keep the page waiting runs here, one job at a time. job-thread.ts is the other end.

import { risksOn } from '../../2048/bots/risk.js';
import { type Memory, withMemories } from '../../core/kernel.js';
import { ratedLevel } from '../../drops/campaign/campaign.js';
import type { Plan } from '../../drops/campaign/plan.js';
import {
  createBot,
  createRandom,
  createShardPlayer,
  type GameSettings,
  InputError,
  type Position,
  parseSession,
  type ReviewProgress,
  type ReviewSettings,
  review,
  type Shard,
} from '../../entries/2048.js';
import { type SolveOptions, type SolveProgress, type State, solve } from '../../entries/drops.js';
import { causeOf } from '../browser/wording.js';
import { type LogLayout, recordingOptions } from './recording.js';
import { type Choice, openReel, type Reel } from './reel.js';
import { withWorkers } from './worker-runner.js';

export interface JobOptions<Progress> {
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

interface BotQuestion {
  bot: string;
  settings: GameSettings;
  position: Position;
  seed: number;
}

interface ReviewQuestion extends LogLayout {
  bytes: Uint8Array;
  settings?: ReviewSettings;
}

/** The same game always gets the same review. */
const REVIEW_SEED = 1;
/** Few enough to leave a study and a design their WebAssembly memories. */
const REVIEW_WORKERS = 4;

const riskMemories: Memory[] = [];
const playShard = createShardPlayer();
let lastBot: { name: string; play: ReturnType<typeof createBot> } | undefined;
let reel: Reel;

const JOBS = {
  botMove({ bot, settings, position, seed }: BotQuestion, _: JobOptions<never>) {
    const name = JSON.stringify([bot, settings]);
    // A bot that searches builds its tables once.
    if (lastBot?.name !== name) lastBot = { name, play: createBot(bot, settings) };
    return lastBot.play(position, createRandom(seed));
  },
  risks: ({ settings, position, seed }: BotQuestion, _: JobOptions<never>) =>
    withMemories(riskMemories, () => risksOn(position.board, settings, seed)),
  review({ bytes, settings, ...layout }: ReviewQuestion, { onProgress }: JobOptions<ReviewProgress>) {
    const game = parseSession(bytes, recordingOptions(layout));
    return withWorkers(
      (runner) => review(game, { ...settings, seed: REVIEW_SEED }, { runner, onProgress }),
      REVIEW_WORKERS,
    );
  },
  solve: ({ state, ...settings }: { state: State } & SolveOptions, options: JobOptions<SolveProgress>) =>
    solve(state, { ...settings, ...options }),
  level: ({ plan, level }: { plan: Plan; level: number }, _: JobOptions<never>) => ratedLevel(plan, level),
  shard: (shard: Shard, { onProgress }: JobOptions<number>) => playShard(shard, { onMoves: onProgress }),
  openReel(choice: Choice, _: JobOptions<never>) {
    reel = openReel(choice);
    return reel.contents;
  },
  frame: ({ step, stepped }: { step: number; stepped: boolean }, _: JobOptions<never>) => reel.frameAt(step, stepped),
};

export type Jobs = typeof JOBS;
/** `hurry` asks the job under way for its best answer so far. */
export type Request = { name: keyof Jobs; input: unknown } | 'hurry';
export type Reply = { progress: unknown } | { result: unknown } | { fault: string; line?: number };

let hurrying = new AbortController();
const reply = (message: Reply): void => postMessage(message);

addEventListener('message', async ({ data }: MessageEvent<Request>) => {
  if (data === 'hurry') return hurrying.abort();
  hurrying = new AbortController();
  const options = { signal: hurrying.signal, onProgress: (progress: unknown) => reply({ progress }) };
  try {
    reply({ result: await JOBS[data.name](data.input as never, options) });
  } catch (error) {
    reply({ fault: causeOf(error), line: error instanceof InputError ? error.line : undefined });
  }
});
