import { useEffect, useRef, useState } from 'preact/hooks';

/** Brings into view the answer below a form, which fills a phone's screen, whenever the work starts or ends. */
export function useAnswer(isRunning: boolean, question: string | undefined) {
  const ref = useRef<HTMLDivElement>(null);
  const [asked, setAsked] = useState(0);
  useEffect(() => {
    const isTyping = document.activeElement?.matches('input, select');
    if (!isTyping) ref.current?.firstElementChild?.scrollIntoView({ block: isRunning ? 'nearest' : 'start' });
  }, [asked, isRunning, question]);

  /** For when the form is sent. */
  const reveal = (): void => {
    ref.current?.focus({ preventScroll: true });
    setAsked(asked + 1);
  };
  return { ref, reveal };
}
