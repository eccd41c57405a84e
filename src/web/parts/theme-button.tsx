import { useLayoutEffect, useState } from 'preact/hooks';
import { savedTheme, saveTheme } from '../browser/saved.js';
import { Button } from './button.js';

/** The page follows the system's theme until this is pressed. */
export function ThemeButton() {
  const [theme, setTheme] = useState(savedTheme);
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = theme ?? '';
  }, [theme]);
  const flip = (): void => {
    const isDark = theme ? theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
    const next = isDark ? 'light' : 'dark';
    setTheme(next);
    saveTheme(next);
  };
  return <Button icon="theme" label="Switch between light and dark" onClick={flip} />;
}
