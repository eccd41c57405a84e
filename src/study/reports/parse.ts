// Reads the JSON of a study or a design back. The file may have been edited, and the reports trust what they are given.

import { checkSettings, VARIANT_SETTINGS } from '../../2048/rules/settings.js';
import { parseSize } from '../../2048/rules/size.js';
import { blaming, InputError, shown } from '../../core/input-error.js';
import { type Input, textChunks } from '../../core/text/chunks.js';
import type { Design } from '../design/design.js';
import { MATCHES } from '../design/verdict.js';
import type { Study } from '../sizes/study.js';
import { migrateDesign, migrateStudy } from './migrate.js';

/** A type's name; a list of one shape; or an object, with `?` after a key that may be absent and `!` after one that may be null. */
type Shape = string | [Shape] | { [key: string]: Shape };

const MAX_REPORT_BYTES = 2 ** 27;
/** A report's first keys come within so many characters, even if a tool has sorted them. */
const HEAD_LENGTH = 4096;
const NO_REPORT = 'give a file that study or design wrote with --out FILE.json';

export function parseReport(input: Input): Study | Design {
  const text = wholeText(input);
  let saved: (Study & Design) | null;
  try {
    saved = JSON.parse(text);
  } catch {
    throw new InputError(`this is not valid JSON; ${NO_REPORT}`);
  }
  if (saved?.results === undefined && saved?.designs === undefined)
    throw new InputError('this JSON is neither a study nor a design');
  if (saved.format !== 1) throw new InputError(`it has format ${shown(saved.format)}, but this tilelab reads format 1`);
  return blaming('the file is damaged: ', () => (saved.designs === undefined ? readStudy(saved) : readDesign(saved)));
}

