import { Button } from './button.js';
import { Card } from './card.js';

interface RunningElsewhereProps {
  noun: 'search' | 'study';
  address: string;
  onStop(): void;
}

/** Work goes on when Back or a link leaves its address, so the view says so, and leads back to it. */
export function RunningElsewhere({ noun, address, onStop }: RunningElsewhereProps) {
  return (
    <Card title={`A ${noun} is still running`}>
      <div class="beside">
        <a href={address}>Go back to it</a>
        <Button icon="stop" onClick={onStop}>
          Stop
        </Button>
      </div>
    </Card>
  );
}
