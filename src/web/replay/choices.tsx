import { grouped } from '../browser/wording.js';
import { type Game, LOG_LABELS, type LogLayout } from '../jobs/recording.js';
import type { Contents } from '../jobs/replay.js';
import { LabelledInput } from '../parts/inputs.js';
import { Notice } from '../parts/notice.js';
import { RULE_CHOICES } from '../play-drops/settings.js';
import { useTypedSettings } from '../play-drops/use-typed-settings.js';
import type { Selection } from './use-selection.js';

interface ChoicesProps {
  selection: Selection;
  contents?: Contents;
  error: unknown;
  onChange(change: Partial<Selection>): void;
}

const GAME_CHOICES = { either: 'Detect', session: '2048', cases: 'Ten Drops' };
export const GAMES: Record<string, Game | undefined> = { session: '2048', cases: 'drops' };

/** How to read a recording, and which of its cases to show. */
export function Choices({ selection, contents, error, onChange }: ChoicesProps) {
  const { cases = 0, statedRules, statedBonus } = contents ?? {};
  const isArcade = cases > 0 && (selection.rules ?? statedRules) === 'arcade';
  const typed = useTypedSettings({ ...statedBonus, ...selection.bonus }, selection.key, (setting) =>
    onChange({ bonus: { ...selection.bonus, ...setting } }),
  );
  const bind = (name: Exclude<keyof Selection, 'bonus'>, usual = '') => ({
    value: selection[name] ?? usual,
    onChange: (value: string) => onChange({ [name]: value }),
  });
  // Each input for a board log's layout appears when an error asks for it, and stays once it has been used.
  const isNeeded = (name: keyof LogLayout): boolean =>
    selection[name] !== undefined || (error instanceof Error && error.message.includes(`"${LOG_LABELS[name]}"`));
  const isTable = isNeeded('boardColumns');
  return (
    <>
      {(isTable || isNeeded('size')) && (
        <div class="inputs">
          {isTable && (
            <LabelledInput label={LOG_LABELS.boardColumns} help="From 1, such as 3-18" {...bind('boardColumns')} />
          )}
          <LabelledInput label={LOG_LABELS.size} help="If not square, such as 4x5" wide={!isTable} {...bind('size')} />
        </div>
      )}
      <div class="inputs">
        <LabelledInput label="Game" wide={cases === 0} choices={GAME_CHOICES} {...bind('game')} />
        {cases > 0 && (
          <LabelledInput
            label="Rules"
            choices={RULE_CHOICES}
            help={statedRules && `The recording says ${statedRules}`}
            {...bind('rules', statedRules ?? 'judge')}
          />
        )}
        {isArcade && <LabelledInput {...typed.input('bonus')} />}
        {isArcade && <LabelledInput {...typed.input('clearBonus')} />}
        {cases > 1 && <LabelledInput label={`Case, of ${grouped(cases)}`} numeric wide {...bind('caseText')} />}
      </div>
      <Notice>{isArcade && typed.fault}</Notice>
    </>
  );
}
