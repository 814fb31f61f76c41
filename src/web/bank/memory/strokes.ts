import type { Pair } from '../../../sdk/bank/pairs.ts';

// The letters are drawn, not typeset: many machines have no Korean font, and most fonts show these joining forms badly
// when they stand alone. Each shape is an SVG path in a 100 by 100 box.

const CONSONANTS: Readonly<Record<string, string>> = {
  kiyeok: 'M18 24H80V80',
  nieun: 'M20 20V76H84',
  tikeut: 'M80 24H20V76H82',
  rieul: 'M20 20H80V50H20V80H82',
  mieum: 'M20 24H80V76H20Z',
  pieup: 'M22 18V80H78V18M22 48H78',
  sios: 'M50 18V30Q48 62 16 80M50 30Q52 62 84 80',
  ieung: 'M20 50A30 30 0 0 0 80 50A30 30 0 0 0 20 50',
  cieuc: 'M20 22H80M50 22V32Q48 62 16 80M50 32Q52 62 84 80',
  chieuch: 'M50 12V30M20 32H80M50 32V40Q48 68 16 84M50 40Q52 68 84 84',
  khieukh: 'M18 22H80V82M18 51H80',
  thieuth: 'M80 20H20V80H82M20 50H78',
  phieuph: 'M16 24H84M35 24V76M65 24V76M14 76H86',
  hieuh: 'M50 10V27M16 28H84M26 66A24 21 0 0 0 74 66A24 21 0 0 0 26 66',
};

const VOWELS: Readonly<Record<string, string>> = {
  a: 'M42 12V88M42 48H68',
  ae: 'M36 14V86M36 48H64M64 12V88',
  ya: 'M42 12V88M42 36H68M42 62H68',
  yae: 'M36 14V86M36 36H64M36 62H64M64 12V88',
  eo: 'M60 12V88M32 48H60',
  e: 'M24 48H48M48 14V86M72 12V88',
  yeo: 'M60 12V88M32 36H60M32 62H60',
  ye: 'M24 36H48M24 62H48M48 14V86M72 12V88',
  o: 'M12 64H88M50 34V64',
  wa: 'M10 70H56M33 48V70M72 12V88M72 48H90',
  wae: 'M8 70H48M28 48V70M64 14V86M64 48H88M88 12V88',
  oe: 'M14 70H64M39 48V70M80 12V88',
  yo: 'M12 64H88M36 34V64M64 34V64',
  u: 'M12 38H88M50 38V70',
  weo: 'M12 50H64M34 50V84M80 12V88M56 68H80',
  we: 'M8 50H52M26 50V84M68 14V86M48 68H68M90 12V88',
  wi: 'M14 54H64M39 54V84M80 12V88',
  yu: 'M12 38H88M36 38V70M64 38V70',
  eu: 'M12 52H88',
  yi: 'M14 64H64M80 12V88',
  i: 'M50 12V88',
};

/** One path, or for a doubled or compound consonant two, which stand side by side. */
export function strokesOf({ role, name }: Pair): string[] {
  if (role === 'vowel') return [VOWELS[name]];
  return name
    .replace(/^ssang(.+)/, '$1-$1')
    .split('-')
    .map((part) => CONSONANTS[part]);
}
