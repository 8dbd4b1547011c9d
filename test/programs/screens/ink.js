import { Box, render, Text, useApp, useInput } from 'ink';
import { createElement, useState } from 'react';

const FRUIT = ['apple', 'banana', 'cherry'];

function Menu() {
  const { exit } = useApp();
  const [row, setRow] = useState(0);
  const [picked, setPicked] = useState('nothing');
  useInput((character, key) => {
    if (key.downArrow) setRow((row + 1) % FRUIT.length);
    if (key.return) setPicked(FRUIT[row]);
    if (character === 'q') exit();
  });
  const rows = FRUIT.map((name, at) => createElement(Text, { key: name }, `${at === row ? '>' : ' '} ${name}`));
  const box = { flexDirection: 'column', borderStyle: 'round', width: 24 };
  return createElement(Box, box, ...rows, createElement(Text, { color: 'green' }, `Picked ${picked} 🍒`));
}

render(createElement(Menu));
