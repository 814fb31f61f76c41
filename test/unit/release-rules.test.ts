import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';

const [[, { parserOpts, releaseRules }]] = JSON.parse(readFileSync('package.json', 'utf8')).release.plugins;

// The analyzer matches a rule's fields as globs, in which * stops at a slash. So no rule may look at the subject.
it.each([
  ['Add the /verify/ page', ['patch', 'minor']],
  ['Add autoplay', ['patch', 'minor']],
  ['Address a fault in /bank/', ['patch']],
])('"%s" matches the rules for %j, of which the analyzer takes the highest', (header, releases) => {
  const parts = new RegExp(parserOpts.headerPattern).exec(header).slice(1);
  const commit = Object.fromEntries(parserOpts.headerCorrespondence.map((field, index) => [field, parts[index]]));
  const matching = releaseRules.filter(({ release, ...fields }) =>
    Object.entries(fields).every(([field, value]) => commit[field] === value),
  );
  expect(matching.map(({ release }) => release)).toEqual(releases);
});
