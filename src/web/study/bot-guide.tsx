import { BOTS } from '../../2048/bots/table.js';

const DESCRIPTIONS = BOTS.flatMap(({ descriptions = {} }) => Object.entries(descriptions));

export function BotGuide() {
  return (
    <details>
      <summary>What the bots do</summary>
      <ul class="aside bullets">
        {DESCRIPTIONS.map(([bot, description]) => (
          <li key={bot}>
            <kbd>{bot}</kbd> {description}
          </li>
        ))}
      </ul>
    </details>
  );
}
