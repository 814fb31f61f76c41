/** An address or a hash, cut to its ends. */
export function Short({ hex }: { hex: string }) {
  return (
    <code title={hex}>
      {hex.slice(0, 6)}…{hex.slice(-4)}
    </code>
  );
}
