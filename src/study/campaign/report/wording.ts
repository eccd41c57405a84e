// What a campaign's reports say, in any form.
import { checkSettings } from '../../../2048/rules/settings.js';
import { goalText, variantPhrases } from '../../../2048/rules/wording.js';
import { sum } from '../../../core/lists.js';
import { counted, grouped, printable } from '../../../core/wording.js';
import { extent, inWords, oddsText, share, span, withArticle } from '../../design/report/phrases.js';
import type { Campaign, LevelSettings } from '../campaign.js';
import { newElements } from '../elements.js';

const CLEAR_LEAD = 0.1;
const ELEMENT_NAMES = { walls: 'walls', goalScore: 'a score goal', moveLimit: 'a move limit' };

export function headline({ levels, wanted }: Campaign): string {
  const [first, last] = [levels[0], levels[levels.length - 1]].map(({ target }) => share(target));
  const wins = levels.length > 1 ? `${first} of games on the first and ${last} on the last` : `${first} of games`;
  return `${counted(levels.length, 'level')} for ${withArticle(wanted.label)}, who is to win ${wins}, in ${span(wanted.minutes)} minutes a win.`;
}

/** Such as "Reach 512 in 260 moves". */
export function taskText(settings: LevelSettings): string {
  const { goal, goalScore, moveLimit } = checkSettings(settings);
  const task = goalScore ? `Score ${grouped(goalScore)}` : `Reach ${goalText({ goal })}`;
  return moveLimit ? `${task} in ${counted(moveLimit, 'move')}` : task;
}

/** For each level, the elements that no level before it has, such as "walls". The first level's are not listed. */
export function novelties({ levels }: Pick<Campaign, 'levels'>): string[] {
  const all = levels.map(({ settings }) => settings);
  return all.map((settings, at) =>
    at > 0 ? inWords(newElements(settings, all.slice(0, at)).map((element) => ELEMENT_NAMES[element])) : '',
  );
}

export function notes(campaign: Campaign): string[] {
  const { levels, wanted, reference, rules } = campaign;
  const games = extent(
    levels.map((level) => level.games),
    grouped,
  );
  const harder = levels.slice(Math.floor(levels.length / 2));
  const [own, other] = (['winRate', 'referenceWinRate'] as const).map(
    (rate) => sum(harder.map((level) => level[rate].value)) / harder.length,
  );
  // Nothing says how strong a bot that is no person is, so it may well be the reference's equal.
  const isLuck = wanted.classicScore && Math.abs(other - own) < CLEAR_LEAD;
  const shared = variantPhrases(rules);
  const { walls, moveLimit, goalScore } = levels[0].settings;
  return [
    `Each win rate is from ${games} fresh games, which had no part in choosing the level. Its range is a 95% interval for their luck.`,
    levels.some(({ forecast }) => forecast)
      ? 'The players are simulated. A forecast also allows for other styles of play, and real people may still lie outside it. Playtest the levels before you rely on them.'
      : `The ${printable(wanted.label)} is a program, whose results say little about people's.`,
    `Where the ${printable(wanted.label)} wins ${share(own)} of games on the harder half, ${withArticle(reference.label)} wins ${share(other)}.`,
    isLuck && 'So luck decides much of these levels. Smaller fields or longer levels would let skill count for more.',
    (walls || moveLimit || goalScore) &&
      'The first level is not plain, since no goal tile on an open field has the win rate and the length asked for.',
    `A game starts with two tiles, and each move adds one (${oddsText(rules.spawn)}). A minute is ${grouped(wanted.pace)} moves.`,
    shared.length > 0 && `Every level has ${inWords(shared)}.`,
  ].filter((note) => typeof note === 'string');
}
