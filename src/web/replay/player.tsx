import type { ComponentChildren } from 'preact';
import { describeNewTiles } from '../../2048/formats/session.js';
import { goalText, variantPhrases } from '../../2048/rules/wording.js';
import { counted, grouped } from '../browser/wording.js';
import { FieldOfDrops } from '../fields/blobs.js';
import { DIRECTIONS, Field2048 } from '../fields/tiles.js';
import type { CaseFrame } from '../jobs/case-frames.js';
import type { Frame, SessionFrame } from '../jobs/replay.js';
import { Notice } from '../parts/notice.js';
import { Stats } from '../parts/stats.js';
import { Controls } from './controls.js';

interface PlayerProps {
  frame: Frame;
  active: boolean;
  step: number;
  marks?: ComponentChildren;
  onStep(step: number): void;
}

export function Player({ frame, ...controls }: PlayerProps) {
  return (
    <>
      {frame.game === '2048' ? drawSession(frame) : drawCase(frame)}
      <Controls {...controls} last={frame.last} caption={frame.game === '2048' ? describe(frame) : frame.caption} />
    </>
  );
}

function drawSession({ position, finalScore, motion }: SessionFrame) {
  return (
    <>
      <Stats figures={{ Score: position.score, Move: position.moves, 'Final score': finalScore }} />
      <div class="arena">
        <Field2048 board={position.board} merge={position.rules?.merge} motion={motion} />
      </div>
    </>
  );
}

function drawCase({ scene, burst, marked, tank, clicks, finalTank, last }: CaseFrame) {
  const cutShort = `This case is too long for the page, which shows its first ${counted(last, 'step')}.`;
  return (
    <>
      <Notice>{finalTank === undefined && cutShort}</Notice>
      <Stats figures={{ Tank: tank, Click: clicks, 'Final tank': finalTank ?? 'unknown' }} />
      <div class="arena stepwise">
        <FieldOfDrops {...scene} burst={burst} marked={marked} />
      </div>
    </>
  );
}

function describe({ position: { board, moves, rules = {} }, move, points, last }: SessionFrame): string {
  if (!move) {
    const goal = goalText(rules);
    const stated = new Intl.ListFormat('en').format([...variantPhrases(rules), ...(goal && [`a goal of ${goal}`])]);
    return `The start of ${counted(last, 'move')} on a ${board.length}x${board[0].length} field${stated && `, with ${stated}`}.`;
  }
  const slid = `Move ${grouped(moves)} of ${grouped(last)}: ${DIRECTIONS[move.key]}, +${grouped(points)}.`;
  return `${slid} New ${describeNewTiles(move)}.`;
}
