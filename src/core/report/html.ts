// The frame and the parts of every HTML report.
import { type Chart, NARROW_BELOW } from './chart.js';

/** Text cells under headings. The first `labels` columns are names, and the rest are numbers. */
export interface Table {
  headings: string[];
  rows: string[][];
  labels: number;
}

const STYLE = `
:root { color-scheme: light dark; --page: #f7f5f0; --card: #fff; --text: #26231f; --soft: #67615a; --line: #e3ded4; --mark: #b45309; }
@media (prefers-color-scheme: dark) {
  :root { --page: #171614; --card: #211f1c; --text: #ece8e1; --soft: #a8a196; --line: #38342e; --mark: #f5a83c; }
}
* { box-sizing: border-box; }
body { margin: 0 auto; max-width: 76rem; padding: 2rem 1rem; background: var(--page); color: var(--text); font: 15px/1.5 system-ui, sans-serif; }
h1 { margin: 0; font-size: 1.8rem; }
h2 { margin: 0 0 .4rem; font-size: 1.1rem; }
p { margin: .25rem 0; color: var(--soft); }
main { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(30rem, 100%), 1fr)); gap: 1rem; margin-top: 1.25rem; }
section { min-width: 0; padding: 1rem 1.25rem; background: var(--card); border: 1px solid var(--line); border-radius: 10px; break-inside: avoid; }
.wide { grid-column: 1 / -1; }
.warning { color: var(--mark); font-weight: 600; }
.scroll { overflow-x: auto; margin: .5rem 0; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; white-space: nowrap; }
th, td { padding: .35rem .6rem; border-bottom: 1px solid var(--line); text-align: right; }
th { color: var(--soft); font-weight: 600; }
.label { text-align: left; }
ul { display: flex; flex-wrap: wrap; gap: 0 1rem; margin: .4rem 0; padding: 0; list-style: none; overflow-wrap: anywhere; }
li i { display: inline-block; width: .7em; height: .7em; margin-right: .4em; border-radius: 50%; }
pre { margin: .5rem 0; padding: .75rem; background: var(--page); border-radius: 6px; white-space: pre-wrap; overflow-wrap: anywhere; }
.narrow { display: none; }
@media screen and (width < ${NARROW_BELOW}px) {
  body { padding: 1rem .5rem; }
  section { padding: .75rem; }
  .narrow { display: block; }
  .usual { display: none; }
}
`;

export function htmlPage(title: string, header: string, sections: string[], moreStyle = ''): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${title}</title>
<style>${STYLE}${moreStyle}</style>
</head>
<body>
${header}
<main>
${sections.join('\n')}
</main>
</body>
</html>
`;
}

export function wideSection(title: string, content: string): string {
  return `<section class="wide"><h2>${title}</h2>${content}</section>`;
}

export function chartSection({ title, caption, legend, svg }: Chart): string {
  const keys = legend.map(({ name, colour }) => `<li><i style="background:${colour}"></i>${escaped(name)}</li>`);
  return `<section><h2>${escaped(title)}</h2>${paragraph(caption)}<ul>${keys.join('')}</ul>${svg}</section>`;
}

export function htmlTable({ headings, rows, labels }: Table): string {
  const line = (tag: string, cells: string[]): string =>
    `<tr>${cells.map((cell, column) => `<${tag}${column < labels ? ' class="label"' : ''}>${escaped(cell)}</${tag}>`).join('')}</tr>\n`;
  return `<div class="scroll"><table><thead>${line('th', headings)}</thead><tbody>${rows.map((row) => line('td', row)).join('')}</tbody></table></div>`;
}

export function paragraph(text: string): string {
  return `<p>${escaped(text)}</p>`;
}

export function escaped(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}
