// The assumptions behind a design's figures.
import { parseSize } from '../../../2048/rules/size.js';
import { variantPhrases } from '../../../2048/rules/wording.js';
import { counted, grouped, printable } from '../../../core/wording.js';
import type { Design } from '../design.js';
import type { Wanted } from '../plan.js';
import { ENOUGH_PLAYTESTS } from '../verdict.js';
import { extent, inWords, oddsText, rough } from './phrases.js';

const BUILT_IN_PEOPLE =
  'The players are simulated. Their style was measured on a few people, on fields up to 4x4 with one new tile a move, and is assumed to carry over to other rules. Try the result on your own players.';
const UNTESTED_RULES = 'No recorded person shows how people play with walls, Fibonacci tiles, a move limit or undos.';

export function assumptions({ wanted, searched, designs, games, partial }: Design): string[] {
  const players = wanted.map((wish, at) => {
    const winners = designs[0]?.players[at].pace;
    const pace = winners ? `its winners under no. 1 make about ${grouped(winners)}` : `makes ${grouped(wish.pace)}`;
    return `The ${printable(wish.label)} ${skillText(wish)}, and ${pace} moves a minute.`;
  });
  const people = wanted.flatMap((wish, at) => {
    if (wish.finishedGames !== undefined)
      return fittedText(wish, wish.finishedGames, designs[0]?.players[at].playtests);
    return wish.classicScore === null ? [] : BUILT_IN_PEOPLE;
  });
  const sides = searched.sizes.flatMap((size) => Object.values(parseSize(size)));
  const tried = [
    searched.sizes.length > 1
      ? `${grouped(searched.sizes.length)} fields with sides of ${extent(sides)}`
      : `the field ${searched.sizes[0]}`,
    `${searched.goals.length > 1 ? 'goals' : 'the goal'} ${extent(searched.goals)}`,
    `${extent(searched.newTiles)} new ${String(searched.newTiles) === '1' ? 'tile' : 'tiles'} a move`,
    ...(searched.wallCounts ? [`${extent(searched.wallCounts)} walls in a few layouts`] : []),
    ...(searched.moveLimits ? ['move limits'] : []),
  ];
  const scope = inWords(tried);
  const undoing = searched.undos ? 'a player undoes only when no move is left' : 'nobody undoes a move';
  const hasVariants = designs.some((rules) => variantPhrases(rules).length > 0);
  const freshGames = designs[0]?.confirmed && designs[0].players.map((one) => one.games);
  const fresh = freshGames
    ? ` The best rules were then measured anew, on ${extent(freshGames, grouped)} fresh games for each player.`
    : '';
  return [
    ...new Set([...players, ...people]),
    ...(hasVariants && people.includes(BUILT_IN_PEOPLE) ? [UNTESTED_RULES] : []),
    `A game starts with two tiles, and ${undoing}. The spawn odds are ${searched.spawns.map(oddsText).join('; or ')}.`,
    partial
      ? `The search was to cover ${scope}, and was stopped after ${counted(games, 'game')}.${fresh}`
      : `The search covered ${scope}, over ${grouped(games)} games in all.${fresh}`,
  ];
}

function skillText({ label, classicScore, skillKnown }: Wanted): string {
  if (skillKnown === false) return 'is of unknown skill, since its playtests could not tell it';
  if (classicScore === null) return "is a program, whose results say little about people's";
  const average = `${rough(classicScore)} points on the classic 4x4 game`;
  if (label.endsWith('random moves')) return `would average ${average} without those moves`;
  return label.includes(grouped(classicScore)) ? 'does so on average on the classic 4x4 game' : `averages ${average}`;
}

function fittedText({ label, skillKnown }: Wanted, finished: number | null, near?: number): string {
  const basis = near
    ? `of which about ${grouped(near)} had rules like no. 1`
    : 'and its style is assumed to carry over to other rules';
  const style = `The ${printable(label)} is simulated from playtests, ${basis}. The testers are taken to be like your players.`;
  if (finished === null || skillKnown === false) return style;
  if (finished === 0) return `${style} None of those games was finished, so its skill is a guess.`;
  return `${style} Its skill rests on ${counted(finished, 'finished game')}${finished < ENOUGH_PLAYTESTS ? ', too few to be sure of it' : ''}.`;
}
