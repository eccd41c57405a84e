import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { BOTS } from '../../2048/bots/table.js';
import type { Key, Playthrough } from '../../entries/2048.js';
import type { InputOf } from '../jobs/job-thread.js';
import { useJob } from '../jobs/use-job.js';
import { Button } from '../parts/button.js';
import { Card } from '../parts/card.js';
import { LabelledInput } from '../parts/inputs.js';
import { Notice } from '../parts/notice.js';

interface BotCardProps {
  game: Playthrough;
  playing: boolean;
  /** The bot is on, but must not move now. */
  waiting: boolean;
  setPlaying(playing: boolean): void;
  /** A `hasty` move is followed by the next before its tiles could have slid. */
  onMove(key: Key, hasty: boolean): void;
}

const MENU = Object.fromEntries(BOTS.flatMap(({ menu }) => Object.entries(menu)).reverse());
const DESCRIPTIONS = Object.fromEntries(BOTS.flatMap(({ descriptions = {} }) => Object.entries(descriptions)));
const PAUSE_MS: Record<string, number> = { slow: 600, brisk: 220, fastest: 0 };
const PACES = { slow: 'Slow', brisk: 'Brisk', fastest: 'Fastest' };

/** What a worker needs to choose a bot's move. The same game always gets the same answer. */
export function botQuestion(bot: string, { settings, position }: Playthrough): InputOf<'botMove'> {
  return { bot, settings, position, seed: (settings.seed + position.moves + 1) >>> 0 };
}

export function BotCard({ game, playing, waiting, setPlaying, onMove }: BotCardProps) {
  const [bot, setBot] = useState('expectimax:2');
  const [pace, setPace] = useState('brisk');
  const thinking = playing && !waiting;
  const question = useMemo(() => (thinking ? botQuestion(bot, game) : undefined), [thinking, bot, game]);
  const { result: key, fault } = useJob('botMove', question);

  useLayoutEffect(() => {
    if (!key) return;
    const timer = setTimeout(() => onMove(key, pace === 'fastest'), PAUSE_MS[pace]);
    return () => clearTimeout(timer);
  }, [question, key, pace]);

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
