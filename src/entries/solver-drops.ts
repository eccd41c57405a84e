export { type BoardOptions, makeBoard, parseBoard } from '../drops/board.js';
