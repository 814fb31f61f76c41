/** Text in which a score such as 3-3 stays on one line. A browser would otherwise break it at the hyphen. */
export function TextWithScores({ text }: { text: string }) {
  return text.split(/\b(\d\d?-\d)\b/).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      // biome-ignore lint/suspicious/noArrayIndexKey: The parts have no state, and only their place tells them apart.
      <span key={index} className="verify-score">
        {part}
      </span>
    ),
  );
}
