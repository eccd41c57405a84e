// All that could keep the page waiting runs here, one job at a time. job-thread.ts is the other end.
import {
  createBot,
  createRandom,
  createShardPlayer,
  type GameSettings,
  InputError,
  type Position,
  type Shard,
} from '../../entries/2048.js';
import { type SolveOptions, type SolveProgress, type State, solve } from '../../entries/drops.js';
import { causeOf } from '../browser/wording.js';
import { type Choice, openReel, type Reel } from './reel.js';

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
  solve: ({ state, ...settings }: { state: State } & SolveOptions, options: JobOptions<SolveProgress>) =>
    solve(state, { ...settings, ...options }),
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
