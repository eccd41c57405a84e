// Copying people's moves need not copy their results. So the players that the moves describe are simulated, and then
// shifted by as much of the gap in results as chance does not explain. A gap is the logarithm of the games that the
// simulated player would have lost, over those that the people did lose.
import { nameOfAudience } from '../../2048/bots/spelled.js';
import type { Rules } from '../../2048/rules/rules.js';
import { groupedBy, sum } from '../../core/lists.js';
import { habitsOf } from './coefficients.js';
import type { Part } from './people.js';
import type { Ending } from './playtests.js';
import { keyBiasOf } from './style.js';
import { expectedLosses, longestIn, lossesIn } from './survival.js';
import type { PlayAll } from './trials.js';

/** The simulated games of one rung, for all who played a set of rules. */
const RUNG = { perRecordedGame: 8, fewestGames: 240, mostGames: 2400, mostMoves: 800_000, fewestEach: 12 };
/** The shift from one rung to the next, and the rungs that a search visits until it has passed its aim. */
const RUNG_SHIFT = 0.35;
const STRIDES = [1, 2, 4, 7, 11, 15];
/** A simulated game stops at this multiple of the longest recorded one, since it tells nothing after that. */
const CAP_FACTOR = 1.5;
/** How large a real gap is expected to be: for all who played a set of rules, and for some of them beyond that. */
const USUAL_GAP = { group: 1.2, own: 0.7 };
/** Where skill hardly moves the results, as on a tiny field, a small gap must not cause a large shift. */
const MOST_SHIFT_PER_GAP = 5;
/** A gap of this size is 1% to 2% of the score, and not worth a rung. */
const LEAST_GAP = 0.03;

/** By chance the bias toward keys is about 4. Past this it is a habit, which no simulated player has. */
const KEY_HABIT = 25;

/** The results of some players of one kind at each shift. A rung is played when it is first needed. */
class Ladder {
  readonly losses: number[];
  private readonly rungs = new Map<number, Promise<number[]>>();

  constructor(
    readonly parts: readonly Part[],
    private readonly play: (rung: number) => Promise<number[]>,
  ) {
    this.losses = parts.map((part) => lossesIn(endingsOf(part)));
  }

  /** Each player's expected losses. */
  at(rung: number): Promise<number[]> {
    if (!this.rungs.has(rung)) this.rungs.set(rung, this.play(rung));
    return this.rungs.get(rung) as Promise<number[]>;
  }

  /** The gap that the shift to a rung closes. */
  async heightOf(rung: number): Promise<number> {
    return gapOf(sum(await this.at(0)), sum(await this.at(rung)));
  }

  /** The place that closes a gap, by interpolation between the two rungs around it. */
  async placeFor(gap: number): Promise<number> {
    if (Math.abs(gap) < LEAST_GAP) return 0;
    const sign = Math.sign(gap);
    const limit = (MOST_SHIFT_PER_GAP * Math.abs(gap)) / RUNG_SHIFT;
    const excessAt = async (rung: number): Promise<number> => sign * ((await this.heightOf(sign * rung)) - gap);
    let short = 0;
    for (let far of STRIDES) {
      if (short >= limit) break;
      if ((await excessAt(far)) < 0) {
        short = far;
        continue;
      }
      while (far - short > 1) {
        const middle = (short + far) >> 1;
        if ((await excessAt(middle)) < 0) short = middle;
        else far = middle;
      }
      const [below, above] = [await excessAt(short), await excessAt(far)];
      return sign * Math.min(limit, short + below / (below - above));
    }
    return sign * Math.min(limit, short);
  }
}

/**
 * Moves the shift of each part, which are all those of one set of rules. Returns the chance that their results really
 * differ from those of the players that they began as. `onShare` gets the share of the work that is done.
 */
