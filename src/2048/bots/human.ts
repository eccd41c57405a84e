import { checkWhole, InputError } from '../../core/input-error.js';
import { ungrouped } from '../../core/text/numerals.js';
import { grouped, quoted } from '../../core/wording.js';
import { ranksOf } from '../rules/tiles.js';
import { createJudge } from './people/judge.js';
import { drawMove } from './people/judgement.js';
import { FEATURES, foresightOf, MAX_SKILL, MAX_WEIGHT, type Model, styleOf, weightsOf } from './people/style.js';
import { MAX_SCORE, MIN_SCORE, modelScoring, STYLES, type StyleName } from './people/styles.js';
import type { BotKind, Choice, Person, Strategy } from './strategy.js';

const LEVELS = new Map([
  ['novice', 3000],
  ['casual', 8000],
  ['regular', 14_000],
  ['expert', 50_000],
]);
const USUAL_STYLE: StyleName = 'recorded';
const STYLE_NAMES = Object.keys(STYLES) as StyleName[];
/** Two scores count as the same skill if they differ by at most this share. */
const SAME_SKILL = 0.1;
const MODEL_PREFIX = 'model=';

/** Draws a word even where only one move is legal. */
const SOFTMAX: Choice = {
  isOpen: (ratings) => ratings.filter(Number.isFinite).length > 1,
  pick: (ratings, random) => drawMove(ratings, random()),
};

export const human: BotKind = {
  usage: 'human:SCORE',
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
  strategy(text) {
    if (text.startsWith(MODEL_PREFIX)) return modelStrategy(parseModel(text));
    const [level, ...rest] = text.split(':');
    const classicScore = LEVELS.get(level) ?? parseScore(level);
    const style = rest.length === 0 ? USUAL_STYLE : parseStyleName(rest.join(':'));
    const who = LEVELS.has(level) ? `${level} player` : `player who scores ${grouped(classicScore)}`;
    return modelStrategy(modelScoring(classicScore, style), {
      label: style === USUAL_STYLE ? who : `${who} (${style} style)`,
      classicScore,
      movesPerMinute: null,
      otherStyles: stylesScoring(classicScore, style),
    });
  },
};

export function modelStrategy(model: Model, person?: Person): Strategy {
  return {
    cost: foresightOf(model.skill) > 0 ? 100 : 10,
    createRater(rules) {
      const judge = createJudge(model, rules);
      return ({ board }) => [...judge.rate(ranksOf(board, rules.merge))];
    },
    choice: SOFTMAX,
    createPlayer(field) {
      const judge = createJudge(model, field.rules);
      return (random) => judge.choose(field.ranks(), random());
    },
    person,
  };
}

/** The names of the built-in players with this score, in each style but `except`. Empty if it is out of range. */
export function stylesScoring(classicScore: number, except?: StyleName): string[] {
  const score = Math.min(Math.max(Math.round(classicScore), MIN_SCORE), MAX_SCORE);
  if (Math.abs(score / classicScore - 1) > SAME_SKILL) return [];
  const others = STYLE_NAMES.filter((style) => style !== except);
  return others.map((style) => (style === USUAL_STYLE ? `human:${score}` : `human:${score}:${style}`));
}

/** A name that spells out a model, so that any runner can play it before it has a file. */
export function nameOfModel({ style, skill }: Model): string {
  return `human:${MODEL_PREFIX}${[skill, ...weightsOf(style)].join(':')}`;
}

function parseModel(text: string): Model {
  const [skill, ...weights] = text.slice(MODEL_PREFIX.length).split(':').map(Number);
  const hasWeights = weights.length === FEATURES.length && weights.every((weight) => Math.abs(weight) <= MAX_WEIGHT);
  if (hasWeights && skill >= 0 && skill <= MAX_SKILL) return { style: styleOf(weights), skill };
  throw new InputError(`human:${MODEL_PREFIX} takes a skill and ${FEATURES.length} weights, with colons between`);
}

function parseScore(text: string): number {
  const digits = ungrouped(text);
  if (/^\d+$/.test(digits)) return checkWhole(Number(digits), 'the SCORE in human:SCORE', MIN_SCORE, MAX_SCORE);
  const levels = [...LEVELS.keys()].join(', ');
  throw new InputError(
    `the SCORE in human:SCORE must be a whole number from ${MIN_SCORE} to ${MAX_SCORE} or one of ${levels}, not ${quoted(text)}`,
  );
}

function parseStyleName(text: string): StyleName {
  const style = STYLE_NAMES.find((name) => name === text);
  if (style) return style;
  throw new InputError(`the STYLE in human:SCORE:STYLE must be one of ${STYLE_NAMES.join(', ')}, not ${quoted(text)}`);
}
