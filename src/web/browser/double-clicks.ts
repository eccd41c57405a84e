/** Where a click removes its button or scrolls it away, the second of a double click would press what took its place. */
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
  // The press would move the focus, even if its click does nothing.
  for (const type of ['mousedown', 'click'] as const) addEventListener(type, guard, { capture: true });
}
