// One run of a bot's program: a line goes in and a line comes out, under limits of time and output.

import { quoted } from '../../../core/wording.js';
import { writeStandardError } from '../../../node/descriptors.js';
import { isInTime, Program, type ProgramRun, type ProgramSettings } from '../../../node/program.js';
import { BotError } from '../../bots/own.js';

/** The most megabytes that a program may print for one answer. */
const MOST_PRINTED = { output: 1, error: 16 };
/** How long a program may take to end after it has closed its output, or we its input. */
const GRACE_MS = 1000;

export class ProgramClient {
  private readonly program: Program;
  private readonly run: Promise<ProgramRun>;
  /** What the program has printed since its last answer. */
  private printed = '';
  private errorBytes = 0;
  private isMidErrorLine = false;
  private hasAnswered = false;
  /** Why the program can no longer answer. It continues the words "the bot NAME". */
  private fault: string | undefined;
  /** Set while a question waits for its answer. */
  private wake: (() => void) | undefined;

  constructor(words: readonly string[], settings: ProgramSettings) {
    this.program = new Program(words, settings);
    this.run = this.program.start().then((run) => this.listenTo(run));
    // The pipes are open by now. Removing their folder early leaves nothing on the disk if this process is killed.
    this.program.streams.remove();
  }

  async started(): Promise<void> {
    await this.run;
  }

  async ask(line: string, seconds: number): Promise<string> {
    const run = await this.run;
    if (this.printed.trim() !== '' && this.fault === undefined) {
      const rule = 'it must print one line for each that it reads, and all else to standard error';
      throw new BotError(`printed ${quoted(this.printed.trim())} without being asked, but ${rule}`);
    }
    this.printed = '';
    if (this.fault === undefined) {
      const settled = new Promise<void>((resolve) => {
        this.wake = resolve;
      });
      run.input?.write(`${line}\n`);
      if (!(await isInTime(settled, 1000 * seconds))) this.fail(this.whyLate(run, seconds));
      this.wake = undefined;
    }
    const answer = this.printed.slice(0, this.answerLength());
    if (answer === '') throw new BotError(this.fault);
    this.printed = this.printed.slice(answer.length);
    this.errorBytes = 0;
    this.hasAnswered = true;
    return answer;
  }

  /** Ends the program and its children. A graceful end first gives it a moment to save its work and exit. */
  async end(isGraceful: boolean): Promise<void> {
    const run = await this.run.catch(() => undefined);
    if (run) await this.program.close(run, isGraceful && !this.wake ? GRACE_MS : 0);
    await run?.drained;
    this.program.cleanUp();
    if (this.isMidErrorLine) writeStandardError(Buffer.from('\n'));
  }

  private listenTo(run: ProgramRun): ProgramRun {
    const [output, errors] = run.outputs;
    run.input?.on('error', () => {}); // the program's exit or timeout gives a better message
    output.setEncoding('utf8').on('data', (text: string) => {
      this.printed += text;
      if (this.printed.length > MOST_PRINTED.output << 20) this.flood('output');
      else if (this.answerLength() > 0) this.wake?.();
    });
    errors.on('data', (bytes: Buffer) => {
      writeStandardError(bytes);
      this.isMidErrorLine = bytes.at(-1) !== 10;
      this.errorBytes += bytes.length;
      if (this.errorBytes > MOST_PRINTED.error << 20) this.flood('error');
    });
    output.on('end', async () => {
      if (!(await isInTime(run.exit, GRACE_MS))) this.fail('closed its standard output');
    });
    void Promise.all([run.exit, run.drained]).then(([{ status, cause }]) =>
      this.fail(status === 0 ? `${cause}, but it must answer every line until its input ends` : cause),
    );
    return run;
  }

  /** The length of the whole lines printed so far. Empty lines after an earlier answer do not count as an answer. */
  private answerLength(): number {
    const length = this.printed.lastIndexOf('\n') + 1;
    return this.hasAnswered && this.printed.slice(0, length).trim() === '' ? 0 : length;
  }

  private whyLate({ hasUnreadInput }: ProgramRun, seconds: number): string {
    const late = `gave no answer within ${seconds} s`;
    const more = '--bot-seconds allows more time';
    if (this.printed.trim() !== '') return `${late}: it printed ${quoted(this.printed.trim())}, but no end of line`;
    if (this.printed.includes('\n')) return `${late}: it printed only an empty line`;
    if (hasUnreadInput?.()) return `${late}, and has not read its input; if it is only slow to start, ${more}`;
    const flush = "it must flush its output after each line, as Python's print(..., flush=True) and C++'s std::endl do";
    return `${late}; ${flush}, and must not wait for the end of its input. If it is only slow, ${more}`;
  }

  private flood(stream: keyof typeof MOST_PRINTED): void {
    this.printed = '';
    this.fail(`flooded its standard ${stream}, with over ${MOST_PRINTED[stream]} MB for one answer`);
  }

  private fail(fault: string): void {
    this.fault ??= fault;
    this.program.kill();
    this.wake?.();
  }
}
