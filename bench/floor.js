// What the programs cost by themselves: `sh` runs them, with input from a file and output thrown away.
import { execa } from 'execa';
import { ENV, JOBS, seconds, write } from './support.js';

let floors = 0;

/** Gives a function that times `commands` in each of `folders`. A command that ends in `<` is run on each of the inputs. */
export function floorOf(folders, commands, inputs) {
  const inputFiles = Object.fromEntries(inputs.map((input, index) => [`${index}.in`, `${input.join('\n')}\n`]));
  const plans = write(`floor-${floors++}`, inputFiles);
  const lines = commands.flatMap((command) =>
    command.endsWith('<') ? Object.keys(inputFiles).map((name) => `${command}${plans}/${name}`) : command,
  );
  const scripts = inLanes(folders).map((lane) => lane.map((folder) => `cd ${folder}\n${lines.join('\n')}\n`).join(''));
  return () => timeAll(scripts.map((script) => ['sh', [], `${script}true\n`]));
}

export function inLanes(items) {
  return Array.from({ length: JOBS }, (_, lane) => items.filter((_, index) => index % JOBS === lane));
}

export function timeAll(commands) {
  const options = { env: ENV, extendEnv: false, stdout: 'ignore', stderr: 'ignore' };
  return seconds(() => Promise.all(commands.map(([file, args, input]) => execa(file, args, { ...options, input }))));
}
