// A Windows job object holds a program with all that it starts, even what outlives its parent. So they can be measured
// and ended as one. It takes koffi. The sizes and offsets are those of 64-bit Windows.
import { createRequire } from 'node:module';
import type Koffi from 'koffi';
import { attempt } from '../../base/attempt.ts';
import { once } from '../../base/once.ts';
import type { Process, ProcessTree } from './tree.ts';

export interface Job extends ProcessTree {
  /** Ends every process in it. So does our own end, however that comes. */
  end(): void;
}

const INFORMATION = { accounting: 1, processIds: 3, limits: 9 };
const BYTES = { accounting: 48, limits: 144, memory: 72 };
const [DIE_WITHOUT_A_DIALOG, KILL_ON_CLOSE] = [0x400, 0x2000];
const [TERMINATE, SET_QUOTA, QUERY] = [0x1, 0x100, 0x1000];
const MAX_PROCESSES = 1024;
// Windows counts CPU time in ticks of 16 ms, so a program that computes may show none between two looks.
const BUSY_MS = 40;

/** Undefined without koffi, or if the process is gone already. */
export function jobFor(pid: number): Job | undefined {
  const kernel = loadKernel();
  const job = kernel?.createJob(null, null);
  if (!kernel || !job) return undefined;
  const limits = Buffer.alloc(BYTES.limits);
  limits.writeUInt32LE(DIE_WITHOUT_A_DIALOG | KILL_ON_CLOSE, 16);
  const isHeld =
    kernel.setJob(job, INFORMATION.limits, limits, limits.length) &&
    withProcess(kernel, pid, TERMINATE | SET_QUOTA, (process) => kernel.assign(job, process));
  if (!isHeld) {
    kernel.close(job);
    return undefined;
  }
  let isOpen = true;
  let last = { cpuMs: 0, at: -Infinity };
  return {
    read(): Process[] {
      if (!isOpen) return [];
      const cpuMs = cpuMsOf(kernel, job);
      if (cpuMs > last.cpuMs) last = { cpuMs, at: performance.now() };
      return processIdsIn(kernel, job).map((each, index) => ({
        pid: each,
        tasks: [each],
        busy: performance.now() - last.at < BUSY_MS,
        cpuMs: index === 0 ? cpuMs : 0,
        residentBytes: residentBytesOf(kernel, each),
      }));
    },
    end() {
      if (!isOpen) return;
      isOpen = false;
      kernel.terminate(job, 1);
      kernel.close(job);
    },
  };
}

type Kernel = ReturnType<typeof bind>;

export const loadKernel = once(() =>
  process.arch === 'ia32' ? undefined : attempt(() => bind(createRequire(import.meta.url)('koffi'))),
);

function bind(koffi: typeof Koffi) {
  const library = koffi.load('kernel32.dll');
  return {
    createJob: library.func('intptr_t CreateJobObjectW(void *, void *)'),
    setJob: library.func('int SetInformationJobObject(intptr_t, int, void *, uint32_t)'),
    askJob: library.func('int QueryInformationJobObject(intptr_t, int, void *, uint32_t, void *)'),
    assign: library.func('int AssignProcessToJobObject(intptr_t, intptr_t)'),
    terminate: library.func('int TerminateJobObject(intptr_t, uint32_t)'),
    openProcess: library.func('intptr_t OpenProcess(uint32_t, int, uint32_t)'),
    askMemory: library.func('int K32GetProcessMemoryInfo(intptr_t, void *, uint32_t)'),
    close: library.func('int CloseHandle(intptr_t)'),
  };
}

/** With that of the processes that have ended. Windows gives user and kernel time in units of 100 ns. */
function cpuMsOf(kernel: Kernel, job: number): number {
  const answer = Buffer.alloc(BYTES.accounting);
  kernel.askJob(job, INFORMATION.accounting, answer, answer.length, null);
  return Number(answer.readBigUInt64LE(0) + answer.readBigUInt64LE(8)) / 10_000;
}

function processIdsIn(kernel: Kernel, job: number): number[] {
  const answer = Buffer.alloc(8 + 8 * MAX_PROCESSES);
  kernel.askJob(job, INFORMATION.processIds, answer, answer.length, null);
  return Array.from({ length: answer.readUInt32LE(4) }, (_, index) => answer.readUInt32LE(8 + 8 * index));
}

/** The working set. A job can limit only what is committed, which numpy passes by merely being imported. */
function residentBytesOf(kernel: Kernel, pid: number): number {
  const answer = Buffer.alloc(BYTES.memory);
  withProcess(kernel, pid, QUERY, (process) => kernel.askMemory(process, answer, answer.length));
  return Number(answer.readBigUInt64LE(16));
}

function withProcess(kernel: Kernel, pid: number, rights: number, use: (process: number) => number): number {
  const process = kernel.openProcess(rights, 0, pid);
  if (!process) return 0;
  const result = use(process);
  kernel.close(process);
  return result;
}
