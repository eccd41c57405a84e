import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { useKeys } from '../browser/use-keys.js';
import { Button } from '../parts/button.js';
import type { Replay } from './use-replay.js';

interface ControlsProps {
  active: boolean;
  replay: Replay;
  last: number;
  /** What happened in this step. */
  caption: string;
  /** Shown above the slider. */
  marks?: ComponentChildren;
}

const STEPS_PER_SECOND = [2, 6, 20, 100, 1000];

/** The slider and buttons that move through a recording. */
export function Controls({ active, replay, last, caption, marks }: ControlsProps) {
  const { step, playing, setPlaying, advanceTo } = replay;
  const [speed, setSpeed] = useState(6);

  useLayoutEffect(() => {
    if (!playing) return;
    if (!active) return setPlaying(false);
    const began = performance.now();
    const advance = (): void => {
      const reached = Math.min(last, step + 1 + Math.floor(((performance.now() - began) * speed) / 1000));
      advanceTo(reached);
      if (reached === last) setPlaying(false);
      else frame = requestAnimationFrame(advance);
    };
    let frame = requestAnimationFrame(advance);
    return () => cancelAnimationFrame(frame);
  }, [playing, active, speed]);

  const goTo = (target: number): void => replay.goTo(Math.max(0, Math.min(last, target)));
  const toggle = (): void => {
    if (!playing && step === last) advanceTo(0);
    setPlaying(!playing);
  };
  const [toStart, back, forward, toEnd] = [0, step - 1, step + 1, last].map((target) => () => goTo(target));
  useKeys(active, { home: toStart, arrowleft: back, arrowright: forward, end: toEnd, p: toggle });

  return (
    <div class="playback">
      {marks}
      <input
        type="range"
        aria-label="Step"
        aria-valuetext={caption}
        min={0}
        max={last}
        value={step}
        onInput={(event) => goTo(event.currentTarget.valueAsNumber)}
      />
      <div class="buttons spread">
        <Button icon="first" label="To the start" shortcut="Home" disabled={step === 0} onClick={toStart} />
        <Button icon="back" label="Step back" shortcut="ArrowLeft" disabled={step === 0} onClick={back} />
        <Button
          primary
          icon={playing ? 'pause' : 'play'}
          label={playing ? 'Pause' : 'Play'}
          shortcut="P"
          onClick={toggle}
        />
        <Button icon="forward" label="Step forward" shortcut="ArrowRight" disabled={step === last} onClick={forward} />
        <Button icon="last" label="To the end" shortcut="End" disabled={step === last} onClick={toEnd} />
        <select aria-label="Steps a second" value={speed} onChange={(event) => setSpeed(+event.currentTarget.value)}>
          {STEPS_PER_SECOND.map((choice) => (
            <option key={choice} value={choice}>
              {choice}/s
            </option>
          ))}
        </select>
      </div>
      <p class="caption" role="status" aria-live={playing ? 'off' : 'polite'}>
        {caption}
      </p>
    </div>
  );
}
