import type { Report } from '../../../sdk/verify/report.ts';
import './panels.css';

/** This browser's own check of a deal. `passed` says what a clean report proves; the checks unfold beneath it. */
export function Verdict({ report, passed }: { report: Report; passed: string }) {
  const failed = report.checks.find(({ ok }) => !ok);
  return (
    <div className="verdict">
      {failed ? (
        <p role="alert">
          <b className="net-down">✗ Check failed.</b> {failed.name}: {failed.detail}
        </p>
      ) : (
        <p>
          <b className="net-up">✓ Fair deal.</b> {passed}
        </p>
      )}
      <details>
        <summary>What this browser checked</summary>
        <dl>
          {report.checks.map(({ name, ok, detail }) => (
            <div key={name}>
              <dt>
                {ok ? '✓' : '✗'} {name}
              </dt>
              <dd>{detail}</dd>
            </div>
          ))}
        </dl>
      </details>
    </div>
  );
}
