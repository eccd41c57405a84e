// The worker's side of a replay. It keeps the recording, and the page gets one frame at a time.
import { type Step, slide, type Timeline } from '../../entries/2048.js';
import type { RuleSet } from '../../entries/drops.js';
import { counted } from '../browser/wording.js';
import { isDrawn } from '../fields/drawn-size.js';
import type { Motion } from '../fields/tiles.js';
import { type CaseFrame, caseFrames } from './case-frames.js';
import { type Game, type Recording, readRecording } from './recording.js';

/** What to replay. The rules and the case, counted from 1, are for Ten Drops. */
export interface Choice {
  bytes: Uint8Array;
  game?: Game;
  rules: RuleSet;
  caseNumber: number;
}

export interface Contents {
  /** Follows "This file holds". */
  description: string;
  /** 0 for a session of 2048. */
  cases: number;
}

export interface SessionFrame extends Step {
  game: '2048';
  last: number;
  finalScore: number;
  motion?: Motion;
}

export type Frame = SessionFrame | CaseFrame;

export interface Reel {
  contents: Contents;
  /** Undefined if there is no such case. `stepped` says that the page shows the frame before, so tiles may slide. */
  frameAt(step: number, stepped: boolean): Frame | undefined;
}

export function openReel({ bytes, game, rules, caseNumber }: Choice): Reel {
  const recording = readRecording(bytes, game);
  const description = describe(recording);
  if (recording.game === '2048') {
    return { contents: { description, cases: 0 }, frameAt: sessionFrames(recording.session) };
  }
  const chosen = recording.cases[caseNumber - 1];
  return {
    contents: { description, cases: recording.cases.length },
    frameAt: chosen ? caseFrames(chosen, rules) : () => undefined,
  };
}

function sessionFrames({ moves: last, stepAt }: Timeline): Reel['frameAt'] {
  const finalScore = stepAt(last).position.score;
  return (moves, stepped) => {
    const frame: SessionFrame = { game: '2048', last, finalScore, ...stepAt(moves) };
    const { move, position } = frame;
    if (!stepped || !move || !isDrawn(position.board)) return frame;
    return { ...frame, motion: { move, movements: slide(stepAt(moves - 1).position, move.key).movements } };
  };
}

function describe(recording: Recording): string {
  const games =
    recording.game === '2048'
      ? `a 2048 session of ${counted(recording.session.moves, 'move')}`
      : counted(recording.cases.length, 'Ten Drops case');
  const { titles } = recording;
  const skipped = titles.length > 0 ? ` Skipped ${counted(titles.length, 'title')}, from line ${titles[0].line}.` : '';
  return `${games}.${skipped}`;
}
