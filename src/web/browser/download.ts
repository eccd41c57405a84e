const LINGER_MS = 60_000;

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // A browser may ask where to save before it reads the blob.
  setTimeout(() => URL.revokeObjectURL(href), LINGER_MS);
}