function wholeText(input: Input): string {
  const decoder = new TextDecoder();
  let text = '';
  let isHeadChecked = false;
  for (const chunk of textChunks(input)) {
    text += decoder.decode(chunk, { stream: true });
    if (text.length > MAX_REPORT_BYTES) throw new InputError('a study or a design may have up to 128 MB');
    if (isHeadChecked || text.length < HEAD_LENGTH) continue;
    if (!/^\s*\{.*"(format|command)"/s.test(text.slice(0, HEAD_LENGTH)))
      throw new InputError(`this is neither a study nor a design; ${NO_REPORT}`);
    isHeadChecked = true;
  }
  return text;
}

function readStudy(study: Study): Study {
  checkShape(study, shapes().study, '');
  if (study.results.length === 0) throw new InputError('results is empty');
  for (const [at, result] of study.results.entries())
    blaming(`results[${at}]: `, () => checkSettings(result, VARIANT_SETTINGS));
  return migrateStudy(study);
}

function readDesign(design: Design): Design {
  checkShape(design, shapes().design, '');
  const { designs, wanted, searched } = design;
  if (Object.values(searched).some((list) => list?.length === 0)) throw new InputError('a list in searched is empty');
  if (wanted.some(({ pace }) => pace === 0)) throw new InputError('a pace must be above 0');
  for (const size of searched.sizes) parseSize(size);
  for (const spawn of searched.spawns) checkSettings({ ...searched, spawn, newTiles: 1 }, ['merge', 'undos', 'spawn']);
  const ranges = wanted.flatMap(({ win, minutes, moves }) => [win, minutes, moves]);
  if (ranges.some((range) => range && range.length !== 2)) throw new InputError('a wanted range must have two ends');
  for (const [place, { match, players, ...rules }] of designs.entries()) {
    blaming(`designs[${place}]: `, () => checkSettings(rules));
    if (
      players.some(
        ({ winRate, band, forecast }) =>
          Math.max(winRate.value, winRate.high, band?.high ?? 0, forecast?.high ?? 0) > 1,
      )
    )
      throw new InputError(`designs[${place}] has a win rate above 1`);
    if (players.some(({ thirds }) => thirds && thirds.length !== 3))
      throw new InputError(`designs[${place}] needs three rates in thirds`);
    if (!MATCHES.includes(match)) throw new InputError(`designs[${place}].match is unknown`);
    if (players.length !== wanted.length) throw new InputError(`designs[${place}] needs a player for each wish`);
  }
  return migrateDesign(design);
}

/** The shapes are built in a function, so that a bundler can drop them where no report is read. */
function shapes(): { study: Shape; design: Shape } {
  const rate = { value: 'number', low: 'number', high: 'number' };
  const mean = all('number', 'mean low! high!');
  const summary = { ...mean, ...all('number', 'min p10 median p90 max') };
  const ranges: Shape = { 'win?': ['number'], 'moves?': ['number'] };
  const rules = { ...all('number', 'rows columns'), spawn: 'string', 'newTiles?': 'number' };
  const head = { seed: 'number', partial: 'boolean', command: 'string' };

  const study: Shape = {
    ...head,
    'scoreNote?': 'string',
    'wanted?': ranges,
    results: [
      {
        ...rules,
        ...all('number', 'goal! maxMoves games won lost capped'),
        ...all(summary, 'score! moves! movesToGoal! scoreAtGoal!'),
        'movesPlayedToGoal!?': summary,
        bot: 'string',
        'winRate!': rate,
        tiles: [{ tile: 'number', rate: rate, moves: mean }],
      },
    ],
    'fits?': [
      {
        ...rules,
        ...all('string', 'bot match'),
        'goal!': 'number',
        winRate: rate,
        movesToGoal: all('number', 'mean! low! high!'),
      },
    ],
  };

  const player: Shape = {
    ...{ bot: 'string', met: 'boolean', games: 'number', winRate: rate },
    ...all(all('number', 'low high'), 'band! movesBand? forecast!?'),
    'thirds?': [rate],
    'movesPlayedToGoal?': mean,
    'playtests?': 'number',
    'morePlaytests?': all('number', 'games low high'),
    ...all(mean, 'movesToGoal! minutes!'),
    ...all(summary, 'score! scoreAtGoal!'),
  };

  const design: Shape = {
    ...head,
    games: 'number',
    wanted: [
      {
        ...ranges,
        'minutes?': ['number'],
        ...all('string', 'bot label'),
        ...all('number', 'pace classicScore! finishedGames!?'),
      },
    ],
    searched: { ...all(['string'], 'sizes spawns'), ...all(['number'], 'goals newTiles wallCounts?') },
    designs: [
      { ...rules, goal: 'number', newTiles: 'number', match: 'string', confirmed: 'boolean', players: [player] },
    ],
  };

  return { study, design };
}

function checkShape(value: unknown, shape: Shape, path: string): void {
  if (typeof shape === 'string') {
    const isSound =
      typeof value === shape && (shape !== 'number' || (Number.isFinite(value) && (value as number) >= 0));
    if (!isSound) throw new InputError(`${path} must be a ${shape}${shape === 'number' ? ' from 0 up' : ''}`);
  } else if (Array.isArray(shape)) {
    if (!Array.isArray(value)) throw new InputError(`${path} must be a list`);
    for (const [at, item] of value.entries()) checkShape(item, shape[0], `${path}[${at}]`);
  } else {
    if (typeof value !== 'object' || value === null) throw new InputError(`${path} must be an object`);
    for (const [key, inner] of Object.entries(shape)) {
      const name = key.replace(/[?!]/g, '');
      const field = (value as Record<string, unknown>)[name];
      const place = path ? `${path}.${name}` : name;
      if (field === undefined && !key.includes('?')) throw new InputError(`${place} is missing`);
      if (field !== undefined && !(field === null && key.includes('!'))) checkShape(field, inner, place);
    }
  }
}

function all(shape: Shape, keys: string): Record<string, Shape> {
  return Object.fromEntries(keys.split(' ').map((key) => [key, shape]));
}
