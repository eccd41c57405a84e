import { useLayoutEffect, useState } from 'preact/hooks';
import { MAX_WISHES } from '../../study/design/plan.js';
import { parseWant } from '../../study/design/wishes.js';
import type { Fields } from '../browser/address.js';
import { sentenceOf } from '../browser/wording.js';
import { Button } from '../parts/button.js';
import { LabelledInput } from '../parts/inputs.js';
import { Notice } from '../parts/notice.js';
import { useFormFault } from '../parts/use-form-fault.js';
import { PlayerInputs } from './player-inputs.js';
import { anotherPlayer, type Player, playerOf, wantOf } from './players.js';
import { DEFAULTS, INPUTS, listed, makeDesignQuery } from './settings.js';
import { WrongField } from './wrong-field.js';

interface DesignFormProps {
  /** Valid fields. The form starts with them, and resets whenever they change. */
  fields: Fields;
  /** The form shows any error that this throws. */
  onSubmit(fields: Fields): void;
}

export function DesignForm({ fields, onSubmit }: DesignFormProps) {
  const [players, setPlayers] = useState(() => playersIn(fields));
  const [draft, setDraft] = useState(fields);
  const { form, fault, setFault } = useFormFault<{ text: string; field?: string; player?: number }>();
  useLayoutEffect(() => {
    setPlayers(playersIn(fields));
    setDraft(fields);
    setFault(undefined);
  }, [makeDesignQuery(fields)]);

  const changePlayers = (next: Player[]): void => {
    setPlayers(next);
    setFault(undefined);
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    try {
      // Unchanged wishes keep the link's spelling, so that the address still names the same search.
      const isUntouched = JSON.stringify(players) === JSON.stringify(playersIn(fields));
      onSubmit({ ...draft, want: isUntouched ? fields.want : players.map(wantOf).join(';') });
      setFault(undefined);
    } catch (error) {
      const blamed = error instanceof WrongField ? { field: error.field, player: error.player } : {};
      setFault({ text: sentenceOf(error), ...blamed });
    }
  };
  const changed = Object.keys(INPUTS).filter((name) => name !== 'seed' && ![DEFAULTS[name], ''].includes(draft[name]));

  return (
    <form ref={form} onSubmit={submit}>
      {players.map((player, place) => (
        <PlayerInputs
          key={place}
          player={player}
          place={place}
          fault={fault?.player === place ? fault : undefined}
          onChange={(next) => changePlayers(players.with(place, next))}
          onRemove={players.length > 1 ? () => changePlayers(players.toSpliced(place, 1)) : undefined}
        />
      ))}
      <div>
        <Button
          icon="fresh"
          disabled={players.length >= MAX_WISHES}
          onClick={() => changePlayers([...players, anotherPlayer(players)])}
        >
          Add a kind of player
        </Button>
      </div>
      <details>
        <summary>
          More settings{' '}
          <small>
            {changed.map((name) => `${INPUTS[name].label}: ${draft[name]}`).join(' · ') ||
              'Sizes, goals, new tiles, walls, limits, undos, pace'}
          </small>
        </summary>
        <div class="inputs">
          {Object.entries(INPUTS).map(([name, spec]) => (
            <LabelledInput
              key={name}
              placeholder={DEFAULTS[name]}
              {...spec}
              value={draft[name]}
              wrong={fault?.field === name}
              onChange={(text) => {
                setDraft((before) => ({ ...before, [name]: text }));
                setFault(undefined);
              }}
            />
          ))}
        </div>
      </details>
      <Notice>{fault?.player === undefined && fault?.text}</Notice>
      <div class="buttons">
        <Button primary icon="search">
          Find the rules
        </Button>
      </div>
    </form>
  );
}

function playersIn({ want }: Fields): Player[] {
  return listed(want).map((text) => playerOf(parseWant<string>(text)));
}
