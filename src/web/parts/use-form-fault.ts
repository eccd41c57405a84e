import { useLayoutEffect, useRef, useState } from 'preact/hooks';

/** What is wrong with a form. Each new fault gives the focus to the input that is marked, and brings its notice into view. */
export function useFormFault<Fault>() {
  const [fault, setFault] = useState<Fault>();
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => {
    const input = form.current?.querySelector<HTMLElement>('[aria-invalid="true"]');
    input?.closest('details')?.setAttribute('open', '');
    input?.focus();
    form.current?.querySelector('.notice')?.scrollIntoView({ block: 'nearest' });
  }, [fault]);
  return { form, fault, setFault };
}
