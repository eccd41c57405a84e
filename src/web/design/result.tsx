import type { ComponentChildren } from 'preact';
import type { Design } from '../../entries/2048.js';
import { assumptions } from '../../study/design/report/assumptions.js';
import { drawDesignChart } from '../../study/design/report/chart.js';
import { SCORES_NOTE, scoresTable } from '../../study/design/report/tables.js';
import * as words from '../../study/design/report/wording.js';
import { counted } from '../browser/wording.js';
import { Button } from '../parts/button.js';
import { Card } from '../parts/card.js';
import { ChartCard } from '../parts/chart-card.js';
import { DataTable } from '../parts/data-table.js';
import { SaveButtons } from '../parts/save-buttons.js';
import { inFormsWords } from './advice.js';
import { play, RulesCard } from './rules-card.js';

/** Further designs are folded away, so that the chart stays near the top. */
const ALWAYS_SHOWN = 3;

/** The `children` stand right below the recommendation. */
export function Result({ design: whole, children }: { design: Design; children: ComponentChildren }) {
  const design = words.withoutFarMisses(whole);
  const { designs, wanted } = design;
  const [best] = designs;
  const chart = drawDesignChart(design);
  const scores = scoresTable(design);
  const cards = designs.map((rules, at) => <RulesCard key={at} rules={rules} place={at + 1} wanted={wanted} />);
  return (
    <>
      <section class="card recommendation" aria-label="Recommendation">
        <h2>{words.recommendation(design)}</h2>
        {children}
        {words.reasons(design).map((reason, at) => (
          <p key={at}>{inFormsWords(reason)}</p>
        ))}
        {best && (
          <div class="beside">
            <Button primary icon="play" onClick={() => play(best)}>
              Play these rules
            </Button>
            <SaveButtons name={`design-${design.seed}`} outcome={whole} />
          </div>
        )}
      </section>
      {best && (
        <>
          <ol class="stack">{cards.slice(0, ALWAYS_SHOWN)}</ol>
          {cards.length > ALWAYS_SHOWN && (
            <details>
              <summary>{counted(cards.length - ALWAYS_SHOWN, 'more design')}</summary>
              <ol class="stack" start={ALWAYS_SHOWN + 1}>
                {cards.slice(ALWAYS_SHOWN)}
              </ol>
            </details>
          )}
          <p class="aside">{words.rangesNote(design)}</p>
        </>
      )}
      {chart && <ChartCard {...chart} />}
      {scores && (
        <Card title="Scores to expect under no. 1">
          <DataTable name="Scores by player" table={scores} />
          <p class="aside">{SCORES_NOTE}</p>
        </Card>
      )}
      <Card title="What was assumed">
        <ul class="bullets">
          {assumptions(design).map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ul>
        <details>
          <summary>The same as a command</summary>
          <code>{design.command}</code>
        </details>
      </Card>
    </>
  );
}
