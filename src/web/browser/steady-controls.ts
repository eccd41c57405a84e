/**
 * On a phone, a game's messages lie above its cards. If a tap removed one, the cards would jump up under the finger.
 * So a stage keeps its height from any tap on, and shrinks again only at a touch of the field, which does not move.
 */
export function steadyControls(): void {
  const stages = () => document.querySelectorAll<HTMLElement>('.view:has(.turn-buttons) > .stage');
  const release = (): void => {
    for (const stage of stages()) stage.style.minHeight = '';
  };
  addEventListener('pointerdown', ({ target }) => {
    if ((target as Element).closest('.stage > .arena')) return release();
    for (const stage of stages()) {
      const { height } = stage.getBoundingClientRect();
      stage.style.minHeight = height > 0 ? `${height}px` : '';
    }
  });
  addEventListener('resize', release);
}
