import { expect, test } from 'vitest';
import { lines } from '../support/checks.js';

const HEADER = '"""Project 2: Nim. Asks for moves, checks them, and keeps the score."""\n';
const steps = (count) => 'step()\n'.repeat(count);

test.each([
  ['# go', [1]],
  ['# go go go go go go go go go', [1]],
  ['# CSE 231, Fall 2018\n# Computer Project #02', [1]],
  ['# Display the rules of the game', [1]],
  ['# -*- coding: utf-8 -*-\n"""\nSpyder Editor\n\nThis is a temporary script file.\n"""', [1]],
  ['"""\nCreated on Tue Sep 18 17:05:37 2018\n\n@author: someone\n"""\n\n# Display the rules of the game', [1]],
  ['# This is a sample Python script.\n\n# Press Shift+F10 to execute it or replace it with your code.', [1]],
  ['# total = int(input("Nim: how many stones are in the pile?"))', [1]],
  ['# Nim, against the computer', ['1?']],
  ['# Asks for moves, checks them, and keeps the score.', ['1?']],
  ['# Project 21. Asks for moves, checks them, and keeps the score.', ['1?']],
  ['# Project #02. Asks for moves, checks them, and keeps the score.', []],
  ['"""\nCreated on Tue Sep 18 17:05:37 2018\nPlays Nim with the user until they have had enough.\n"""', []],
  ['# Nim：玩家和电脑轮流取石子，取到最后一颗的获胜。', []],
])('the header %j gives %j', (header, found) => {
  const check = { rule: ['header'], mentions: ['Nim', 'Project 2'] };
  const marks = lines(check, `${header}\nprint()\n`).map((line) => (typeof line === 'string' ? '1?' : 1));
  expect(marks).toEqual(found);
});

test.each([
  ['a short program', steps(19), []],
  ['a long one', steps(65), [2]],
  ['one comment for much code', `${steps(30)}# Take a turn.\n${steps(35)}`, [2]],
  ['one comment, repeated', `${steps(30)}# Take a turn.\n`.repeat(3), [2]],
  ['code commented out, and single words', `${steps(30)}# print(pile)\n# pile = pile - 1\n# loop\n`, [2]],
  ['a comment that begins as code does', `${steps(30)}# x = ${'1,'.repeat(60)}1 are the moves\n`, []],
  ['a comment on the first block', `\n# Greet the user.\n${steps(30)}`, []],
  ['a docstring and a comment', `def step():\n    """Takes a turn."""\n${steps(65)}# Say goodbye.\n`, []],
])('comments, in %s', (_, body, found) => {
  expect(lines({ rule: ['comments'] }, HEADER + body)).toEqual(found);
});

test('a student whose starter has the comments is only flagged', () => {
  const starter = `${HEADER}start()\n# Take the turns here, one after another.\n`;
  expect(lines({ rule: ['comments'] }, starter + steps(30), { starter })).toEqual(['4?']);
});

test('names cost points only where most of them say nothing', () => {
  const assigned = (names) => lines({ rule: ['names'] }, names.replace(/(\w+) ?/g, '$1 = 0\n'));
  expect(assigned('a b c p temp score')).toEqual([1]);
  expect(assigned('a b c d x1 x2')).toEqual(['1?', '2?', '3?', '4?', '5?', '6?']);
});

test('a small number is flagged only where it keeps coming back', () => {
  const flagged = (source) => lines({ rule: ['constants'] }, source);
  expect(flagged('pile_1 = 5\npile_2 = 5\nif count > 3: print(5)\n')).toEqual([]);
  expect(flagged('if count > 3: pass\n'.repeat(4))).toEqual(['1?']);
  expect(flagged('tax = price * 0.06\n')).toEqual(['1?']);
});
