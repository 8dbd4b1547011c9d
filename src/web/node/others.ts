// The little else of Node that grading one submission uses. The build gives it for every module but `node:fs`.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { attempt } from '../../base/attempt.ts';

export * from 'pathe';

export function createHash() {
  const state = sha256.create();
  const digest = {
    update(content: string | Uint8Array) {
      state.update(Buffer.from(content));
      return digest;
    },
    digest: () => bytesToHex(state.digest()),
  };
  return digest;
}

export const hash = (_algorithm: 'sha256', text: string) => createHash().update(text).digest();
export const randomBytes = (count: number) => Buffer.from(crypto.getRandomValues(new Uint8Array(count)));
export const isUtf8 = (bytes: Uint8Array) =>
  attempt(() => new TextDecoder('utf-8', { fatal: true }).decode(bytes)) !== undefined;
export const tmpdir = () => '/tmp';
/** Only our own address is ever asked for, to find dist/. */
export const fileURLToPath = () => '/page.js';
