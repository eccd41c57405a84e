import { useEffect, useState } from 'preact/hooks';
import { Button } from './button.js';

const SHOWN_MS = 2000;

/** Copies the page's own address, unless it is given another. */
export function LinkButton({ address, label = 'Copy link' }: { address?: string; label?: string }) {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setCopied(false), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [copied]);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(address ?? location.href);
      setCopied(true);
    } catch {
      // A page that came over plain HTTP has no clipboard.
      prompt('Copy this link:', address ?? location.href);
    }
  };
  return (
    <Button icon={copied ? 'done' : 'link'} onClick={copy}>
      <span aria-live="polite">{copied ? 'Copied' : label}</span>
    </Button>
  );
}
