// The candidates of a campaign. The pool surveys more fields while it lacks levels, and refuses wishes that stay unmet.
import { makeSize } from '../../2048/rules/size.js';
import { InputError } from '../../core/input-error.js';
import { range } from '../../core/lists.js';
import { type Random, streamRandom } from '../../core/random.js';
import { amount, share, span, withArticle } from '../design/report/phrases.js';
import { type Candidate, hasWantedLength, MAX_MISS, mayMeet } from './candidate.js';
import { drawWalledFields, type FieldSettings } from './fields.js';
import type { Play } from './games.js';
import { minutesOf, type Plan } from './plan.js';
import { candidatesIn, drawLimits, type Survey, survey } from './survey.js';

/** How many walled fields are added at a time, and how often at most. */
const FIELDS = { least: 30, perLevel: 2.5 };
const MOST_GROWTHS = 4;

export class Pool {
  private all: Candidate[] = [];
  private readonly fields: Survey[] = [];
  private readonly random: Random;
  private readonly walledFields: Iterator<FieldSettings, void>;
  private readonly limitsDrawn = new Set<string>();
  private growths = 0;

  constructor(
    private readonly plan: Plan,
    private readonly play: Play,
  ) {
    this.random = streamRandom(plan.seed, 1);
    this.walledFields = drawWalledFields(plan.sizes, this.random);
  }

  /** Those of the wanted length, by what is known now. */
  candidates(): Candidate[] {
    return this.all.filter((candidate) => hasWantedLength(candidate, this.plan));
  }

  /** Surveys until each target seems to have a candidate of its own. */
  async fill(reached: number): Promise<void> {
    const { sizes, targets } = this.plan;
    const open = sizes.map((size) => ({ size: makeSize(size) }));
    await this.addFields(open, reached / 10);
    // Walls and limits only make a level harder, so the open fields show at once whether any is easy enough.
    if (!this.candidates().some(({ winRate }) => winRate >= targets[0] - 1.5 * MAX_MISS))
      throw this.refusal(targets[0]);
    for (let unmet: number | undefined = targets[0]; unmet !== undefined; unmet = this.unmetTarget())
      await this.grow(unmet, reached);
  }

  canGrow(): boolean {
    return this.growths < MOST_GROWTHS;
  }

  /** Adds new fields, and new limits on all fields. `target` is the win rate that lacks a level. */
  async grow(target: number, reached = 0): Promise<void> {
    const { plan, random, limitsDrawn } = this;
    if (!this.canGrow()) throw this.refusal(target);
    this.growths++;
    const count = Math.max(FIELDS.least, Math.ceil(FIELDS.perLevel * plan.targets.length));
    const walled = range(0, count).flatMap(() => this.walledFields.next().value ?? []);
    await this.addFields(walled, reached / 2);
    const limited = this.fields.flatMap((field, at) =>
      drawLimits(field, plan, random)
        .filter((limit) => !limitsDrawn.has(`${at} ${limit}`) && limitsDrawn.add(`${at} ${limit}`))
        .map((moveLimit) => ({ field, settings: { ...field.settings, moveLimit } })),
    );
    const surveys = await survey(
      limited.map(({ settings }) => settings),
      plan,
      this.play,
      reached,
    );
    this.all = this.all.concat(surveys.flatMap((one, at) => candidatesIn(one, limited[at].field, plan)));
  }

  private async addFields(settings: FieldSettings[], reached: number): Promise<void> {
    const fields = await survey(settings, this.plan, this.play, reached);
    this.fields.push(...fields);
    this.all = this.all.concat(fields.flatMap((field) => candidatesIn(field, field, this.plan)));
  }

  /** Gives each target in turn the easiest candidate that is left for it. */
  private unmetTarget(): number | undefined {
    const left = this.candidates().sort((one, other) => other.winRate - one.winRate);
    return this.plan.targets.find((target) => {
      const at = left.findIndex((candidate) => mayMeet(candidate, target));
      if (at >= 0) left.splice(at, 1);
      return at < 0;
    });
  }

  private refusal(target: number): InputError {
    const longest = Math.max(...this.fields.map(({ own }) => own.tally.moves.max));
    return new InputError(causeOf(target, this.candidates(), minutesOf(longest, target, this.plan), this.plan));
  }
}

/** Says why a target has no level, and what to change. `longest` is the length of the longest game, in minutes. */
function causeOf(target: number, candidates: Candidate[], longest: number, { wanted }: Plan): string {
  const [who, length] = [withArticle(wanted.label), `${span(wanted.minutes)} minutes`];
  if (longest < wanted.minutes[0])
    return `on these fields ${who} loses within about ${amount(longest, 'minute')}, so no win takes ${length}; allow fewer --minutes or larger --sizes`;
  if (candidates.length === 0) return `found no goal that takes ${who} ${length}; widen --minutes`;
  const easiest = candidates.reduce((most, { winRate }) => Math.max(most, winRate), 0);
  const levels = `of ${length} that ${who} wins in ${share(target)} of games`;
  if (easiest < target - MAX_MISS / 2)
    return `found no level ${levels}, as the easiest is won in about ${share(easiest)}; lower --win-rate, or allow fewer --minutes or larger --sizes`;
  return `found too few different levels ${levels}; ask for fewer --levels, or widen --minutes or --sizes`;
}
