import { CLASSIC, type Rules } from '../rules/rules.js';
import { createBot } from './create-bot.js';
import { memberScoring, stylesScoring } from './human.js';
import { type OwnBot, withStrategy } from './own.js';
import { type Audience, type Member, meanScoreOf, membersUnder, paceOfWins, thirdsOf } from './people/audience.js';
import { makePlayerFile, parsePlayerFile } from './people/player-file.js';
import { STYLE_NAMES } from './people/styles.js';
import { audienceStrategy, modelStrategy } from './people-strategies.js';
import { nameOfAudience, nameOfModel } from './spelled.js';
import type { Person } from './strategy.js';
import { parseBotName } from './table.js';

/** The bot that a PLAYER.json describes. `name` is what results call it, and may end in a mistake rate. */
export function parsePlayer(input: string | Uint8Array, name = 'player'): OwnBot {
  const player = parsePlayerFile(input);
  const { classicScore, movesPerMinute, finishedGames } = player;
  const person = {
    label: labelFor(name, 'people' in player && player.people.length > 1 ? 'audience' : 'player'),
    classicScore,
    movesPerMinute,
    finishedGames,
    ...(!player.skillKnown && { skillKnown: false as const }),
    otherStyles: stylesScoring(classicScore),
  };
  const play =
    'people' in player
      ? audienceBot(player, person)
      : withStrategy(createBot(nameOfModel(player)), modelStrategy(player, person));
  return { name, play, hash: fingerprint(makePlayerFile(player)) };
}

function audienceBot(audience: Audience, person: Person): OwnBot['play'] {
  const { people, ruleSets } = audience;
  const under = (rules: Rules): Member[] => membersUnder(audience, rules);
  const otherStyles = STYLE_NAMES.map((style) =>
    nameOfAudience(people.map(({ classicScore, share }) => memberScoring(classicScore, style, share))),
  );
  const thirds = people.length > 1 ? (rules: Rules) => thirdsOf(under(rules)).map(nameOfAudience) : undefined;
  const own: Person = { ...person, classicScore: meanScoreOf(people), otherStyles, thirds, playtests: ruleSets };
  if (people.length > 1 && people.some(({ movesPerMinute }) => movesPerMinute))
    own.paceOfWins = (winRate, usualPace) => paceOfWins(people, winRate, usualPace);
  const strategy = audienceStrategy(under(CLASSIC), own, under);
  return withStrategy(createBot(nameOfAudience(under(CLASSIC))), strategy);
}

function labelFor(name: string, noun: string): string {
  const stem = parseBotName(name).base.replace(/^.*[/\\]|\.json$/gi, '');
  return [noun, 'player'].includes(stem.toLowerCase()) ? `fitted ${noun}` : `fitted ${noun} (${stem})`;
}

/** 64-bit FNV-1a, which keeps two players of one name apart. Browsers have no synchronous SHA-256. */
function fingerprint(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(16).padStart(16, '0');
}
