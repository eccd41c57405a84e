// Reads a saved study, design or campaign. The file may have been edited, and the reports trust what they are given.

import { hasGoal } from '../../2048/rules/ending.js';
import { checkSettings, SETTINGS, settingsOf, VARIANT_SETTINGS } from '../../2048/rules/settings.js';
import { parseSize } from '../../2048/rules/size.js';
import { blaming, InputError, shown } from '../../core/input-error.js';
import { type Input, textChunks } from '../../core/text/chunks.js';
import { quoted } from '../../core/wording.js';
import type { Campaign } from '../campaign/campaign.js';
import type { Design } from '../design/design.js';
import { MATCHES } from '../design/verdict.js';
import type { Study } from '../sizes/study.js';
import type { Outcome } from './make.js';
import { migrateDesign, migrateStudy } from './migrate.js';

/** A type's name; a list of one shape; or an object, with `?` after a key that may be absent and `!` after one that may be null. */
type Shape = string | [Shape] | { [key: string]: Shape };

const MAX_REPORT_BYTES = 2 ** 27;
/** A report's first keys come within so many characters, even if a tool has sorted them. */
const HEAD_LENGTH = 4096;
/** A campaign's report and the page draw every cell of every level. */
const MAX_LEVEL_CELLS = 400;
const SHARED_RULES = ['merge', 'spawn', 'startTiles', 'newTiles', 'undos'] as const;
const NO_REPORT = 'give a file that 2048 study, design or campaign wrote with --out FILE.json';

export function parseReport(input: Input): Outcome {
  const text = wholeText(input);
  let saved: (Study & Design & Campaign) | null;
  try {
    saved = JSON.parse(text);
  } catch {
    throw new InputError(`this is not valid JSON; ${NO_REPORT}`);
  }
  // A campaign of Ten Drops has levels too, but no engine.
  const isCampaign = saved?.levels !== undefined && saved.engine !== undefined;
  if (!saved || (saved.results === undefined && saved.designs === undefined && !isCampaign))
    throw new InputError('this JSON is neither a study nor a design nor a campaign of 2048');
  if (saved.format !== 1) throw new InputError(`it has format ${shown(saved.format)}, but this tilelab reads format 1`);
  const read = isCampaign ? readCampaign : saved.designs === undefined ? readStudy : readDesign;
  return blaming('the file is damaged: ', () => read(saved));
}

function wholeText(input: Input): string {
  const decoder = new TextDecoder();
  let text = '';
  let isHeadChecked = false;
  for (const chunk of textChunks(input)) {
    text += decoder.decode(chunk, { stream: true });
    if (text.length > MAX_REPORT_BYTES) throw new InputError('a study, a design or a campaign may have up to 128 MB');
    if (isHeadChecked || text.length < HEAD_LENGTH) continue;
    if (!/^\s*\{.*"(format|command)"/s.test(text.slice(0, HEAD_LENGTH)))
      throw new InputError(`this is neither a study nor a design nor a campaign; ${NO_REPORT}`);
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

function readCampaign(campaign: Campaign): Campaign {
  checkShape(campaign, shapes().campaign, '');
  const { levels, wanted, rules } = campaign;
  if (levels.length === 0) throw new InputError('levels is empty');
  if (wanted.win.length !== 2 || wanted.minutes.length !== 2) throw new InputError('a wanted range must have two ends');
  const shared = settingsOf(blaming('rules: ', () => checkSettings(rules)));
  for (const [at, { settings, winRate, forecast, target, referenceWinRate }] of levels.entries()) {
    const checked = blaming(`levels[${at}]: `, () => checkSettings(settings));
    const stray = Object.keys(settings).find((name) => !Object.hasOwn(SETTINGS, name));
    if (stray !== undefined) throw new InputError(`levels[${at}] has the setting ${quoted(stray)}, which is no rule`);
    const differing = SHARED_RULES.find((name) => !(name in settings) && settingsOf(checked)[name] !== shared[name]);
    if (differing) throw new InputError(`levels[${at}] is not played with the ${differing} that "rules" gives`);
    if (!hasGoal(checked)) throw new InputError(`levels[${at}] has no goal`);
    if (checked.size.rows * checked.size.columns > MAX_LEVEL_CELLS)
      throw new InputError(`levels[${at}] has a field of more than ${MAX_LEVEL_CELLS} cells`);
    if (Math.max(winRate.value, winRate.high, forecast?.high ?? 0, target, referenceWinRate.value) > 1)
      throw new InputError(`levels[${at}] has a win rate above 1`);
  }
  // A designer may have dropped or moved levels by hand, and it is their order that counts.
  return { ...campaign, levels: levels.map((level, at) => ({ ...level, level: at + 1 })) };
}

/** The shapes are built in a function, so that a bundler can drop them where no report is read. */
function shapes(): Record<'study' | 'design' | 'campaign', Shape> {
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

  const campaign: Shape = {
    ...all('number', 'seed games'),
    levels: [
      {
        settings: { size: 'string' },
        ...all('number', 'target games'),
        ...all(rate, 'winRate referenceWinRate'),
        'forecast!': all('number', 'low high'),
        'minutes!': mean,
      },
    ],
    wanted: { ...all('string', 'bot label'), ...all(['number'], 'win minutes'), pace: 'number' },
    reference: all('string', 'bot label'),
    rules: { spawn: 'string' },
    command: 'string',
  };

  return { study, design, campaign };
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
