import doubling from 'kernel:people';
import fibonacci from 'kernel:people-fibonacci';
import { takeMemory } from '../../../core/kernel.js';
import { range } from '../../../core/lists.js';
import { WORDS } from '../../../core/random.js';
import { createJudge, searchFor } from '../../bots/people/judge.js';
import type { Judge } from '../../bots/people/judgement.js';
import { SHORTFALL_UNIT, TOP_SEARCH_TILE } from '../../bots/people/offsets.js';
import { unitsOf } from '../../bots/people/plain-features.js';
import { crowdedCells, FEATURES, foresightOf, LOOK_AHEAD, sharpenedWeights } from '../../bots/people/style.js';
import { KERNEL_RULES } from '../../bots/search/create-search.js';
import { roomyCells } from '../../bots/search/evaluation.js';
import { HURRY_MOVES } from '../../bots/search/hurry.js';
import { canUnroll, startRoutines } from '../../bots/search/line-writer.js';
import { excessRank } from '../../bots/search/measures.js';
import { SEARCH_ROUTINES } from '../../bots/search/routines.js';
import { maySqueeze, prepareSearch, setSearchShape } from '../../bots/search/search.js';
import type { People } from '../../bots/strategy.js';
import type { CheckedBot } from '../../bots/table.js';
import { checkScore, type GameRange, Outcomes, type Playout } from '../../engine/outcomes.js';
import type { MergeRule } from '../../rules/merge.js';
import { emptyBoard } from '../../rules/move.js';
import { largestTile } from '../../rules/odds.js';
import { RANKS } from '../../rules/offsets.js';
import { type Rules, usesOnly } from '../../rules/rules.js';
import { ranksOf } from '../../rules/tiles.js';
import { reachOf } from '../../rules/undos.js';
import { VALUED_RANKS } from './offsets.js';
import { PEOPLE_ROUTINES } from './routines.js';

type Kernel = ReturnType<typeof doubling>;

/** Each lane keeps a byte for each cell of every field that its undos could lead back to. */
const MOST_KEPT_CELLS = 16_384;
/** The moves of each lane in a slice, times the cells. With these a slice takes a few milliseconds. */
const SLICE_WORK = { glancing: 32_768, searching: 2048 };

/** Whether the kernel supports these rules and this bot. */
export function fitsPeople(rules: Rules, bot: CheckedBot): boolean {
  if (!bot.people || !usesOnly(rules, KERNEL_RULES) || !canUnroll(rules)) return false;
  if (looksAhead(bot.people(rules)) && maySqueeze(rules.size, crowdedCells(rules))) return false;
  // With larger tiles, the worths that give the score could outgrow a double.
  const { rows, columns } = rules.size;
  return reachOf(rules.undos) * rows * columns <= MOST_KEPT_CELLS && largestTile(rules.spawn) <= 65536;
}

/**
 * Plays 16 games of simulated people at once, one in each SIMD lane. `fitsPeople` must hold.
 * The kernel rates moves roughly. Where that could change a choice, it asks the exact judge of bots/people.
 */
export class PeoplePlayout implements Playout {
  private readonly outcomes = new Outcomes();
  private readonly kernel: Kernel;
  private readonly sliceSteps: number;

  constructor(rules: Rules, bot: CheckedBot) {
    const { size, merge } = rules;
    const people = (bot.people as (rules: Rules) => People)(rules);
    const excess = excessRank(rules);
    const search = searchFor(people.members, rules);
    const judges: Judge[] = [];
    const judge = (person: number, share: number, moves: number, score: number): number => {
      const member = people.members[person];
      judges[person] ??= createJudge(member, rules, foresightOf(member.skill) > 0 ? search : undefined);
      return judges[person].choose(input, share, { moves, score });
    };
    const onEnd = (
      lane: number,
      score: number,
      moves: number,
      topRank: number,
      ending: number,
      game: number,
      undone: number,
    ): void => {
      for (let rank = 1; rank <= topRank; rank++)
        this.outcomes.addRank(rank, rank > excess ? movesToRank[RANKS * lane + rank - excess] : 0);
      this.outcomes.addGame(checkScore(score, game), moves, topRank, ending, game, undone);
    };

    const memory = takeMemory();
    const routines = startRoutines({ ...SEARCH_ROUTINES, ...PEOPLE_ROUTINES }, rules, memory);
    const kernel = { doubling, fibonacci }[merge.name]({
      env: { memory },
      'routines.as': routines,
      'measures.as': routines,
      'people.as': { judge, onEnd },
      'search.as': { onBranch() {} },
    });
    setRules(kernel, rules);
    setLimits(kernel, rules, search !== undefined);
    setPeople(kernel, rules, people, bot.mistakeThreshold);
    const input = new Uint8Array(memory.buffer, kernel.input.value, size.rows * size.columns);
    const movesToRank = new Float64Array(memory.buffer, kernel.MOVES_TO_RANK.value, 16 * RANKS);
    this.kernel = kernel;
    this.sliceSteps = Math.ceil(SLICE_WORK[search ? 'searching' : 'glancing'] / input.length);
  }

