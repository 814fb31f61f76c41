import { useState } from 'react';
import type { Report } from '../../sdk/verify/report.ts';
import { download } from '../ui/shell/download.ts';
import { LampText } from '../ui/shell/lamp-text.tsx';
import { KeyButton } from '../ui/table/key-button.tsx';
import { Panel } from '../ui/table/panel.tsx';
import { PathChart } from './path-chart.tsx';
import { TextWithScores } from './text-with-scores.tsx';
import type { Verification } from './worker.ts';

const STEPS_PER_PAGE = 200;

export function ReportView({ verification }: { verification: Verification | 'working' | null }) {
  const result = verification === 'working' ? null : verification;
  const found = result && 'report' in result ? result : null;
  return (
    <Panel title="Re-derivation" className="verify-report">
      <div role="status">
        {verification === 'working' && <p>Working it out…</p>}
        {found && <Verdict report={found.report} />}
      </div>
      {!verification && <Introduction />}
      {result && 'problem' in result && (
        <div role="alert" className="notice notice-bad">
          {result.problem}
        </div>
      )}
      {found?.receipt && found.report.ok && <PathChart receipt={found.receipt} />}
      {found && <Steps report={found.report} />}
      {found?.receipt && (
        <div className="button-row">
          <KeyButton hotkey="S" onClick={() => download('replay-receipt.json', `${found.json}\n`)}>
            Save the receipt
          </KeyButton>
        </div>
      )}
    </Panel>
  );
}

function Introduction() {
  return (
    <div className="verify-introduction">
      <p>Every outcome here is a rank. A random word becomes a number, and that number names one path or one deck.</p>
      <p className="verify-chain">word → rank → path → ticket → payout</p>
      <p>
        Whoever holds the word can rebuild the outcome. This page does so with the rules that the games use, and stops
        at the first step that disagrees with the record.
      </p>
    </div>
  );
}

function Verdict({ report: { ok, subject, checks } }: { report: Report }) {
  return (
    <div className="verify-verdict" data-ok={ok}>
      <LampText text={ok ? 'Adds up' : 'Mismatch'} />
      <p>{subject}</p>
      <p className="table-note">
        {ok ? `All ${checks.length} steps agree.` : `Step ${checks.length} fails: ${checks.at(-1)?.name}.`}
      </p>
    </div>
  );
}

function Steps({ report: { ok, checks } }: { report: Report }) {
  const [count, setCount] = useState(STEPS_PER_PAGE);
  // A failure is the last step, and must be in sight however long the log is.
  const first = ok ? 0 : Math.max(0, checks.length - count);
  const shown = checks.slice(first, first + count).map((check, index) => ({ ...check, number: first + index + 1 }));
  return (
    <>
      <ol className="verify-steps" aria-label="Steps">
        {shown.map((step) => (
          <li key={step.number} data-ok={step.ok}>
            <span className="verify-mark" role="img" aria-label={step.ok ? 'agrees' : 'fails'}>
              {step.ok ? '✓' : '✕'}
            </span>
            <strong>
              {step.number}. {step.name}
            </strong>
            <span className="verify-detail">
              <TextWithScores text={step.detail} />
            </span>
          </li>
        ))}
      </ol>
      {shown.length < checks.length && (
        <KeyButton hotkey="M" onClick={() => setCount(count + STEPS_PER_PAGE)}>
          Show {ok ? 'later' : 'earlier'} steps ({checks.length - shown.length} more)
        </KeyButton>
      )}
    </>
  );
}
