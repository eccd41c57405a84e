/** Whether an address leads to the computer on which it is opened, and so is of no use to anybody else. */
export function isLoopback(url: string): boolean {
  return (
    URL.canParse(url) && /^(?:127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\]|(?:.+\.)?localhost)$/.test(new URL(url).hostname)
  );
}
