// Unpacks what the export put into the page, and starts its Python.
import { writeFileSync } from 'node:fs';
import { Parser } from 'web-tree-sitter';
import { Scratch } from '../../run/scratch.ts';
import { Checking } from '../checking.ts';
import type { Contents, Packed } from '../contents.ts';
import type { StartThread } from '../python/protocol.ts';
import { Python } from '../python/python.ts';

export async function unpackContents(): Promise<Contents> {
  const contents: Contents = await unpacked('contents').json();
  for (const [path, content] of Object.entries(contents.files)) writeFileSync(path, Buffer.from(content, 'base64'));
  return contents;
}

export const scratch = new Scratch();

/** Throws if this browser cannot run it. */
export async function startChecking({ spec }: Contents): Promise<Checking> {
  const [script, wasm, library, wasmBinary] = await Promise.all([
    unpacked('worker', 'text/javascript').blob(),
    WebAssembly.compileStreaming(unpacked('wasm', 'application/wasm')),
    unpacked('library').arrayBuffer(),
    unpacked('tree-sitter').arrayBuffer(),
  ]);
  // Only a classic worker from a blob starts in a page that was opened from a file.
  const address = URL.createObjectURL(script);
  const startThread: StartThread = (hear) => {
    const worker = new Worker(address);
    worker.onmessage = ({ data }) => hear(data);
    worker.onerror = ({ message }) => hear({ failure: message || 'its worker did not start' });
    worker.onmessageerror = () => hear({ failure: 'a message from its worker was lost' });
    return { send: (message) => worker.postMessage(message), end: () => worker.terminate() };
  };
  const python = new Python(startThread, { wasm, library: new Uint8Array(library), compiled: new Map() });
  // The runtime starts only once, so the checks find it started.
  if (wasmBinary.byteLength > 0) await Parser.init({ wasmBinary, locateFile: (name: string) => name });
  await python.ready();
  return new Checking(spec, python, scratch);
}

function unpacked(id: Packed, type = ''): Response {
  const base64 = document.getElementById(id)?.textContent ?? '';
  const { fromBase64 } = Uint8Array as { fromBase64?(text: string): Uint8Array<ArrayBuffer> };
  const bytes = fromBase64?.(base64) ?? Buffer.from(base64, 'base64');
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'));
  return new Response(stream, { headers: { 'Content-Type': type } });
}
