import { expect, test } from 'vitest';
import { Names } from '../../../src/review/veil/names.ts';

const person = (standIn, text, ...forms) => ({ standIn, text, forms });
const PEOPLE = {
  zoe: person('Z', '', "O'Neil, Zoë", '20481234', 'zoneil@example.edu'),
  canvas: person('W', '', 'haddadwei', '77'),
  max: person('M', 'print(max(1, 2))', 'Max Pretend', 'mp42'),
  han: person('H', 'best = max(scores)', '王 小明', '9'),
};
const names = new Names(Object.values(PEOPLE), 'Name: \nWrite to help@example.edu');

test.each([
  ['zoe', "# Zoë O'Neil, 20481234", '# Z, Z'],
  ['zoe', 'ONeilZoe_lab1.py', 'Z_lab1.py'],
  ['zoe', 'C:\\Users\\zoneil\\ZOE2.txt', 'C:\\Users\\Z\\Z2.txt'],
  ['zoe', 'class ZoeCalculator: pass', 'class ZCalculator: pass'],
  ['zoe', '# zz9@mail.example.com, help@example.edu', '# (email), help@example.edu'],
  ['zoe', ' * @author Zozo\n__author__ = "Zee"\nx = 1', ' * @author Z\n__author__ = "Z"\nx = 1'],
  ['zoe', '# with Wei Haddad and Max Pretend (mp42)', '# with W and M (M)'],
  [
    'zoe',
    '/* Student name :\tZozo N. */\n// Created by Zozo\n  name: String',
    '/* Student name :\tZ*/\n// Created by Z\n  name: String',
  ],
  ['zoe', ' * Last name: Nil\nStudent Id: 5150\n# Time: 6:00', ' * Last name: Z\nStudent Id: Z\n# Time: 6:00'],
  ['zoe', '// Lab 2, student number 7654321', '// Lab 2, student number Z'],
  ['zoe', '#nim notebook Zo%C3%AB%20lab.ipynb\n# **Name(s):** Zozo', '#nim notebook Z%20lab.ipynb\n# **Name(s):** Z'],
  ['canvas', '# Wei Haddad\nwei_lab.py 77', '# W\nW_lab.py 77'],
  ['max', '# Max Pretend\nprint(max(1, 2), "Pretend")', '# M\nprint(max(1, 2), "M")'],
  ['han', '# 作者王小明', '# 作者H'],
  ['han', 'Name: Ada\nname = input()\nzoe = 9', 'Name: Ada\nname = input()\nzoe = 9'],
])('in the work of %s, %j becomes %j', (owner, text, hidden) => {
  expect(names.hidden(text, PEOPLE[owner])).toBe(hidden);
});
