import type { Design } from '../../entries/2048.js';
import { drawDesignChart } from '../../study/report/design/chart.js';
import * as words from '../../study/report/design/wording.js';
import { counted } from '../browser/wording.js';
import { Button } from '../parts/button.js';
import { Card } from '../parts/card.js';
import { ChartCard } from '../parts/chart-card.js';
import { Figures } from '../parts/figures.js';
import { SaveButtons } from '../parts/save-buttons.js';
import { play, RulesCard } from './rules-card.js';

/** The rest are folded away, so that the chart is not far below. */
const ALWAYS_SHOWN = 3;
const RANGES_NOTE =
  '"95% sure" allows for the luck of the games played. "Other styles" are people of the same skill who play in other ways.';
const PARTIAL_NOTE = '"Find the rules" carries on from here. The link and the command give the whole search.';

export function Result({ design }: { design: Design }) {
  const { designs, wanted } = design;
  const [best] = designs;
  const warning = words.partialWarning(design);
  const chart = drawDesignChart(design);
  const scores = words.scoresTable(design);
  const cards = designs.map((rules, at) => <RulesCard key={at} rules={rules} place={at + 1} wanted={wanted} />);
  return (
    <>
      <section class="card recommendation" aria-label="Recommendation">
        <h2>{words.recommendation(design)}</h2>
        {words.reasons(design).map((reason, at) => (
          <p key={at}>{reason}</p>
        ))}
        {warning && (
          <p class="warning">
            {warning} {PARTIAL_NOTE}
          </p>
        )}
        {best && (
          <div class="beside">
            <Button primary icon="play" onClick={() => play(best)}>
              Play these rules
            </Button>
            <SaveButtons name={`design-${design.seed}`} outcome={design} />
          </div>
        )}
      </section>
      {best && (
        <>
          <ol class="designs">{cards.slice(0, ALWAYS_SHOWN)}</ol>
          {cards.length > ALWAYS_SHOWN && (
            <details>
              <summary>{counted(cards.length - ALWAYS_SHOWN, 'more design')}</summary>
              <ol class="designs" start={ALWAYS_SHOWN + 1}>
                {cards.slice(ALWAYS_SHOWN)}
              </ol>
            </details>
          )}
          <p class="aside">{RANGES_NOTE}</p>
        </>
      )}
      {chart && <ChartCard {...chart} />}
      {scores && (
        <Card title="Scores to expect under no. 1">
          <Figures name="Scores by player" table={scores} />
          <p class="aside">{words.SCORES_NOTE}</p>
        </Card>
      )}
      <Card title="What was assumed">
        <ul class="assumed">
          {words.assumptions(design).map((line) => (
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
