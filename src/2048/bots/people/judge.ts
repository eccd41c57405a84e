// How a simulated person rates the moves, written to be read. The kernel in judgement.as.ts is tested against it.
import { sum } from '../../../core/lists.js';
import { createField } from '../../engine/field.js';
import { KEYS } from '../../rules/move.js';
import { type Rules, usesOnly } from '../../rules/rules.js';
import { createExpectimax, type Expectimax, KERNEL_RULES } from '../search/create-search.js';
import { createWinRaiser, isHurried, type Progress } from '../search/hurry.js';
import { excessRank, roomToLower } from '../search/measures.js';
import { drawMove, type Judge, tunedJudge } from './judgement.js';
import { SHORTFALL_UNIT, TOP_SEARCH_TILE } from './offsets.js';
import { plainFeatures } from './plain-features.js';
import { crowdedCells, FEATURES, foresightOf, LOOK_AHEAD, type Model, sharpenedWeights } from './style.js';

export function createJudge(model: Model, rules: Rules, search = searchFor([model], rules)): Judge {
  return usesOnly(rules, KERNEL_RULES) ? tunedJudge(model, rules, search) : plainJudge(model, rules, search);
}

/** Undefined if none of them looks ahead. An audience shares one search, since each takes a WebAssembly memory. */
export function searchFor(models: readonly Model[], rules: Rules): Expectimax | undefined {
  return models.some(({ skill }) => foresightOf(skill) > 0) ? createExpectimax(rules, LOOK_AHEAD) : undefined;
}

export function plainJudge(model: Model, rules: Rules, search = searchFor([model], rules)): Judge {
  const field = createField(rules);
  const raiseWins = createWinRaiser(rules);
  const foresight = foresightOf(model.skill);

  function features(ranks: Uint8Array): Float32Array {
    const byMove = KEYS.map((key) => plainFeatures(ranks, key, field));
    return Float32Array.from(FEATURES.flatMap((name) => byMove.map((move) => move[name])));
  }

  function weigh(ranks: Uint8Array, progress?: Progress): Float64Array {
    const weights = sharpenedWeights(model, isHurried(progress, rules));
    const measured = features(ranks);
    field.load(ranks);
    const legal = field.legalMoves();
    const ratings = Float64Array.from(KEYS, (_, direction) =>
      legal & (1 << direction) ? sum(weights.map((weight, at) => measured[4 * at + direction] * weight)) : -Infinity,
    );
    if (!search || ratings.filter(Number.isFinite).length < 2 || field.emptyCells() > crowdedCells(rules))
      return ratings;

    // Each move is marked down by how far the search puts it below the best, and more so as the top tile grows.
    const values = search.values(ranks, progress);
    const top = rules.merge.tileOf(field.topRank() - roomToLower(ranks, excessRank(rules)));
    const searchWeight = (foresight * Math.min(top, TOP_SEARCH_TILE)) / (1024 * SHORTFALL_UNIT);
    return ratings.map((rating, direction) => rating + searchWeight * (values[direction] - Math.max(...values)));
  }

  function rate(ranks: Uint8Array, progress?: Progress): Float64Array {
    const ratings = weigh(ranks, progress);
    if (isHurried(progress, rules)) raiseWins(ratings, ranks, progress.score);
    return ratings;
  }

  return { features, rate, choose: (ranks, share, progress) => drawMove(rate(ranks, progress), share) };
}
