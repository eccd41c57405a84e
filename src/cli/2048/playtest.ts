import { once } from 'node:events';
import type { Command } from 'commander';
import { settingsExcept } from '../../2048/rules/settings.js';
import { isLoopback } from '../../core/hosts.js';
import { counted, printable } from '../../core/wording.js';
import { checkOutputs } from '../../node/check-outputs.js';
import { USUAL_HOST } from '../../node/http-server.js';
import type { Design } from '../../study/design/design.js';
import { command as commandLine, shellWord } from '../../study/games/command-line.js';
import { playtest, type RunningPlaytest } from '../../study/playtest/node/playtest.js';
import { offerText } from '../../study/playtest/wording.js';
import { parseReport } from '../../study/reports/parse.js';
import { withInput } from '../shell/inputs.js';
import { interruptible } from '../shell/interrupt.js';
import { flush, outliveStandardOutput, print, tell } from '../shell/output.js';
import { advisingOnPorts, portOption } from '../shell/port.js';
import { countLines, drawQrCode, LiveCounts } from './playtest-text.js';
import { addSettingFlags, parsedSettings, type SettingFlags, settingsIn } from './setting-flags.js';

interface Flags extends SettingFlags {
  out: string;
  host: string;
  port: number;
}

export const example = 'tilelab 2048 playtest design.json --out games.jsonl --host 0.0.0.0';

export function define(command: Command): void {
  command
    .description('give testers a link at which to play, and collect their games')
    .argument('[DESIGN.json]', 'a design or a campaign whose rules they play; a flag replaces its rule in all of them')
    .requiredOption('--out <GAMES.jsonl>', 'the file that the games are added to');
  addSettingFlags(command, settingsExcept('maxMoves'))
    .option('--host <HOST>', 'the address to listen on; 0.0.0.0 lets in the phones on your network', USUAL_HOST)
    .addOption(portOption())
    .action(run);
}

function run(path: string | undefined, { out, host, port, ...flags }: Flags): Promise<void> {
  checkOutputs([{ role: '--out', path: out }], path ? [path] : [], { prints: true });
  outliveStandardOutput();
  const design = path === undefined ? undefined : (withInput(path, parseReport) as Design);
  const settings = { ...(design ? parsedSettings(flags) : settingsIn(flags)), out, host, port, design };
  return interruptible(async (signal) => {
    let live: LiveCounts | undefined;
    const onNotice = (notice: string): void => {
      live?.clear();
      tell(`note: ${notice}`);
    };
    const running = await advisingOnPorts(playtest(settings, { onNotice }));
    invite(running, out);
    if (process.stderr.isTTY) live = new LiveCounts(running.counts);
    if (!signal.aborted) await once(signal, 'abort');
    await running.close();
    live?.stop();
    const counts = running.counts();
    if (counts.length === 0) return tell('No game was played.');
    const next = commandLine(`fit ${shellWord(out)}`, [['--out', 'testers.json']]);
    tell([...countLines(counts), '', `To learn from these games: ${printable(next)}`].join('\n'));
  });
}

function invite({ url, offers }: RunningPlaytest, out: string): void {
  const rules =
    offers[0].level === undefined
      ? offers.map((offer) => `\n  ${offerText(offer)}`).join('')
      : ` the campaign's ${counted(offers.length, 'level')}`;
  tell(`Testers who open the link below play${offers.length > 1 ? ', in a shuffled order' : ''}:${rules}`);
  if (isLoopback(url)) tell('It works on this computer only. For the phones on your network, add --host 0.0.0.0.');
  tell(`Their games go to ${printable(out)}. Ctrl-C ends the playtest.`);
  if (process.stderr.isTTY) tell(drawQrCode(url));
  print(`${url}\n`);
  flush();
}
