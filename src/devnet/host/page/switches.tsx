import type { HostState } from '../core/host-state.ts';
import { DEFAULT_QUIRKS, makeQuery, type Quirks, SWITCH_GROUPS } from '../core/quirks.ts';

export function Switches({ host, onReloadFrame }: { host: HostState; onReloadFrame: () => void }) {
  function change(quirks: Quirks) {
    const query = makeQuery(quirks);
    history.replaceState(null, '', query ? `?${query}` : location.pathname);
    // Another token is another vault, balance and history.
    if (quirks.decimals !== host.quirks.decimals) location.reload();
    else host.setQuirks(quirks);
  }

  return (
    <aside aria-label="Switches">
      <div className="actions">
        <button type="button" onClick={onReloadFrame}>
          Reload the frame
        </button>
        <button type="button" onClick={() => change(DEFAULT_QUIRKS)}>
          Reset switches
        </button>
      </div>
      {Object.entries(SWITCH_GROUPS).map(([group, switches]) => (
        <section key={group} className="card">
          <h2>{group}</h2>
          {Object.entries(switches).map(([name, { label, hint, values }]) => {
            const value = host.quirks[name as keyof Quirks];
            const set = (next: string) => change({ ...host.quirks, [name]: next });
            const control = { id: name, 'aria-describedby': `${name}-hint` };
            return (
              <div key={name} className="switch" data-changed={value !== values[0]}>
                <label htmlFor={name}>{label}</label>
                {values.length === 2 && values.includes('on') ? (
                  <input
                    {...control}
                    type="checkbox"
                    checked={value === 'on'}
                    onChange={({ target }) => set(target.checked ? 'on' : 'off')}
                  />
                ) : (
                  <select {...control} value={value} onChange={({ target }) => set(target.value)}>
                    {values.map((option) => (
                      <option key={option}>{option}</option>
                    ))}
                  </select>
                )}
                <p id={`${name}-hint`} className="hint">
                  {hint}
                </p>
              </div>
            );
          })}
        </section>
      ))}
    </aside>
  );
}