  *play({ seed, first, count }: GameRange): Generator<Outcomes, void> {
    const { kernel, outcomes } = this;
    kernel.begin(seed, first, count);
    while (kernel.isPlaying()) {
      outcomes.clear();
      outcomes.moves = kernel.playSlice(this.sliceSteps);
      yield outcomes;
    }
  }
}

function looksAhead({ members }: People): boolean {
  return members.some(({ skill }) => foresightOf(skill) > 0);
}

function setRules(kernel: Kernel, rules: Rules): void {
  const { size, spawn, merge, goal, goalScore, moveLimit, undos } = rules;
  const excess = excessRank(rules);
  prepareSearch(kernel, rules, LOOK_AHEAD, excess);
  new Uint8Array(kernel.memory.buffer, kernel.input.value).set(ranksOf(emptyBoard(rules), merge));
  setSearchShape(kernel, rules, LOOK_AHEAD, size);
  kernel.setField(size.rows, size.columns, excess, rules.startTiles, rules.newTiles);
  const goalRank = goal === null ? RANKS : merge.rankOf(goal);
  kernel.setEnding(goalRank, goalScore ?? Infinity, moveLimit ?? Infinity, HURRY_MOVES, rules.maxMoves);
  kernel.setUndos(undos.count, undos.depth);
  for (const { tile, threshold } of spawn) kernel.addOdds(merge.rankOf(tile) - excess, threshold);
  const { buffer } = kernel.memory;
  new Float64Array(buffer, kernel.WORTHS.value).set(worthsOf(merge).slice(excess).with(0, 0));
  new Float64Array(buffer, kernel.TILES.value).set(range(excess, RANKS).map(merge.tileOf));
}

/** Past these limits a sum of routines.ts may overflow, so the judge takes over. */
function setLimits(kernel: Kernel, { size, merge }: Rules, searches: boolean): void {
  const [cells, side] = [size.rows * size.columns, Math.max(size.rows, size.columns)];
  // A moment has 16 bits, and each merge of a move adds 4 to the mass at most.
  const mostMass = Math.floor(0xffff / side) - 2 * cells;
  const mostTile = Math.min(2 ** 24 - 1, 2 ** 31 / (cells * side));
  kernel.setLimits(
    searches ? Math.min(mostMass, kernel.mostUnrolledMass(LOOK_AHEAD)) : mostMass,
    range(0, VALUED_RANKS).findLast((rank) => merge.tileOf(rank) <= mostTile) as number,
  );
}

/** For each rank, what the merges that make its tile score. Every tile is made from the one below it, and the rest. */
function worthsOf({ tileOf, rankOf }: MergeRule): number[] {
  const worths = [0, 0];
  for (const rank of range(2, RANKS))
    worths.push(tileOf(rank) + worths[rank - 1] + worths[rankOf(tileOf(rank) - tileOf(rank - 1))]);
  return worths;
}

function setPeople(kernel: Kernel, rules: Rules, { members, areDrawn }: People, mistakeThreshold: number): void {
  kernel.setCrowding(crowdedCells(rules), roomyCells());
  kernel.createPeople(members.length, areDrawn, mistakeThreshold / WORDS);
  const { buffer } = kernel.memory;
  new Float64Array(buffer, kernel.SEARCH_WEIGHTS.value).set(
    range(0, RANKS).map((rank) => Math.min(rules.merge.tileOf(rank), TOP_SEARCH_TILE) / (1024 * SHORTFALL_UNIT)),
  );
  const units = unitsOf(rules.merge);
  for (const member of members) {
    const weights = [false, true].flatMap((hurries) =>
      sharpenedWeights(member, hurries).map((weight, at) => weight / (units[FEATURES[at]] ?? 1)),
    );
    new Float32Array(buffer, kernel.addPerson(member.share, member.mistakes, foresightOf(member.skill))).set(weights);
  }
}
