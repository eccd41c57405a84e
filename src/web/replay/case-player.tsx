import { useMemo, useState } from 'preact/hooks';
import { type Case, type Cell, makeCases, type RuleSet, type State, type Step, trace } from '../../entries/drops.js';
import { Notice } from '../parts/notice.js';
import { Stats } from '../parts/stats.js';
import { FieldOfDrops, LONGEST_DRAWN_SIDE, type Scene } from '../play-drops/field.js';
import { counted, grouped } from '../wording.js';
import { Transport } from './transport.js';

interface Frame {
  scene: Scene;
  tank: number;
  clicks: number;
  marked?: Cell;
  caption: string;
}

/** Every frame is kept, so their memory is bounded. It is counted in cells, of 8 bytes at most. */
const MOST_KEPT = 20_000_000;
const COST_OF_A_DROP = 10;
const COST_OF_A_FRAME = 100;

export function CasePlayer({ recorded, rules, active }: { recorded: Case; rules: RuleSet; active: boolean }) {
  const { frames, whole } = useMemo(() => framesOf(recorded, rules), [recorded, rules]);
  const [step, setStep] = useState(0);
  const { scene, tank, clicks, marked, caption } = frames[step];
  const last = frames.length - 1;
  return (
    <>
      <Notice>{!whole && `This case is too long for the page, which shows its first ${counted(last, 'step')}.`}</Notice>
      <Stats figures={{ Tank: tank, Click: clicks, 'Final tank': whole ? frames[last].tank : 'unknown' }} />
      <div class="arena stepwise">
        <FieldOfDrops scene={scene} burst={recorded.burst} marked={marked} />
      </div>
      <Transport active={active} step={step} last={last} caption={caption} onStep={setStep} />
    </>
  );
}

function framesOf(recorded: Case, rules: RuleSet): { frames: Frame[]; whole: boolean } {
  const frames: Frame[] = [];
  const side = recorded.board.length;
  let [clicks, ticks, kept] = [0, 0, 0];
  let settled!: State;
  for (const step of trace(makeCases([recorded]), { rules })) {
    if (step.kind === 'end') break;
    if (kept > MOST_KEPT) return { frames, whole: false };
    if (step.kind !== 'start' && ticks === 0) clicks++;
    const caption = describe(step, `Click ${grouped(clicks)} of ${grouped(recorded.clicks.length)}`, ticks, settled);
    ticks = step.kind === 'tick' ? ticks + 1 : 0;
    if (step.kind !== 'tick') settled = step.state;
    const { board, bursts, drops } = step.kind === 'tick' ? step.tick : { ...settled, bursts: [], drops: [] };
    const scene = { board, bursts, drops: side > LONGEST_DRAWN_SIDE ? [] : drops };
    const newRows = board.filter((row, at) => row !== frames.at(-1)?.scene.board[at]).length;
    kept += COST_OF_A_FRAME + side * (1 + newRows) + COST_OF_A_DROP * scene.drops.length;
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
