// A user's own code on the library, printing its rate as plain-engine.mjs does: node library-loops.js LOOP SIZE MOVES
import { createRandom, legalMoves, MutableField, newGame, slide, spawn } from 'tilelab/2048';

const random = createRandom(7);

/** The loop in the README. */
function pureGame(settings) {
  let position = newGame(settings, random);
  while (legalMoves(position).length > 0) {
    const moved = slide(position, legalMoves(position)[0]);
    position = spawn(moved.position, settings, random).position;
  }
  return position.moves;
}

function mutableGame(settings) {
  const field = new MutableField(newGame(settings, random));
  for (let legal = field.legalMoves(); legal.length > 0; legal = field.legalMoves()) {
    field.slide(legal[random.below(legal.length)]);
    field.spawn(settings, random);
  }
  return field.moves;
}

const [loop, size, wanted] = process.argv.slice(2);
const playGame = { pure: pureGame, mutable: mutableGame }[loop];
const started = performance.now();
let moves = 0;
while (moves < Number(wanted)) moves += playGame({ size });
console.log(JSON.stringify({ movesPerSecond: (1000 * moves) / (performance.now() - started) }));
