/** Ignores the second click of a double click if the first removed or moved its button, as it would press another. */
export function guardDoubleClicks(): void {
  let last: { button: Element | null; scrollY: number } | undefined;
  const guard = (event: MouseEvent): void => {
    if (event.detail > 1 && last?.button && (!last.button.isConnected || last.scrollY !== scrollY)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === 'click') {
      last = { button: (event.target as Element).closest('button'), scrollY };
    }
  };
  // `mousedown` is stopped too, since it would move the focus.
  for (const type of ['mousedown', 'click'] as const) addEventListener(type, guard, { capture: true });
}
