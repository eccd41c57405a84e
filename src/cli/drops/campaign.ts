import { extname } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../../core/input-error.js';
import { drawSeed } from '../../core/random.js';
import type { Range } from '../../core/text/ranges.js';
import { type Campaign, campaign } from '../../drops/campaign/campaign.js';
import {
  CAMPAIGN_SIZE,
  LEVELS,
  type PlanSettings,
  parseClearRates,
  USUAL_CLEAR_RATE,
} from '../../drops/campaign/plan.js';
import { makeBoard } from '../../drops/formats/board.js';
import { makeCampaignHtml } from '../../drops/report/html.js';
import { clicksText, headline, rateText } from '../../drops/report/wording.js';
import { type FileKind, fileKind, htmlReportKind } from '../../node/file-kind.js';
import { writeOutput } from '../../node/write-output.js';
import { flag, listFlag, seedOption, wholeFlag } from '../shell/flags.js';
import { print, printJson, tell } from '../shell/output.js';
import { prepareOutputs, tryWriting } from '../shell/output-files.js';
import { withProgressUntilStopped } from '../shell/until-stopped.js';
import { addSettingsFlags } from './setting-flags.js';

interface Flags extends PlanSettings {
  json?: boolean;
  out?: string[];
}

const FORMS: Record<string, { kind: FileKind; make(made: Campaign): string }> = {
  '.json': {
    kind: fileKind("a campaign's JSON", /^\{"format":1,"settings":\{[^{}]*"burst":[^{}]*\},"levels":\[/),
    make: (made) => `${JSON.stringify(made)}\n`,
  },
  '.html': { kind: htmlReportKind("a campaign's report", 'Ten Drops campaign'), make: makeCampaignHtml },
};

export const example = 'tilelab drops campaign --levels 20 --clear-rate 20%-90% --seed 7 --out campaign.html';

export function define(command: Command): void {
  const { min, usual, max } = CAMPAIGN_SIZE;
  command
    .description('make levels that get steadily harder, each with a tank and a solution')
    .option('--levels <N>', 'how many', wholeFlag(1, LEVELS.max), LEVELS.usual)
    .option(
      '--clear-rate <LOW-HIGH>',
      `how often the model player is to clear the last level and the first (default: ${USUAL_CLEAR_RATE})`,
      flag<Range, void>(parseClearRates),
    )
    .option('--size <N>', "the field's side", wholeFlag(min, max), usual);
  addSettingsFlags(command, 'each level gets one that suits it')
    .addOption(seedOption())
    .option('--json', 'print a line of JSON for each level')
    .option('--out <FILE>', 'also write a .json or .html file; may be repeated', listFlag(checkName))
    .action(run);
}

async function run({ json, out, ...wish }: Flags): Promise<void> {
  const outputs = [...new Set(out)].map((path) => ({ role: '--out', path, ...formOf(path) }));
  prepareOutputs(outputs, []);
  const seed = wish.seed ?? drawSeed();
  if (wish.seed === undefined) tell(`seed ${seed}`);
  const made = await withProgressUntilStopped('the campaign was made', (show, signal) =>
    campaign({
      ...wish,
      seed,
      signal,
      onProgress: ({ made, levels }) => show(made / levels, `${made} of ${levels} levels`),
    }),
  );
  if (!made) return;
  if (json) made.levels.forEach(printJson);
  else print(describe(made));
  for (const { path, kind, make } of outputs)
    await tryWriting((options) => writeOutput(path, kind, [make(made)], options));
}

/** Each level is a board that `solve` and `rate` read. */
function describe({ settings, levels }: Campaign): string {
  const boards = levels.map(
    (level) =>
      `\n# level ${level.level}: cleared in ${rateText(level.clearRate)} of games, at best in ${clicksText(level)}\n${makeBoard(level)}`,
  );
  return `${headline(settings)}\n${boards.join('')}`;
}

function formOf(path: string): (typeof FORMS)[string] {
  return FORMS[extname(path).toLowerCase()];
}

function checkName(path: string): string[] {
  if (formOf(path) === undefined) throw new InputError("a campaign's name must end in .json or .html");
  return [path];
}
