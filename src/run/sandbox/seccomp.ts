// A seccomp filter, in classic BPF, that closes the ways round the sandbox's limits: user namespaces (in which a
// program could mount a folder with no cap), memory that belongs to no process, and the kernel's keyrings.
// Each refused call looks like one that the kernel lacks, which runtimes know how to do without.

interface Abi {
  /** AUDIT_ARCH_* */
  id: number;
  /** clone and unshare, which take their flags first. */
  withFlags: number[];
  /** clone3 (whose flags a filter cannot see), memfd_create, memfd_secret, System V shared memory, the key calls. */
  refused: number[];
}

const ABIS: Record<string, Abi[]> = {
  x64: [
    { id: 0xc000003e, withFlags: [56, 272], refused: [435, 319, 447, 29, 248, 249, 250] },
    { id: 0x40000003, withFlags: [120, 310], refused: [435, 356, 447, 395, 117, 286, 287, 288] },
  ],
  arm64: [{ id: 0xc00000b7, withFlags: [220, 97], refused: [435, 279, 447, 194, 217, 218, 219] }],
};

type Instruction = [code: number, ifTrue: number, ifFalse: number, operand: number];

const [LOAD, EQUALS, HAS_BITS, RETURN] = [0x20, 0x15, 0x45, 0x06];
const OFFSET = { call: 0, abi: 4, firstArgument: 16 };
const ALLOW: Instruction = [RETURN, 0, 0, 0x7fff0000];
const ENOSYS: Instruction = [RETURN, 0, 0, 0x00050000 | 38];
const CLONE_NEWUSER = 0x10000000;
const X32_CALL = 0x40000000;

/** Undefined on a processor whose call numbers we do not know. */
export function seccompFilter(): Buffer | undefined {
  const abis = ABIS[process.arch];
  if (!abis) return undefined;
  const program: Instruction[] = [[LOAD, 0, 0, OFFSET.abi], ...abis.flatMap(forAbi), ENOSYS];
  const bytes = Buffer.alloc(8 * program.length);
  for (const [index, [code, ifTrue, ifFalse, operand]] of program.entries()) {
    bytes.writeUInt16LE(code, 8 * index);
    bytes.writeUInt8(ifTrue, 8 * index + 2);
    bytes.writeUInt8(ifFalse, 8 * index + 3);
    bytes.writeUInt32LE(operand, 8 * index + 4);
  }
  return bytes;
}

function forAbi({ id, withFlags, refused }: Abi): Instruction[] {
  const when = (test: number, operand: number, ...body: Instruction[]): Instruction[] => [
    [test, 0, body.length, operand],
    ...body,
  ];
  return when(
    EQUALS,
    id,
    [LOAD, 0, 0, OFFSET.call],
    ...when(HAS_BITS, X32_CALL, ENOSYS),
    ...refused.flatMap((call) => when(EQUALS, call, ENOSYS)),
    ...withFlags.flatMap((call) =>
      when(EQUALS, call, [LOAD, 0, 0, OFFSET.firstArgument], ...when(HAS_BITS, CLONE_NEWUSER, ENOSYS), ALLOW),
    ),
    ALLOW,
  );
}
