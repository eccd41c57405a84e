import type { CaseRules } from '../../drops/formats/rules-comment.js';
import { type Case, type Cell, makeCases, type State, type Step, trace } from '../../entries/drops.js';
import { counted, grouped } from '../browser/wording.js';
import type { Scene } from '../fields/blobs.js';
import { isDrawn } from '../fields/drawn-size.js';

interface Moment {
  scene: Scene;
  tank: number;
  clicks: number;
  marked?: Cell;
  caption: string;
}

export interface CaseFrame extends Moment {
  game: 'drops';
  last: number;
  burst: number;
  /** Undefined if the case was cut short. */
  finalTank?: number;
}

/** All frames stay in memory, so their total size is limited. The unit is a cell, which takes at most 8 bytes. */
const MAX_SIZE = 20_000_000;
const COST_OF_A_DROP = 10;
const COST_OF_A_FRAME = 100;

export function caseFrames(recorded: Case, rules: CaseRules): (step: number) => CaseFrame {
  const { frames, whole } = framesOf(recorded, rules);
  const last = frames.length - 1;
  const finalTank = whole ? frames[last].tank : undefined;
  return (step) => ({ game: 'drops', last, burst: recorded.burst, finalTank, ...frames[step] });
}

function framesOf(recorded: Case, rules: CaseRules): { frames: Moment[]; whole: boolean } {
  const frames: Moment[] = [];
  const side = recorded.board.length;
  let [clicks, ticks, size] = [0, 0, 0];
  let settled!: State;
  for (const step of trace(makeCases([recorded]), rules)) {
    if (step.kind === 'end') break;
    if (size > MAX_SIZE) return { frames, whole: false };
    if (step.kind !== 'start' && ticks === 0) clicks++;
    const caption = describe(step, `Click ${grouped(clicks)} of ${grouped(recorded.clicks.length)}`, ticks, settled);
    ticks = step.kind === 'tick' ? ticks + 1 : 0;
    if (step.kind !== 'tick') settled = step.state;
    const { board, bursts, drops }: Scene = step.kind === 'tick' ? step.tick : settled;
    const scene: Scene = isDrawn(board) ? { board, bursts, drops } : { board };
    const newRows = board.filter((row, at) => row !== frames.at(-1)?.scene.board[at]).length;
    size += COST_OF_A_FRAME + side * (1 + newRows) + COST_OF_A_DROP * (scene.drops?.length ?? 0);
    frames.push({ scene, tank: settled.tank, clicks, marked: 'cell' in step ? step.cell : undefined, caption });
  }
  return { frames, whole: true };
}

function describe(step: Step, click: string, tick: number, before: State): string {
  if (step.kind === 'tick') {
    const flying = step.tick.drops.filter(({ fate }) => fate === 'flying').length;
    return `${click}, tick ${tick}: ${counted(step.tick.bursts.length, 'burst')}, ${counted(flying, 'drop')} in flight.`;
  }
  const { board, burst, tank } = step.state;
  if (step.kind !== 'click')
    return `The start, on a ${board.length}x${board.length} field. Blobs burst at size ${burst}.`;
  const idle = `nothing happens, since the ${tank === 0 ? 'tank' : 'cell'} is empty`;
  const effect = step.state === before ? idle : tick > 0 ? 'the chain has ended' : 'the blob grows';
  return `${click}, on row ${step.cell.row}, column ${step.cell.column}: ${effect}.`;
}
