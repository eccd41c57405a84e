import { useEffect, useState } from 'preact/hooks';
import {
  type Chart,
  drawCharts,
  fitsTable,
  fitsVerdict,
  makeCsvReport,
  makeHtmlReport,
  resultsTable,
  type Study,
  studyNotes,
  type Table,
} from '../../entries/2048.js';
import { download } from '../browser/download.js';
import { causeOf } from '../browser/wording.js';
import { Button } from '../parts/button.js';
import { Card } from '../parts/card.js';
import { LinkButton } from '../parts/link-button.js';
import { Notice } from '../parts/notice.js';

const WRITERS: Record<string, (study: Study) => string | Promise<string>> = {
  HTML: (study) => makeHtmlReport(study),
  CSV: makeCsvReport,
  JSON: (study) => `${JSON.stringify(study)}\n`,
};

export function Report({ study }: { study: Study }) {
  const [charts, setCharts] = useState<Chart[]>([]);
  const [fault, setFault] = useState('');
  const failed = (error: unknown): void => setFault(`The charts could not be drawn: ${causeOf(error)}.`);
  useEffect(() => void drawCharts(study).then(setCharts, failed), [study]);
  const save = async (format: string): Promise<void> =>
    download(`study-${study.seed}.${format.toLowerCase()}`, await WRITERS[format](study));

  return (
    <>
      {study.fits && (
        <Card title="What fits">
          <p>{fitsVerdict(study)}</p>
          {study.fits.length > 0 && <Figures name="Sizes and goals that fit" table={fitsTable(study)} />}
        </Card>
      )}
      <Card title={study.partial ? 'Partial results' : 'Results'}>
        {study.partial && <p>The study was cancelled. Each row counts the games that it had finished.</p>}
        <Figures name="Results by size and bot" table={resultsTable(study)} />
        <p class="aside">{notesOf(study)} Only the human players are modelled on people.</p>
        <code>{study.command}</code>
        <div class="buttons">
          {Object.keys(WRITERS).map((format) => (
            <Button key={format} icon="save" onClick={() => save(format).catch(failed)}>
              Save {format}
            </Button>
          ))}
          <LinkButton />
        </div>
      </Card>
      <Notice>{fault}</Notice>
      <div class="charts">{charts.map(drawChart)}</div>
    </>
  );
}

/** The notes point to a flag of the command, where the page has a form. */
function notesOf(study: Study): string {
  return studyNotes(study).join(' ').replace('use --goal none', 'set the goal to "none"');
}

function Figures({ name, table: { headings, rows, labels } }: { name: string; table: Table }) {
  const kind = (column: number): string => (column < labels ? 'name' : '');
  return (
    <div class="scrolling">
      <table aria-label={name}>
        <thead>
          <tr>
            {headings.map((heading, column) => (
              <th key={column} class={kind(column)}>
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, column) => (
                <td key={column} class={kind(column)}>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function drawChart({ title, caption, legend, svg }: Chart) {
  return (
    <Card key={title} title={title}>
      <p class="aside">{caption}</p>
      <ul class="legend">
        {legend.map(({ name, colour }) => (
          <li key={name} style={{ '--colour': colour }}>
            {name}
          </li>
        ))}
      </ul>
      <div class="scrolling">
        {/* The markup is a serialised DOM, in which every name is a text node. */}
        <div class="chart" role="img" aria-label={title} dangerouslySetInnerHTML={{ __html: svg }} />
      </div>
    </Card>
  );
}
