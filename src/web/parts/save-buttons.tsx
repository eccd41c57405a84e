import { useState } from 'preact/hooks';
import { type Design, makeCsvReport, makeHtmlReport, type Study } from '../../entries/2048.js';
import { download } from '../browser/download.js';
import { messageOf } from '../browser/wording.js';
import { Button } from './button.js';
import { LinkButton } from './link-button.js';
import { Notice } from './notice.js';

const WRITERS: Record<string, (outcome: Study | Design) => string | Promise<string>> = {
  HTML: (outcome) => makeHtmlReport(outcome, undefined, { page: location.href }),
  CSV: makeCsvReport,
  JSON: (outcome) => `${JSON.stringify(outcome)}\n`,
};

/** The buttons that save or share a study or a design. `name` is the file name without its extension. */
export function SaveButtons({ name, outcome }: { name: string; outcome: Study | Design }) {
  const [fault, setFault] = useState('');
  const save = async (format: string): Promise<void> => {
    try {
      download(`${name}.${format.toLowerCase()}`, await WRITERS[format](outcome));
      setFault('');
    } catch (error) {
      setFault(`The report could not be made: ${messageOf(error)}.`);
    }
  };
  return (
    <>
      <div class="buttons">
        {Object.keys(WRITERS).map((format) => (
          <Button key={format} icon="save" onClick={() => save(format)}>
            Save {format}
          </Button>
        ))}
        <LinkButton />
      </div>
      <Notice>{fault}</Notice>
    </>
  );
}
