import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { BOTS } from '../../2048/bots/table.js';
import type { Playthrough } from '../../entries/2048.js';
import type { InputOf } from '../jobs/job-thread.js';
import { useJob } from '../jobs/use-job.js';
import { Button } from '../parts/button.js';
import { Card } from '../parts/card.js';
import { LabelledInput } from '../parts/inputs.js';
import { Notice } from '../parts/notice.js';
import type { Turns } from './use-turns.js';

interface BotCardProps {
  game: Playthrough;
  turns: Turns;
  active: boolean;
  setPlaying(playing: boolean): void;
}

const MENU = Object.fromEntries(BOTS.flatMap(({ menu }) => Object.entries(menu)).reverse());
const DESCRIPTIONS = Object.fromEntries(BOTS.flatMap(({ descriptions = {} }) => Object.entries(descriptions)));
const PAUSE_MS: Record<string, number> = { slow: 600, brisk: 220, fastest: 0 };
const PACES = { slow: 'Slow', brisk: 'Brisk', fastest: 'Fastest' };

/** What a worker needs to choose a bot's move. The same game always gets the same answer. */
export function botRequest(bot: string, { settings, position, won }: Playthrough): InputOf<'botMove'> {
  // After a win the bot has no goal, and plays to the end.
  return {
    bot,
    settings: won ? { ...settings, goal: null } : settings,
    position,
    seed: (settings.seed + position.moves + 1) >>> 0,
  };
}

export function BotCard({ game, turns, active, setPlaying }: BotCardProps) {
  const { botPlays: playing, winningMoves, move } = turns;
  const [bot, setBot] = useState('expectimax:2');
  const [pace, setPace] = useState('brisk');
  const thinking = playing && active && winningMoves === undefined;
  const request = useMemo(() => (thinking ? botRequest(bot, game) : undefined), [thinking, bot, game]);
  const { result: key, fault } = useJob('botMove', request);

  useLayoutEffect(() => {
    if (!key) return;
    const timer = setTimeout(() => move(key, pace === 'fastest'), PAUSE_MS[pace]);
    return () => clearTimeout(timer);
  }, [request, key, pace]);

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
      <Button icon={playing ? 'pause' : 'play'} shortcut="B" disabled={game.lost} onClick={() => setPlaying(!playing)}>
        {playing ? 'Stop' : 'Let the bot play'}
      </Button>
    </Card>
  );
}
