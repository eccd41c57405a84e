import { createBot } from './create-bot.js';
import { nameOfModel, stylesScoring } from './human.js';
import { type OwnBot, withStrategy } from './own.js';
import { makePlayerFile, parsePlayerFile } from './people/player-file.js';
import { modelStrategy } from './people/strategies.js';
import { parseBotName } from './table.js';

/** The bot that a PLAYER.json describes. `name` is what results call it, and may end in a mistake rate. */
export function parsePlayer(input: string | Uint8Array, name = 'player'): OwnBot {
  const player = parsePlayerFile(input);
  const { classicScore, movesPerMinute, finishedGames } = player;
  const person = {
    label: labelFor(name),
    classicScore,
    movesPerMinute,
    finishedGames,
    ...(!player.skillKnown && { skillKnown: false as const }),
    otherStyles: stylesScoring(classicScore),
  };
  const play = withStrategy(createBot(nameOfModel(player)), modelStrategy(player, person));
  return { name, play, hash: fingerprint(makePlayerFile(player)) };
}

function labelFor(name: string): string {
  const stem = parseBotName(name).base.replace(/^.*[/\\]|\.json$/gi, '');
  return stem.toLowerCase() === 'player' ? 'fitted player' : `fitted player (${stem})`;
}

/** 64-bit FNV-1a, which keeps two players of one name apart. Browsers have no synchronous SHA-256. */
function fingerprint(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(16).padStart(16, '0');
}
