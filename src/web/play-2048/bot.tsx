import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { BOTS } from '../../2048/bots/table.js';
import { makeUndos, parseUndos } from '../../2048/rules/undos.js';
import type { Playthrough } from '../../entries/2048.js';
import type { InputOf } from '../jobs/job-thread.js';
import { useJob } from '../jobs/use-job.js';
import { Button } from '../parts/button.js';
import { Card } from '../parts/card.js';
import { LabelledInput } from '../parts/inputs.js';
import { Notice } from '../parts/notice.js';
import type { Turns } from './use-turns.js';

interface BotCardProps {
  turns: Turns;
  playing: boolean;
  active: boolean;
  setPlaying(playing: boolean): void;
}

const MENU = Object.fromEntries(BOTS.flatMap(({ menu }) => Object.entries(menu)).reverse());
const DESCRIPTIONS = Object.fromEntries(BOTS.flatMap(({ descriptions = {} }) => Object.entries(descriptions)));
const PAUSE_MS: Record<string, number> = { slow: 600, brisk: 220, fastest: 0 };
const PACES = { slow: 'Slow', brisk: 'Brisk', fastest: 'Fastest' };

/** What a worker needs to choose a bot's move. The same game always gets the same answer. */
export function botRequest(bot: string, game: Playthrough): InputOf<'botMove'> {
  const { settings, position, keys, won, undosLeft } = game;
  const undos = makeUndos({ ...parseUndos(settings.undos ?? 0), count: undosLeft });
  // After a win the bot has no goal and no limit, and plays to the end.
  const ending = won && { goal: null, goalScore: null, moveLimit: null };
  return {
    bot,
    settings: { ...settings, ...position.rules, undos, ...ending },
    position,
    seed: (settings.seed + keys.length + 1) >>> 0,
  };
}

/** Like a simulated player in a study, the bot spends an undo only if it is stuck before a win and before the limit. */
export function botCanGoOn({ lost, won, movesLeft, undosLeft, position }: Playthrough): boolean {
  return !lost || (!won && movesLeft !== 0 && undosLeft > 0 && position.moves > 0);
}

export function BotCard({ turns, playing, active, setPlaying }: BotCardProps) {
  const { game, winningMoves } = turns;
  const [bot, setBot] = useState('expectimax:2');
  const [pace, setPace] = useState('brisk');
  const isItsTurn = playing && active && winningMoves === undefined;
  const request = useMemo(() => (isItsTurn && !game.lost ? botRequest(bot, game) : undefined), [isItsTurn, bot, game]);
  const { result: key, fault } = useJob('botMove', request);

  useLayoutEffect(() => {
    if (!isItsTurn || !(key || game.lost)) return;
    const timer = setTimeout(() => (key ? turns.play(key, pace === 'fastest') : turns.undo()), PAUSE_MS[pace]);
    return () => clearTimeout(timer);
  }, [isItsTurn, game, key, pace]);

  return (
    <Card title="Bot">
      <div class="inputs">
        <LabelledInput label="Player" choices={MENU} value={bot} onChange={setBot} />
        <LabelledInput label="Pace" choices={PACES} value={pace} onChange={setPace} />
      </div>
      <p class="aside">
        {DESCRIPTIONS[bot]} In a study it is <kbd>{bot}</kbd>.
      </p>
      <Notice>{fault}</Notice>
      <Button
        icon={playing ? 'pause' : 'play'}
        shortcut="B"
        disabled={!botCanGoOn(game)}
        onClick={() => setPlaying(!playing)}
      >
        {playing ? 'Stop' : 'Let the bot play'}
      </Button>
    </Card>
  );
}
