// Chainlink's VRF on secp256k1, as its coordinator checks it. Every number is hashed as a 32-byte word.
import { secp256k1 } from '@noble/curves/secp256k1.js';
import type { Address } from 'viem';
import { type Hex, keccak256, toHex, toWord } from '../../sdk/bytes.ts';

const { Point } = secp256k1;
const { Fp, Fn, BASE } = Point;
type Point = typeof BASE;

const DOMAIN = { hashToCurve: 1n, challenge: 2n, output: 3n };

type Coordinates = readonly [x: bigint, y: bigint];

export interface Proof {
  readonly pk: Coordinates;
  readonly gamma: Coordinates;
  readonly c: bigint;
  readonly s: bigint;
  /** The request's pre-seed. What is proved is its hash with the request's block. */
  readonly seed: bigint;
  /** These four spare the contract from multiplying on the curve. */
  readonly uWitness: Address;
  readonly cGammaWitness: Coordinates;
  readonly sHashWitness: Coordinates;
  readonly zInv: bigint;
}

const hash = (...parts: (bigint | Hex)[]) =>
  BigInt(keccak256(...parts.map((part) => (typeof part === 'bigint' ? toWord(part) : part))));

function coordinatesOf(point: Point): Coordinates {
  const { x, y } = point.toAffine();
  return [x, y];
}

function pointAt([x, y]: Coordinates): Point {
  const point = Point.fromAffine({ x, y });
  point.assertValidity();
  return point;
}

function addressOf(point: Point): Address {
  return `0x${toWord(hash(...coordinatesOf(point))).slice(-40)}`;
}

function hashToCurve(pk: Coordinates, preSeed: bigint, blockHash: Hex): Point {
  for (let x = hash(DOMAIN.hashToCurve, ...pk, hash(preSeed, blockHash)); ; x = hash(x)) {
    try {
      return Point.fromHex(`02${toWord(x).slice(2)}`);
    } catch {
      // About half of all x are not on the curve.
    }
  }
}

function challenge(h: Point, pk: Coordinates, gamma: Coordinates, u: Point, v: Point): bigint {
  return hash(DOMAIN.challenge, ...coordinatesOf(h), ...pk, ...gamma, ...coordinatesOf(v), addressOf(u));
}

export function randomScalar(): bigint {
  return BigInt(toHex(secp256k1.utils.randomSecretKey()));
}

export function publicKeyOf(secretKey: bigint): Coordinates {
  return coordinatesOf(BASE.multiply(secretKey));
}

export function keyHashOf(pk: Coordinates): Hex {
  return toWord(hash(...pk));
}

export function requestIdOf({ pk, seed }: Proof): bigint {
  return hash(keyHashOf(pk), seed);
}

/** The first word that a consumer gets from this proof. */
export function wordOf({ gamma }: Proof): Hex {
  return toWord(hash(hash(DOMAIN.output, ...gamma), 0n));
}

export function prove(secretKey: bigint, preSeed: bigint, blockHash: Hex): Proof {
  const pk = publicKeyOf(secretKey);
  const h = hashToCurve(pk, preSeed, blockHash);
  const gammaPoint = h.multiply(secretKey);
  const gamma = coordinatesOf(gammaPoint);
  // A nonce used twice would reveal the key.
  const nonce = randomScalar();
  const u = BASE.multiply(nonce);
  const c = challenge(h, pk, gamma, u, h.multiply(nonce));
  const s = Fn.create(nonce - c * secretKey);
  const cGammaWitness = coordinatesOf(gammaPoint.multiplyUnsafe(Fn.create(c)));
  const sHashWitness = coordinatesOf(h.multiplyUnsafe(s));
  // The contract adds the two witnesses in projective form, where z comes to this fifth power.
  const zInv = Fp.inv(Fp.pow(Fp.sub(sHashWitness[0], cGammaWitness[0]), 5n));
  return { pk, gamma, c, s, seed: preSeed, uWitness: addressOf(u), cGammaWitness, sHashWitness, zInv };
}

/** Checks a proof from its key, gamma, c and s alone, trusting none of the witnesses. */
export function isValidProof({ pk, gamma, c, s, seed }: Proof, blockHash: Hex): boolean {
  try {
    const h = hashToCurve(pk, seed, blockHash);
    const combine = (a: Point, b: Point) => a.multiplyUnsafe(Fn.create(c)).add(b.multiplyUnsafe(s));
    return c === challenge(h, pk, gamma, combine(pointAt(pk), BASE), combine(pointAt(gamma), h));
  } catch {
    // A point off the curve, or a scalar out of range.
    return false;
  }
}
