import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import { Button } from './button.js';

interface OpenButtonProps {
  multiple?: boolean;
  onFiles(files: File[]): void;
  children: ComponentChildren;
}

export function OpenButton({ multiple, onFiles, children }: OpenButtonProps) {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button icon="open" onClick={() => picker.current?.click()}>
        {children}
      </Button>
      <input
        ref={picker}
        type="file"
        hidden
        multiple={multiple}
        onChange={({ currentTarget }) => {
          onFiles([...(currentTarget.files ?? [])]);
          currentTarget.value = ''; // so that the same file can be opened again once it is mended
        }}
      />
    </>
  );
}
