// What the words of a Java command mean, and those that it needs beside a teacher's.
import { basename } from 'pathe';

export const CLASS_PATH_FLAG = /^(?:-cp|-classpath|--class-path)$/;

/** On Windows, Java otherwise reads and writes in the code page of the user's language. Versions differ in the names. */
const IN_UTF8 = ['file', 'stdin', 'stdout', 'stderr'].map((name) => `-D${name}.encoding=UTF-8`);

/** A JVM sizes its heap and its thread pools by the machine, and would pass the limits of a run while doing no wrong. */
export function javaFlags(program: string, memoryBytes: number, isWindows: boolean): string[] {
  const name = basename(program, '.exe');
  const encodings = isWindows ? IN_UTF8 : [];
  const limits = [`-XX:MaxRAM=${Math.round(memoryBytes)}`, '-XX:MaxRAMPercentage=60', '-XX:ActiveProcessorCount=2'];
  if (name === 'java') return [...encodings, ...limits];
  return name === 'javac' ? encodings.map((flag) => `-J${flag}`) : [];
}
