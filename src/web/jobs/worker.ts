// The web worker, which runs every slow job, one at a time. The page calls it through job-thread.ts.

import { checkQuestion } from '../../2048/bots/hint.js';
import { risksOn } from '../../2048/bots/risk.js';
import { sureWins } from '../../2048/bots/sure-wins.js';
import type { GivenSettings } from '../../2048/rules/settings.js';
import { type Memory, withMemories } from '../../core/kernel.js';
import { ratedLevel } from '../../drops/campaign/campaign.js';
import type { Plan } from '../../drops/campaign/plan.js';
import {
  createBot,
  createRandom,
  createShardPlayer,
  type FitProgress,
  fit,
  hint,
  InputError,
  type OwnBot,
  type Position,
  parsePlayer,
  type ReviewProgress,
  review,
  type Session,
  type Shard,
} from '../../entries/2048.js';
import { type SolveOptions, type SolveProgress, type State, solve } from '../../entries/drops.js';
import { messageOf } from '../browser/wording.js';
import { type OpenedReplay, openReplay, type ReplayRequest } from './replay.js';
import { withWorkers } from './worker-runner.js';

export interface JobOptions<Progress> {
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

interface BotRequest {
  bot: string;
  settings: GivenSettings;
  position: Position;
  seed: number;
}

export interface NamedFile {
  name: string;
  bytes: Uint8Array;
}

/** The same games always get the same review, and the same fit. */
const SEED = 1;
/** A page has a limited number of WebAssembly memories, and a study and a design may need the rest. */
const INNER_WORKERS = { most: 4 };

const adviceMemories: Memory[] = [];
const players: OwnBot[] = [];
const playShard = createShardPlayer(players);
let lastBot: { name: string; play: ReturnType<typeof createBot> } | undefined;
let replay: OpenedReplay;

const JOBS = {
  botMove({ bot, settings, position, seed }: BotRequest, _: JobOptions<never>) {
    const name = JSON.stringify([bot, settings]);
    // The bot is reused, so that one that searches builds its tables only once.
    if (lastBot?.name !== name) lastBot = { name, play: createBot(bot, settings) };
    const move = lastBot.play(position, createRandom(seed));
    // Bots play for score, and could pass over a sure win.
    const asked = checkQuestion(position, settings);
    const wins = sureWins(asked.position, asked.rules)?.keys ?? [move];
    return wins.includes(move) ? move : wins[0];
  },
  hint: ({ settings, position, seed }: BotRequest, _: JobOptions<never>) =>
    withMemories(adviceMemories, () => hint(position, { ...settings, seed })),
  risks: ({ settings, position, seed }: BotRequest, _: JobOptions<never>) => {
    const asked = checkQuestion(position, settings);
    return withMemories(adviceMemories, () => risksOn(asked.position, asked.rules, seed));
  },
  review(request: ReplayRequest, { onProgress }: JobOptions<ReviewProgress>) {
    const game = openReplay(request).session as Session;
    return withWorkers(
      (runner) => review(game, { ...request.played, seed: SEED }, { runner, onProgress }),
      INNER_WORKERS,
    );
  },
  solve: ({ state, ...settings }: { state: State } & SolveOptions, options: JobOptions<SolveProgress>) =>
    solve(state, { ...settings, ...options }),
  level: ({ plan, level }: { plan: Plan; level: number }, _: JobOptions<never>) => ratedLevel(plan, level),
  fit({ files }: { files: NamedFile[] }, { onProgress }: JobOptions<FitProgress>) {
    const [inputs, names] = [files.map(({ bytes }) => bytes), files.map(({ name }) => name)];
    return withWorkers((runner) => fit(inputs, { names, seed: SEED }, { runner, onProgress }), INNER_WORKERS);
  },
  shard({ playerFile, ...shard }: Shard & { playerFile?: string }, { onProgress }: JobOptions<number>) {
    const { bot } = shard.setup;
    if (playerFile && !players.some(({ name }) => name === bot)) players.push(parsePlayer(playerFile, bot));
    return playShard(shard, { onMoves: onProgress });
  },
  openReplay(request: ReplayRequest, _: JobOptions<never>) {
    replay = openReplay(request);
    return replay.contents;
  },
  frame: ({ step, stepped }: { step: number; stepped: boolean }, _: JobOptions<never>) => replay.frameAt(step, stepped),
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
    reply({ fault: messageOf(error), line: error instanceof InputError ? error.line : undefined });
  }
});
