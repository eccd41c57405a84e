import { useEffect, useState } from 'preact/hooks';
import { Button } from './button.js';

const SHOWN_MS = 2000;

export function LinkButton() {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setCopied(false), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [copied]);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(location.href);
      setCopied(true);
    } catch {
      // A page that came over plain HTTP has no clipboard.
      prompt('Copy this link:', location.href);
    }
  };
  return (
    <Button icon={copied ? 'done' : 'link'} onClick={copy}>
      <span aria-live="polite">{copied ? 'Copied' : 'Copy link'}</span>
    </Button>
  );
}
