// A wish as the form holds it, and as the `want` of an address or a command.
import { human } from '../../2048/bots/human.js';
import { MAX_SCORE, MIN_SCORE } from '../../2048/bots/people/styles.js';
import type { Range } from '../../core/text/ranges.js';
import { quoted } from '../../core/wording.js';
import type { Wanted } from '../../study/design/plan.js';
import { makeWant } from '../../study/design/wishes.js';
import { grouped } from '../browser/wording.js';
import { WrongField } from './wrong-field.js';

/** A blank end of a range is open. */
export interface Player {
  /** A bot's name, `BY_SCORE` or `BY_RANGE`. */
  kind: string;
  score: string;
  lowScore: string;
  highScore: string;
  /** In percent. */
  winLow: string;
  winHigh: string;
  lengthLow: string;
  lengthHigh: string;
  /** Only a link can ask for moves. */
  unit: 'minutes' | 'moves';
}

export const BY_SCORE = 'by-score';
export const BY_RANGE = 'by-range';
export const KINDS: Record<string, string> = {
  ...human.menu,
  [BY_SCORE]: 'By average score…',
  [BY_RANGE]: 'A mix, by range of scores…',
};

const NO_WISH = {
  score: '',
  lowScore: '',
  highScore: '',
  winLow: '',
  winHigh: '',
  lengthLow: '',
  lengthHigh: '',
  unit: 'minutes',
} as const;

/** A blank player, of the first kind that the form does not have yet. */
export function anotherPlayer(players: Player[]): Player {
  const unused = Object.keys(KINDS).find((kind) => players.every((player) => player.kind !== kind));
  return { ...NO_WISH, kind: unused ?? BY_SCORE };
}

export function playerOf({ bot, win, minutes, moves }: Pick<Wanted, 'bot' | 'win' | 'minutes' | 'moves'>): Player {
  const [, score = ''] = /^human:(\d+)$/.exec(bot) ?? [];
  const [, lowScore = '', highScore = ''] = /^human:(\d+)-(\d+)$/.exec(bot) ?? [];
  const [winLow = '', winHigh = ''] = win?.map((rate) => String(tidy(100 * rate))) ?? [];
  const [lengthLow = '', lengthHigh = ''] = (minutes ?? moves)?.map(String) ?? [];
  const unit = moves ? 'moves' : 'minutes';
  const kind = score ? BY_SCORE : lowScore ? BY_RANGE : bot;
  return { kind, score, lowScore, highScore, winLow, winHigh, lengthLow, lengthHigh, unit };
}

/** Throws a `WrongField`, in the form's words. */
export function wantOf(player: Player, place: number): string {
  const refuse = (field: keyof Player, message: string): never => {
    throw new WrongField(message, field, place);
  };
  const amount = (field: keyof Player, what: string, unit = ''): number | undefined => {
    const text = player[field].trim();
    // A phone's keypad may offer only a decimal comma. One before three digits groups thousands.
    const plain = text
      .replace(unit, '')
      .replace(/[, ](?=\d{3}\b)/g, '')
      .replace(',', '.')
      .trim();
    if (/^(\d{1,9}(\.\d{0,4})?|\.\d{1,4})$/.test(plain)) return Number(plain);
    return text === '' ? undefined : refuse(field, `${what} must be a number from 0 up, not ${quoted(text)}`);
  };

  function score(field: keyof Player): number {
    const points = Math.round(amount(field, 'the average score') ?? 0);
    if (points >= MIN_SCORE && points <= MAX_SCORE) return points;
    return refuse(field, `give an average score from ${grouped(MIN_SCORE)} to ${grouped(MAX_SCORE)} points`);
  }

  function bot(): string {
    if (player.kind === BY_SCORE) return `human:${score('score')}`;
    if (player.kind !== BY_RANGE) return player.kind;
    const [low, high] = [score('lowScore'), score('highScore')];
    if (low > high) refuse('lowScore', `put the lower score first: ${grouped(high)} to ${grouped(low)}`);
    return `human:${low}-${high}`;
  }

  function win(): Range | undefined {
    const [low, high] = (['winLow', 'winHigh'] as const).map((field) => {
      const percent = amount(field, 'a share of wins', '%');
      return (percent ?? 0) <= 100 ? percent : refuse(field, 'nobody wins more than 100% of games');
    });
    if (low === undefined && high === undefined) return undefined;
    if ((low ?? 0) > (high ?? 100)) refuse('winLow', `put the lower share of wins first: ${high} to ${low}`);
    if (low === high && low !== 0 && low !== 100)
      refuse('winHigh', `no rules can be shown to give exactly ${low}% wins, so leave some room around it`);
    return [tidy((low ?? 0) / 100), tidy((high ?? 100) / 100)];
  }

  function length(): Range | undefined {
    const [low, high] = (['lengthLow', 'lengthHigh'] as const).map((field) => amount(field, `the ${player.unit}`));
    if (low === undefined && high === undefined) return undefined;
    if (high === undefined) return refuse('lengthHigh', `give the most ${player.unit} that a win may take, too`);
    if ((low ?? 0) > high) refuse('lengthLow', `put the shorter length first: ${high} to ${low}`);
    if ((low ?? 0) === high)
      refuse(
        'lengthHigh',
        `no rules can be shown to take exactly ${high} ${player.unit}, so leave some room around it`,
      );
    return [low ?? 0, high];
  }

  return makeWant({ bot: bot(), win: win(), [player.unit]: length() });
}

/** Rounds away floating-point noise, as in 100 * 0.07. */
function tidy(value: number): number {
  return Number(value.toPrecision(12));
}
