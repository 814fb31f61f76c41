/** A short text in scoreboard lamps, `--lamp-pitch` apart and in the current colour. */
export function LampText({ text }: { text: string }) {
  return <span className="lamp-text">{text}</span>;
}
