import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

function anchorsOf(page) {
  const headings = readFileSync(page, 'utf8').match(/(?<=^#+ ).*/gm);
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

/** The relative links of a Markdown page that lead to no file, or to no heading in it. */
export function brokenLinksIn(page) {
  const links = readFileSync(page, 'utf8').match(/(?<=\]\()(?!https?:)[^)]+/g) ?? [];
  return links.filter((link) => {
    const [file, anchor] = link.split('#');
    const target = file ? join(dirname(page), file) : page;
    return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  });
}
