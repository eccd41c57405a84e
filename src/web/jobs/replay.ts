// The worker's side of a replay. It keeps the recording, and the page gets one frame at a time.

import { nameOf } from '../../2048/formats/recordings/recording.js';
import { rulesOfCase } from '../../drops/formats/rules-comment.js';
import { MAX_FAULTS } from '../../drops/formats/skip-bad-cases.js';
import { InputError, type Session, type Step, slide, timeline } from '../../entries/2048.js';
import type { BonusSettings, Case, RuleSet } from '../../entries/drops.js';
import { counted, grouped } from '../browser/wording.js';
import { isDrawn } from '../fields/drawn-size.js';
import type { Motion } from '../fields/tiles.js';
import { type CaseFrame, caseFrames } from './case-frames.js';
import { contentId } from './content-id.js';
import { type Game, type LogLayout, type PlayedUnder, type Recording, readRecording } from './recording.js';

/** What to replay. The rules are for Ten Drops. */
export interface ReplayRequest extends LogLayout {
  bytes: Uint8Array;
  game?: Game;
  /** Default: those that the case states, or else the judge's. */
  rules?: RuleSet;
  /** Overrides the bonus that the case states, under arcade rules. */
  bonus?: BonusSettings;
  /** Which case, or which game of 2048, counted from 1. */
  caseNumber: number;
  played?: PlayedUnder;
}

export interface Contents {
  /** The same for the same game or case, however its file is laid out. Undefined if none can be shown. */
  id?: string;
  /** Completes the sentence "This file holds ...". */
  description: string;
  /** 0 for 2048. */
  cases: number;
  /** For 2048, a line about each game, and what the reader noted. */
  games?: string[];
  notes?: string[];
  /** The rules that the chosen case states. */
  statedRules?: RuleSet;
  statedBonus?: BonusSettings;
  /** The error of the chosen case, or else of the first bad case. */
  fault?: { message: string; line?: number };
}

export interface SessionFrame extends Step {
  game: '2048';
  last: number;
  finalScore: number;
  motion?: Motion;
}

export type Frame = SessionFrame | CaseFrame;

export interface OpenedReplay {
  contents: Contents;
  /** The chosen game of 2048. */
  session?: Session;
  /** Undefined if the case is missing or bad. `stepped` means that the page shows the frame before, so tiles slide. */
  frameAt(step: number, stepped: boolean): Frame | undefined;
}

export function openReplay(request: ReplayRequest): OpenedReplay {
  const { bytes, game, rules, bonus, caseNumber, played } = request;
  const recording = readRecording(bytes, game, request);
  const description = describe(recording);
  if (recording.game === '2048') {
    const { games, notes } = recording;
    const contents = { description, cases: 0, games: games.map(describeGame), notes };
    const chosen = games[caseNumber - 1] ?? games[0];
    if (chosen instanceof InputError) {
      const fault = { message: chosen.message, line: chosen.line };
      return { contents: { ...contents, fault }, frameAt: () => undefined };
    }
    const id = contentId([chosen.board, chosen.moves, chosen.rules, chosen.startScore]);
    const frameAt = sessionFrames(played ? asPlayed(chosen, played) : chosen);
    return { contents: { ...contents, id }, session: chosen, frameAt };
  }
  const { cases } = recording;
  const chosen = cases[cases.length === 1 ? 0 : caseNumber - 1];
  const error = [chosen, ...cases].find((one) => one instanceof InputError);
  const fault = error && {
    message: `in case ${grouped(cases.indexOf(error) + 1)}, ${error.message}`,
    line: error.line,
  };
  const good = chosen instanceof InputError ? undefined : chosen;
  const statedBonus = { bonus: good?.bonus, clearBonus: good?.clearBonus };
  const id = good && contentId([good, rules, bonus]);
  return {
    contents: { id, description, cases: cases.length, statedRules: good?.rules, statedBonus, fault },
    frameAt: good ? caseFrames(good, rulesOfCase({ rules }, { ...good, ...bonus })) : () => undefined,
  };
}

/** The session of a game that was played on counts its points from 0, and states only those that its goal still needed. */
function asPlayed(session: Session, { startScore, goalScore }: PlayedUnder): Session {
  const { rules } = session;
  return { ...session, startScore, rules: rules?.goalScore ? { ...rules, goalScore } : rules };
}

function sessionFrames(session: Session): OpenedReplay['frameAt'] {
  const { moves: last, stepAt } = timeline(session);
  const { rules } = session;
  const finalScore = stepAt(last).position.score;
  return (moves, stepped) => {
    const { move, position, points } = stepAt(moves);
    const frame: SessionFrame = { game: '2048', last, finalScore, move, points, position: { ...position, rules } };
    if (!stepped || !move || !isDrawn(position.board)) return frame;
    return { ...frame, motion: { move, movements: slide(stepAt(moves - 1).position, move.key, rules).movements } };
  };
}

function describe(recording: Recording): string {
  const games = recording.game === '2048' ? describeGames(recording.games) : describeCases(recording.cases);
  const { titles } = recording;
  const skipped = titles.length > 0 ? ` Skipped ${counted(titles.length, 'title')}, from line ${titles[0].line}.` : '';
  return `${games}.${skipped}`;
}

function describeGames(games: (Session | InputError)[]): string {
  const damaged = games.filter((game) => game instanceof InputError).length;
  if (games.length === 1) return `a 2048 game of ${describeMoves(games[0] as Session)}`;
  return `${grouped(games.length)} games of 2048${damaged > 0 ? `, of which ${grouped(damaged)} cannot be read` : ''}`;
}

function describeGame(game: Session | InputError, at: number): string {
  return game instanceof InputError ? `game ${at + 1}: damaged` : `${nameOf(game, at + 1)}: ${describeMoves(game)}`;
}

function describeMoves({ moves, undos }: Session): string {
  return counted(moves.length, 'move') + (undos ? `, after ${counted(undos, 'undo')}` : '');
}

function describeCases(cases: (Case | InputError)[]): string {
  const bad = cases.flatMap((one, at) => (one instanceof InputError ? grouped(at + 1) : []));
  const all = counted(cases.length, 'Ten Drops case');
  if (bad.length === 0) return all;
  if (bad.length === MAX_FAULTS) return `${all} up to its ${MAX_FAULTS}th bad one, where reading stopped`;
  return `${all}, of which no. ${bad.join(', ')} cannot be read`;
}
