// Plans specs/nim-thorough.yaml from the engine. Every input is one that the assignment says how to handle.
import { ASSIGNMENT, nimGame } from '../src/engine/game.ts';
import { BAD_COUNT } from '../src/engine/messages.ts';
import { legalMoves } from '../src/engine/rules.ts';

const game = nimGame();
const { maxTake } = ASSIGNMENT;
const inputsOf = ({ pile, count }) => [pile + 1, count];
const after = (state, inputs) => inputs.reduce((each, input) => game.answer(each, String(input)).state, state);
const START = after(game.start().state, [1]);

/** Path in the project → content. */
export function thoroughFiles() {
  const positions = reachable();
  const cases = [...legalCases(positions), ...positions.map(illegalCase), oneAtATime(positions), ...runsOfGames()];
  const files = {};
  const items = cases.map(({ name, games }) => {
    const input = [...games.flatMap((inputs) => [1, ...inputs]), 0];
    const path = `transcripts/thorough/${name.toLowerCase().replace(/[^a-z\d]+/g, '-')}.txt`;
    files[path] = transcriptOf(input);
    const rows = input.join(', ').replace(/(.{90,}?,) /g, '$1\n      ');
    return `  - name: ${name}\n    input: [${rows}]\n    transcript: ../${path}\n`;
  });
  files['specs/nim-thorough.yaml'] =
    `# Made from the engine by \`npm run generate\`. Edit scripts/thorough.js, not this file.
name: Nim, thorough
program: builtin:nim

submission:
  files: [proj02.py]
  run: python3 proj02.py

compare:
  spaces: ignore
  blank-lines: ignore
  any-wording:
    - ${BAD_COUNT}
explore:
  answers:
    "Would you like to play? (0=no, 1=yes)": [0, 1]
    "Would you like to play again? (0=no, 1=yes)": [0, 1]

cases:
${items.join('\n')}`;
  return files;
}

/** Each position that a human can face, with the shortest way there from the start of a game. */
function reachable() {
  const found = new Map([[`${START.piles}`, { state: START, way: [] }]]);
  for (const { state, way } of found.values()) {
    for (const move of legalMoves(state.piles, maxTake)) {
      const next = after(state, inputsOf(move));
      if (next.asking === 'pile' && !found.has(`${next.piles}`)) {
        found.set(`${next.piles}`, { state: next, way: [...way, ...inputsOf(move)] });
      }
    }
  }
  return [...found.values()];
}

/** The shortest game that begins with `inputs` and, if a winner is named, is won by them. */
function playedOut(inputs, winner) {
  const games = [inputs];
  for (const each of games) {
    const state = after(START, each);
    if (state.asking === 'again' && (!winner || state.score[winner] > 0)) return each;
    if (state.asking === 'pile') {
      games.push(...legalMoves(state.piles, maxTake).map((move) => [...each, ...inputsOf(move)]));
    }
  }
  throw new Error(`${winner} cannot win after ${inputs}.`);
}

/** A position and its mirror image share a case. */
function legalCases(positions) {
  const groups = new Map();
  for (const position of positions) {
    const key = `${position.state.piles.toSorted()}`;
    groups.set(key, [...(groups.get(key) ?? []), position]);
  }
  return [...groups.values()].map((group) => ({
    name: `Every legal move from piles ${group.map(({ state }) => state.piles.join('-')).join(' and ')}`,
    games: group.flatMap(({ state, way }) =>
      legalMoves(state.piles, maxTake).map((move) => playedOut([...way, ...inputsOf(move)])),
    ),
  }));
}

const badPiles = (piles) => [
  0,
  -1,
  piles.length + 1,
  ...piles.flatMap((stones, pile) => (stones === 0 ? [pile + 1] : [])),
];
const badCounts = (stones) => [
  0,
  -1,
  ...Array.from({ length: maxTake }, (_, index) => index + 1).filter((count) => count > stones),
  maxTake + 1,
];

/** Each kind of bad answer comes first once, and is followed by each kind, its own too. */
function illegalCase({ state: { piles }, way }) {
  const inARow = (kinds, first) => (first < kinds.length ? kinds.flatMap((other) => [kinds[first], other]) : []);
  const games = piles.flatMap((stones, pile) => {
    const counts = badCounts(stones);
    const turns = stones === 0 ? 0 : Math.max(counts.length, badPiles(piles).length);
    return Array.from({ length: turns }, (_, first) =>
      playedOut([
        ...way,
        ...inARow(badPiles(piles), first),
        pile + 1,
        ...inARow(counts, first),
        1 + (first % Math.min(stones, maxTake)),
      ]),
    );
  });
  return { name: `Every bad pile and count at piles ${piles.join('-')}`, games };
}

function oneAtATime(positions) {
  const { state, way } = positions.find(({ state }) => `${state.piles}` === '0,2');
  const piles = badPiles(state.piles).map((pile) => [pile, 2, 1]);
  const counts = badCounts(2).map((count) => [2, count, 2]);
  return {
    name: 'One bad answer, then a good one',
    games: [...piles, ...counts].map((inputs) => playedOut([...way, ...inputs])),
  };
}

function runsOfGames() {
  const [win, loss] = [playedOut([], 'Player'), playedOut([], 'Computer')];
  return [
    { name: 'No game at all', games: [] },
    { name: 'The player wins eleven games running', games: Array(11).fill(win) },
    { name: 'The computer wins eleven games running', games: Array(11).fill(loss) },
    { name: 'Each side wins in turn', games: [win, loss, win, loss, loss, win, win] },
  ];
}

function transcriptOf(inputs) {
  let step = game.start();
  let transcript = step.output;
  for (const input of inputs) {
    step = game.answer(step.state, String(input));
    transcript += `${input}\n${step.output}`;
  }
  return transcript;
}
