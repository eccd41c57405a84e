import { legalMoves } from 'tilelab/2048';
import pick from './pick.mjs';

export default (position) => legalMoves(position).at(pick);
