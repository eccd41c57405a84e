import { useRef } from 'preact/hooks';
import { Button } from '../parts/button.js';

export function OpenButton({ onFile }: { onFile(file?: File): void }) {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button icon="open" onClick={() => picker.current?.click()}>
        Open a file
      </Button>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          onFile(currentTarget.files?.[0]);
          currentTarget.value = ''; // so that the same file can be opened again once it is mended
        }}
      />
    </>
  );
}
