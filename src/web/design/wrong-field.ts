import { InputError } from '../../entries/2048.js';

/** An error that a single input of the form causes. */
export class WrongField extends InputError {
  constructor(
    message: string,
    readonly field: string,
    /** The index of the player, if the input belongs to one. */
    readonly player?: number,
  ) {
    super(message);
  }
}
