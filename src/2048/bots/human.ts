import { checkWhole, InputError } from '../../core/input-error.js';
import { range } from '../../core/lists.js';
import { ungrouped } from '../../core/text/numerals.js';
import { grouped, quoted } from '../../core/wording.js';
import { type Member, meanScoreOf, thirdsOf } from './people/audience.js';
import { MAX_SCORE, MIN_SCORE, modelScoring, STYLE_NAMES, type StyleName } from './people/styles.js';
import { audienceStrategy, modelStrategy } from './people-strategies.js';
import { nameOfAudience, spelledStrategy } from './spelled.js';
import type { BotKind, Strategy } from './strategy.js';

export { nameOfModel } from './spelled.js';

const LEVELS = new Map([
  ['novice', 3000],
  ['casual', 8000],
  ['regular', 14_000],
  ['expert', 50_000],
]);
const USUAL_STYLE: StyleName = 'recorded';
/** Two scores count as the same skill if they differ by at most this share. */
const SAME_SKILL = 0.1;
/** A range of scores is played by 2 to this power of people, so that square roots can space them. */
const RANGE_HALVINGS = 6;

export const human: BotKind = {
  usage: 'human:SCORE, human:LOW-HIGH',
  menu: {
    'human:novice': 'Novice player',
    'human:casual': 'Casual player',
    'human:regular': 'Regular player',
    'human:expert': 'Expert player',
  },
  descriptions: Object.fromEntries(
    [...LEVELS].map(([level, score]) => [
      `human:${level}`,
      `Plays like a person who scores about ${score / 1000},000 in the classic game.`,
    ]),
  ),
  strategy: (text) => spelledStrategy(text) ?? builtInStrategy(text),
};

/** The names of the built-in players with this score, in each style but `except`. Empty if it is out of range. */
export function stylesScoring(classicScore: number, except?: StyleName): string[] {
  const score = builtInScore(classicScore);
  return Math.abs(score / classicScore - 1) > SAME_SKILL ? [] : namesInStyles(String(score), except);
}

/** The built-in player who comes nearest to a score. */
export function memberScoring(classicScore: number, style: StyleName, share: number): Member {
  return { ...modelScoring(builtInScore(classicScore), style), mistakes: 0, share, classicScore };
}

function builtInStrategy(text: string): Strategy {
  const [scores, ...rest] = text.split(':');
  const ends = scores.split(/[-–]/);
  const isRange = ends.length === 2 && ends[0] !== '';
  const [low, high = low] = isRange ? parseRange(ends, scores) : [parseScore(scores, 'the SCORE in human:SCORE')];
  const style = rest.length === 0 ? USUAL_STYLE : parseStyleName(rest.join(':'));
  const inStyle = (who: string): string => (style === USUAL_STYLE ? who : `${who} (${style} style)`);
  if (low === high)
    return modelStrategy(modelScoring(low, style), {
      label: inStyle(LEVELS.has(scores) ? `${scores} player` : `player who scores ${grouped(low)}`),
      classicScore: low,
      movesPerMinute: null,
      otherStyles: stylesScoring(low, style),
    });
  const members = scoresBetween(low, high).map((score) => memberScoring(score, style, 1));
  return audienceStrategy(members, {
    label: inStyle(`audience that scores ${grouped(low)} to ${grouped(high)}`),
    classicScore: meanScoreOf(members),
    movesPerMinute: null,
    otherStyles: namesInStyles(`${low}-${high}`, style),
    thirds: () => thirdsOf(members).map(nameOfAudience),
  });
}

/** The middles of equal steps on a log scale. Unlike a power, a square root is the same in every JavaScript engine. */
function scoresBetween(low: number, high: number): number[] {
  const step = range(0, RANGE_HALVINGS).reduce((ratio) => Math.sqrt(ratio), high / low);
  const scores = [low * Math.sqrt(step)];
  while (scores.length < 1 << RANGE_HALVINGS) scores.push(scores[scores.length - 1] * step);
  return scores;
}

function builtInScore(classicScore: number): number {
  return Math.min(Math.max(Math.round(classicScore), MIN_SCORE), MAX_SCORE);
}

function namesInStyles(scores: string, except?: StyleName): string[] {
  const others = STYLE_NAMES.filter((style) => style !== except);
  return others.map((style) => (style === USUAL_STYLE ? `human:${scores}` : `human:${scores}:${style}`));
}

function parseRange(ends: string[], text: string): number[] {
  const [low, high] = ends.map((end) => parseScore(end, 'each score in human:LOW-HIGH'));
  if (low <= high) return [low, high];
  throw new InputError(`put the lower score first in human:LOW-HIGH, not ${quoted(text)}`);
}

function parseScore(text: string, what: string): number {
  const digits = ungrouped(text);
  const score = LEVELS.get(text) ?? (/^\d+$/.test(digits) ? Number(digits) : undefined);
  if (score !== undefined) return checkWhole(score, what, MIN_SCORE, MAX_SCORE);
  const levels = [...LEVELS.keys()].join(', ');
  throw new InputError(
    `${what} must be a whole number from ${MIN_SCORE} to ${MAX_SCORE} or one of ${levels}, not ${quoted(text)}`,
  );
}

function parseStyleName(text: string): StyleName {
  const style = STYLE_NAMES.find((name) => name === text);
  if (style) return style;
  throw new InputError(`the STYLE in human:SCORE:STYLE must be one of ${STYLE_NAMES.join(', ')}, not ${quoted(text)}`);
}
