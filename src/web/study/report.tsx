import { useEffect, useState } from 'preact/hooks';
import { NARROW_BELOW } from '../../core/report/chart.js';
import {
  type Chart,
  drawCharts,
  fitsTable,
  fitsVerdict,
  resultsTable,
  type Study,
  studyNotes,
} from '../../entries/2048.js';
import { messageOf } from '../browser/wording.js';
import { Button } from '../parts/button.js';
import { Card } from '../parts/card.js';
import { ChartCard } from '../parts/chart-card.js';
import { DataTable } from '../parts/data-table.js';
import { Notice } from '../parts/notice.js';
import { SaveButtons } from '../parts/save-buttons.js';

const PHONE = matchMedia(`(width < ${NARROW_BELOW}px)`);
const PARTIAL_COMMAND =
  'The command and the link give the whole study, and not these partial figures. To pass those on, save a file.';

export function Report({ study, onCarryOn }: { study: Study; onCarryOn(): void }) {
  const [charts, setCharts] = useState<Chart[]>([]);
  const [fault, setFault] = useState('');
  const failed = (error: unknown): void => setFault(`The charts could not be drawn: ${messageOf(error)}.`);
  useEffect(() => {
    const draw = (): void => void drawCharts(study, undefined, { narrow: PHONE.matches }).then(setCharts, failed);
    draw();
    PHONE.addEventListener('change', draw);
    return () => PHONE.removeEventListener('change', draw);
  }, [study]);

  return (
    <>
      {study.fits && (
        <Card title="What fits">
          <p>{fitsVerdict(study)}</p>
          {study.fits.length > 0 && <DataTable name="Sizes and goals that fit" table={fitsTable(study)} />}
        </Card>
      )}
      <Card title={study.partial ? 'Partial results' : 'Results'}>
        {study.partial && (
          <div class="beside">
            <p>The study stopped early. Each row counts the games that it had finished.</p>
            <Button primary icon="play" onClick={onCarryOn}>
              Carry on
            </Button>
          </div>
        )}
        <DataTable name="Results by size and bot" table={resultsTable(study)} />
        <p class="aside">{notesOf(study)} Only the human players are modelled on people.</p>
        {study.partial && <p class="aside">{PARTIAL_COMMAND}</p>}
        <code>{study.command}</code>
        <SaveButtons name={`study-${study.seed}`} outcome={study} />
      </Card>
      <Notice>{fault}</Notice>
      <div class="charts">
        {charts.map((chart) => (
          <ChartCard key={chart.title} {...chart} />
        ))}
      </div>
    </>
  );
}

/** Rewords the note that names a flag, since the page has a form instead. */
function notesOf(study: Study): string {
  return studyNotes(study).join(' ').replace('use --goal none', 'set the goal to "none"');
}
