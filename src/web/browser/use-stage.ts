import { useRef } from 'preact/hooks';

/** The part of a view that holds its field. On a phone, the buttons that act on it are far below. */
export function useStage() {
  const ref = useRef<HTMLDivElement>(null);
  return {
    props: { class: 'stage', ref, tabIndex: -1 },
    show: (): void => ref.current?.scrollIntoView({ block: 'nearest' }),
    /** Also takes the focus out of a form, so that the keys play. */
    enter(): void {
      ref.current?.focus({ preventScroll: true });
      ref.current?.scrollIntoView({ block: 'nearest' });
    },
  };
}
