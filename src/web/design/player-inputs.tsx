import { checkBot } from '../../2048/bots/table.js';
import { COLOURS } from '../../core/report/chart.js';
import { grouped } from '../browser/wording.js';
import { Button } from '../parts/button.js';
import { LabelledInput } from '../parts/inputs.js';
import { Notice } from '../parts/notice.js';
import { wishedBot } from './audiences.js';
import { BY_RANGE, BY_SCORE, KINDS, type Player } from './players.js';

interface PlayerInputsProps {
  player: Player;
  place: number;
  /** The name of the audience that was fitted last, which the menu offers too. */
  audience?: string;
  fault?: { field?: string; text: string };
  onChange(player: Player): void;
  /** Left out for the only player. */
  onRemove?(): void;
}

const CLASSIC_POINTS = 'Points on the classic 4x4 game, played until it is lost';
/** The inputs that a kind of player adds. */
const SCORE_INPUTS: Record<string, { field: keyof Player; label: string; help: string; placeholder: string }[]> = {
  [BY_SCORE]: [{ field: 'score', label: 'Average score', help: CLASSIC_POINTS, placeholder: 'such as 6000' }],
  [BY_RANGE]: [
    { field: 'lowScore', label: 'The weakest average', help: CLASSIC_POINTS, placeholder: 'such as 3000' },
    {
      field: 'highScore',
      label: 'The strongest average',
      help: 'The others lie between',
      placeholder: 'such as 20000',
    },
  ],
};

/** Who plays, how often they should win, and for how long. */
export function PlayerInputs({ player, place, audience, fault, onChange, onRemove }: PlayerInputsProps) {
  const { kind, unit } = player;
  const set = (field: keyof Player) => (text: string) => onChange({ ...player, [field]: text });
  const end = (field: keyof Player, label: string) => (
    <input
      type="text"
      inputMode="decimal"
      autocomplete="off"
      placeholder="any"
      aria-label={label}
      aria-invalid={fault?.field === field}
      value={player[field]}
      onInput={(event) => set(field)(event.currentTarget.value)}
    />
  );
  const usualScore = SCORE_INPUTS[kind] ? undefined : checkBot(wishedBot(kind)).person?.classicScore;
  return (
    <fieldset class="stack wish" aria-label={`Player ${place + 1}`} style={{ '--colour': COLOURS[place] }}>
      <div class="who">
        <LabelledInput
          label="Who plays"
          // A link may name any bot.
          choices={{ ...KINDS, [kind]: KINDS[kind] ?? kind, ...(audience && { [audience]: 'Your testers' }) }}
          help={usualScore ? `Averages ${grouped(usualScore)} points on the classic game` : undefined}
          value={kind}
          onChange={set('kind')}
        />
        {SCORE_INPUTS[kind]?.map(({ field, ...words }) => (
          <LabelledInput
            key={field}
            {...words}
            numeric
            wrong={fault?.field === field}
            value={player[field]}
            onChange={set(field)}
          />
        ))}
      </div>
      <div class="range">
        <strong>How often they should win</strong>
        {end('winLow', 'Lowest share of wins, in percent')} to {end('winHigh', 'Highest share of wins, in percent')}
        <span>% of games</span>
      </div>
      <div class="range">
        <strong>How long a win should take</strong>
        {end('lengthLow', `Fewest ${unit}`)} to {end('lengthHigh', `Most ${unit}`)}
        <span>{unit}</span>
      </div>
      {onRemove && <Button icon="remove" label={`Remove player ${place + 1}`} onClick={onRemove} />}
      <Notice>{fault?.text}</Notice>
    </fieldset>
  );
}
