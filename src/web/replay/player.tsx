import { describeNewTiles } from '../../2048/formats/session.js';
import { goalText, variantPhrases } from '../../2048/rules/wording.js';
import type { Review } from '../../entries/2048.js';
import { counted, grouped } from '../browser/wording.js';
import { FieldOfDrops } from '../fields/blobs.js';
import { DIRECTIONS, Field2048 } from '../fields/tiles.js';
import type { CaseFrame } from '../jobs/case-frames.js';
import type { Frame, SessionFrame } from '../jobs/replay.js';
import { Notice } from '../parts/notice.js';
import { Stats } from '../parts/stats.js';
import { SliderMarks } from '../review/marks.js';
import type { ReviewState } from '../review/use-review.js';
import { Controls } from './controls.js';
import type { Replay } from './use-replay.js';

interface PlayerProps {
  frame: Frame;
  active: boolean;
  replay: Replay;
  reviewing: ReviewState;
}

export function Player({ frame, reviewing: { review, pick }, ...controls }: PlayerProps) {
  const caption = frame.game === '2048' ? describe(frame, review) : frame.caption;
  const marks = review && <SliderMarks review={review} onPick={pick} />;
  return (
    <>
      {frame.game === '2048' ? drawSession(frame) : drawCase(frame)}
      <Controls {...controls} last={frame.last} caption={caption} marks={marks} />
    </>
  );
}

function drawSession({ position, finalScore, motion }: SessionFrame) {
  return (
    <>
      <Stats figures={{ Score: position.score, 'Moves made': position.moves, 'Final score': finalScore }} />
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

function describe(
  { position: { board, moves, rules = {} }, move, points, last }: SessionFrame,
  review?: Review,
): string {
  if (review?.mistakes.some((mistake) => mistake.move === moves + 1))
    return `Before move ${grouped(moves + 1)} of ${grouped(last)}, which was a mistake.`;
  if (!move) {
    const goal = goalText(rules);
    const stated = new Intl.ListFormat('en').format([...variantPhrases(rules), ...(goal && [`a goal of ${goal}`])]);
    return `The start of ${counted(last, 'move')} on a ${board.length}x${board[0].length} field${stated && `, with ${stated}`}.`;
  }
  const slid = `Move ${grouped(moves)} of ${grouped(last)}: ${DIRECTIONS[move.key]}, +${grouped(points)}.`;
  return `${slid} New ${describeNewTiles(move)}.`;
}
