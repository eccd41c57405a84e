// How one person, and how an audience, plays as a bot.
import { sum } from '../../core/lists.js';
import type { Random } from '../../core/random.js';
import { anyOf, setOf } from '../engine/move-sets.js';
import { KEYS } from '../rules/move.js';
import type { Rules } from '../rules/rules.js';
import { ranksOf } from '../rules/tiles.js';
import type { Habits } from './people/audience.js';
import { createJudge, searchFor } from './people/judge.js';
import { drawMove, type Judge } from './people/judgement.js';
import { foresightOf, type Model } from './people/style.js';
import type { Choice, Person, Strategy } from './strategy.js';

export type Shared = Habits & { share: number };

/** A member, ready to play. It is drawn by a random number below `bound`, unless an earlier one is. */
interface Candidate {
  judge: Judge;
  mistakes: number;
  bound: number;
}

/** Draws a word even where only one move is legal. */
const SOFTMAX: Choice = {
  isOpen: (ratings) => ratings.filter(Number.isFinite).length > 1,
  pick: (ratings, random) => drawMove(ratings, random()),
};

export function modelStrategy(model: Model, person?: Person): Strategy {
  return {
    cost: costOf(model),
    createRater(rules) {
      const judge = createJudge(model, rules);
      return (position) => [...judge.rate(ranksOf(position.board, rules.merge), position)];
    },
    choice: SOFTMAX,
    createPlayer(field) {
      const judge = createJudge(model, field.rules);
      return (random, moves) => judge.choose(field.ranks(), random(), { moves, score: field.score() });
    },
    people: () => ({ members: [{ ...model, share: 1, mistakes: 0 }], areDrawn: false }),
    person,
  };
}

/**
 * A game's first choice draws who plays it. Each game of a study has its own source of chance, so the source tells the
 * games apart. `usual` are the members by which the cost is estimated.
 */
export function audienceStrategy(
  usual: readonly Shared[],
  person?: Person,
  membersUnder = (_: Rules): readonly Shared[] => usual,
): Strategy {
  const drawn = new WeakMap<Random, Candidate>();
  const drawCandidate = (candidates: Candidate[], random: Random): Candidate => {
    const mark = random() * candidates[candidates.length - 1].bound;
    const candidate = candidates.find(({ bound }) => mark < bound) as Candidate;
    drawn.set(random, candidate);
    return candidate;
  };
  const errs = ({ mistakes }: Candidate, random: Random): boolean => mistakes > 0 && random() < mistakes;
  return {
    cost: sum(usual.map((member) => member.share * costOf(member))) / sum(usual.map(({ share }) => share)),
    createRater(rules) {
      const candidates = candidatesOf(membersUnder(rules), rules);
      return ({ board, moves, score }, random) => {
        // A caller of the library may use one source for many games.
        const candidate = drawn.get(random);
        // An undo may lead back to a game's start, which must not bring another person.
        const isMidGame = moves > 0 || rules.undos.count > 0;
        const { judge } =
          candidate && isMidGame && candidates.includes(candidate) ? candidate : drawCandidate(candidates, random);
        return [...judge.rate(ranksOf(board, rules.merge), { moves, score })];
      };
    },
    choice: {
      isOpen: SOFTMAX.isOpen,
      pick: (ratings, random) =>
        errs(drawn.get(random) as Candidate, random)
          ? anyOf(setOf(KEYS.filter((_, at) => ratings[at] > -Infinity)), random)
          : SOFTMAX.pick(ratings, random),
    },
    createPlayer(field) {
      const candidates = candidatesOf(membersUnder(field.rules), field.rules);
      return (random, moves) => {
        const candidate = drawn.get(random) ?? drawCandidate(candidates, random);
        if (errs(candidate, random)) return anyOf(field.legalMoves(), random);
        return candidate.judge.choose(field.ranks(), random(), { moves, score: field.score() });
      };
    },
    people: (rules) => ({ members: membersUnder(rules), areDrawn: true }),
    person,
  };
}

function candidatesOf(members: readonly Shared[], rules: Rules): Candidate[] {
  const search = searchFor(members, rules);
  let bound = 0;
  return members.map((member) => {
    bound += member.share;
    const judge = createJudge(member, rules, foresightOf(member.skill) > 0 ? search : undefined);
    return { judge, mistakes: member.mistakes, bound };
  });
}

function costOf({ skill }: Model): number {
  return foresightOf(skill) > 0 ? 100 : 10;
}
