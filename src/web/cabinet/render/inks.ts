export type Ink = 'amber' | 'green' | 'red';
/** How brightly a lamp burns: its duty cycle, in quarters. */
export type Duty = 1 | 2 | 3 | 4;
export type Rgb = readonly [red: number, green: number, blue: number];

/** What one cell of the lattice shows: an index into `LAMP_COLOURS`. */
export type Lamp = number;

export const GROUND = '#05060B';

/** Amber is a filament and warms as it dims. Green and red are LEDs and keep their hue. */
export const LAMP_COLOURS = [
  '#12151C',
  ...['#3D1F04', '#8A4E08', '#D07F14', '#FFA51E'],
  ...['#0A2B14', '#1C7A34', '#2FC754', '#3DFF6E'],
  ...['#2B0906', '#7A1A15', '#BF2822', '#E8322A'],
  '#FFFFFF',
  '#12151C',
];

export const SOCKET: Lamp = 0;
export const WHITE: Lamp = 13;
/** An unlit lamp that is shaded from its neighbours' glow, for dark letters on a lit plate. */
export const HOODED: Lamp = 14;

const RAMP_START = { amber: 0, green: 4, red: 8 };

export function lamp(ink: Ink, duty: Duty): Lamp {
  return RAMP_START[ink] + duty;
}

export function rgbOf(colour: string): Rgb {
  const value = Number.parseInt(colour.slice(1), 16);
  return [value >> 16, (value >> 8) & 255, value & 255];
}
