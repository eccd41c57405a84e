import { renderSVG } from 'uqr';
import { isLoopback } from '../../core/hosts.js';
import { playAddress, playtestCommand } from '../../study/design/report/links.js';
import type { DesignedRules } from '../../study/design/verdict.js';
import { LinkButton } from '../parts/link-button.js';

/** The link at which testers play a design. */
export function Invitation({ rules }: { rules: DesignedRules }) {
  const address = playAddress(rules, location.href, 'playtest');
  return (
    <div class="stack invitation">
      <p>
        Testers who open this link get only the game. When they are done, "Send my games" gives them one file for you.
        Open those files under "Your testers".
      </p>
      <a href={address} target="_blank" rel="noopener">
        {address}
      </a>
      {isLoopback(address) ? (
        <p class="warning">
          This link works on this computer only, where testers can take turns. For their own phones, use this page from
          a web host, or run <code>{playtestCommand(rules)}</code>
        </p>
      ) : (
        <div
          class="qr-code"
          role="img"
          aria-label="The link as a QR code"
          dangerouslySetInnerHTML={{ __html: renderSVG(address, { border: 3 }) }}
        />
      )}
      <div class="buttons">
        <LinkButton address={address} label="Copy the testers' link" />
      </div>
    </div>
  );
}
