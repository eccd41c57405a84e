import type { Ref } from 'preact';
import { useImperativeHandle, useLayoutEffect, useState } from 'preact/hooks';
import { MAX_WISHES } from '../../study/design/plan.js';
import { parseWant } from '../../study/design/wishes.js';
import type { Fields } from '../browser/address.js';
import { withChange } from '../browser/form-fields.js';
import { sentenceOf } from '../browser/wording.js';
import { Button } from '../parts/button.js';
import { changesText, Inputs } from '../parts/inputs.js';
import { Notice } from '../parts/notice.js';
import { useFormFault } from '../parts/use-form-fault.js';
import { WallPicker } from '../parts/wall-picker.js';
import { audienceNamed } from './audiences.js';
import { PlayerInputs } from './player-inputs.js';
import { anotherPlayer, type Player, playerOf, wantOf } from './players.js';
import { defaultsUnder, INPUTS, listed, makeDesignQuery } from './settings.js';
import { WrongField } from './wrong-field.js';

export interface DesignFormHandle {
  /** Submits the form as it stands, with an audience as its first player, or in place of an earlier audience. */
  searchFor(audience: string): void;
}

interface DesignFormProps {
  /** Valid fields. The form starts with them, and resets whenever they change. */
  fields: Fields;
  audience?: string;
  handle: Ref<DesignFormHandle>;
  /** The form shows any error that this throws. */
  onSubmit(fields: Fields): void;
}

export function DesignForm({ fields, audience, handle, onSubmit }: DesignFormProps) {
  const [players, setPlayers] = useState(() => playersIn(fields));
  const [draft, setDraft] = useState(fields);
  const [showsMore, setShowsMore] = useState(false);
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
  const submit = (wishing: Player[]): void => {
    try {
      // Unchanged wishes keep the link's spelling, so that the address still names the same search.
      const isUntouched = JSON.stringify(wishing) === JSON.stringify(playersIn(fields));
      onSubmit({ ...draft, want: isUntouched ? fields.want : wishing.map(wantOf).join(';') });
      setFault(undefined);
    } catch (error) {
      const blamed = error instanceof WrongField ? { field: error.field, player: error.player } : {};
      setFault({ text: sentenceOf(error), ...blamed });
    }
  };
  useImperativeHandle(handle, () => ({
    searchFor(kind) {
      const place = Math.max(
        0,
        players.findIndex((player) => audienceNamed(player.kind)),
      );
      const next = players.with(place, { ...players[place], kind });
      setPlayers(next);
      submit(next);
    },
  }));
  const change = (name: string, text: string): void => {
    setDraft((before) => withChange(before, name, text, defaultsUnder));
    setFault(undefined);
  };
  const defaults = defaultsUnder(draft);

  return (
    <form
      ref={form}
      onSubmit={(event) => {
        event.preventDefault();
        submit(players);
      }}
    >
      {players.map((player, place) => (
        <PlayerInputs
          key={place}
          player={player}
          place={place}
          audience={audience}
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
      <details onToggle={(event) => setShowsMore(event.currentTarget.open)}>
        <summary>
          More settings{' '}
          <small>
            {changesText(INPUTS, { ...draft, seed: '' }, defaults) ||
              'Sizes, goals, new tiles, walls, limits, undos, pace'}
          </small>
        </summary>
        <Inputs specs={INPUTS} fields={draft} defaults={defaults} fault={fault} onChange={change} />
        {showsMore && (
          <WallPicker
            sizes={draft.sizes.trim() || defaults.sizes}
            walls={draft.walls}
            onChange={(text) => change('walls', text)}
          />
        )}
      </details>
      <Notice>{!fault?.field && fault?.text}</Notice>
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
