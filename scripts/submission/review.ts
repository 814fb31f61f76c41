// The casino's review scans the text of every submitted file, comments included, so these rules do too.
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';

const SOLIDITY = /\.sol$/;
const PAGE = /\.([jt]sx?|html|json)$/;

const RULES: [finding: string, files: RegExp, pattern: RegExp][] = [
  ['a forbidden instruction', SOLIDITY, /selfdestruct|delegatecall|tx\.origin|\bassembly\b/],
  ['a call that sends value', SOLIDITY, /\{\s*value\s*:|\.(transfer|send)\(|\bpayable\b/],
  ['block data', SOLIDITY, /\bblock\.\w+|blockhash/],
  ['a privileged caller', SOLIDITY, /msg\.sender|onlyOwner|Ownable/],
  ['an import that needs a remapping', SOLIDITY, /^import [^;]*"[^."][^"]*";/m],
  ['wallet code', PAGE, /window\.ethereum|eth_(request)?accounts|\bwallet_[a-z]+|eip6963|createWalletClient/i],
  ['a wallet library', PAGE, /['"](mipd|wagmi|ethers|web3|viem\/accounts|@walletconnect\/[\w-]+)['"]/],
  ['signing code', PAGE, /personal_sign|eth_sign|\bsign(TypedData|Message|Transaction)|privateKey|mnemonic/i],
  ['code that sends a transaction', PAGE, /send(Raw)?Transaction|writeContract|deployContract/],
];

/** What the review would object to in a folder, a line for each. */
export function review(folder: string): string[] {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.flatMap(({ parentPath, name }) => {
    const path = join(parentPath, name);
    const text = readFileSync(path, 'utf8');
    return RULES.flatMap(([finding, applies, pattern]) => {
      const match = applies.test(name) && pattern.exec(text);
      return match ? [`${relative(folder, path)} has ${finding}: ${match[0]}`] : [];
    });
  });
}
