import { InputError } from '../../entries/2048.js';

/** Bad input that one input of the form is to blame for. */
export class WrongField extends InputError {
  constructor(
    message: string,
    readonly field: string,
    /** The place of the player whose input it is, if it is a player's. */
    readonly player?: number,
  ) {
    super(message);
  }
}