export async function matchSkills(
  parts: readonly Part[],
  rules: Rules,
  play: PlayAll,
  onShare: (share: number) => void,
): Promise<number> {
  const played = parts.filter((part) => endingsOf(part).some(({ moves }) => moves > 0));
  if (played.length === 0) return 1;
  const recorded = played.flatMap(endingsOf);
  const wanted = Math.min(RUNG.mostGames, Math.max(RUNG.fewestGames, RUNG.perRecordedGame * recorded.length));
  const gamesEach = Math.min(wanted / recorded.length, RUNG.mostMoves / sum(recorded.map(({ moves }) => moves)));
  const ladders = groupedBy(played, ({ kind }) => kind).map((own) => ladderOf(own, rules, gamesEach, play));

  const expected: number[] = [];
  for (const ladder of ladders) expected.push(sum(await ladder.at(0)));
  const group = realGap(sum(expected), lossesIn(recorded), 0, USUAL_GAP.group, ladders.every(hasKeyHabit));
  let fits = 1 - group.chance;
  for (const [at, ladder] of ladders.entries()) {
    onShare((at + 1) / (ladders.length + 1));
    const losses = sum(ladder.losses);
    const kind =
      ladders.length > 1 ? realGap(expected[at], losses, group.gap, USUAL_GAP.own, hasKeyHabit(ladder)) : group;
    if (kind !== group) fits -= ((1 - group.chance) * kind.chance ** 2 * losses) / (lossesIn(recorded) || 1);
    await placeOn(ladder, kind.gap);
  }
  return 1 - fits;
}

/** Each player is compared with the others at the rung nearest their common place, where the comparison is sharpest. */
async function placeOn(ladder: Ladder, gap: number): Promise<void> {
  const rung = Math.round(await ladder.placeFor(gap));
  const [height, expected] = [await ladder.heightOf(rung), await ladder.at(rung)];
  for (const [at, part] of ladder.parts.entries()) {
    const isAlone = ladder.parts.length === 1;
    const own = isAlone ? gap : height + realGap(expected[at], ladder.losses[at], gap - height, USUAL_GAP.own).gap;
    part.shift += RUNG_SHIFT * (await ladder.placeFor(own));
  }
}

/** Such a habit shows that the moves are not fully understood, so there is no reason to expect a gap of 0. */
function hasKeyHabit({ parts }: Ladder): boolean {
  const choices = parts.flatMap(({ games }) => games.flatMap((game) => game.choices));
  return keyBiasOf(parts[0].kind.coefficients, choices) > KEY_HABIT;
}

function ladderOf(parts: readonly Part[], rules: Rules, gamesEach: number, play: PlayAll): Ladder {
  const longest = longestIn(parts.flatMap(endingsOf), 0);
  const capped = { ...rules, maxMoves: Math.ceil(CAP_FACTOR * longest) };
  const starts = parts.map(({ shift }) => shift);
  return new Ladder(parts, async (rung) => {
    const requests = parts.map((part, at) => ({
      bot: nameOfAudience([{ ...habitsOf(part.coefficients, starts[at] + RUNG_SHIFT * rung), share: 1 }]),
      games: Math.max(RUNG.fewestEach, Math.round(gamesEach * endingsOf(part).length)),
    }));
    const simulated = await play(requests, capped);
    return parts.map((part, at) => expectedLosses(endingsOf(part), simulated[at]));
  });
}

/**
 * The posterior mean of a gap, and the chance that it is not just `usual`. The prior gives even odds that it is, and
 * otherwise a normal distribution around it. So a small gap is put down to luck, and a clear one counts in full.
 */
function realGap(
  expected: number,
  losses: number,
  usual: number,
  deviation: number,
  isSure = false,
): { gap: number; chance: number } {
  const beyond = gapOf(expected, losses) - usual;
  const noise = (2 * (1 + 1 / RUNG.perRecordedGame)) / (expected / Math.exp(usual) + losses + 1);
  const signal = deviation ** 2 / (deviation ** 2 + noise);
  const chance = isSure ? 1 : 1 / (1 + Math.exp((-signal * beyond ** 2) / noise / 2) / Math.sqrt(1 - signal));
  return { gap: usual + chance * signal * beyond, chance };
}

/** Half a loss is added to each side, so that games without a loss give a finite gap. */
function gapOf(expected: number, losses: number): number {
  return Math.log((expected + 0.5) / (losses + 0.5));
}

function endingsOf({ games }: Part): Ending[] {
  return games.flatMap(({ ending }) => ending ?? []);
}
