import { useState } from 'preact/hooks';
import { checkName } from '../../2048/formats/playtests/game.js';
import { faultOf } from '../browser/wording.js';
import { Button } from '../parts/button.js';
import { Card } from '../parts/card.js';
import { LabelledInput } from '../parts/inputs.js';
import { Notice } from '../parts/notice.js';

export function recordingText(hasCollector: boolean): string {
  const where = hasCollector
    ? "They go to the game's designer as you play."
    : 'They stay in this browser until you press "Send my games".';
  return `This page records the name that you give, each game's rules and tiles, your moves, and how long each move takes. It records nothing else. ${where}`;
}

export function Welcome({ hasCollector, onName }: { hasCollector: boolean; onName(name: string): void }) {
  const [name, setName] = useState('');
  const [fault, setFault] = useState<string>();
  const submit = (event: Event): void => {
    event.preventDefault();
    setFault(faultOf(() => onName(checkName(name))));
  };
  return (
    <Card title="Help to test a tile game">
      <p>Play a few games as you normally would. It is the game that is being tested, and not you.</p>
      <p>{recordingText(hasCollector)}</p>
      <form onSubmit={submit}>
        <LabelledInput
          label="Your name"
          help="A nickname will do, if no other tester has it"
          value={name}
          wrong={fault !== undefined}
          onChange={setName}
        />
        <Notice>{fault}</Notice>
        <div class="buttons">
          <Button primary>Start</Button>
        </div>
      </form>
    </Card>
  );
}
