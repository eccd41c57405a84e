// Bot names that spell out a person or an audience, so that any runner can play one that has no file.
import { InputError } from '../../core/input-error.js';
import { FEATURES, MAX_SKILL, MAX_WEIGHT, type Model, styleOf, weightsOf } from './people/style.js';
import { audienceStrategy, modelStrategy, type Shared } from './people-strategies.js';
import type { Strategy } from './strategy.js';

const MODEL_PREFIX = 'model=';
const AUDIENCE_PREFIX = 'audience=';

export function nameOfModel(model: Model): string {
  return `human:${MODEL_PREFIX}${spell(model)}`;
}

export function nameOfAudience(members: readonly Shared[]): string {
  return `human:${AUDIENCE_PREFIX}${members.map((one) => `${one.share}:${one.mistakes}:${spell(one)}`).join(';')}`;
}

/** `text` is what follows `human:`. Undefined if it spells out nothing. */
export function spelledStrategy(text: string): Strategy | undefined {
  if (text.startsWith(MODEL_PREFIX)) return modelStrategy(modelIn(numbersIn(text.slice(MODEL_PREFIX.length))));
  if (!text.startsWith(AUDIENCE_PREFIX)) return undefined;
  return audienceStrategy(text.slice(AUDIENCE_PREFIX.length).split(';').map(numbersIn).map(memberIn));
}

function spell({ style, skill }: Model): string {
  return [skill, ...weightsOf(style)].join(':');
}

function numbersIn(text: string): number[] {
  return text.split(':').map(Number);
}

function modelIn([skill, ...weights]: number[]): Model {
  const hasWeights = weights.length === FEATURES.length && weights.every((weight) => Math.abs(weight) <= MAX_WEIGHT);
  if (hasWeights && skill >= 0 && skill <= MAX_SKILL) return { style: styleOf(weights), skill };
  throw new InputError(`human:${MODEL_PREFIX} takes a skill and ${FEATURES.length} weights, with colons between`);
}

function memberIn([share, mistakes, ...model]: number[]): Shared {
  if (share > 0 && share < Infinity && mistakes >= 0 && mistakes <= 1) return { share, mistakes, ...modelIn(model) };
  throw new InputError(`human:${AUDIENCE_PREFIX} takes a share, a mistake rate and a model for each member`);
}
